"""Solve, check, explain, generate and play river-crossing puzzles. `rivercross.api` lists the names here."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

if TYPE_CHECKING:
    from rivercross.api import *  # noqa: F403
else:
    # They are imported on first use, so that the command loads only what it runs.
    def __getattr__(name: str) -> object:
        api = import_module("rivercross.api")
        if name not in ("__all__", *api.__all__):
            raise AttributeError(f"module 'rivercross' has no attribute {name!r}")
        return getattr(api, name)

    def __dir__() -> list[str]:
        return [*import_module("rivercross.api").__all__, "__version__"]
