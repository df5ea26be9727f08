"""A puzzle: its file, its immutable form and its rules."""

from rivercross.language import LANGUAGES
from rivercross.puzzle.conditions import Company, Crowd
from rivercross.puzzle.model import Amount, Boat, Character, Cost, Name, Place, Position, Puzzle, Rule, Text
from rivercross.puzzle.reading import builtin_names, load, loads
from rivercross.puzzle.referee import Breach, Fault, Referee, Refusal

__all__ = [
    "LANGUAGES", "Amount", "Boat", "Breach", "Character", "Company", "Cost", "Crowd", "Fault", "Name",
    "Place", "Position", "Puzzle", "Referee", "Refusal", "Rule", "Text", "builtin_names", "load", "loads",
]  # fmt: skip
