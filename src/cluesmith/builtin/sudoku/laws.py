"""Sudoku's checker and plain engine. They are written from the laws, and ignore the ladder."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from struct import Struct

from cluesmith.builtin.sudoku.board import Sudoku
from cluesmith.builtin.sudoku.geometry import KINDS, Geometry
from cluesmith.engine import Broken, Budget, Cell, Table, depth_first, flat, listed


def check(board: Sudoku, answer: Table[int | None]) -> Iterator[Broken]:
    geometry, digits = board.geometry, flat.flattened(answer)
    for cell, given in flat.changed_givens(board.grid, board.flat_givens, digits):
        yield Broken.at("given", [cell], f"{cell} is given as {given}.")
    every, held = bytes(geometry.digits), _sector_reader(geometry)(digits)
    # Stripping a sector's digits from all of them leaves something only if it lacks one.
    if any(map(every.strip, held)):
        for sector, own in zip(geometry.sectors, held, strict=True):
            if missing := every.translate(None, own):
                text = f"{str(sector).capitalize()} lacks {listed(missing)}."
                yield Broken.at(KINDS[sector.kind], sector.cells, text)


@cache
def _sector_reader(geometry: Geometry) -> Callable[[bytes], Sequence[bytes]]:
    """What gives the digits of each sector, from all those of an answer."""
    number = geometry.grid.cells.index
    cells = bytes(number(cell) for sector in geometry.sectors for cell in sector.cells)
    split = Struct(f"{len(geometry.digits)}s" * len(geometry.sectors)).unpack
    # `translate` looks each cell's number up in the digits. No board has more than 256 cells.
    return lambda digits: split(cells.translate(digits.ljust(256)))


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
