"""Sudoku's checker and plain engine. They are written from the laws, and ignore the ladder."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain
from operator import itemgetter

from cluesmith.builtin.sudoku.board import Sudoku
from cluesmith.builtin.sudoku.geometry import KINDS, Geometry, Sector
from cluesmith.engine import Broken, Budget, Cell, Table, depth_first, listed


def check(board: Sudoku, answer: Table[int | None]) -> Iterator[Broken]:
    digits, every = list(chain.from_iterable(answer)), frozenset(board.geometry.digits)
    for (cell, given), digit in zip(board.grid.each(board.givens), digits, strict=True):
        if given is not None and digit != given:
            yield Broken.at("given", [cell], f"{cell} is given as {given}.")
    for sector, pick in _pickers(board.geometry).items():
        if missing := every.difference(pick(digits)):
            text = f"{str(sector).capitalize()} lacks {listed(sorted(missing))}."
            yield Broken.at(KINDS[sector.kind], sector.cells, text)


@cache
def _pickers(geometry: Geometry) -> dict[Sector, Callable[[Sequence[object]], Sequence[object]]]:
    """For each sector, what picks its digits from all those of an answer."""
    return {s: itemgetter(*map(geometry.grid.cells.index, s.cells)) for s in geometry.sectors}


def answers(board: Sudoku, budget: Budget) -> Iterator[Table[int]]:
    """Fill next the cell that the fewest digits fit, keeping books on each row, column and box."""
    grid, geometry = board.grid, board.geometry
    given = grid.by_cell(board.givens)
    used = {sector: set[int]() for sector in geometry.sectors}
    books = {cell: [used[sector] for sector in geometry.sectors_of[cell]] for cell in grid.cells}
    written: dict[Cell, int] = {}

    def fitting(cell: Cell) -> set[int]:
        return set([digit] if (digit := given[cell]) else geometry.digits).difference(*books[cell])

    def fill(_: int) -> Iterator[None]:
        empty = (cell for cell in grid.cells if cell not in written)
        cell = min(empty, key=lambda cell: (not given[cell], len(fitting(cell))))
        for digit in sorted(fitting(cell)):
            written[cell] = digit
            for book in books[cell]:
                book.add(digit)
            yield
            for book in books[cell]:
                book.remove(digit)
            del written[cell]

    for _ in depth_first(len(grid.cells), fill, budget):
        yield grid.table(written)
