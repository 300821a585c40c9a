"""Sudoku's laws as counts. The layout never changes, so they are made once."""

from collections.abc import Iterable
from typing import cast

from cluesmith.builtin.sudoku.board import DIGITS, GRID, SECTORS, Sector
from cluesmith.engine import DigitIn, Exactly, OnceEach

# A digit has one home in a sector, and a cell holds one digit.
HOMES = {s: dict(zip(DIGITS, OnceEach(s, DIGITS), strict=True)) for s in SECTORS}
CONTENTS = {cell: Exactly(1, [(cell, digit) for digit in DIGITS]) for cell in GRID.cells}


def homes(digit: int, sectors: Iterable[Sector]) -> list[Exactly]:
    return [HOMES[sector][digit] for sector in sectors]


def sectors_of(counts: Iterable[Exactly]) -> list[Sector]:
    """The reverse of `homes`."""
    return [cast(Sector, cast(DigitIn, count.about).house) for count in counts]
