"""A Sudoku board."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Self

from cluesmith.builtin.sudoku.box import Box, BoxShape
from cluesmith.builtin.sudoku.geometry import Geometry, geometry_of
from cluesmith.builtin.sudoku.letters import as_numbers
from cluesmith.drawing import Shape, Shown, digits, walls_between
from cluesmith.engine import Candidates, DigitGrid, Puzzle, Table, declare


@dataclass(frozen=True, kw_only=True)
class Sudoku(Puzzle):
    """A square of cells in boxes, some of them given."""

    genre = "sudoku"

    givens: Table[int | None] = declare(DigitGrid())
    box: Box = declare(BoxShape())

    @property
    def geometry(self) -> Geometry:
        return geometry_of(*self.box)

    @property
    def usual_regions(self) -> Table[int]:
        return self.grid.table(self.geometry.box_of)

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> Self:
        """Digits may be letters, and the boxes may be given as regions."""
        givens = record.get("givens")
        if isinstance(givens, list | tuple) and len(givens) > 9:
            record = {**record, **{n: as_numbers(record.get(n)) for n in ("givens", "answer")}}
        board = super().from_record(record)
        height, width = board.box
        if height != width and record.get("box") is None and board.variant:
            turned = board.replace(box=(width, height))
            return board if turned.variant else turned
        return board

    def unknowns(self) -> Candidates:
        return self.geometry.unknowns.copy()

    def _check_givens(self) -> None:
        # Every cell takes the same digits, so one pass clears a board that has no fault.
        if self.flat_givens.translate(None, self.geometry.givable):
            super()._check_givens()

    def shapes(self, shown: Shown) -> Iterator[Shape]:
        yield from walls_between(self.grid, self.geometry.box_of)
        yield from digits(self.grid.by_cell(self.givens), shown)
