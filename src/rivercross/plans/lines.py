"""Reads a compact plan, or one with a crossing on each line."""

import re
from collections import Counter
from contextlib import suppress
from functools import cache, partial

from rivercross.plans.entries import Entries, Entry, pack, read_aboard, read_each, read_entry
from rivercross.plans.vocabulary import UnreadablePlan, Vocabulary, plain

NUMBERING = re.compile(
    r"""[\s*_]*+(?:[-*•·+]\s[\s*_]*+)?
    (?:(?:step|move|crossing|trip|步骤|步驟|第|\#)\s*+(?:\d++|[一二三四五六七八九十]++)\s*+[步次趟]?[.):、]?
    |[(\[]?\d++\s*+[.):\]、]|[一二三四五六七八九十]++、)?""",
    re.VERBOSE | re.IGNORECASE,
)
BLANK = re.compile(r"(?:```|~~~)\w*+|[-=*_]{3,}+|\[\s*+\]|[,;\s]*+")
COMMENT = re.compile(r"(?:^|\s)(?:#++|//)(?:\s.*|$)")


def read_compact(vocabulary: Vocabulary, line: str, number: int) -> Entries | None:
    """A line just as `solve` writes it. A code may look like anything else, so this is tried first."""
    puzzle, codes = vocabulary.puzzle, vocabulary.codes

    @cache
    def read(word: str) -> Entry:
        load, arrow, place = word.partition(">")
        parts = load if load.isalpha() and load not in codes else load.split("+")
        entry = pack(puzzle, Counter(codes[part] for part in parts))
        return entry._replace(to=puzzle.places.index(place)) if arrow else entry

    with suppress(KeyError, ValueError):
        return [(number, read(word)) for word in line.split()]
    return None


def read_lines(vocabulary: Vocabulary, text: str, first_line: int) -> Entries:
    lines = enumerate(map(cache(_content), text.split("\n")), first_line)
    parts = _unnumbered(vocabulary, [(number, line) for number, line in lines if line])
    if len(parts) == 1 and _is_compact(vocabulary, parts[0][1]):
        parts = [(parts[0][0], word) for word in parts[0][1].split()]
    return read_each(parts, cache(partial(read_entry, vocabulary)))


def _content(line: str) -> str:
    line = COMMENT.sub("", plain(line)).strip()
    return "" if BLANK.fullmatch(line) else line


def _unnumbered(vocabulary: Vocabulary, lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """A bare number is a count, unless they run 1, 2, 3… as no plan's counts do."""
    least = 4 if any(who.count > 1 for who in vocabulary.puzzle.characters) else 2
    numbers = (re.match(r"\d*+(?! ?[.):、])", line) for _, line in lines)
    running = len(lines) >= least and all(found and found[0] == str(n) for n, found in enumerate(numbers, 1))
    numbering = re.compile(r"\d+") if running else NUMBERING
    strip = cache(partial(numbering.sub, "", count=1))
    return [(number, strip(line)) for number, line in lines]


def _is_compact(vocabulary: Vocabulary, line: str) -> bool:
    """Whether each word is a crossing: all are codes, or they are loads too many to be one (`HS, H, HW`)."""
    words = line.split()
    if len(words) < 2:
        return False
    with suppress(UnreadablePlan):
        spelled = [vocabulary.tokens(word) for word in set(words)]
        names = [[token for token in word if token.kind == "name"] for word in spelled]
        if not all(names):
            return False
        counted = any(token.kind == "number" for word in spelled for token in word)
        listed = any(word[0] in ",、+&/" or word[-1] in ",、+&/" for word in words)
        if not counted and not listed and all(vocabulary.is_code(name) for word in names for name in word):
            return True
        several = counted or any(len(word) > 1 for word in names)
        return several and bool(read_aboard(vocabulary, vocabulary.tokens(" ".join(words[:1000]))).surplus)
    return False
