"""A Sudoku board."""

from collections.abc import Iterator
from dataclasses import dataclass

from cluesmith.builtin.sudoku.geometry import STANDARD, Geometry
from cluesmith.drawing import Shape, Shown, digits, walls_between
from cluesmith.engine import Candidates, DigitGrid, Grid, InputError, Puzzle, Table, declare


@dataclass(frozen=True, kw_only=True)
class Sudoku(Puzzle):
    """Nine rows of nine cells, some of them given."""

    genre = "sudoku"
    usual_regions = STANDARD.grid.table(STANDARD.box_of)

    givens: Table[int | None] = declare(DigitGrid())

    @property
    def geometry(self) -> Geometry:
        return STANDARD

    def validate(self) -> None:
        vet_size(self.grid, field="givens")

    def unknowns(self) -> Candidates:
        return dict.fromkeys(self.grid.cells, self.geometry.digits)

    def shapes(self, shown: Shown) -> Iterator[Shape]:
        yield from walls_between(self.grid, self.geometry.box_of)
        yield from digits(self.grid.by_cell(self.givens), shown)


def vet_size(grid: Grid, field: str | None = None) -> None:
    if grid.size != STANDARD.grid.size:
        raise InputError(f"a Sudoku is 9x9, not {grid}", field=field)
