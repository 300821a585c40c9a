"""What Sudoku's formats share: from 81 written cells to givens and marks, and back."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, TypeVar

from msgspec import Struct, field

from cluesmith.builtin.sudoku.board import Sudoku
from cluesmith.builtin.sudoku.geometry import STANDARD
from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.engine.board.variants import variant_named
from cluesmith.errors import InputError, quoted
from cluesmith.formats.reading.entry import ReadResult, cannot_hold
from cluesmith.formats.reading.lines import TextLine
from cluesmith.grid import Cell

T = TypeVar("T")

GRID = STANDARD.grid  # These formats hold no other size.
ALL = "123456789"
BLANKS = frozenset([*".0Xx*_-", ""])
_NUMBERS: Mapping[str, int | None] = {".": None} | {digit: int(digit) for digit in ALL}
_AS_DOTS = str.maketrans(dict.fromkeys(BLANKS - {""}, "."))
_WORD = re.compile("[g-zG-Z]")  # A hash has none of these.
PLAIN = re.compile(r"[\d.Xx*_-]{81}", re.A)


class Board(Struct):
    """One board as a text shows it. It may be a puzzle, or belong to the puzzle before it."""

    line: TextLine  # Its first.
    written: Sequence[str]  # Its 81 cells.
    givens: str  # 81 digits and dots.
    marks: dict[Cell, list[str]] = field(default_factory=dict)
    form: Literal["line", "grid", "pencil marks", "record"] = "line"
    heading: str = ""  # What the text above calls it, such as "state".
    title: str = ""  # The last line of words above it.
    answer: str | None = None
    doubt: str | None = None
    fields: dict[str, Any] = field(default_factory=dict)  # Its id, its title and any others.

    @classmethod
    def of(cls, written: Sequence[str], lines: Sequence[TextLine]) -> "Board":
        """A lone digit is given. +5 and u5 are a player's entries, and more digits candidates."""
        if isinstance(written, str) and PLAIN.fullmatch(written):
            return cls(lines[0], written, written.translate(_AS_DOTS))
        givens, marks = ["."] * 81, {}
        for at, (cell, word) in enumerate(zip(GRID.cells, written, strict=True)):
            if word in BLANKS:
                continue
            digits = sorted(set(word) & set(ALL))
            if not digits or "0" in word:
                cause = f"{cell} holds {quoted(word)}, not digits from 1 to 9 or a blank"
                raise lines[cell.row * len(lines) // 9].fault(cause)
            if len(digits) == 1 and not re.fullmatch(r"[+uU]\d", word):
                givens[at] = digits[0]
            else:
                marks[cell] = digits
        return cls(lines[0], written, "".join(givens), marks)

    @property
    def is_full(self) -> bool:
        return "." not in self.givens

    @property
    def blanks(self) -> int:
        return self.givens.count(".")

    def enter(self, later: "Board") -> None:
        """Make marks of all that a later board shows beyond the givens."""
        for cell, given, digit in zip(GRID.cells, self.givens, later.givens, strict=True):
            if given == "." and digit != ".":
                self.marks[cell] = [digit]
        self.marks |= later.marks

    def is_repeated_in(self, digits: str) -> bool:
        """Whether these 81 digits and dots include all its givens."""
        return all(own in (".", other) for own, other in zip(self.givens, digits, strict=True))

    def result(self) -> ReadResult:
        if self.answer and not self.is_repeated_in(self.answer):
            self.doubt = "the solution differs from the givens, so one of them is damaged"
        if not self.fields and len(self.line.text) > 83 and _WORD.search(self.line.text):
            words = re.sub(r"[\d.]{81}", " ", self.line.text)  # A link or a remark may name one.
            if variant := variant_named(words, Sudoku.genre):
                self.fields["variant"] = variant
        record: dict[str, Any] = {
            "givens": _table(self.givens),
            "answer": _table(self.answer) if self.answer else None,
            "marks": {str(cell): tuple(digits) for cell, digits in sorted(self.marks.items())},
        }
        puzzle = Sudoku.from_record(self.fields | record) if self.fields else Sudoku(**record)
        return ReadResult(puzzle, None, puzzle.id, line=self.line.number).doubting(self.doubt)


def _table(digits: str) -> tuple[tuple[int | None, ...], ...]:
    return tuple(zip(*[map(_NUMBERS.__getitem__, digits)] * 9, strict=True))


def candidates_in(mask: int) -> str:
    """A cell whose candidates are these bits, with bit 0 for the digit 1. No bit is no mark."""
    if not 0 <= mask < 512:
        raise InputError(f"{quoted(mask)} is no set of candidates, which is from 0 to 511")
    digits = "".join(digit for bit, digit in enumerate(ALL) if mask >> bit & 1)
    return f"+{digits}" if digits else "."


def open_candidates(solved: Mapping[Cell, str]) -> dict[Cell, list[str]]:
    """For each cell that is not solved, the digits that no solved cell rules out."""
    seen: dict[Cell, set[str]] = {cell: set() for cell in GRID.cells}
    for sector in STANDARD.sectors:
        digits = {solved[cell] for cell in sector.cells if cell in solved}
        for cell in sector.cells:
            seen[cell] |= digits
    return {c: [d for d in ALL if d not in seen[c]] for c in GRID.cells if c not in solved}


def givens_of(puzzle: Puzzle, format: str) -> dict[Cell, str]:
    if not isinstance(puzzle, Sudoku):
        raise cannot_hold(format, f"a {puzzle.genre} puzzle")
    return {cell: str(digit) for cell, digit in GRID.each(puzzle.givens) if digit}


def in_nines(cells: Iterable[T]) -> list[list[T]]:
    items = list(cells)
    return [items[start : start + 9] for start in range(0, len(items), 9)]
