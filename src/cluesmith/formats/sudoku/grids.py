"""A file of Sudokus: lines, links, grids of nine rows and pencil marks, in any mix."""

import re
from collections.abc import Iterable, Iterator

from cluesmith.errors import InputError, quoted
from cluesmith.formats.reading.entry import Reading, ReadResult, failed
from cluesmith.formats.reading.lines import TextLine
from cluesmith.formats.reading.links import why_unread
from cluesmith.formats.reading.pipes import Pause
from cluesmith.formats.reading.tables import CellRow
from cluesmith.formats.registry import READABLE
from cluesmith.formats.skipped import opened_by
from cluesmith.formats.sudoku import one_line
from cluesmith.formats.sudoku.board import Board
from cluesmith.formats.sudoku.columns import Header
from cluesmith.formats.sudoku.joining import SIMPLE_SUDOKU, SOLUTION, joined
from cluesmith.formats.sudoku.links import VARIANT_NAME
from cluesmith.formats.sudoku.rows import Rows, is_rule, row_in

_BARE_LINE = re.compile(r"[\d.]{81}", re.A)
_COMMENT = re.compile(r'[\s"]*+(//|#(?!(\d++\W++){8}\d))')  # In pencil marks, #367 is a cell.
_SECTION = re.compile(r'[\s"]*+\[(puzzle|state|pencil ?marks|colou?rs)\][\s",;]*+$', re.I)
_SIMPLE_SUDOKU_FRAME = re.compile(r"\s*+\*-{11}\*\s*+$")


def read(lines: Iterable[TextLine], genre: str | None) -> Reading:
    return joined(_Scanner().boards(lines))


class _Scanner:
    """Sorts lines into boards, errors and skipped lines."""

    def __init__(self) -> None:
        self.rows = Rows()
        self.header: Header | None = None
        self.heading = ""  # Of the next grid.
        self.variant: str | None = None  # The name of one, in the words above the next board.
        self.colour_rows = 0  # How many rows of SadMan's [Colours] may still come.
        self.is_list = False

    def boards(self, lines: Iterable[TextLine]) -> Iterator[Board | ReadResult | TextLine | Pause]:
        for line in lines:
            try:
                yield from self._scan(line)
            except InputError as error:
                yield from self._grids(self.rows.end())
                name = self.header.id_in(line) if self.header else None
                yield failed(error.at(line=line.number), record={"id": name})
            if line.pause:
                yield line.pause
        yield from self._grids(self.rows.end())

    def _scan(self, line: TextLine) -> Iterator[Board | ReadResult | TextLine]:
        if _BARE_LINE.fullmatch(line.text):  # Huge files are made of these.
            yield from self._line(Board.of(line.text, [line]))
        elif _COMMENT.match(line.text) or line.is_date:
            self._note_variant(line)
        elif section := _SECTION.match(line.text):
            yield from self._grids(self.rows.end())
            self.heading = section[1].lower().replace(" ", "")
            self.colour_rows = 9 if self.heading.startswith("colo") else 0
        elif self.colour_rows and not line.is_remark:
            self.colour_rows -= 1
        elif board := (self.header or one_line).board_in(line):
            self._note_variant(line)
            yield from self._line(board)
        elif (row := row_in(line.text)) is not None:
            self.is_list = False
            yield from self._grids(self.rows.add(CellRow(line, row)))
        elif line.is_remark:
            yield from self._grids(self.rows.pause())
        elif _SIMPLE_SUDOKU_FRAME.match(line.text):
            yield from self._grids(self.rows.pause())
            self.heading = SIMPLE_SUDOKU
        elif not is_rule(line.text):
            yield from self._grids(self.rows.end())
            self._refuse_damaged(line)
            if header := Header.on(line):
                self.header, self.is_list = header, len(header.columns) > 1
            self._note_variant(line)
            yield line

    def _refuse_damaged(self, line: TextLine) -> None:
        if opened_by(line) not in (None, READABLE["grids"]) or why_unread(line.text):
            return  # It is reported as what it is.
        if cause := one_line.fault_in(line.text):
            raise InputError(cause)
        # In a list, a lone word stands where a puzzle should. A sentence or a label does not.
        is_remark = len(line.text.split()) > 1 or ":" in line.text or Header.on(line)
        is_rule_of_table = self.header and not any(map(str.isalnum, line.text))
        if self.is_list and not is_remark and not is_rule_of_table:
            wanted = "expected a Sudoku, or # before a comment"
            raise InputError(f"{wanted}; not {quoted(line.text.strip())}")

    def _note_variant(self, line: TextLine) -> None:
        if name := VARIANT_NAME.search(line.text):
            self.variant = name[0]

    def _line(self, board: Board) -> Iterator[Board | ReadResult]:
        if self.rows:
            yield from self._grids(self.rows.end())
        self.is_list = True
        if self.header and self.header.has_solutions and board.is_full and not board.answer:
            self.heading = SOLUTION
        yield self._labelled(board)

    def _grids(self, grids: Iterable[Board | ReadResult]) -> Iterator[Board | ReadResult]:
        for grid in grids:
            yield self._labelled(grid) if isinstance(grid, Board) else grid
            self.heading = ""

    def _labelled(self, board: Board) -> Board:
        """The board, with what the lines above it have said."""
        if self.variant:
            named = f"the text says {quoted(self.variant)}, which may be a variant"
            board.warning = f"{named}; this board is read under the usual rules"
        board.heading, self.heading, self.variant = self.heading, "", None
        return board
