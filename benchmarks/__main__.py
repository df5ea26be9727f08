import sys
from importlib import import_module

for name in sys.argv[1:] or ["race", "near_misses", "checking", "tasks", "page"]:
    print(f"\n## {name}\n", flush=True)
    import_module(f"benchmarks.{name}").main()
