"""A Sudoku with its candidates, as forums and programs write them."""

import re
from collections.abc import Sequence

from cluesmith.builtin.sudoku.geometry import STANDARD
from cluesmith.engine import Puzzle, listed
from cluesmith.errors import quoted
from cluesmith.formats.reading.entry import cannot_hold
from cluesmith.formats.reading.lines import TextLine
from cluesmith.formats.sudoku.board import (
    ALL,
    BLANKS,
    GRID,
    Board,
    givens_of,
    in_nines,
    open_candidates,
)

_LONE = re.compile(r"[+uU]?[1-9]|<[1-9]>|\*[1-9]\*")
_GROUP = re.compile(r"[-+*#@$%^&~=()<>\[\]{}A-Za-z1-9]++")  # Forums point at candidates so.
_SDX_ROW = re.compile(r"\s*+(?:[uU]?[0-9]++\s?){9}\s*+")


def board_of(cells: Sequence[str], lines: Sequence[TextLine]) -> Board:
    """The board of 81 cells. Among givens such as <5>, a bare 5 is a candidate; *5* is an entry."""
    if BLANKS.union(ALL).issuperset(cells):
        return Board.of("".join(cell or "." for cell in cells), lines)
    has_brackets = any(re.fullmatch(r"<\d>", word) for word in cells)
    is_diagram = len(set("".join(cells)) & set(ALL)) == 1  # That is refused as what it is.
    written = []
    for cell, word in zip(GRID.cells, (word.strip("'") for word in cells), strict=True):
        digits = [digit for digit in word if digit in ALL]
        is_group = 1 < len(digits) == len(set(digits)) and _GROUP.fullmatch(word)
        if _LONE.fullmatch(word):
            is_given = word[0] == "<" or (len(word) == 1 and not has_brackets)
            word = digits[0] if is_given else f"+{digits[0]}"
        elif not (word in BLANKS or is_group or (is_diagram and word[0] in "*#-")):
            wanted = "a digit, a blank, candidates, or an entry such as +5"
            raise lines[cell.row].fault(f"{cell} holds {quoted(word)}, not {wanted}")
        written.append(word)
    board = Board.of(written, lines)
    if board.marks and all(_SDX_ROW.fullmatch(line.text) for line in lines):
        _find_last_candidates(board, is_sudocue="u" in "".join(cells).lower())
    return board


def _find_last_candidates(board: Board, is_sudocue: bool) -> None:
    """SudoCue writes givens and last candidates alike, but strikes only a given from its peers."""
    lone = {c: digit for c, digit in zip(GRID.cells, board.givens, strict=True) if digit != "."}
    groups = {cell: digits for cell, digits in board.marks.items() if len(digits) > 1}
    last = [
        c for c, digit in lone.items() if any(digit in groups.get(p, ()) for p in STANDARD.peers[c])
    ]
    if not last or 2 * len(last) > len(lone):  # Then nothing was struck, and it tells us nothing.
        return
    board.marks |= {cell: [lone.pop(cell)] for cell in last}
    board.givens = "".join(lone.get(cell, ".") for cell in GRID.cells)
    if not is_sudocue:
        board.doubt = f"a peer still lists the digit of {listed(last)}, so it may be a mark"


def keeps_marks(puzzle: Puzzle) -> bool:
    return True


def write(puzzle: Puzzle) -> str:
    rows = in_nines(_groups(puzzle))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    bands = [" " + "  ".join(map(str.ljust, row, widths)) + " " for row in rows]
    ends = [sum(widths[:c]) + 2 * c for c in (0, 3, 6, 9)]
    spans = [slice(ends[box], ends[box + 1]) for box in range(3)]
    lines = ["|" + "|".join(band[span] for span in spans) + "|" for band in bands]
    rule = ["-" * (span.stop - span.start) for span in spans]
    between = f":{'+'.join(rule)}:"
    top, bottom = (f"{corner}{corner.join(rule)}{corner}" for corner in ".'")
    return "\n".join([top, *lines[:3], between, *lines[3:6], between, *lines[6:], bottom])


def _groups(puzzle: Puzzle) -> list[str]:
    givens = givens_of(puzzle, "pencilmarks")
    unmarked, groups = open_candidates(givens), []
    for cell in GRID.cells:
        digits = "".join(sorted(puzzle.marks.get(str(cell), unmarked.get(cell) or ALL)))
        if not digits or givens.get(cell, "") not in digits:
            raise cannot_hold("pencilmarks", f"marks that leave {cell} no value")
        # A bare lone digit would come back as a given, and the puzzle would be an easier one.
        groups.append(givens.get(cell) or (f"+{digits}" if len(digits) == 1 else digits))
    return groups
