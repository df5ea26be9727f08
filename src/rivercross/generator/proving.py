"""Finds, among the rules of a draft, small sets that make a good puzzle."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from rivercross.plans.replay import replay
from rivercross.puzzle import Puzzle, Referee
from rivercross.puzzle.conditions import union
from rivercross.search import solve
from rivercross.search.atlas import Atlas
from rivercross.search.budget import Budget
from rivercross.search.census import count_best_plans

MOST_RULES = 6


class Find(NamedTuple):
    rules: list[int]
    """Indexes into the draft's rules. Every one matters."""
    crossings: int | None
    """Of a best plan, or None if there is no plan."""


def finds(draft: Puzzle, crossings: range, aim: int, *, unsolvable: bool) -> Iterator[Find]:
    """Adds rules until the best plan is as long as `aim`. One that leaves no plan is taken back, and
    gives an unsolvable puzzle if those are wanted."""
    kept: list[int] = []
    plan = solve(keeping(draft, kept), timeout=None).plan
    if not plan or len(plan) > crossings[-1]:
        return
    untried = {rule: keeping(draft, [rule]) for rule in range(len(draft.rules))}
    while not kept or len(plan) < aim:
        rule = next((rule for rule, alone in untried.items() if replay(alone, plan.moves).fault), None)
        if rule is None:
            break
        del untried[rule]
        harder = solve(keeping(draft, [*kept, rule]), timeout=None)
        if harder.plan and len(harder.plan) <= crossings[-1]:
            kept, plan = [*kept, rule], harder.plan
        elif unsolvable and harder.obstacle == "exhausted":
            yield from _pruned(draft, [*kept, rule], None)
    if len(plan) in crossings:
        yield from _pruned(draft, kept, len(plan))


def keeping(draft: Puzzle, rules: list[int]) -> Puzzle:
    """Good for searching only, since its `source` is still the draft's."""
    return replace(draft, rules=tuple(draft.rules[index] for index in rules))


def _pruned(draft: Puzzle, rules: list[int], crossings: int | None) -> Iterator[Find]:
    """One pass is enough: rules only take plans away, so one that matters still does when others go."""
    best_plans = count_best_plans(keeping(draft, rules), Budget(None)) if crossings else 0
    for rule in rules:
        others = [other for other in rules if other != rule]
        without = keeping(draft, others)
        same = not crossings or count_best_plans(without, Budget(None)) == best_plans
        if same and solve(without, timeout=None).crossings == crossings:
            rules = others
    if 0 < len(rules) <= MOST_RULES:
        yield Find(rules, crossings)


def looks_solvable(atlas: Atlas) -> bool:
    """Whether the goal breaks no rule and everyone can be taken across, if not all together."""
    puzzle = atlas.puzzle
    moved = union(position.companies[1] for position in atlas.positions)
    return all(who.field & moved for who in puzzle.characters) and not Referee(puzzle).breach(
        puzzle.everyone, 1
    )
