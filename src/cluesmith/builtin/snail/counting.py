"""Counting along the path, to find the reasons that Snail's steps give.

The solver carries the count in dotted values, one cell at a time. A player looks further, and only
at digits and at which cells must hold one. Here cells go by their place on the path, from 1.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TypeAlias

from cluesmith.builtin.snail.board import DOT, Snail, due_after, due_at
from cluesmith.engine import Candidates, Line, Literal, Values

Mark: TypeAlias = tuple[int, int]  # A cell, and one of its values.
Way: TypeAlias = tuple[Mark, ...]  # Some digits in their cells, in the order of the path.
BACK, ON = -1, 1  # The two directions along the path.


@dataclass
class Side:
    """What a player sees on looking one way along the path, as far as a cell that stops the eye."""

    direction: int
    between: Sequence[int]  # The cells on the way, nearest first.
    stop: int
    dues: set[int]  # What all these allow to be due where the player stands.


@dataclass(frozen=True)
class Count:
    """The candidates in the order of the path.

    The path reads as if the largest digit stood just before it, in cell 0, and a 1 just after it.
    """

    board: Snail
    left: Candidates

    def __getitem__(self, cell: int) -> Values:
        if cell == 0:
            return (self.board.digits,)
        if cell == self.end:
            return (1,)
        return self.left[self.board.route[cell - 1]]

    @property
    def end(self) -> int:
        """The cell just after the path."""
        return len(self.board.route) + 1

    @property
    def all_digits(self) -> range:
        return range(1, self.board.digits + 1)

    def shifted(self, digit: int, by: int) -> int:
        """The digit that comes so many later in the count."""
        return (digit + by - 1) % self.board.digits + 1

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
        return all(value < DOT for value in self[cell])

    def is_placed(self, cell: int) -> bool:
        return len(self[cell]) == 1 and self.is_filled(cell)

    def due(self, value: int, direction: int) -> int:
        """The digit due at some point, if the nearest value to count in this direction is this."""
        return due_after(value, self.board.digits) if direction == BACK else due_at(value)

    def side(self, cell: int, direction: int, *, any_pinned: bool = False) -> "Side":
        """The path from this cell up to the first that is filled or, if asked, has one value."""
        stop = cell
        while not (self.is_filled(stop) or (any_pinned and len(self[stop]) == 1)):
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
        left = dict(self.left)
        for cell, gone in marks:
            place = self.board.route[cell - 1]
            left[place] = tuple(value for value in left[place] if value != gone)
        return Count(self.board, left)

    def as_seen(self) -> "Count":
        """What a player sees: a cell that can be empty can be so whatever digit is due."""
        dots = tuple(DOT + digit for digit in self.all_digits)
        left = dict(self.left)
        for cell, place in enumerate(self.board.route, 1):
            if not self.is_filled(cell):
                left[place] = (*sorted(self.digits(cell)), *dots)
        return Count(self.board, left)

    def readable(self, line: Collection[int] = (), once: Collection[int] = ()) -> set[Mark]:
        """The marks that some reading of the whole path uses, with the digits `once` in the line.

        This is the rungs' automaton. Its state is the digit due, and those met in the line so far.
        """
        arcs: list[tuple[int, _State, int, _State]] = []
        states = {(1, frozenset[int]())}
        for cell in range(1, self.end):
            watched = once if cell in line else ()
            moves = _moves(self[cell], self.board.digits)
            start = len(arcs)
            for state in states:
                due, met = state
                for value, then in moves[due]:
                    if value not in watched:
                        arcs.append((cell, state, value, (then, met)))
                    elif value not in met:
                        arcs.append((cell, state, value, (then, met | {value})))
            states = {after for *_, after in arcs[start:]}
        alive = {(self.end, (1, frozenset(once)))}
        used = set()
        for cell, before, value, after in reversed(arcs):
            if (cell + 1, after) in alive:
                alive.add((cell, before))
                used.add((cell, value))
        return used

    def ways(self, line: Sequence[int], once: Collection[int]) -> Iterator[Way]:
        """Every way that the count allows to put these digits in the line, each in path order."""
        moves = [_moves(self[cell], self.board.digits) for cell in range(self.end)]

        @cache
        def onward(start: int, dues: frozenset[int], owed: frozenset[int]) -> list[_Branch]:
            """Where the next digit owed can go, so that the rest can follow. None is the end."""
            branches: list[_Branch] = []
            for cell in range(start, self.end):
                watched = once if cell in line else ()
                read = [move for due in sorted(dues) for move in moves[cell][due]]
                for value, then in read:
                    if value in watched and value in owed:
                        rest = onward(cell + 1, frozenset([then]), owed - {value})
                        if rest:
                            branches.append(((cell, value), rest))
                dues = frozenset(then for value, then in read if value not in watched)
            return [None] if not owed and 1 in dues else branches

        return _spelled_out(onward(1, frozenset([1]), frozenset(once)))


_State: TypeAlias = tuple[int, frozenset[int]]
_Branch: TypeAlias = tuple[Mark, list["_Branch"]] | None


def _spelled_out(branches: list[_Branch]) -> Iterator[Way]:
    for branch in branches:
        if branch is None:
            yield ()
        else:
            mark, rest = branch
            yield from ((mark, *way) for way in _spelled_out(rest))


@cache
def _moves(values: Values, digits: int) -> dict[int, list[tuple[int, int]]]:
    """For each digit due at a cell: the values that it can take, and what is due after each."""
    return {
        due: [(value, due_after(value, digits)) for value in values if due_at(value) == due]
        for due in range(1, digits + 1)
    }


class Squeeze:
    """What stands too close to a digit, in whichever of its homes that digit is.

        cell     25    26    27    28    29
        holds    1 3   1 3   3     3     2 3     or is empty

    With the 1 in cell 25 or 26, the next 2 is in cell 29 at the soonest. A 3 in cells 26 to 29
    would come after the 1 and before that 2, or take the 1's own cell. The same goes backward.
    """

    def __init__(self, count: Count, digit: int, homes: Sequence[int]) -> None:
        self.count, self.digit, self.homes = count, digit, homes

    def nearest(self, home: int, direction: int, depth: int) -> list[Mark]:
        """The next few digits of the count from a home, each as near as it can stand.

        One that has no room is put just off the path.
        """
        count, cell, found = self.count, home, []
        edge = count.end if direction == ON else 0
        for step in range(1, depth + 1):
            digit = count.shifted(self.digit, step * direction)
            beyond = range(cell + direction, edge, direction)
            cell = next((other for other in beyond if digit in count[other]), edge)
            found.append((cell, digit))
        return found

    def excludes(self, mark: Mark) -> bool:
        return self.reasons(mark) is not None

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
        # The farthest home on each side leaves the most room.
        for direction, home in ((ON, self.homes[0]), (BACK, self.homes[-1])):
            if (cell - home) * direction > 0:
                chain = self.nearest(home, direction, between[direction])
                if not chain or (cell - chain[-1][0]) * direction > 0:
                    return None
                reasons[direction] = chain
        return reasons
