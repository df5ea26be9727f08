"""Counts the positions and the best plans of the unreduced puzzle."""

from msgspec import Struct

from rivercross.puzzle import Position, Puzzle
from rivercross.search.atlas import survey
from rivercross.search.budget import Budget


class Census(Struct, frozen=True):
    positions: int
    """`limit` aside."""
    closest: Position | None
    """The position with the most characters at their goals, or None if the start breaks a rule."""


def census(puzzle: Puzzle, budget: Budget) -> Census:
    atlas = survey(puzzle, budget=budget)

    def arrived(position: Position) -> int:
        return sum(
            n
            for place, company in enumerate(position.companies)
            for who, n in puzzle.members(company)
            if who.goal == place
        )

    return Census(len(atlas.positions), max(atlas.positions, key=arrived, default=None))


def count_best_plans(puzzle: Puzzle, budget: Budget) -> int:
    """0 for an unsolvable puzzle."""
    atlas = survey(puzzle, budget=budget)
    if not atlas.positions or atlas.to_go[0] is None:
        return 0
    if puzzle.most_cost is not None and atlas.to_go[0] > puzzle.most_cost:
        return 0
    ways: dict[int, int] = {}
    for to_go, index in sorted((cost, index) for index, cost in enumerate(atlas.to_go) if cost is not None):
        ways[index] = sum(ways[edge.target] for edge in atlas.best_edges(index)) if to_go else 1
    return ways[0]
