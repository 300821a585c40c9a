"""A genre whose boards are any unknowns under any constraints, for testing the engine alone."""

from dataclasses import dataclass

from msgspec.structs import replace

from cluesmith.engine import Broken, DigitGrid, Genre, Note, Puzzle, declare, probe, rule
from support.brute_force import fillings, holds


@dataclass(frozen=True, kw_only=True)
class Toy(Puzzle):
    genre = "toy"

    row: tuple = declare(DigitGrid())

    @classmethod
    def of(cls, unknowns, constraints, left=None):
        """The unknowns are the first cells of row 1. Each constraint is named by its number."""
        named = [replace(each, about=Note(str(at))) for at, each in enumerate(constraints)]
        marks = {str(place): list(values) for place, values in (left or {}).items()}
        extra = {"unknowns": unknowns, "stated": named}
        return cls(row=[[None] * len(unknowns)], marks=marks, extra=extra)

    def unknowns(self):
        return self.extra["unknowns"]

    def shapes(self, shown):
        return ()


@rule("easy")
def stated(board):
    """Whatever the board's constraints say."""
    return board.extra["stated"]


def _check(board, answer):
    filling = board.values_in(answer)
    constraints = board.extra["stated"]
    return [Broken("stated", (), str(c.about)) for c in constraints if not holds(c, filling)]


def _plain(board, budget):
    return map(board.answer_from, fillings(board.unknowns(), board.extra["stated"]))


supposing = probe("hard", stated)
TOY = Genre(
    puzzle=Toy, rules="", ladder=(stated, supposing), laws=(stated,), check=_check, plain=_plain
)
