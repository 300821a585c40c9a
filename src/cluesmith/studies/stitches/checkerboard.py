"""Two connected blocks cannot cross, so no 2x2 square has one on each diagonal. This checks it.

The square is a b / c d. Each split gives every other cell to the block of a and d, or to that of b
and c. A set of cells is a number with a bit for each, and NumPy floods many splits at once.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cluesmith.grid import Cell, Grid

Sets = NDArray[np.integer[Any]]

_AT_ONCE = 1 << 15  # Splits; so many stay in the processor's cache.


class Splits(NamedTuple):
    tried: int
    a_meets_d: int
    checkerboards: int  # Those in which b meets c as well.


def corners(grid: Grid) -> list[Cell]:
    """The top left cell of each 2x2 square."""
    return [cell for cell in grid.cells if Cell(cell.row + 1, cell.col + 1) in grid]


def splits(square: tuple[Grid, Cell]) -> Splits:
    grid, corner = square
    a = grid.cells.index(corner)
    b, c, d = a + 1, a + grid.width, a + grid.width + 1
    tried, everything = 1 << (len(grid.cells) - 4), (1 << len(grid.cells)) - 1
    joined = crossed = 0
    for first in range(0, tried, _AT_ONCE):
        blocks: Sets = np.arange(first, min(first + _AT_ONCE, tried), dtype=np.uint32)
        for at in (a, c):  # Make room for the two bits of each row of the square.
            high, low = blocks >> at, blocks & ((1 << at) - 1)
            blocks = (high << (at + 2)) | low
        blocks = _joining(grid, blocks | (1 << a) | (1 << d), a, d)
        joined += len(blocks)
        crossed += len(_joining(grid, blocks ^ everything, b, c))
    return Splits(tried, joined, crossed)


def _joining(grid: Grid, sets: Sets, start: int, end: int) -> Sets:
    """Those of the sets within which one cell can reach the other."""
    has_right = sum(1 << at for at, cell in enumerate(grid.cells) if cell.col < grid.width - 1)
    reached: Sets = sets & (1 << start)
    while True:
        beside = ((reached & has_right) << 1) | ((reached >> 1) & has_right)
        above_and_below = (reached << grid.width) | (reached >> grid.width)
        flooded = (reached | beside | above_and_below) & sets
        if np.array_equal(flooded, reached):
            joining: Sets = sets[(reached & (1 << end)) != 0]
            return joining
        reached = flooded
