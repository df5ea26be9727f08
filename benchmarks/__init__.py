"""Benchmarks. `make bench` runs them all, and `make bench ONLY=race` one."""
