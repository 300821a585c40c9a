"""Sudoku's checker and plain engine. They are written from the laws, and ignore the ladder."""

from collections.abc import Iterator

from cluesmith.builtin.sudoku.board import DIGITS, GRID, SECTORS, Sudoku, box_of
from cluesmith.engine import Broken, Budget, Cell, Table, depth_first, listed


def check(board: Sudoku, answer: Table[int | None]) -> Iterator[Broken]:
    digit_at = GRID.by_cell(answer)
    for cell, given in GRID.by_cell(board.givens).items():
        if given is not None and digit_at[cell] != given:
            yield Broken.at("given", [cell], f"{cell} is given as {given}.")
    for sector in SECTORS:
        if missing := set(DIGITS) - {digit_at[cell] for cell in sector.cells}:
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
