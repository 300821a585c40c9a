"""Filled Snail boards, each as likely as any other: they are drawn from the list of them all."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

from cluesmith.builtin.snail.board import Snail
from cluesmith.engine import Position
from cluesmith.engine.solver.model import Model
from cluesmith.engine.solver.search import backtrack
from cluesmith.errors import Unmet

DIGITS = 3


def blank(side: int, digits: int = DIGITS) -> Snail:
    return Snail(digits=digits, givens=((None,) * side,) * side)


def filled(side: int, digits: int, random: Random) -> Snail:
    """A board with every digit of its answer given, and no empty cell."""
    layout, fillings = blank(side, digits), _fillings(side, digits)
    if not fillings:
        raise Unmet(f"no {layout.grid} Snail can be filled with {digits} digits")
    answer = layout.answer_from(dict(zip(layout.unknowns(), random.choice(fillings), strict=True)))
    written = {cell: digit for cell, digit in layout.clues_for(answer).items() if digit}
    return layout.with_clues(written, answer=answer)


@lru_cache(maxsize=4)
def _fillings(side: int, digits: int) -> Sequence[bytes]:
    found = backtrack(Position(Model(blank(side, digits))), 0, keep=2**31)
    return sorted(map(bytes, found.fillings))
