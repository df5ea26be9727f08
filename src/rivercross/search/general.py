"""The strategy for any puzzle: A* over its states with symmetry removed."""

from rivercross.puzzle import Puzzle
from rivercross.search.astar import AStar
from rivercross.search.budget import Budget
from rivercross.search.estimates import estimator
from rivercross.search.solution import Outcome
from rivercross.search.space import Space
from rivercross.search.steps import Stepper
from rivercross.search.symmetry import Family
from rivercross.search.unfolding import Unfolder


def search(puzzle: Puzzle, families: list[Family], budget: Budget) -> Outcome:
    space = Space(puzzle, families, budget)
    stepper = Stepper(space)
    astar = AStar(space.start, stepper.steps, estimator(space))
    for state, _ in astar.explore(puzzle.most_cost, budget, space.bytes_each):
        if space.is_goal(state):
            break
    else:
        return "limit" if astar.cut_short else "exhausted" if astar.parents else "stuck"
    return Unfolder(stepper).plan(astar.path(state))
