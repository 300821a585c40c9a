"""A Snail board: a path through a square, and some given cells."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain
from typing import Any

from cluesmith import drawing
from cluesmith.builtin.snail.path import PathGrid, route_along
from cluesmith.engine import (
    Candidates,
    Cell,
    DigitGrid,
    InputError,
    Number,
    Place,
    PrintedWords,
    Puzzle,
    Table,
    Values,
    declare,
    either,
    quoted,
)
from cluesmith.engine.wording import Phrase, wording

MOST_DIGITS = 9

# A cell holds a digit d, or DOT + d: it is empty, and d is the next digit due. The dots carry the
# count along the path, though a player writes them all alike.
DOT = 10


def due_at(value: int) -> int:
    """The digit that is due on reaching a cell with this value."""
    return value % DOT


def due_after(value: int, digits: int) -> int:
    """The digit that is due on leaving a cell with this value."""
    return value - DOT if value > DOT else value % digits + 1


@cache
def values_up_to(digits: int) -> tuple[int, ...]:
    return (*range(1, digits + 1), *range(DOT + 1, DOT + digits + 1))


@dataclass(frozen=True, kw_only=True)
class Snail(Puzzle):
    """A path through a square, and some given cells."""

    genre = "snail"
    answer_kind = DigitGrid(empties=True)

    digits: int = declare(Number(default=3, least=1, most=MOST_DIGITS, symbol="m"))
    givens: Table[int | None] = declare(DigitGrid(empties=True))
    path: Table[int] = declare(PathGrid())

    @cached_property
    def number_of(self) -> Mapping[Place, int]:
        """Each cell's place on the path, from 1."""
        return dict(self.grid.each(self.path))

    @cached_property
    def route(self) -> Sequence[Cell]:
        """The cells in the order of the path."""
        return route_along(self.grid, self.path)

    @cached_property
    def crossed(self) -> frozenset[Place]:
        """The cells that a clue or the player has marked as empty."""
        known = (*self.marked().items(), *self._given.items())
        return frozenset(cell for cell, values in known if min(values, default=0) > DOT)

    def validate(self) -> None:
        if wrong := set(chain.from_iterable(self.givens)) - {None, *range(self.digits + 1)}:
            cell, digit = next(given for given in self.grid.each(self.givens) if given[1] in wrong)
            fault = f"{cell} is given as {quoted(digit)}, but the digits are 1 to {self.digits}"
            raise InputError(fault, field="givens", row=cell.row)

    def unknowns(self) -> Candidates:
        return dict.fromkeys(self.grid.cells, values_up_to(self.digits))

    def given(self) -> Candidates:
        return self._given.copy()

    @cached_property
    def _given(self) -> dict[Place, Values]:
        dots = values_up_to(self.digits)[self.digits :]
        givens = self.grid.each(self.givens)
        return {cell: (digit,) if digit else dots for cell, digit in givens if digit is not None}

    def entries(self) -> Candidates:
        """A player writes digits. That a cell is empty is only a note."""
        return dict.fromkeys(self.grid.cells, values_up_to(self.digits)[: self.digits])

    def peers(self, cell: Cell) -> list[Cell]:
        """The other cells of its row and its column."""
        lines = self.grid.rows[cell.row], self.grid.cols[cell.col]
        return [other for line in lines for other in line.cells if other != cell]

    def name_of(self, value: int) -> str:
        return f".{value - DOT}" if value > DOT else str(value)

    def face_of(self, value: int) -> str:
        return "." if value > DOT else str(value)

    def describe(self, place: Place, value: int) -> str:
        return "empty" if value > DOT else str(value)

    def narrowed(self, place: Place, before: Values, after: Values) -> Phrase | None:
        lost = [value for value in before if value > DOT and value not in after]
        if not lost or max(after, default=0) < DOT:
            return None
        if len(after) == 1:
            return _empty_and(place, after[0], on=self)
        return if_empty([place], lost, on=self)

    def answer_from(self, values: Mapping[Any, int]) -> Table[int]:
        rows = self.grid.table(values)
        return tuple([tuple([value if value < DOT else 0 for value in row]) for row in rows])

    def values_in(self, answer: Table[int | None]) -> Mapping[Place, int]:
        values: dict[Place, int] = {}
        due = 1
        for cell in self.route:
            values[cell] = answer[cell.row][cell.col] or DOT + due
            due = due_after(values[cell], self.digits)
        return values

    def shapes(self, shown: drawing.Shown) -> Iterator[drawing.Shape]:
        number = self.number_of
        yield from (drawing.Wall(g) for g in self.grid.gaps if abs(number[g[0]] - number[g[1]]) > 1)
        if len(self.route) > 1:
            yield drawing.Entrance(self.route[0], self.route[1])
        yield from (drawing.Label(cell, str(number[cell])) for cell in self.route)
        yield drawing.Footnote(WORDS.caption(self))
        givens = {c: "×" if d == 0 else d for c, d in self.grid.by_cell(self.givens).items()}
        for shape in drawing.digits(givens, shown):
            if isinstance(shape, drawing.Entry) and shape.text == ".":
                yield drawing.Cross(shape.cell)
            elif isinstance(shape, drawing.Entry) and shape.text.startswith("."):
                yield drawing.Pencil(shape.cell, (shape.text,))
            else:
                yield shape


