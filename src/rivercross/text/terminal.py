"""Text as a terminal shows it: how wide it is, and what in it could act instead of showing."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from unicodedata import category, east_asian_width

CONTROLS = re.compile("[\0-\t\v-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
"""Control characters but the line feed, and those that turn the direction of writing."""


def harmless(text: str) -> str:
    """With each control character spelled out, as in `\\x1b`."""
    return CONTROLS.sub(lambda match: ascii(match[0])[1:-1], text)


def one_line(text: str) -> str:
    return harmless(" ".join(text.split()))


def encodable(text: str, encoding: str) -> str:
    """With escapes for what the encoding lacks."""
    return text.encode(encoding, "backslashreplace").decode(encoding)


def can_encode(text: str, encoding: str) -> bool:
    return encodable(text, encoding) == text


def width(text: str) -> int:
    """In columns. An emoji takes two, however many code points it is made of."""
    if text.isascii():
        return len(text)
    if "\u200d" in text or "\ufe0f" in text:
        text = re.sub("\u200d.\ufe0f?", "", text)
        text = re.sub(".\ufe0f", "\u3000", text)
    return sum(map(_letter_width, text))


@cache
def _letter_width(letter: str) -> int:
    if category(letter) in ("Mn", "Me", "Cf") or "\U0001f3fb" <= letter <= "\U0001f3ff":  # skin tones
        return 0
    return 2 if east_asian_width(letter) in "WF" else 1


def columns(rows: Sequence[Sequence[str]], align: str = "", encoding: str = "utf-8") -> Iterator[str]:
    """The lines of a table. `align` has `<` or `>` for each of the first columns; the rest go left."""
    padded = []
    for index, cells in enumerate(zip(*rows, strict=True)):
        shown = {cell: encodable(cell, encoding) for cell in set(cells)}
        if index >= max(len(rows[0]) - 1, len(align)):  # nothing follows it, so it needs no measuring
            padded.append(map(shown.__getitem__, cells))
            break
        widths = {cell: width(text) for cell, text in shown.items()}
        most, pad = max(widths.values()), str.rjust if align[index : index + 1] == ">" else str.ljust
        if most:
            fitted = {cell: pad(shown[cell], len(shown[cell]) + most - size) for cell, size in widths.items()}
            padded.append(map(fitted.__getitem__, cells))
    return ("  ".join(cells).rstrip() for cells in zip(*padded, strict=True))


def wrap(text: str, room: int) -> list[str]:
    """Breaks at spaces and between Chinese characters, but never before their punctuation."""
    lines, used = [""], 0
    for piece in re.findall(
        r" *[（“「\[]?(?:[\u4e00-\u9fff]|[^ \u4e00-\u9fff]+)[，。、；：！？）”」》\]]*", text
    ):
        if used and used + width(piece) > room:
            piece, used = piece.lstrip(), 0
            lines.append("")
        lines[-1] += piece
        used += width(piece)
    return lines
