"""The whole graph of positions, not reduced by symmetry."""

from heapq import heappop, heappush
from typing import NamedTuple

from msgspec import Struct

from rivercross.errors import TooLarge
from rivercross.plans.model import Move
from rivercross.puzzle import Cost, Position, Puzzle, Referee
from rivercross.search.budget import Budget
from rivercross.search.textbook import every_load

MOST_POSITIONS = 200_000


class Edge(NamedTuple):
    move: Move
    target: int
    cost: Cost


class Atlas(Struct, frozen=True):
    """Every legal position that can be reached, `limit` aside. There is none if the start breaks a rule."""

    puzzle: Puzzle
    positions: list[Position]
    """In breadth-first order, so the start is first. The other lists follow this one."""
    edges: list[list[Edge]]
    """Smaller loads first, then file order, then the order of places."""
    to_go: list[Cost | None]
    """The least cost from there to a goal, or None."""

    def best_edges(self, index: int) -> list[Edge]:
        """The crossings that begin a best plan from a position."""
        to_go = self.to_go[index]
        return [edge for edge in self.edges[index] if to_go and self.to_go[edge.target] == to_go - edge.cost]


def survey(puzzle: Puzzle, *, most: int = MOST_POSITIONS, budget: Budget | None = None) -> Atlas:
    """Raises TooLarge past `most` positions."""
    referee = Referee(puzzle)
    positions = [] if referee.breach_ashore(puzzle.start) else [puzzle.start]
    numbers = {puzzle.start: 0}
    edges: list[list[Edge]] = []
    for position in positions:
        edges.append([])
        for load in every_load(puzzle, position.companies[position.boat]):
            for to in puzzle.routes(position.boat):
                after = position.after(load, to)
                if not referee.breach(load, None) and not referee.breach_ashore(after):
                    if numbers.setdefault(after, len(positions)) == len(positions):
                        positions.append(after)
                    edges[-1].append(Edge(Move(load, to), numbers[after], puzzle.cost(load)))
        if len(positions) > most:
            raise TooLarge("errors.too_many_positions", most=most)
    return Atlas(puzzle, positions, edges, _costs_to_go(puzzle, positions, edges))


def _costs_to_go(puzzle: Puzzle, positions: list[Position], edges: list[list[Edge]]) -> list[Cost | None]:
    """Every crossing can be undone at the same cost, so this spreads from the goals along the same edges."""
    to_go: list[Cost | None] = [None] * len(positions)
    queue = [(0, index) for index, position in enumerate(positions) if puzzle.is_goal(position)]
    while queue:
        cost, index = heappop(queue)
        if to_go[index] is None:
            to_go[index] = cost
            for edge in edges[index]:
                if to_go[edge.target] is None:
                    heappush(queue, (cost + edge.cost, edge.target))
    return to_go
