"""A Sudoku board, and its 27 sectors."""

from collections.abc import Iterator
from dataclasses import dataclass

from cluesmith.drawing import Shape, Shown, digits, walls_between
from cluesmith.engine import (
    Candidates,
    Cell,
    DigitGrid,
    InputError,
    Place,
    Puzzle,
    Table,
    declare,
    grid_of,
)

GRID = grid_of(9, 9)
DIGITS = tuple(range(1, 10))
_UNKNOWNS: dict[Place, tuple[int, ...]] = dict.fromkeys(GRID.cells, DIGITS)
KINDS = {"r": "row", "c": "column", "b": "box"}


@dataclass(frozen=True, eq=False)
class Sector:
    """A row, a column or a box. Boxes count from 1 in reading order."""

    kind: str  # "r", "c" or "b"
    number: int
    cells: tuple[Cell, ...]

    def __str__(self) -> str:
        return f"{KINDS[self.kind]} {self.number}"

    def __repr__(self) -> str:
        return f"{self.kind}{self.number}"

    def __lt__(self, other: "Sector") -> bool:
        return SECTORS.index(self) < SECTORS.index(other)

    def __reduce__(self) -> tuple[object, tuple[str, int]]:
        return sector_named, (self.kind, self.number)


def box_of(cell: Cell) -> int:
    return cell.row // 3 * 3 + cell.col // 3 + 1


ROWS = tuple(Sector("r", line.index + 1, line.cells) for line in GRID.rows)
COLUMNS = tuple(Sector("c", line.index + 1, line.cells) for line in GRID.cols)
BOXES = tuple(Sector("b", n, tuple(c for c in GRID.cells if box_of(c) == n)) for n in DIGITS)
SECTORS = ROWS + COLUMNS + BOXES
SECTORS_OF = {c: (ROWS[c.row], COLUMNS[c.col], BOXES[box_of(c) - 1]) for c in GRID.cells}
PEERS = {
    cell: frozenset(peer for sector in sectors for peer in sector.cells) - {cell}
    for cell, sectors in SECTORS_OF.items()
}


def sector_named(kind: str, number: int) -> Sector:
    return SECTORS[9 * list(KINDS).index(kind) + number - 1]


@dataclass(frozen=True, kw_only=True)
class Sudoku(Puzzle):
    """Nine rows of nine cells, some of them given."""

    genre = "sudoku"

    givens: Table[int | None] = declare(DigitGrid())

    def validate(self) -> None:
        if self.grid.size != GRID.size:
            raise InputError(f"a Sudoku is 9x9, not {self.grid}", field="givens")

    def unknowns(self) -> Candidates:
        return _UNKNOWNS.copy()

    def shapes(self, shown: Shown) -> Iterator[Shape]:
        yield from walls_between(GRID, {cell: box_of(cell) for cell in GRID.cells})
        yield from digits(GRID.by_cell(self.givens), shown)
