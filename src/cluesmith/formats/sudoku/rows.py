"""A Sudoku as nine rows: packed or spaced, framed, saved from a sheet, or with pencil marks."""

import re
from collections.abc import Iterator, Sequence

from cluesmith.builtin.sudoku.board import GRID, PEERS
from cluesmith.engine import listed
from cluesmith.errors import InputError
from cluesmith.formats.reading.cells import fields, plain, separator_in, trimmed
from cluesmith.formats.reading.entry import ReadResult, failed
from cluesmith.formats.reading.tables import CellRow
from cluesmith.formats.sudoku.board import BLANKS, Board

_BARS = re.compile(r"[|!:'\u2500-\u257f]")
_RULE = re.compile(r"[^\w,;]*+")
_DRAWN = re.compile(r"--|==|[\u2500\u2501\u2550]|\*{12}|^\W*\+")
_GROUP = re.compile(r"[^\d\s]{0,3}\d\S{0,20}")
_SDX_ROW = re.compile(r"\s*+(?:[uU]?[0-9]++\s?){9}\s*+")
_LONGEST_RUN = 9 * 100  # Rows held while grids follow one another with nothing between them.


def is_rule(text: str) -> bool:
    """Whether the line is part of a frame."""
    text = text.rstrip(",; \t")
    is_spaced_row = len(text.replace("|", " ").split()) == 9 and "--" not in text
    return bool(_RULE.fullmatch(text) and _DRAWN.search(text)) and not is_spaced_row


def row_in(text: str) -> list[str] | None:
    """The cells of a line that is, or is nearly, a row of a grid."""
    text = plain(text)
    if is_rule(text) or "E+" in text:
        return None
    if text.count("|") == 10:  # A Markdown table, whose cells may be empty.
        row = [cell.strip() for cell in text.split("|")[1:-1]]
    elif (
        _BARS.search(text)
        or not separator_in(text)
        or len(row := trimmed(fields(text), keep=9)) < 7
    ):
        row = re.findall(r'[^\s,;"]+', _BARS.sub(" ", text))
        groups = [word for word in row if not _RULE.fullmatch(word)]
        if len(groups) == 9 and len(row) > 9:
            row = groups  # The rest is frame.
        elif len(row) < 7 and 7 <= len(packed := re.findall(r"\+?.", "".join(row))) <= 11:
            row = packed
    odd = [cell for cell in row if cell not in BLANKS and not _GROUP.fullmatch(cell)]
    return row if 7 <= len(row) <= 11 and len("".join(odd)) <= 1 else None  # One may be a typo.


class Rows:
    """Rows on their way to becoming grids. A blank line may stand between grids, or inside one."""

    def __init__(self) -> None:
        self.earlier: list[CellRow] = []  # Fewer than nine rows, from before a blank line.
        self.run: list[CellRow] = []

    def __bool__(self) -> bool:
        return bool(self.earlier or self.run)

    def add(self, row: CellRow) -> Iterator[Board | ReadResult]:
        self.run.append(row)
        if len(self.run) == _LONGEST_RUN:
            yield from self.pause()

    def pause(self) -> Iterator[Board | ReadResult]:
        run, self.run = _without_gaps(self.run), []
        lacking = 9 - len(self.earlier)
        # A band that overfills a grid by less than the grid lacks is still that grid's last.
        is_next_grid = len(run) > 2 * lacking or (len(run) > lacking and len(run) > 4)
        if self.earlier and is_next_grid:
            yield from self.end()
        self.earlier += run
        if len(self.earlier) >= 9:
            yield from self.end()

    def end(self) -> Iterator[Board | ReadResult]:
        if self.run:
            yield from self.pause()
        rows, self.earlier = self.earlier, []
        if len(rows) % 9:
            yield failed(rows[0].line.fault(f"a Sudoku has 9 rows, but this grid has {len(rows)}"))
            return
        for start in range(0, len(rows), 9):
            try:
                yield _board(rows[start : start + 9])
            except InputError as error:
                yield failed(error.at(line=rows[start].line.number))


def _without_gaps(rows: list[CellRow]) -> list[CellRow]:
    """A spreadsheet's rows, less the empty ones that can only be gaps around the grids."""
    filled = [row for row in rows if any(row.cells)]
    if not any("" in row.cells[:9] for row in filled):
        return filled
    if len(rows) % 9 == 0:
        return rows
    if len(rows) % 10 in (0, 9) and not any(any(row.cells) for row in rows[9::10]):
        return [row for at, row in enumerate(rows) if at % 10 != 9]
    used = rows[rows.index(filled[0]) : rows.index(filled[-1]) + 1]
    return used if len(used) % 9 == 0 else rows


def _board(rows: Sequence[CellRow]) -> Board:
    for number, (line, row) in enumerate(rows, 1):
        if len(row) != 9:
            raise line.fault(f"row {number} has {len(row)} cells, not 9")
    board = Board.of([cell for row in rows for cell in row.cells], [row.line for row in rows])
    board.form = "pencil marks" if board.marks else "grid"
    if all(_SDX_ROW.fullmatch(row.line.text) for row in rows):
        _find_last_candidates(board)
    return board


def _find_last_candidates(board: Board) -> None:
    """SudoCue writes givens and last candidates alike, but strikes only a given from its peers."""
    lone = {
        cell: digit for cell, digit in zip(GRID.cells, board.givens, strict=True) if digit != "."
    }
    groups = {cell: digits for cell, digits in board.marks.items() if len(digits) > 1}
    last = [c for c, digit in lone.items() if any(digit in groups.get(p, ()) for p in PEERS[c])]
    if not last or 2 * len(last) > len(lone):  # Then nothing was struck, and it tells us nothing.
        return
    board.marks |= {cell: [lone.pop(cell)] for cell in last}
    board.givens = "".join(lone.get(cell, ".") for cell in GRID.cells)
    if not any(word[0] in "uU" for word in board.written):  # Nothing shows that it is SudoCue's.
        board.warning = f"a peer still lists the digit of {listed(last)}, so it is read as a mark"
