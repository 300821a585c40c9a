"""Sudoku's checker and plain engine. They are written from the laws, and ignore the ladder."""

from collections.abc import Iterator
from itertools import chain
from operator import itemgetter

from cluesmith.builtin.sudoku.board import DIGITS, GRID, SECTORS, Sudoku, box_of
from cluesmith.engine import Broken, Budget, Cell, Table, depth_first, listed

_DIGITS = frozenset(DIGITS)
# For each sector, what picks its digits from the 81 of an answer.
_PICKERS = {sector: itemgetter(*map(GRID.cells.index, sector.cells)) for sector in SECTORS}


def check(board: Sudoku, answer: Table[int | None]) -> Iterator[Broken]:
    digits = list(chain.from_iterable(answer))
    for (cell, given), digit in zip(GRID.each(board.givens), digits, strict=True):
        if given is not None and digit != given:
            yield Broken.at("given", [cell], f"{cell} is given as {given}.")
    for sector, pick in _PICKERS.items():
        if missing := _DIGITS.difference(pick(digits)):
            law = str(sector).split()[0]
            text = f"{str(sector).capitalize()} lacks {listed(sorted(missing))}."
            yield Broken.at(law, sector.cells, text)


def answers(board: Sudoku, budget: Budget) -> Iterator[Table[int]]:
    """Fill next the cell that the fewest digits fit, keeping books on each row, column and box."""
    given = GRID.by_cell(board.givens)
    rows, cols, boxes = ([set[int]() for _ in range(10)] for _ in range(3))
    books = {cell: (rows[cell.row], cols[cell.col], boxes[box_of(cell)]) for cell in GRID.cells}
    written: dict[Cell, int] = {}

    def fitting(cell: Cell) -> set[int]:
        return set([digit] if (digit := given[cell]) else DIGITS).difference(*books[cell])

    def fill(_: int) -> Iterator[None]:
        empty = (cell for cell in GRID.cells if cell not in written)
        cell = min(empty, key=lambda cell: (not given[cell], len(fitting(cell))))
        for digit in sorted(fitting(cell)):
            written[cell] = digit
            for book in books[cell]:
                book.add(digit)
            yield
            for book in books[cell]:
                book.remove(digit)
            del written[cell]

    for _ in depth_first(len(GRID.cells), fill, budget):
        yield GRID.table(written)
