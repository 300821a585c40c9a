"""Sets of cells as numbers, a bit for each in reading order, for code that runs at every step."""

from collections import defaultdict
from collections.abc import Iterable
from functools import reduce
from operator import and_

from cluesmith.builtin.sudoku.board import DIGITS, GRID, PEERS, SECTORS
from cluesmith.engine import Candidates, Cell, Values

BIT = {cell: 1 << at for at, cell in enumerate(GRID.cells)}


def set_of(cells: Iterable[Cell]) -> int:
    """The number that stands for these `cells`, of which none may repeat."""
    return sum(map(BIT.__getitem__, cells))


def cells_of(cells: int) -> list[Cell]:
    """The `cells` that a number stands for, in reading order."""
    found = []
    while cells:
        found.append(GRID.cells[(cells & -cells).bit_length() - 1])
        cells &= cells - 1
    return found


class CellSets:
    """The candidates that are `left`, as each digit's `places` and the `unsolved` cells."""

    def __init__(self, left: Candidates) -> None:
        # Many cells are alike, so it is quicker to go through the digits of each kind only once.
        alike: dict[Values, int] = defaultdict(int)
        for cell, bit in BIT.items():
            alike[left[cell]] |= bit
        self.places = dict.fromkeys(DIGITS, 0)
        self.unsolved = 0
        for digits, cells in alike.items():
            for digit in digits:
                self.places[digit] |= cells
            if len(digits) > 1:
                self.unsolved |= cells


def seeing_all(cells: Iterable[Cell]) -> int:
    """The cells that see every one of these `cells`."""
    return reduce(and_, map(SEEN_BY.__getitem__, cells))


SEEN_BY = {cell: set_of(peers) for cell, peers in PEERS.items()}
INSIDE = {sector: set_of(sector.cells) for sector in SECTORS}
