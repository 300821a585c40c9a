"""How Penpa+ numbers the points of a board.

It adds two unseen lines of cells on every side, and counts all the cells in reading order. Then it
counts again for their bottom right corners, for the middles of their bottom sides, and for those of
their right sides. For a 1x2 board, whose own cells are 14 and 15:

     0  1  2  3  4  5
     6  7  8  9 10 11
    12 13 14 15 16 17     There are 30 cells, so the corner below and right of 14 is 44,
    18 19 20 21 22 23     the one above it is 38, and the edge between 14 and 15 is "38,44".
    24 25 26 27 28 29
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from cluesmith.grid import Cell, Gap, Grid

_UNSEEN = 2


@dataclass(frozen=True)
class Edge:
    """The side that two cells share. One of them may lie outside the frame."""

    gap: Gap


@dataclass(frozen=True)
class CentreLine:
    """The line between the middles of two cells."""

    gap: Gap


@dataclass(frozen=True)
class Midpoint:
    """The middle of the side that two cells share."""

    gap: Gap


Spot: TypeAlias = Cell | Edge | CentreLine | Midpoint


class Padding(NamedTuple):
    """The lines of cells outside the frame that hold clues."""

    top: int
    bottom: int
    left: int
    right: int


class Points:
    """The numbering of a grid, padded so that it has room for these cells."""

    def __init__(self, grid: Grid, cells: Iterable[Cell]) -> None:
        cells = [grid.cells[0], grid.cells[-1], *cells]
        rows, cols = [cell.row for cell in cells], [cell.col for cell in cells]
        bottom, right = max(rows) + 1 - grid.height, max(cols) + 1 - grid.width
        self.padding = Padding(-min(rows), bottom, -min(cols), right)
        self.columns = self.padding.left + grid.width + right
        self.rows = self.padding.top + grid.height + bottom
        self._width = self.columns + 2 * _UNSEEN
        self._cells = self._width * (self.rows + 2 * _UNSEEN)

    def cell(self, cell: Cell) -> int:
        row, col = cell.row + self.padding.top, cell.col + self.padding.left
        return (row + _UNSEEN) * self._width + col + _UNSEEN

    def key(self, spot: Spot) -> str:
        """A point's number, or the numbers of a segment's two ends, the smaller first."""
        if isinstance(spot, Cell):
            return str(self.cell(spot))
        first, second = map(self.cell, spot.gap)
        if isinstance(spot, CentreLine):
            return f"{first},{second}"
        if isinstance(spot, Midpoint):
            return str((2 if spot.gap.upright else 3) * self._cells + first)
        corner = self._cells + first
        return f"{corner - (1 if spot.gap.upright else self._width)},{corner}"

    @property
    def centre(self) -> int:
        """The point in the middle: a cell, a corner, or the middle of one of two kinds of edge."""
        kinds = {(1, 1): 0, (0, 0): 1, (1, 0): 2, (0, 1): 3}
        cell = (self.rows + 3) // 2 * self._width + (self.columns + 3) // 2
        return cell + kinds[self.columns % 2, self.rows % 2] * self._cells
