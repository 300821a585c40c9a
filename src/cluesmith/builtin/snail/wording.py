"""Snail's steps in words. Cells go by their place on the path, as a solver counts them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from cluesmith.builtin.snail.board import DOT, Snail, due_after, due_at
from cluesmith.engine import (
    About,
    Cell,
    Deduction,
    Finding,
    Line,
    Literal,
    Place,
    Routine,
    either,
    listed,
    literals_in,
)


def _cell(board: Snail, cell: Place) -> str:
    return f"cell {board.number_of[cell]} ({cell})"


def _cells(board: Snail, cells: Iterable[Place]) -> str:
    """Some cells, with runs shortened: "cells 3 and 26 to 29"."""
    ordered = sorted(cells, key=board.number_of.__getitem__)
    if len(ordered) == 1:
        return _cell(board, ordered[0])
    parts: list[str] = []
    numbers = (board.number_of[cell] for cell in ordered)
    for _, group in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in group]
        parts += run if len(run) < 3 else [f"{run[0]} to {run[-1]}"]
    return f"cells {listed(parts)}"


def _effects(deduction: Deduction, told: Collection[Literal] = ()) -> str:
    """What follows, but for the losses that are `told` already."""
    lost = [literal for literal in literals_in(deduction.removed) if literal not in told]
    return _fates(deduction.board, lost, deduction.placed)


def _fates(board: Snail, lost: Iterable[Literal], placed: Mapping[Place, int]) -> str:
    """What the cells lose, those that fare alike together: "cells 26 to 29 hold no 3"."""
    losses: dict[Place, list[int]] = {cell: [] for cell in placed}
    for cell, value in lost:
        losses.setdefault(cell, []).append(value)
    fates: dict[tuple[str, str], list[Place]] = {}
    for cell in sorted(losses, key=board.number_of.__getitem__):
        if cell in placed:
            held = board.describe(cell, placed[cell])
            fate = f"is {held}", f"are {held}"
        else:
            gone = either(map(board.name_of, losses[cell]))
            fate = f"holds no {gone}", f"hold no {gone}"
        fates.setdefault(fate, []).append(cell)
    clauses = [f"{_cells(board, cells)} {fate[len(cells) > 1]}" for fate, cells in fates.items()]
    return "; ".join(clauses) if len(clauses) > 2 else ", and ".join(clauses)


class End(About, frozen=True):
    cell: Cell
    is_start: bool

    def __str__(self) -> str:
        return f"the {'start' if self.is_start else 'end'} of the path, {self.cell}"

    def say(self, deduction: Deduction) -> str:
        board = deduction.board
        digit, verb = (1, "start") if self.is_start else (board.digits, "end")
        law = f"the digits on the path {verb} with {digit}"
        if deduction.contradiction:
            value = either(map(board.name_of, deduction.before[self.cell]))
            return f"{law}, but {_cell(board, self.cell)} is {value}."
        left = either(board.describe(self.cell, value) for value in deduction.after(self.cell))
        return f"{law}, so {_cell(board, self.cell)} is {left}."


class Link(Routine, frozen=True):
    here: Cell
    there: Cell

    def __str__(self) -> str:
        return f"the path from {self.here} to {self.there}"

    def say(self, deduction: Deduction) -> str:
        board, before = deduction.board, deduction.before
        handed = either(sorted({due_after(value, board.digits) for value in before[self.here]}))
        wanted = either(sorted({due_at(value) for value in before[self.there]}))
        onward = f"after {_cell(board, self.here)} the next digit is {handed}"
        backward = f"from {_cell(board, self.there)} on, the first digit is {wanted}"
        if deduction.contradiction:
            return f"{onward}, but {backward}."
        facts = {self.there: onward, self.here: backward}
        known = ", and ".join(fact for cell, fact in facts.items() if cell in deduction.removed)
        return f"{known}, so {_effects(deduction)}."


class _OnLine(About, frozen=True):
    line: Line

    def __str__(self) -> str:
        return f"{self.line} and the path through it"

    def tell(self, deduction: Deduction) -> Finding:
        return replace(super().tell(deduction), focus=self.line.cells)

    def homes(self, deduction: Deduction, digit: int) -> list[int]:
        """The places on the path where the line can still have this digit."""
        cells = deduction.possible([(cell, digit) for cell in self.line.cells])
        return sorted(deduction.board.number_of[cell] for cell in cells)


class Window(_OnLine, frozen=True):
    digit: int

    def tell(self, deduction: Deduction) -> Finding:
        return replace(super().tell(deduction), table=self._cases(deduction))

    def say(self, deduction: Deduction) -> str:
        board, homes = deduction.board, self.homes(deduction, self.digit)
        if not homes:
            return f"the {self.digit} of {self.line} has no place left."
        start = f"{self.line} has its {self.digit} in cell {either(homes)}"
        if deduction.contradiction:
            return f"{start}, but the count along the path cannot put it there."
        reason, plain = self._too_close(deduction, homes)
        if plain == literals_in(deduction.removed):
            return f"{start}, and {reason}, so {_effects(deduction)}."
        if digits := [(cell, value) for cell, value in plain if value < DOT]:
            more = f"Counting along the path also shows that {_effects(deduction, digits)}."
            return f"{start}, and {reason}, so {_fates(board, digits, {})}. {more}"
        fitting = list(self._readings(deduction))
        if unfit := [home for home in homes if home not in fitting]:
            start += f", but the count along the path cannot put it in {either(unfit)}"
        if self._only_leaves_the_line(deduction):
            return f"{start}. So {_effects(deduction)}."
        origin = f"{'each of ' * (len(fitting) > 1)}{listed(fitting)}"
        return f"{start}. Counting both ways from {origin} shows that {_effects(deduction)}."

    def _too_close(self, deduction: Deduction, homes: Sequence[int]) -> tuple[str, list[Literal]]:
        """Why the count stands still just after the digit or just before, and what that removes."""
        board, digit = deduction.board, self.digit
        left = dict(enumerate((deduction.before[cell] for cell in board.route), 1))
        lost = [(board.number_of[c], c, v) for c, v in literals_in(deduction.removed)]
        following, preceding = digit % board.digits + 1, (digit - 2) % board.digits + 1
        reasons: dict[str, list[Literal]] = {}
        if soonest := next((n for n in left if n > homes[0] and following in left[n]), None):
            reasons[f"no {following} can follow it before cell {soonest}"] = [
                (cell, v)
                for n, cell, v in lost
                if homes[-1] <= n <= soonest
                and due_at(v) != following
                and (n, v) != (homes[-1], digit)
            ]
        if latest := max((n for n in left if n < homes[-1] and preceding in left[n]), default=None):
            reasons[f"the {preceding} before it comes no later than cell {latest}"] = [
                (cell, v)
                for n, cell, v in lost
                if latest <= n <= homes[0]
                and due_after(v, board.digits) != digit
                and (n, v) != (homes[0], digit)
            ]
        return max(reasons.items(), key=lambda reason: len(reason[1]), default=("", []))

    def _only_leaves_the_line(self, deduction: Deduction) -> bool:
        lost = literals_in(deduction.removed)
        return all(cell in self.line.cells and value == self.digit for cell, value in lost)

    def _cases(self, deduction: Deduction) -> list[list[str]]:
        """What the changed cells can hold for each home of the digit, if words fall short."""
        board, lost = deduction.board, literals_in(deduction.removed)
        if self._only_leaves_the_line(deduction):
            return []
        if self._too_close(deduction, self.homes(deduction, self.digit))[1] == lost:
            return []
        numbers = sorted(board.number_of[cell] for cell in deduction.removed)
        cases: dict[tuple[str, ...], list[int]] = {}
        for home, reading in self._readings(deduction).items():
            held = tuple(" ".join(map(board.name_of, sorted(reading[n - 1]))) for n in numbers)
            cases.setdefault(held, []).append(home)
        rows = [[f"{self.digit} in {either(homes)}", *held] for held, homes in cases.items()]
        return [["with the", *(f"cell {n}" for n in numbers)], *rows] if len(rows) > 1 else []

    def _readings(self, deduction: Deduction) -> dict[int, list[set[int]]]:
        """The reading for each home of the digit that the count fits."""
        homes = self.homes(deduction, self.digit)
        return {home: reading for home in homes if all(reading := self._reading(deduction, home))}

    def _reading(self, deduction: Deduction, home: int) -> list[set[int]]:
        """The values along the path, if the line has its digit at `home` and nowhere else."""
        board = deduction.board
        reading = [set(deduction.before[cell]) for cell in board.route]
        for cell in self.line.cells:
            reading[board.number_of[cell] - 1].discard(self.digit)
        reading[home - 1] = {self.digit}
        due = {1}
        for at, values in enumerate(reading):
            reading[at] = {value for value in values if due_at(value) in due}
            due = {due_after(value, board.digits) for value in reading[at]}
        due = {1}
        for at in reversed(range(len(reading))):
            reading[at] = {value for value in reading[at] if due_after(value, board.digits) in due}
            due = set(map(due_at, reading[at]))
        return reading


class Weave(_OnLine, frozen=True):
    def say(self, deduction: Deduction) -> str:
        digits = range(1, deduction.board.digits + 1)
        if homeless := [digit for digit in digits if not self.homes(deduction, digit)]:
            return f"the {homeless[0]} of {self.line} has no place left."
        homes = "; ".join(f"its {d} in cell {either(self.homes(deduction, d))}" for d in digits)
        start = f"{self.line} has {homes}."
        if deduction.contradiction:
            return f"{start} No way to place them all fits the count along the path."
        ways = "In every way to place them all that fits the count along the path"
        return f"{start} {ways}, {_effects(deduction)}."
