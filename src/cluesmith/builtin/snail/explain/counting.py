"""Counting along the path, to find the reasons that Snail's steps give.

The solver carries the count in dotted values, one cell at a time. A player looks further, and only
at digits and at which cells must hold one. Here cells go by their place on the path, from 1.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import cache, lru_cache
from typing import TypeAlias

from msgspec import Struct

from cluesmith.builtin.snail.board import DOT, Snail, due_after, due_at
from cluesmith.engine import Candidates, Cell, Line, Literal, Place, Values

Mark: TypeAlias = tuple[int, int]  # A cell, and one of its values.
BACK, ON = -1, 1  # The two directions along the path.


class Side(Struct):
    """What a player sees on looking one way along the path, as far as a cell that is filled."""

    direction: int
    between: Sequence[int]  # The cells on the way, nearest first.
    stop: int
    dues: set[int]  # What all these allow to be due where the player stands.


class Count(dict[int, Values]):
    """The candidates by place on the path. Most steps read few cells, so each is fetched on demand.

    The path reads as if the largest digit stood just before it, in cell 0, and a 1 just after it.
    """

    def __init__(self, board: Snail, left: Candidates, unwritten: Collection[Place] = ()) -> None:
        self.board, self._left, self._unwritten = board, left, unwritten
        self._written: dict[int, list[int]] = {}
        self.end = len(board.route) + 1  # The cell just after the path.
        self.all_digits = range(1, board.digits + 1)
        super().__init__({0: (board.digits,), self.end: (1,)})

    def __missing__(self, cell: int) -> Values:
        values = self[cell] = self._left[self.board.route[cell - 1]]
        return values

    def shifted(self, digit: int, by: int) -> int:
        """The digit that comes so many later in the count."""
        return (digit + by - 1) % self.board.digits + 1

    def at(self, cell: int) -> Cell:
        return self.board.route[cell - 1]

    def at_or_none(self, cell: int) -> Cell | None:
        return self.at(cell) if self.is_on_path(cell) else None

    def named(self, cells: Iterable[int]) -> list[Cell]:
        """Those of the cells that are on the board, in the order of the path."""
        return [self.at(cell) for cell in sorted(cells) if self.is_on_path(cell)]

    def literals(self, marks: Iterable[Mark]) -> list[tuple[Cell, int]]:
        return [(self.at(cell), value) for cell, value in sorted(marks) if self.is_on_path(cell)]

    def marks(self, literals: Iterable[Literal]) -> set[Mark]:
        return {(self.board.number_of[place], value) for place, value in literals}

    def cells_of(self, line: Line) -> list[int]:
        return sorted(self.board.number_of[cell] for cell in line.cells)

    def digits(self, *cells: int) -> set[int]:
        """The digits that any of these cells can hold."""
        return {value for cell in cells for value in self[cell] if value < DOT}

    def homes(self, digit: int, cells: Iterable[int]) -> list[int]:
        return [cell for cell in cells if digit in self[cell]]

    def is_on_path(self, cell: int) -> bool:
        return 0 < cell < self.end

    def is_filled(self, cell: int) -> bool:
        """Whether the cell must hold a digit."""
        return max(self[cell], default=0) < DOT

    def is_placed(self, cell: int) -> bool:
        """Whether the cell's digit is written in it."""
        if len(self[cell]) != 1 or self[cell][0] > DOT:
            return False
        return not self.is_on_path(cell) or self.at(cell) not in self._unwritten

    def is_blank(self, cell: int) -> bool:
        """Whether the cell shows neither a digit nor a cross."""
        return not self.is_placed(cell) and self.at(cell) not in self.board.crossed

    def placed_beyond(self, cell: int, direction: int) -> int:
        """The nearest cell in this direction whose digit is written."""
        cell += direction
        while not self.is_placed(cell):
            cell += direction
        return cell

    def seen_from(self, cell: int, digit: int) -> list[int]:
        """The other cells of its row and its column in which the digit is written."""
        if digit not in self._written:
            alone, number = (digit,), self.board.number_of
            holders = [number[place] for place, values in self._left.items() if values == alone]
            self._written[digit] = list(filter(self.is_placed, holders))
        route, (row, col) = self.board.route, self.at(cell)
        return [
            other
            for other in self._written[digit]
            if (route[other - 1].row == row) != (route[other - 1].col == col)
        ]

    def due(self, value: int, direction: int) -> int:
        """The digit due at some point, if the nearest value to count in this direction is this."""
        return due_after(value, self.board.digits) if direction == BACK else due_at(value)

    def side(self, cell: int, direction: int) -> Side:
        """The path from this cell up to the first that is filled."""
        stop = cell
        while not self.is_filled(stop):
            stop += direction
        between = range(cell, stop, direction)
        dues = {self.due(value, direction) for value in (*self.digits(*between), *self[stop])}
        return Side(direction, between, stop, dues)

    def needed_between(self, first: int, last: int) -> list[int]:
        """The digits that the count must pass between two cells, whichever values those take."""
        needed = set(self.all_digits)
        for start in (self.due(value, BACK) for value in self[first]):
            for stop in (self.due(value, ON) for value in self[last]):
                passed = (stop - start) % self.board.digits
                needed &= {self.shifted(start, by) for by in range(passed)}
        return sorted(needed)

    def placing(self, cell: int, digit: int) -> "Count":
        return self.without((cell, value) for value in self[cell] if value != digit)

    def without(self, marks: Iterable[Mark]) -> "Count":
        fewer = Count(self.board, self._left, self._unwritten)
        fewer.update(self)
        for cell, gone in marks:
            fewer[cell] = tuple(value for value in fewer[cell] if value != gone)
        return fewer

    def as_seen(self) -> "Count":
        """What a player sees: a cell that can be empty can be so whatever digit is due."""
        dots = tuple(DOT + digit for digit in self.all_digits)
        seen = self.without(())
        for cell in range(1, self.end):
            if not self.is_filled(cell):
                seen[cell] = (*sorted(self.digits(cell)), *dots)
        return seen

    def readable(self, line: Collection[int] = (), once: Sequence[int] = ()) -> set[Mark]:
        """The marks that some reading of the whole path uses, with the digits `once` in the line.

        This is the rungs' automaton, run forward and then backward.
        """
        cells, watched = range(1, self.end), dict.fromkeys(line, tuple(once))
        others = (0,) * (self.board.digits - 1)
        reached = [(1, *others)]  # A 1 is due, and no digit has been met.
        for cell in cells:
            reached.append(_forward(self[cell], watched.get(cell, ()), reached[-1]))
        all_met = 2 ** len(once) - 1
        alive = (1 << all_met, *others)
        used = set()
        for cell in reversed(cells):
            alive, values = _backward(self[cell], watched.get(cell, ()), reached[cell - 1], alive)
            for value in values:
                used.add((cell, value))
        return used


