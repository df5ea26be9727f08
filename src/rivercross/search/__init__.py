"""One function in front of the strategies."""

from collections.abc import Callable, Iterator

from rivercross.plans.model import Move, Plan
from rivercross.puzzle import Puzzle, Referee
from rivercross.search.atlas import survey
from rivercross.search.budget import TIMEOUT, Budget, Progress
from rivercross.search.solution import Solution


def solve(
    puzzle: Puzzle, *, timeout: float | None = TIMEOUT, progress: Callable[[Progress], None] | None = None
) -> Solution:
    """A proved best plan, or a proof that there is none. Raises GaveUp at a limit of time or memory."""
    return solve_within(puzzle, Budget(timeout, progress))


def solve_within(puzzle: Puzzle, budget: Budget) -> Solution:
    if breach := Referee(puzzle).breach_ashore(puzzle.start):
        return Solution(puzzle, None, breach)
    atlas = survey(puzzle, budget=budget)
    if atlas.to_go[0] is None:
        return Solution(puzzle, None, "exhausted" if atlas.edges[0] else "stuck")
    if puzzle.most_cost is not None and atlas.to_go[0] > puzzle.most_cost:
        return Solution(puzzle, None, "limit")
    return Solution(puzzle, next(best_plans(puzzle)))


def best_plans(
    puzzle: Puzzle, *, timeout: float | None = TIMEOUT, progress: Callable[[Progress], None] | None = None
) -> Iterator[Plan]:
    """Every best plan, one at a time."""
    atlas = survey(puzzle)
    stack: list[tuple[int, tuple[Move, ...]]] = [(0, ())] if atlas.positions else []
    while stack:
        index, moves = stack.pop()
        if atlas.to_go[index] == 0:
            yield Plan(puzzle, moves)
        stack += [(edge.target, (*moves, edge.move)) for edge in reversed(atlas.best_edges(index))]
