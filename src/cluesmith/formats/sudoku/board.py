"""What Sudoku's formats share: from written cells to givens and marks, and back."""

import re
from collections.abc import Iterable, Mapping, Sequence
from math import isqrt
from typing import Any, Literal, TypeVar

from msgspec import Struct, field

from cluesmith.builtin.sudoku.board import Sudoku
from cluesmith.builtin.sudoku.box import USUAL, Box
from cluesmith.builtin.sudoku.geometry import Geometry, geometry_of
from cluesmith.builtin.sudoku.letters import NUMBERS, SYMBOLS, refuse_other_alphabets
from cluesmith.engine import flat
from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.engine.board.variants import variant_named
from cluesmith.errors import InputError, quoted
from cluesmith.formats.reading.entry import ReadResult, cannot_hold
from cluesmith.formats.reading.lines import TextLine
from cluesmith.grid import Cell, grid_of

T = TypeVar("T")

SIDES = (9, *(side for side in USUAL if side != 9))  # The likeliest first.
BLANKS = frozenset([*".0Xx*_-", ""])
_NUMBERS = bytes.maketrans(f".{SYMBOLS}".encode(), bytes([flat.BLANK, *NUMBERS.values()]))
_AS_DOTS = str.maketrans(dict.fromkeys(BLANKS - {""}, "."))
_WORD = re.compile("[g-zG-Z]")  # A hash has none of these.
PLAIN = re.compile(r"[\d.Xx*_-]{81}", re.A)