class SnailWords(PrintedWords):
    """Snail in print. The rules name the digits if all the boards have the same."""

    def rules(self, boards: Sequence[Snail]) -> str:
        counts = {board.digits for board in boards}
        if counts == {1}:
            digits, order = self.say("digits_one"), ""
        elif len(counts) == 1:
            run = ", ".join(str(digit) for digit in range(1, boards[0].digits + 1))
            digits, order = self.say("digits_same", run=run), self.say("order_same", run=run)
        else:
            digits, order = self.say("digits_vary"), self.say("order_vary")
        crossed = not boards or any(0 in row for board in boards for row in board.givens)
        crosses = self.say("crosses") if crossed else ""
        return self.say("rules", digits=digits, order=order, crosses=crosses)

    def caption(self, board: Snail) -> str:
        return self.say("caption_one" if board.digits == 1 else "caption", last=board.digits)


WORDS = SnailWords(
    {
        "rules": (
            "Write {digits} exactly once in every row and every column, and leave the other cells "
            "blank. {order} {crosses}"
        ),
        "digits_same": "each of the digits {run}",
        "digits_vary": "each of the digits named under the board",
        "digits_one": "the digit 1",
        "order_same": "Along the path, starting at the arrow, they read {run}, {run} and so on.",
        "order_vary": (
            "Along the path, starting at the arrow, they count up from 1, again and again: with "
            "three digits, 1, 2, 3, 1, 2, 3 and so on."
        ),
        "crosses": "A cross marks a cell that stays empty.",
        "caption": "Digits 1 to {last}",
        "caption_one": "Digit 1 only",
    }
)


@wording
def if_empty(cells: Sequence[Place], lost: Sequence[int], *, on: Snail) -> str:
    """What the loss of some dotted values says about digits."""
    which, digits = nearest_digit(cells[0], lost, on)
    return f"if {either(cells)} is empty, {which} is not {either(digits)}"


@wording
def _empty_and(cell: Place, dot: int, *, on: Snail) -> str:
    which, [digit] = nearest_digit(cell, [dot], on)
    return f"{cell} is empty and {which} is {digit}"


def nearest_digit(cell: Place, dots: Sequence[int], board: Snail) -> tuple[str, list[int]]:
    """Dotted values as a neighbouring digit. Late on the path there may be none to follow."""
    if 2 * board.number_of[cell] <= len(board.route):
        return "the next digit after it", sorted(map(due_at, dots))
    return "the last digit before it", sorted(due_at(dot) - 1 or board.digits for dot in dots)
