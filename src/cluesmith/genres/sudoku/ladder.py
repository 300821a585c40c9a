"""Sudoku's rungs."""

from collections.abc import Iterator

from cluesmith.engine import Constraint, once_each, probe, rule
from cluesmith.genres.sudoku.board import DIGITS, SECTORS, Sudoku


@rule("easy")
def single(board: Sudoku) -> Iterator[Constraint]:
    """Each row, column and box holds each digit once."""
    for sector in SECTORS:
        yield from once_each(sector, DIGITS)


LADDER = (single, probe("expert", single))
LAWS = (single,)