# Some states of the automaton. A state is the digit due and the set of digits met in the line. For
# each digit due, one integer holds all such sets: with 1 and 3 watched, its bits 0 to 3 stand for
# {}, {1}, {3} and {1, 3}. So meeting the 3 shifts bits 0 and 1 up by two, and drops the others.
_States: TypeAlias = tuple[int, ...]


@lru_cache(maxsize=2**14)
def _forward(values: Values, watched: Values, before: _States) -> _States:
    """The states that a cell leads to."""
    after = [0] * len(before)
    for value in values:
        lacking, shift = _meeting(value, watched)
        after[due_after(value, len(before)) - 1] |= (before[due_at(value) - 1] & lacking) << shift
    return tuple(after)


@lru_cache(maxsize=2**14)
def _backward(
    values: Values, watched: Values, before: _States, after: _States
) -> tuple[_States, Values]:
    """Those of the states before a cell that lead to one of those after it, and by which values."""
    alive, used = [0] * len(before), []
    for value in values:
        lacking, shift = _meeting(value, watched)
        due, then = due_at(value) - 1, due_after(value, len(before)) - 1
        if sets := (after[then] >> shift) & lacking & before[due]:
            alive[due] |= sets
            used.append(value)
    return tuple(alive), tuple(used)


@cache
def _meeting(value: int, watched: Values) -> tuple[int, int]:
    """The bits of the sets that lack a value, and the shift that adds it to them."""
    if value not in watched:
        return ~0, 0
    bit = 1 << watched.index(value)
    return sum(1 << met for met in range(2 ** len(watched)) if not met & bit), bit


class Squeeze:
    """What stands too close to a digit, in whichever of its homes that digit is.

        cell     25    26    27    28    29
        holds    1 3   1 3   3     3     2 3     or is empty

    With the 1 in cell 25 or 26, the next 2 is in cell 29 at the soonest. A 3 in cells 26 to 29
    would come after the 1 and before that 2, or take the 1's own cell. The same goes backward.
    """

    def __init__(self, count: Count, digit: int, homes: Sequence[int]) -> None:
        self.count, self.digit, self.homes = count, digit, homes
        # The farthest home on each side leaves the most room.
        self._chains = {ON: self._nearest(homes[0], ON), BACK: self._nearest(homes[-1], BACK)}
        # Nothing beyond these cells is too close.
        reached = [*homes, *(cell for chain in self._chains.values() for cell, _ in chain)]
        self._first, self._last = min(reached), max(reached)

    def _nearest(self, home: int, direction: int) -> list[Mark]:
        """The other digits as the count meets them from a home, each as near as it can stand.

        One that has no room is put just off the path.
        """
        count, cell, found = self.count, home, []
        edge = count.end if direction == ON else 0
        for step in range(1, count.board.digits):
            digit = count.shifted(self.digit, step * direction)
            beyond = range(cell + direction, edge, direction)
            cell = next((other for other in beyond if digit in count[other]), edge)
            found.append((cell, digit))
        return found

    def excludes(self, mark: Mark) -> bool:
        return self._first <= mark[0] <= self._last and self.reasons(mark) is not None

    def reasons(self, mark: Mark) -> dict[int, list[Mark]] | None:
        """For each direction, the digits that cannot all fit between the homes and this mark.

        None if some home has room for them.
        """
        cell, value = mark
        if value == self.digit and cell in self.homes:
            return None
        digits = self.count.board.digits
        between = {
            ON: (due_at(value) - due_after(self.digit, digits)) % digits,
            BACK: (self.digit - due_after(value, digits)) % digits,
        }
        reasons = {}
        for direction, home in ((ON, self.homes[0]), (BACK, self.homes[-1])):
            if (cell - home) * direction > 0:
                chain = self._chains[direction][: between[direction]]
                if not chain or (cell - chain[-1][0]) * direction > 0:
                    return None
                reasons[direction] = chain
        return reasons
