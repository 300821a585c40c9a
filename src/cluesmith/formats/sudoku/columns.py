"""A table of Sudokus, whose header says which column is what."""

import re

from msgspec import Struct

from cluesmith.errors import InputError, quoted
from cluesmith.formats.reading.cells import fields, separator_in
from cluesmith.formats.reading.keys import squeezed
from cluesmith.formats.reading.lines import TextLine
from cluesmith.formats.sudoku import one_line
from cluesmith.formats.sudoku.board import Board

_NAMES = {
    "puzzle": r"(sudoku)?(puzzle|quiz|quizze|question|problem|mission|board|grid|sudoku)s?",
    "answer": r"(sudoku)?(solution|answer|solved)s?",
    "id": r"(puzzle|sudoku)?id",
}
_SHORTEST_BOARD = 17  # A field with fewer characters is not even what is left of one.


class Header(Struct, frozen=True):
    separator: str
    columns: dict[str, int]  # For those of "puzzle", "answer" and "id" that it names.

    @classmethod
    def on(cls, line: TextLine) -> "Header | None":
        if len(line.text) > 2000 or re.search(r"[\d.]{9}", line.text):
            return None
        separator = separator_in(line.text) or ("|" if "|" in line.text else " ")
        columns: dict[str, int] = {}
        names = _fields(line, separator)
        for at, name in enumerate(names):
            for role, pattern in _NAMES.items():
                if re.fullmatch(pattern, squeezed(name)):
                    columns.setdefault(role, at)
        # "Puzzle 3" is a title, and so is "A puzzle and its solution".
        if separator == " " and len(columns) <= max(1, len(names) // 2):
            return None
        return cls(separator, columns) if columns else None

    def board_in(self, line: TextLine) -> Board | None:
        """The board of a row. A line that is no row of this table is read as any other."""
        row = _fields(line, self.separator)
        is_numbered = "puzzle" in self.columns and (self.id_in(line) or "").isdigit()
        if len(row) == 1 or not (is_numbered or any(map(_may_be_board, row))):
            return one_line.board_in(line)
        if self.columns == {"answer": 0} and not any(map(_may_be_board, row[1:])):
            return one_line.board_in(line)  # QQWing can print solutions alone.
        named = {role: row[at] for role, at in self.columns.items() if at < len(row)}
        others = " ".join(field for at, field in enumerate(row) if at not in self.columns.values())
        board = self._puzzle(named, others, line)
        answer = one_line.full_grid_in(named.get("answer", others))
        if board.is_full and self.has_solutions and not answer:
            return one_line.board_in(line)  # The fields are not where the header has them.
        board.form, board.id, board.answer = "record", named.get("id") or None, answer
        if not answer and _may_be_board(damaged := named.get("answer", "")):
            board.warning = f"the solution is left out, since {quoted(damaged)} is not 81 digits"
        return board

    @property
    def has_solutions(self) -> bool:
        """Whether a full grid that is alone in its row has lost its puzzle."""
        return {"puzzle", "answer"} <= self.columns.keys()

    def _puzzle(self, named: dict[str, str], others: str, line: TextLine) -> Board:
        written = named.get("puzzle", others)
        if board := one_line.board_in(line._replace(text=written)):
            return board
        if cause := one_line.fault_in(written):
            raise InputError(cause)
        # A column called "puzzle" may only number them.
        if (board := one_line.board_in(line._replace(text=others))) and not board.is_full:
            return board
        raise InputError(f"the puzzle is {quoted(written)}, not 81 cells")

    def id_in(self, line: TextLine) -> str | None:
        """The id of a row, even one that is no sound CSV."""
        row, at = line.text.split(self.separator), self.columns.get("id")
        return (row[at].strip(' "') or None) if at is not None and at < len(row) else None


def _fields(line: TextLine, separator: str) -> list[str]:
    return line.text.split() if separator == " " else fields(line.text, separator)


def _may_be_board(field: str) -> bool:
    if len(field) < _SHORTEST_BOARD:
        return "e+" in field.lower()  # A spreadsheet has rounded it.
    return len(re.findall(r"[\d.]", field[:200])) >= _SHORTEST_BOARD
