"""A Sudoku on one line: 81 cells, the 729 of a Sukaku, or a line of HoDoKu's library."""

import re
from collections.abc import Callable
from functools import partial

from cluesmith.builtin.sudoku.board import GRID
from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.errors import InputError, quoted
from cluesmith.formats.reading.cells import cells, plain, trimmed
from cluesmith.formats.reading.entry import RecordBuilder
from cluesmith.formats.reading.lines import TextLine
from cluesmith.formats.sudoku import cells as sudoku_cells
from cluesmith.formats.sudoku.cells import ALL, BLANKS, givens_of, in_nines, open_candidates
from cluesmith.grid import Cell

_RUN = re.compile(r"(?<![\w.*-])[0-9.xX*_-]{81,}+(?!\w)")
_HODOKU = re.compile(r"\s*+:[\w-]*+:[\w ]*+:([^:]*+)(?::([^:]*+))?")
_ROUNDED = re.compile(r"\d[.,]?\d*+E\+\d\d\b")


def reader_of(line: TextLine) -> Callable[[RecordBuilder], None] | None:
    """What fills a draft from this line, if the line holds a whole Sudoku."""
    text = plain(line.text)
    if hodoku := _HODOKU.match(text):
        return partial(_hodoku, hodoku[1].strip(), hodoku[2] or "", line)
    text = text.partition("#")[0] if _RUN.search(text.partition("#")[0]) else text
    runs = [
        run for run in _RUN.findall(text) if len(run) in (81, 729) and re.search(r"\d|\.\.", run)
    ]
    if runs and not re.search(r"-{9}.*[.+*']$", runs[0] if "." in runs[0] else ""):
        return partial(_runs, runs, line)
    if len(text) >= 80 and len(apart := trimmed(cells(text), keep=81)) == 81:
        return partial(sudoku_cells.fill, apart, [line])
    return None


def fault_in(line: TextLine) -> str | None:
    """What is wrong with a line that was meant to be a Sudoku; None if it looks like a title."""
    text = plain(line.text)
    if rounded := _ROUNDED.search(text):
        return f"a spreadsheet rounded this Sudoku to {rounded[0][:30]}; make the column text first"
    run = max(re.findall(r"[\w.*?]+", text), key=len, default="")
    if len(re.findall(r"[\d.]", run)) < 30:
        return None
    for at, letter in enumerate(run[:81]):
        if letter not in ALL and letter not in BLANKS:
            return f"{GRID.cells[at]} holds {quoted(letter)}, not a digit or a blank"
    return f"a Sudoku line has 81 cells, but this one has {len(run)}"


def _runs(runs: list[str], line: TextLine, draft: RecordBuilder) -> None:
    board, *others = sorted(runs, key=lambda run: set(run) <= set(ALL) and len(run) == 81)
    if len(others) > 1 or (others and not set(others[0]) <= set(ALL)):
        raise InputError("there are several puzzles on this line; give each a line of its own")
    if len(board) == 81:
        sudoku_cells.fill(board, [line], draft)
    else:
        _sukaku(board, line, draft)
    if others:
        draft.record["answer"] = [list(map(int, row)) for row in in_nines(others[0])]


def _sukaku(run: str, line: TextLine, draft: RecordBuilder) -> None:
    groups = []
    for cell, places in zip(GRID.cells, in_nines(run), strict=True):
        if any(mark != d and mark not in BLANKS for mark, d in zip(places, ALL, strict=True)):
            shown = quoted("".join(places))
            raise InputError(f"{cell} is {shown}, but in a Sukaku each digit has its own place")
        groups.append("".join(mark for mark in places if mark not in BLANKS))
    sudoku_cells.fill(groups, [line], draft)
    draft.record["marks"] |= {str(c): [] for c, g in zip(GRID.cells, groups, strict=True) if not g}


def _hodoku(board: str, removed: str, line: TextLine, draft: RecordBuilder) -> None:
    written = re.findall(r"\+?.", board)
    if len(written) != 81:
        raise InputError(f"a HoDoKu line has 81 cells, but this one has {len(written)}")
    sudoku_cells.fill(written, [line], draft)
    solved = {
        c: word[-1] for c, word in zip(GRID.cells, written, strict=True) if word not in BLANKS
    }
    left = open_candidates(solved)
    for word in removed.split():
        if not re.fullmatch("[1-9]{3}", word):
            raise InputError(f"a struck candidate is digit, row, column; not {quoted(word)}")
        if word[0] in (digits := left.get(Cell(int(word[1]) - 1, int(word[2]) - 1), [])):
            digits.remove(word[0])
    if removed.strip() or "+" in board:
        draft.record["marks"] |= {str(cell): digits for cell, digits in left.items()}


def write(puzzle: Puzzle) -> str:
    givens = givens_of(puzzle, "line")
    return "".join(givens.get(cell, ".") for cell in GRID.cells)
