"""Sudoku's laws as counts. The layout never changes, so they are made once."""

from collections.abc import Iterable
from typing import cast

from msgspec.structs import replace

from cluesmith.builtin.sudoku.board import DIGITS, GRID, SECTORS, Sector
from cluesmith.engine import DigitIn, Exactly, OnceEach

# People see a hidden single in a box first, then one in a line, and a naked single (1/4) last.
_SALIENCE = {"b": 1.0, "r": 0.5, "c": 0.5}

# A digit has one home in a sector, and a cell holds one digit.
HOMES = {
    sector: {
        digit: replace(count, salience=_SALIENCE[sector.kind])
        for digit, count in zip(DIGITS, OnceEach(sector, DIGITS), strict=True)
    }
    for sector in SECTORS
}
CONTENTS = {cell: Exactly(1, [(cell, digit) for digit in DIGITS]) for cell in GRID.cells}


def homes(digit: int, sectors: Iterable[Sector]) -> list[Exactly]:
    return [HOMES[sector][digit] for sector in sectors]


def sectors_of(counts: Iterable[Exactly]) -> list[Sector]:
    """The reverse of `homes`."""
    return [cast(Sector, cast(DigitIn, count.about).house) for count in counts]
