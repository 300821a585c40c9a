"""What Sudoku's formats share: from 81 written cells to givens and marks, and back."""

import re
from collections.abc import Iterable, Mapping, Sequence

from cluesmith.builtin.sudoku.board import GRID, SECTORS, Sudoku
from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.errors import InputError, quoted
from cluesmith.formats.reading.entry import RecordBuilder, cannot_hold
from cluesmith.formats.reading.lines import TextLine
from cluesmith.grid import Cell

ALL = "123456789"
BLANKS = frozenset([*".0Xx*_-", ""])


def fill(cells: Sequence[str], lines: Sequence[TextLine], draft: RecordBuilder) -> None:
    """A lone digit is given; +5 was placed by a solver, and several digits are candidates."""
    givens: dict[Cell, int | None] = dict.fromkeys(GRID.cells)
    marks = {}
    for cell, written in zip(GRID.cells, cells, strict=True):
        if written in BLANKS:
            continue
        digits = sorted(set(written) & set(ALL))
        if not digits or "0" in written:
            cause = f"{cell} holds {quoted(written)}, not digits from 1 to 9 or a blank"
            raise InputError(cause).at(line=lines[cell.row * len(lines) // 9].number)
        if len(digits) == 1 and not re.fullmatch(r"\+\d", written):
            givens[cell] = int(digits[0])
        else:
            marks[str(cell)] = digits
    draft.record |= {"genre": "sudoku", "givens": GRID.table(givens), "marks": marks}


def open_candidates(solved: Mapping[Cell, str]) -> dict[Cell, list[str]]:
    """For each cell that is not solved, the digits that no solved cell rules out."""
    seen: dict[Cell, set[str]] = {cell: set() for cell in GRID.cells}
    for sector in SECTORS:
        digits = {solved[cell] for cell in sector.cells if cell in solved}
        for cell in sector.cells:
            seen[cell] |= digits
    return {c: [d for d in ALL if d not in seen[c]] for c in GRID.cells if c not in solved}


def givens_of(puzzle: Puzzle, format: str) -> dict[Cell, str]:
    if not isinstance(puzzle, Sudoku):
        raise cannot_hold(format, f"a {puzzle.genre} puzzle")
    return {cell: str(digit) for cell, digit in GRID.by_cell(puzzle.givens).items() if digit}


def in_nines(cells: Iterable[str]) -> list[list[str]]:
    items = list(cells)
    return [items[start : start + 9] for start in range(0, len(items), 9)]