class Board(Struct):
    """One board as a text shows it. It may be a puzzle, or belong to the puzzle before it."""

    line: TextLine  # Its first.
    written: Sequence[str]  # Its cells.
    givens: str  # A dot or one of `SYMBOLS` for each.
    marks: dict[Cell, list[str]] = field(default_factory=dict)
    form: Literal["line", "grid", "pencil marks", "record"] = "line"
    heading: str = ""  # What the text above calls it, such as "state".
    title: str = ""  # The last line of words above it.
    answer: str | None = None
    doubt: str | None = None
    fields: dict[str, Any] = field(default_factory=dict)  # Its id, its title and any others.
    box: Box | None = None  # If the text shows it.

    @classmethod
    def of(cls, written: Sequence[str], lines: Sequence[TextLine]) -> "Board":
        """A lone digit is given. +5 and u5 are a player's entries, and more digits candidates."""
        if isinstance(written, str) and PLAIN.fullmatch(written):
            return cls(lines[0], written, written.translate(_AS_DOTS))
        written, side = lettered(written, lines), isqrt(len(written))
        givens, marks = ["."] * len(written), {}
        for at, (cell, word) in enumerate(zip(cells_of(side), written, strict=True)):
            if word in BLANKS:
                continue
            digits = sorted(set(word) & set(SYMBOLS[:side]))
            if not digits or any(d.isdigit() and d not in digits for d in word):
                cause = f"{cell} holds {quoted(word)}, not digits from 1 to {side} or a blank"
                raise lines[cell.row * len(lines) // side].fault(cause)
            if len(digits) == 1 and not re.fullmatch(r"[+uU].", word):
                givens[at] = digits[0]
            else:
                marks[cell] = digits
        return cls(lines[0], written, "".join(givens), marks)

    @property
    def side(self) -> int:
        return isqrt(len(self.givens))

    @property
    def geometry(self) -> Geometry:
        return geometry_of(*(self.box or USUAL[self.side]))

    @property
    def is_full(self) -> bool:
        return "." not in self.givens

    @property
    def blanks(self) -> int:
        return self.givens.count(".")

    def enter(self, later: "Board") -> None:
        """Make marks of all that a later board shows beyond the givens."""
        for cell, given, digit in zip(cells_of(self.side), self.givens, later.givens, strict=True):
            if given == "." and digit != ".":
                self.marks[cell] = [digit]
        self.marks |= later.marks

    def is_repeated_in(self, digits: str) -> bool:
        """Whether these digits and dots include all its givens."""
        return all(own in (".", other) for own, other in zip(self.givens, digits, strict=True))

    def bare(self) -> Sudoku:
        """The puzzle of its givens alone."""
        return Sudoku(givens=_flat(self.givens).rows(), box=self.geometry.box)

    def result(self) -> ReadResult:
        if self.answer and not self.is_repeated_in(self.answer):
            self.doubt = "the solution differs from the givens, so one of them is damaged"
        if not self.fields and len(self.line.text) > 83 and _WORD.search(self.line.text):
            words = re.sub(r"[\d.]{81}", " ", self.line.text)  # A link or a remark may name one.
            if variant := variant_named(words, Sudoku.genre):
                self.fields["variant"] = variant
        record: dict[str, Any] = {"givens": (givens := _flat(self.givens))}
        if self.answer:
            record["answer"] = _flat(self.answer)
        if self.marks:
            record["marks"] = {str(c): _names(digits) for c, digits in sorted(self.marks.items())}
        if self.box:
            record["box"] = self.box
        if self.fields:
            own = {"answer": None, "marks": None, **record, "givens": givens.rows()}
            puzzle = Sudoku.from_record(self.fields | own)
        else:
            puzzle = Sudoku(**record)
        return ReadResult(puzzle, None, puzzle.id, line=self.line.number).doubting(self.doubt)


def _flat(digits: str) -> flat.Digits:
    side = isqrt(len(digits))
    return flat.Digits(grid_of(side, side), digits.encode().translate(_NUMBERS))


def _names(digits: Iterable[str]) -> tuple[str, ...]:
    return tuple(str(NUMBERS[digit]) for digit in digits)


def cells_of(side: int) -> Sequence[Cell]:
    return grid_of(side, side).cells


def lettered(written: Sequence[str], lines: Sequence[TextLine]) -> Sequence[str]:
    """A board's cells with a capital for each digit above 9.

    Beside letters, 12 is two candidates. In a board that has none, it is twelve.
    """
    if (side := isqrt(len(written))) <= 9:
        return written
    words = ["." if word in BLANKS and word != "0" else word.upper() for word in written]
    try:
        refuse_other_alphabets(words)
    except InputError as error:
        raise error.at(line=lines[0].number) from None
    if re.search("[A-G]", "".join(words)):
        return words
    letters = {str(number): symbol for symbol, number in NUMBERS.items()}
    for cell, word in zip(cells_of(side), words, strict=True):
        if (number := re.search(r"\d{2,}", word)) and not (
            number[0] in letters and int(number[0]) <= side
        ):
            cause = f"{cell} holds {quoted(word)}, not a number from 1 to {side}"
            raise lines[cell.row * len(lines) // side].fault(cause)
    return [re.sub(r"\d\d", lambda number: letters[number[0]], word) for word in words]


def candidates_in(mask: int) -> str:
    """A cell whose candidates are these bits, with bit 0 for the digit 1. No bit is no mark."""
    if not 0 <= mask < 512:
        raise InputError(f"{quoted(mask)} is no set of candidates, which is from 0 to 511")
    digits = "".join(digit for bit, digit in enumerate(SYMBOLS) if mask >> bit & 1)
    return f"+{digits}" if digits else "."


def open_candidates(solved: Mapping[Cell, str], geometry: Geometry) -> dict[Cell, list[str]]:
    """For each cell that is not solved, the digits that no solved cell rules out."""
    seen: dict[Cell, set[str]] = {cell: set() for cell in geometry.grid.cells}
    for sector in geometry.sectors:
        digits = {solved[cell] for cell in sector.cells if cell in solved}
        for cell in sector.cells:
            seen[cell] |= digits
    every = SYMBOLS[: len(geometry.digits)]
    return {c: [d for d in every if d not in seen[c]] for c in seen if c not in solved}


def as_sudoku(puzzle: Puzzle, format: str) -> Sudoku:
    if not isinstance(puzzle, Sudoku):
        raise cannot_hold(format, f"a {puzzle.genre} puzzle")
    return puzzle


def givens_of(puzzle: Sudoku) -> dict[Cell, str]:
    return {cell: SYMBOLS[digit - 1] for cell, digit in puzzle.grid.each(puzzle.givens) if digit}


def in_rows(cells: Iterable[T], side: int) -> list[list[T]]:
    items = list(cells)
    return [items[start : start + side] for start in range(0, len(items), side)]
