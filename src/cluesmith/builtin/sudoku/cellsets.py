"""Sets of cells as numbers, a bit for each in reading order, for code that runs at every step."""

from collections.abc import Iterable

from cluesmith.builtin.sudoku.board import DIGITS, GRID, PEERS, SECTORS
from cluesmith.engine import Candidates, Cell

BIT = {cell: 1 << at for at, cell in enumerate(GRID.cells)}


def set_of(cells: Iterable[Cell]) -> int:
    return sum(map(BIT.__getitem__, cells))


def cells_of(cells: int) -> list[Cell]:
    found = []
    while cells:
        found.append(GRID.cells[(cells & -cells).bit_length() - 1])
        cells &= cells - 1
    return found


def places(left: Candidates) -> dict[int, int]:
    """For each digit, the cells that may hold it."""
    found = dict.fromkeys(DIGITS, 0)
    for cell, bit in BIT.items():
        for digit in left[cell]:
            found[digit] |= bit
    return found


SEEN_BY = {cell: set_of(peers) for cell, peers in PEERS.items()}
INSIDE = {sector: set_of(sector.cells) for sector in SECTORS}
