"""A Sudoku as nine rows: which of the tokenizer's rows are a Sudoku's, and where each grid ends."""

import re
from collections.abc import Callable, Iterator, Sequence

from cluesmith.builtin.sudoku.geometry import STANDARD
from cluesmith.errors import InputError
from cluesmith.formats.reading.entry import ReadResult, failed
from cluesmith.formats.reading.lines import TextLine
from cluesmith.formats.reading.rectangle import as_typed, is_count, rectangle
from cluesmith.formats.reading.tokenizer import Row
from cluesmith.formats.sudoku.board import GRID, Board, in_nines
from cluesmith.grid import Cell

MakeBoard = Callable[[Sequence[str], Sequence[TextLine]], Board]  # From 81 cells, on nine lines.

_CELL = re.compile(r"[^\d\s]{0,3}\d\S{0,20}|[-\d.xX*_+]*+|\W*+[A-J]\W*+")  # Or a label.
_LONGEST_RUN = 9 * 100  # Rows held while grids follow one another with nothing between them.


def is_row(row: Row) -> bool:
    """Whether it is, or is nearly, a row of a grid or its labels."""
    cells = list(map(as_typed, row.cells))
    if len(cells) < 7 and len(re.findall("[|│┃║]", row.line.text)) < 2:
        cells = re.findall(r"\+?.", "".join(cells).lower())
        if not 7 <= len(cells) <= 11 or "E+" in row.line.text:
            return False
    odd = [cell for cell in cells if not _CELL.fullmatch(cell)]
    return len("".join(odd)) <= 1 and len(row.filled) < 14  # One may be a typo.


def is_rule(row: Row) -> bool:
    """Whether it is dashes alone, and not nine blanks."""
    return set("".join(row.cells)) == {"-"} and row.filled != ["-"] * 9


class Rows:
    """Rows on their way to becoming grids. A blank line may stand between grids, or inside one."""

    def __init__(self, make: MakeBoard) -> None:
        self.make = make
        self.earlier: list[Row] = []  # Less than a grid, from before a blank line.
        self.run: list[Row] = []

    def __bool__(self) -> bool:
        return bool(self.earlier or self.run)

    def add(self, row: Row) -> Iterator[Board | ReadResult]:
        self.run += _unfolded(row)
        if len(self.run) >= _LONGEST_RUN:
            yield from self.pause()

    def pause(self) -> Iterator[Board | ReadResult]:
        run, self.run = self.run, []
        if not any(row.filled and _has_unwritten_blanks(row) for row in run):
            run = [row for row in run if row.filled]
        lacking = _height(self.earlier) - len(self.earlier)
        # A band that overfills a grid by less than the grid lacks is still that grid's last.
        is_next_grid = len(run) > 2 * lacking or (len(run) > lacking and len(run) > 4)
        if self.earlier and is_next_grid:
            yield from self.end()
        self.earlier += run
        if len(self.earlier) >= _height(self.earlier):
            yield from self.end()

    def end(self) -> Iterator[Board | ReadResult]:
        if self.run:
            yield from self.pause()
        rows, self.earlier = self.earlier, []
        for grid in _grids(rows) if rows else ():
            try:
                yield _board(grid, self.make)
            except InputError as error:
                yield failed(error.at(line=grid[0].line.number))


def _unfolded(row: Row) -> list[Row]:
    """The row; or nine rows, if it is a whole board of 81 cells or of nine words."""
    cells = row.filled
    if len(cells) >= 60:
        return list(map(row.holding, in_nines(cells)))
    is_long = len(cells) > 6 and min(len(as_typed(cell)) for cell in cells) > 6 and not row.parts
    if is_long and any(list(word) != sorted(set(word)) for word in cells):  # No pencil marks.
        return [row.holding([word]) for word in cells]
    # Pencil marks have no blanks, so what looks like one among nine groups is their frame.
    groups = [cell for cell in cells if cell not in ("*", "+", ".")]
    return [row.holding(groups) if len(groups) == 9 < len(cells) - 1 else row]


def _has_unwritten_blanks(row: Row) -> bool:
    return "" in row.cells[:9] or (bool(row.parts) and len("".join(row.cells)) < 9)


def _height(rows: list[Row]) -> int:
    """How many rows the grid that starts with these may have, with its labels or its margin."""
    first = rows[0].filled[-9:] if rows else []
    has_margin = rows and not first and len(rows[0].cells) > 9
    return 10 if has_margin or is_count(first if len(first) > 3 else "".join(first)) else 9


def _grids(rows: list[Row]) -> list[list[Row]]:
    """The rows, cut into grids. Those that cannot be are left as one, which is then refused."""
    filled = [row for row in rows if row.filled]
    used = rows[rows.index(filled[0]) : len(rows) - rows[::-1].index(filled[-1])]
    for each in (rows, used, filled) if len(filled) > 10 else ():
        tens = [each[at : at + 10] for at in range(0, len(each), 10)]
        if len(each) % 10 == 0 and all(_height(ten) == 10 for ten in tens):
            return tens
        if len(each) % 9 == 0:
            return in_nines(each)
        if len(each) % 10 in (0, 9) and not any(row.filled for row in each[9::10]):
            return [ten[:9] for ten in tens]
    return [rows]


def _board(written: list[Row], make: MakeBoard) -> Board:
    rows = rectangle(written, (9, 9), has_blanks=True) if len(written) > 8 else written
    if len(rows) != 9:
        tip = "if it is another puzzle, give --genre" if len(rows) < 9 else ""
        raise InputError(f"a Sudoku has 9 rows, but this grid has {len(rows)}", tip=tip)
    board = make([cell for row in rows for cell in row.cells], [row.line for row in rows])
    if rows[0].line is not rows[-1].line:
        board.form = "pencil marks" if board.marks else "grid"
    for what, edge in ("row", GRID.rows[0]), ("column", GRID.cols[0]):
        if board.form == "grid" and not board.is_full and _may_be_labels(board, edge.cells):
            board.doubt = (
                f"the first {what} looks like labels, so one {what} of the grid is missing"
            )
    return board


def _may_be_labels(board: Board, edge: Sequence[Cell]) -> bool:
    """Whether the givens along an edge count, and clash with others too."""
    given = dict(zip(GRID.cells, board.givens.replace(".", "0"), strict=True))
    counts = is_count([given[cell] for cell in edge])
    return counts and any(
        "0" != given[c] == given[peer] for c in edge for peer in STANDARD.peers[c]
    )
