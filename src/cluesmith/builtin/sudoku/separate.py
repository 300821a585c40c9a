"""The laws of Sudoku one at a time, for a count that leaves some out."""

from collections.abc import Sequence

from cluesmith.builtin.sudoku.board import BOXES, COLUMNS, ROWS, Sector, Sudoku
from cluesmith.builtin.sudoku.counts import HOMES
from cluesmith.engine import Constraints, Law, rule


def _once_in(name: str, sectors: Sequence[Sector]) -> Law:
    @rule("easy")
    def once(board: Sudoku) -> Constraints:
        """Each of these sectors holds each digit once."""
        for sector in sectors:
            yield from HOMES[sector].values()

    return Law(name, (once,))


SEPARATE_LAWS = (_once_in("row", ROWS), _once_in("column", COLUMNS), _once_in("box", BOXES))
