"""New puzzles that are sensible, distinct and proved."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from random import Random
from typing import Literal, NamedTuple

from rivercross.errors import GaveUp, RivercrossError
from rivercross.generator.drafting import Content, draft, themes
from rivercross.generator.proving import finds, keeping, looks_solvable
from rivercross.generator.shape import Shape, shape
from rivercross.puzzle import Puzzle
from rivercross.puzzle.building import build
from rivercross.search.atlas import survey

CHARACTERS = range(3, 11)
MOST_COUNT = 100_000
PATIENCE = 1500
"""So many drafts in a row may bring nothing of use. Counting them, not seconds, keeps a run repeatable."""
Difficulty = Literal["easy", "medium", "hard"]
DIFFICULTIES: dict[Difficulty, tuple[int, tuple[int, int]]] = {
    "easy": (4, (5, 7)),
    "medium": (6, (9, 11)),
    "hard": (7, (13, 19)),
}


class Candidate(NamedTuple):
    content: Content
    theme: str
    solvable: bool
    looks: Hashable
    """What can be seen without solving it."""


def generate(
    *,
    characters: int = 6,
    crossings: int | tuple[int, int] | None = None,
    count: int = 1,
    seed: int = 0,
    unsolvable: float = 0.0,
    progress: Callable[[int], None] | None = None,
) -> Iterator[Puzzle]:
    """Untimed two-bank puzzles in which every rule matters, no two alike but for names.

    `crossings` is the length of the best plan, or the least and the most. `unsolvable` is the share that
    has no plan. `progress` is told how many are made. All are found before the first is given, or else
    GaveUp is raised.
    """
    lengths = _lengths(characters, crossings)
    if not 1 <= count <= MOST_COUNT:
        raise RivercrossError("generator.count", most=MOST_COUNT)
    if not 0 <= unsolvable <= 1:
        raise RivercrossError("generator.share")
    random = Random(f"rivercross {seed}")  # an int would make -1 the same as 1
    impossible = int(count * unsolvable + 0.5)
    labels = random.sample([False, True], count, counts=[impossible, count - impossible])
    needed = set(labels)
    supply = _candidates(characters, lengths, needed, random)

    # A puzzle is taken only while one with the same looks and the other label is in stock too. So its
    # looks are settled before its label is, and cannot give it away.
    stock: dict[tuple[Hashable, bool], list[Candidate]] = defaultdict(list)
    made: list[Candidate] = []
    looks: Hashable = None
    for label in labels:
        tries = 0
        while not all(stock[looks, solvable] for solvable in needed):
            if candidate := next(supply):
                looks = candidate.looks
                stock[looks, candidate.solvable].append(candidate)
            elif (tries := tries + 1) == PATIENCE:
                raise GaveUp(
                    "generator.too_few" if made else "generator.none",
                    made=len(made),
                    count=count,
                    tries=tries,
                )
        made.append(stock[looks, label].pop())
        if progress:
            progress(len(made))
    random.shuffle(made)
    return (build(candidate.content, candidate.theme) for candidate in made)


def new_puzzle(difficulty: Difficulty, seed: int) -> Puzzle:
    """One solvable puzzle to play."""
    if difficulty not in DIFFICULTIES:
        raise RivercrossError("errors.unknown_value", word=difficulty, known=", ".join(DIFFICULTIES))
    characters, crossings = DIFFICULTIES[difficulty]
    return next(generate(characters=characters, crossings=crossings, seed=seed))


def _lengths(characters: int, crossings: int | tuple[int, int] | None) -> range:
    """The lengths that a best plan may have."""
    if characters not in CHARACTERS:
        raise RivercrossError("generator.characters", least=CHARACTERS[0], most=CHARACTERS[-1])
    longest = 4 * characters - 1
    if crossings is None:
        crossings = min(5, characters), longest
    least, most = (crossings, crossings) if isinstance(crossings, int) else crossings
    if least > most:
        raise RivercrossError("generator.backwards", least=least, most=most)
    if most < 3 or least > longest:
        raise RivercrossError("generator.crossings", characters=characters, most=longest)
    lengths = range(max(least, 3) | 1, min(most, longest) + 1, 2)
    if not lengths:
        raise RivercrossError("generator.even", crossings=least, fewer=least - 1, more=least + 1)
    return lengths


def _candidates(
    characters: int, lengths: range, labels: set[bool], random: Random
) -> Iterator[Candidate | None]:
    """Distinct puzzles without end, and None after each draft."""
    seen: set[Shape] = set()
    while True:
        theme, aim = random.choice(list(themes())), random.choice(lengths)
        content = draft(themes()[theme], characters, aim, random)
        drafted = build(content, theme)
        for rules, crossings in finds(drafted, lengths, aim, unsolvable=False in labels):
            if bool(crossings) not in labels:
                continue
            atlas = survey(keeping(drafted, rules))
            if looks_solvable(atlas) and (form := shape(atlas)) not in seen:
                seen.add(form)
                kept = content | {"rules": [content["rules"][index] for index in rules]}
                yield Candidate(kept, theme, bool(crossings), _looks(atlas.puzzle))
        yield None


def _looks(puzzle: Puzzle) -> Hashable:
    rowers = puzzle.head_count(puzzle.everyone & puzzle.boat.rowers)
    return puzzle.boat.seats, puzzle.boat.max_weight is None, rowers, len(puzzle.rules)
