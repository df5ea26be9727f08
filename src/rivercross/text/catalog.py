"""Every sentence, by language. The key "game.undo" is the entry `undo` of catalogs/LANGUAGE/game.toml."""

import tomllib
from functools import cache
from pathlib import Path

from rivercross.language import known_language

CATALOGS = Path(__file__).parent / "catalogs"


@cache
def chapter(lang: str, name: str) -> dict[str, str]:
    """One file of a catalog. They are read on demand, because most commands need few."""
    return tomllib.loads((CATALOGS / known_language(lang) / f"{name}.toml").read_text(encoding="utf-8"))


def say(lang: str, key: str, /, **details: object) -> str:
    name, _, entry = key.partition(".")
    return chapter(lang, name)[entry].format_map(details)
