"""The eight ways to turn or flip a board."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import compress, product
from operator import itemgetter
from typing import Any, TypeVar, cast

from cluesmith.grid import Cell, Grid, Place, Table

T = TypeVar("T")
P = TypeVar("P", bound=Place)

_REVERSED = itemgetter(slice(None, None, -1))


@dataclass(frozen=True)
class Mirror:
    """Flip the board, and then trade its rows for its columns."""

    upside_down: bool = False
    left_to_right: bool = False
    transposed: bool = False

    def cell(self, cell: Cell, grid: Grid) -> Cell:
        row = grid.height - 1 - cell.row if self.upside_down else cell.row
        col = grid.width - 1 - cell.col if self.left_to_right else cell.col
        return Cell(col, row) if self.transposed else Cell(row, col)

    def place(self, place: P, grid: Grid) -> P:
        if isinstance(place, Cell):
            return cast(P, self.cell(place, grid))
        rows, cols = map(sorted, zip(*(self.cell(cell, grid) for cell in place), strict=True))
        return cast(P, type(place)(*map(Cell, rows, cols)))

    def table(self, table: Table[T]) -> Table[T]:
        rows = table[::-1] if self.upside_down else table
        rows = tuple(map(_REVERSED, rows)) if self.left_to_right else rows
        return tuple(zip(*rows, strict=True)) if self.transposed else rows


def least_repr(images: Sequence[Mapping[str, Any]]) -> str:
    """The least `repr` of a board's fields in some mirrors. The first row nearly always decides."""
    firsts = [next(iter(fields.items())) for fields in images]
    if all(type(value) is tuple and value and type(value[0]) is tuple for _, value in firsts):
        openings = [f"{name!r}{value[0]!r}" for name, value in firsts]
        images = list(compress(images, map(min(openings).__eq__, openings)))
    return min(map(repr, images))


ALL_MIRRORS = tuple(Mirror(*flags) for flags in product((False, True), repeat=3))
