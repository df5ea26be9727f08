"""A puzzle that is still being written, as a file's text and as the content that the form edits."""

from contextlib import suppress
from decimal import Decimal, InvalidOperation
from typing import Any, TypedDict
from unicodedata import normalize

import msgspec

from rivercross.puzzle.writing import to_toml

NUMBER = "#"
"""The form holds a number as {"#": "0.1"}, because JavaScript would round it."""


class _Outline(TypedDict, total=False):
    """The shape that the form needs. All else may be wrong."""

    groups: dict[str, Any]
    boat: dict[str, Any]
    characters: dict[str, dict[str, Any]]
    rules: list[dict[str, Any]]


def to_form(content: object) -> Any:
    """None if the form cannot show it."""
    try:
        msgspec.convert(content, _Outline)
        return _wrap(content)
    except (msgspec.ValidationError, RecursionError, UnicodeError):
        return None


def from_form(content: dict[str, Any]) -> str:
    return to_toml({key: _unwrap(value) for key, value in content.items()})


def _wrap(value: object) -> Any:
    if isinstance(value, dict):
        return {key: _wrap(item) for key, item in value.items() if item is not None}
    if isinstance(value, list):
        return list(map(_wrap, value))
    if isinstance(value, str | bool):
        return value
    return {NUMBER: str(value)} if isinstance(value, int | float | Decimal) else str(value)


def _unwrap(value: object) -> Any:
    """What was typed for a number and is none stays a string, for the puzzle's reader to refuse."""
    if isinstance(value, list):
        return list(map(_unwrap, value))
    if not isinstance(value, dict):
        return "" if value is None else value
    if list(value) != [NUMBER]:
        return {key: _unwrap(item) for key, item in value.items()}
    typed = normalize("NFKC", str(value[NUMBER]))
    with suppress(InvalidOperation):
        return Decimal(typed)
    return typed
