"""A file of Sudokus: lines, links, grids and pencil marks, in any mix."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from cluesmith.errors import InputError, quoted
from cluesmith.formats.reading.entry import Reading, failed
from cluesmith.formats.reading.lines import TextLine
from cluesmith.formats.reading.links import why_unread
from cluesmith.formats.reading.tokenizer import Row, Tokenizer
from cluesmith.formats.registry import READABLE
from cluesmith.formats.skipped import opened_by
from cluesmith.formats.sudoku import doubts, one_line
from cluesmith.formats.sudoku.board import SIDES, Board
from cluesmith.formats.sudoku.columns import Header
from cluesmith.formats.sudoku.extra_rules import rule_at
from cluesmith.formats.sudoku.joining import SIMPLE_SUDOKU, SOLUTION, Found, joined
from cluesmith.formats.sudoku.pencilmarks import board_of
from cluesmith.formats.sudoku.rows import MakeBoard, Rows, Sorted
from cluesmith.formats.sudoku.sizes import is_row, is_rule, side_of

_BARE_LINE = re.compile(r"[\d.]{81}", re.A)
_COMMENT = re.compile(r'[\s"]*+(//|#(?!(\d++\W++){8}\d))')  # In pencil marks, #367 is a cell.
_SECTION = re.compile(r'[\s"]*+\[(puzzle|state|pencil ?marks|colou?rs)\][\s",;]*+$', re.I)
_SIMPLE_SUDOKU_FRAME = re.compile(r"\s*+\*-{11}\*\s*+$")


def opens(lines: Iterator[TextLine]) -> bool:
    """Whether the first line starts a list, or is a row, or a board that may be damaged."""
    line, tokenizer = next(lines), Tokenizer()
    if tokenizer.is_list(line) or one_line.fault_in(line.text):
        return True
    rows = tokenizer.rows(line)
    if any(is_row(row, 9) or len(row.cells) >= 80 for row in rows):
        return True
    try:
        if one_line.board_in(line):
            return True
    except InputError:
        return True
    if not any(map(_may_be_row, rows)):
        return _is_blank_line(line) and not any(each.text.strip() for each in islice(lines, 9))
    # A row of another size is more like a title, so the rows below must bear it out.
    with suppress(InputError):
        rows += (row for each in islice(lines, 6) for row in tokenizer.rows(each) if row.filled)
    if len(rows) == 1:
        return _is_blank_line(line)
    return (side := side_of(rows[:4])) != 9 and all(is_row(row, side) for row in rows[:3])


def _may_be_row(row: Row) -> bool:
    return any(is_row(row, side) and not is_rule(row, side) for side in SIDES)


def _is_blank_line(line: TextLine) -> bool:
    """Whether it is a dot for each cell of a board. Among other boards, that is a rule."""
    return set(dots := line.text.strip()) == {"."} and one_line.is_board(dots)


def read(lines: Iterable[TextLine], genre: str | None) -> Reading:
    return joined(Scanner(genre).boards(lines))


class Scanner:
    """Sorts lines into boards, errors and skipped lines."""

    def __init__(self, genre: str | None, make: MakeBoard = board_of) -> None:
        self.genre = genre
        self.tokenizer = Tokenizer()
        self.rows = Rows(genre, make)
        self.header: Header | None = None
        self.heading = ""  # Of the next grid.
        self.colour_rows = 0  # How many rows of SadMan's [Colours] may still come.
        self.is_list = False
        self.has_begun = False  # Whether a board has come.
        self.blank: TextLine | None = None  # A line of dots, which is a board if no other comes.

    def boards(self, lines: Iterable[TextLine]) -> Iterator[Found]:
        for line in (lines := iter(lines)):
            try:
                line = self.header.whole_row(line, lines) if self.header else line
                if _BARE_LINE.fullmatch(line.text):  # Huge files are made of these.
                    yield from self._line(Board(line, line.text, line.text.replace("0", ".")))
                elif rule := rule_at(line, lines):
                    yield from self._end()
                    yield rule
                    line = rule.line
                else:
                    yield from self._scan(line)
            except InputError as error:
                yield from self._end()
                name = self.header.id_in(line) if self.header else None
                yield failed(error.at(line=line.number), record={"id": name})
            if line.pause:
                yield line.pause
        try:
            self.tokenizer.close()
            yield from self._end()
            if self.blank and not self.has_begun:
                yield Board.of(self.blank.text.strip(), [self.blank])
        except InputError as error:
            yield failed(error)

    def _scan(self, line: TextLine) -> Iterator[Found]:
        if _COMMENT.match(line.text) or line.is_date:
            yield from self._grids(self.rows.pause())
            yield line.as_comment()
        elif section := _SECTION.match(line.text):
            yield from self._end()
            self.heading = section[1].lower().replace(" ", "")
            self.colour_rows = 9 if self.heading.startswith("colo") else 0
        elif self.colour_rows and not line.is_remark:
            self.colour_rows -= 1
        elif board := self._board_in(line):
            yield from self._line(board)
        elif _SIMPLE_SUDOKU_FRAME.match(line.text):
            yield from self._grids(self.rows.pause())
            self.heading = SIMPLE_SUDOKU
        elif self.tokenizer.is_list(line):
            yield from self._list(line)
        else:
            for row in self.tokenizer.rows(line):
                if is_row(row, 9) and not is_rule(row, 9):
                    self.is_list = False
                    yield from self._grids(self.rows.add(row, sure_of=(9,)))
                elif _may_be_row(row):
                    yield from self._grids(self.rows.add(row))
                elif line.is_remark:
                    yield from self._grids(self.rows.pause())
                elif not is_rule(row, 9):
                    yield from self._title(line)

    def _board_in(self, line: TextLine) -> Board | None:
        board = self.header.board_in(line, self.genre) if self.header else one_line.board_in(line)
        if board and len(line.text.strip(' \t,;"')) == len(board.givens) == 16:
            # With no digit twice, it may be a row of a 16x16.
            digits = board.givens.replace(".", "")
            if len(set(digits)) == len(digits) and self.rows:
                return None
            if len(set(digits)) == len(digits) and not doubts.is_proper(board):
                return board if self.is_list else None
        return board

    def _list(self, line: TextLine) -> Iterator[Found]:
        is_new, rows = not self.tokenizer.brackets, self.tokenizer.rows(line)
        if is_new and len(rows) == 1 and len(rows[0].cells) < 7 and not self.tokenizer.brackets:
            yield from self._grids(self.rows.add(rows[0]))
            return
        if is_new and re.match(r"\s*+\w", line.text):  # Its name is a title.
            yield from self._end()
            yield line._replace(text=re.sub(r"[\[({][^#]*+", "", line.text))
        for row in rows:
            yield from self._grids(self.rows.add(row, SIDES) if row.cells else self.rows.end())

    def _title(self, line: TextLine) -> Iterator[Found]:
        yield from self._end()
        yield from self._no_row(line)

    def _no_row(self, line: TextLine) -> Iterator[Found]:
        if board := one_line.board_in(line):  # It was held as the first row of a 16x16.
            self.has_begun = True
            yield board
            return
        self.blank = self.blank or (line if _is_blank_line(line) else None)
        self._refuse_damaged(line)
        if header := Header.on(line):
            self.header, self.is_list = header, len(header.columns) > 1
        else:
            yield line

    def _refuse_damaged(self, line: TextLine) -> None:
        if opened_by(line) not in (None, READABLE["grids"]) or why_unread(line.text):
            return  # It is reported as what it is.
        if cause := one_line.fault_in(line.text):
            raise InputError(cause)
        # In a list, a lone word stands where a puzzle should. A sentence or a label does not.
        is_remark = len(line.text.split()) > 1 or ":" in line.text or Header.on(line)
        is_rule_of_table = self.header and not any(map(str.isalnum, line.text))
        if self.is_list and not is_remark and not is_rule_of_table and line.text.strip(" ]);"):
            wanted = "expected a Sudoku, or # before a comment"
            raise InputError(f"{wanted}; not {quoted(line.text.strip())}")

    def _line(self, board: Board) -> Iterator[Found]:
        if self.rows:
            yield from self._end()
        self.is_list = self.has_begun = True
        self.tokenizer.brackets.clear()  # It was a list of lines, and they have its end.
        if self.header and self.header.has_solutions and board.is_full and not board.answer:
            self.heading = SOLUTION
        board.heading, self.heading = self.heading, ""
        yield board

    def _end(self) -> Iterator[Found]:
        return self._grids(self.rows.end())

    def _grids(self, grids: Sorted) -> Iterator[Found]:
        for grid in grids:
            if isinstance(grid, TextLine):
                try:
                    yield from self._no_row(grid)
                except InputError as error:
                    yield failed(error.at(line=grid.number))
                continue
            if isinstance(grid, Board):
                grid.heading = self.heading
            self.heading, self.has_begun = "", True
            self.is_list = self.is_list and self.rows.side == 9
            yield grid
