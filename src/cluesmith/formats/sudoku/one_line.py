"""A Sudoku on one line: 81 cells, the 729 of a Sukaku, or a line of HoDoKu's library."""

import re

from cluesmith.builtin.sudoku.board import GRID
from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.errors import InputError, quoted
from cluesmith.formats.reading.cells import cells, plain, trimmed
from cluesmith.formats.reading.lines import TextLine
from cluesmith.formats.sudoku import links
from cluesmith.formats.sudoku.board import ALL, BLANKS, Board, givens_of, in_nines, open_candidates
from cluesmith.grid import Cell

_RUN = re.compile(r"(?<![\w.*-])[0-9.xX*_-]{81,}+(?!\w)")
_FULL = re.compile("[1-9]{81}")
_HODOKU = re.compile(r"\s*+:[\w-]*+:[\w ]*+:([^:]*+)(?::([^:]*+))?")
_ROUNDED = re.compile(r"\b\d[.,]?\d*+E\+\d\d\b", re.I)
_HASH = re.compile(r"(?=.*?[a-f].*?[a-f])[\da-f]{,64}")
_EMPTY_FIELD = re.compile(r'(^|[,;\t])[ "]*+[,;\t][ "]*+$')
_DECIMAL = re.compile(r"\d{1,9}\.\d++")


def full_grid_in(text: str) -> str | None:
    """The first run of 81 digits with no blank."""
    return next(filter(_FULL.fullmatch, _RUN.findall(plain(text))), None)


def board_in(line: TextLine) -> Board | None:
    """The board, if the line holds a whole Sudoku."""
    text = plain(line.text)
    if linked := links.board_in(line):
        return linked
    if hodoku := _HODOKU.match(text):
        return _hodoku(hodoku[1].strip(), hodoku[2] or "", line)
    if "#" in text and _RUN.search(text.partition("#")[0]):
        text = text.partition("#")[0]
    runs = [
        run for run in _RUN.findall(text) if len(run) in (81, 729) and re.search(r"\d|\.\.", run)
    ]
    if runs and not ("." in runs[0] and re.search(r"-{9}.*[.+*']$", runs[0])):  # Or it is a frame.
        return _among_columns(runs, text, line)
    if len(text) >= 80 and len(apart := trimmed(cells(text), keep=81)) == 81:
        return Board.of(apart, [line])
    return None


def fault_in(text: str) -> str | None:
    """What is wrong with a text that was meant to be a Sudoku; None if it looks like a title."""
    text = plain(text)
    if rounded := _ROUNDED.search(text):
        return f"a spreadsheet rounded this Sudoku to {rounded[0][:30]}; make the column text first"
    run = max(re.findall(r"[\w.*?]+", text), key=len, default="")
    is_cells = re.fullmatch(r"(?=\.*+\d)[\d.]{17,}", run) and not _DECIMAL.fullmatch(run)
    if not is_cells and (len(re.findall(r"[\d.]", run)) < 30 or _HASH.fullmatch(run)):
        return None
    for cell, letter in zip(GRID.cells, run, strict=False):
        if letter not in ALL and letter not in BLANKS:
            return f"{cell} holds {quoted(letter)}, not a digit or a blank"
    cause = f"a Sudoku line has 81 cells, but this one has {len(run)}"
    if len(run) < 81 and run.isdigit() and run[0] != "0":
        return f"{cause}; if it was saved as a number, it has lost its leading zeros"
    return cause


def _among_columns(runs: list[str], text: str, line: TextLine) -> Board:
    """The puzzle among whatever else the line holds. A full grid beside it is its answer."""
    run, *others = sorted(runs, key=lambda run: bool(_FULL.fullmatch(run)))
    if len(others) > 1 or (others and not _FULL.fullmatch(others[0])):
        raise InputError("there are several puzzles on this line; give each a line of its own")
    if re.fullmatch(r"[1-9]\d{78}\.0", run):
        raise InputError("this Sudoku was saved as a number, and has lost its leading zeros")
    board = Board.of(run, [line]) if len(run) == 81 else _sukaku(run, line)
    if others:
        board.answer, board.form = others[0], "record"
    elif board.is_full and _EMPTY_FIELD.search(text.partition(run)[0]):
        board.warning = "this grid is full and a field before it is empty; is the puzzle missing?"
    elif len(text) > len(run) + 5 and (cause := fault_in(text.replace(run, " "))):
        if board.is_full:  # Then that is the solution, and the puzzle is what is damaged.
            raise InputError(cause)
        if len(text) > 1.5 * len(run):  # A shorter number is more likely a seed.
            board.warning = f"a second board on this line is left out: {cause}"
    return board


def _sukaku(run: str, line: TextLine) -> Board:
    groups = []
    for cell, places in zip(GRID.cells, in_nines(run), strict=True):
        if any(mark != d and mark not in BLANKS for mark, d in zip(places, ALL, strict=True)):
            shown = quoted("".join(places))
            raise InputError(f"{cell} is {shown}, but in a Sukaku each digit has its own place")
        groups.append("".join(mark for mark in places if mark not in BLANKS))
    board = Board.of(groups, [line])
    board.marks |= {cell: [] for cell, group in zip(GRID.cells, groups, strict=True) if not group}
    return board


def _hodoku(text: str, removed: str, line: TextLine) -> Board:
    written = re.findall(r"\+?.", text)
    if len(written) != 81:
        raise InputError(f"a HoDoKu line has 81 cells, but this one has {len(written)}")
    board = Board.of(written, [line])
    solved = {
        c: word[-1] for c, word in zip(GRID.cells, written, strict=True) if word not in BLANKS
    }
    left = open_candidates(solved)
    for word in removed.split():
        if not re.fullmatch("[1-9]{3}", word):
            raise InputError(f"a struck candidate is digit, row, column; not {quoted(word)}")
        if word[0] in (digits := left.get(Cell(int(word[1]) - 1, int(word[2]) - 1), [])):
            digits.remove(word[0])
    if removed.strip() or "+" in text:
        board.marks |= left
    return board


def write(puzzle: Puzzle) -> str:
    givens = givens_of(puzzle, "line")
    return "".join(givens.get(cell, ".") for cell in GRID.cells)
