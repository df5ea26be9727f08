"""Writes a plan in the compact notation."""

from functools import cache

from rivercross.plans.model import Move, Plan


def compact(plan: Plan) -> str:
    """A word for each crossing, such as `HS H HW` or `A1+a1>island`."""
    puzzle = plan.puzzle
    joint = "" if all(len(who.code) == 1 and who.code.isalpha() for who in puzzle.characters) else "+"

    @cache
    def word(move: Move) -> str:
        codes = joint.join(puzzle.by_id[id].code for id in puzzle.ids(move.load))
        return f"{codes}>{puzzle.places[move.to]}" if len(puzzle.places) > 2 else codes

    return " ".join(map(word, plan.moves))
