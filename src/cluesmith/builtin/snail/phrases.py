"""The phrases that Snail's steps share. They speak of digits and empty cells, never of dots."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from msgspec import Struct, field

from cluesmith.builtin.snail.board import DOT, values_up_to
from cluesmith.builtin.snail.counting import BACK, ON, Count, Mark, Squeeze
from cluesmith.engine import Finding, Line, either, listed, sentence


def sentences(parts: Iterable[str]) -> str:
    return " ".join(f"{sentence(part)}." for part in parts)


def numbers(cells: Iterable[int], joint: str = "and") -> str:
    """Some numbers, with runs shortened: "3 and 26 to 29"."""
    parts: list[str] = []
    for _, group in groupby(enumerate(sorted(cells)), key=lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in group]
        parts += run if len(run) < 3 else [f"{run[0]} to {run[-1]}"]
    return listed(parts, joint)


def all_of(cells: Collection[int]) -> str:
    """As in "cell 3" and "cells 26 to 29"."""
    return f"cell {min(cells)}" if len(cells) == 1 else f"cells {numbers(cells)}"


def one_of(cells: Collection[int]) -> str:
    """As in "cell 25 or 26" and "one of cells 17 to 25"."""
    if len(cells) > 4 and " to " in (runs := numbers(cells, "or")):
        return f"one of cells {runs}"
    return f"cell {either(sorted(cells))}"


def joined(clauses: Sequence[str]) -> str:
    """Clauses as one, though they hold lists of their own."""
    return "; ".join(clauses) if len(clauses) > 2 else ", and ".join(clauses)


def fates(count: Count, lost: Iterable[Mark]) -> list[str]:
    """What a player sees of these losses: "cells 26 to 29 hold no 3". Most dots go unseen."""
    filled, emptied, struck = [], [], []
    for cell, gone in _grouped(lost).items():
        left = [value for value in count[cell] if value not in gone]
        if len(left) == 1 and left[0] < DOT:
            filled.append(f"cell {cell} ({count.board.route[cell - 1]}) is {left[0]}")
        elif max(left) < DOT and not count.is_filled(cell):
            filled.append(f"cell {cell} must hold {either(left)}")
        else:
            struck += [(cell, value) for value in gone if value < DOT]
            if min(left) > DOT and count.digits(cell):
                emptied.append(cell)
    strikes = _holds_no(struck)
    if emptied:
        empty = f"{all_of(emptied)} {'is' if len(emptied) == 1 else 'are'} empty"
        others = _holds_no([(cell, digit) for cell, digit in struck if cell not in emptied])
        strikes = min([empty, *others], strikes, key=len)
    return filled + strikes


def _holds_no(marks: Collection[Mark]) -> list[str]:
    clauses: list[str] = []
    for cells, digits in _blocks(marks):
        verb = "holds no" if len(cells) == 1 else "hold no"
        clauses.append(f"{all_of(cells)} {'no' if clauses else verb} {either(digits)}")
    return clauses


def never_empty(notes: Iterable[Mark]) -> str:
    """What the loss of some dotted values means: "cell 20 cannot be empty with 1 due next"."""
    (cells, dues), *others = _blocks([(cell, dot - DOT) for cell, dot in notes])
    parts = [f"{all_of(cells)} cannot be empty with {either(dues)} due next"]
    parts += [f"nor {all_of(cells)} with {either(dues)}" for cells, dues in others]
    return ", ".join(parts)


def _grouped(pairs: Iterable[tuple[int, int]]) -> dict[int, list[int]]:
    groups: dict[int, list[int]] = {}
    for key, member in sorted(pairs):
        groups.setdefault(key, []).append(member)
    return groups


def _blocks(marks: Collection[Mark]) -> list[tuple[Sequence[int], Sequence[int]]]:
    """The marks as (cells, digits), cell by cell or digit by digit, whichever makes fewer."""

    def alike(groups: Mapping[int, list[int]]) -> dict[tuple[int, ...], list[int]]:
        keys: dict[tuple[int, ...], list[int]] = {}
        for key, members in groups.items():
            keys.setdefault(tuple(members), []).append(key)
        return keys

    by_cell = alike(_grouped(marks))
    by_digit = alike(_grouped((digit, cell) for cell, digit in marks))
    if len(by_digit) < len(by_cell):
        return sorted(by_digit.items())
    return [(cells, digits) for digits, cells in by_cell.items()]


class Grounds(Struct):
    """States facts about a position, and keeps track of what they rest on."""

    count: Count
    named: set[int] = field(default_factory=set)  # The cells that a picture shows as the cause.
    read: set[Mark] = field(default_factory=set)  # If one of these is gone, the words rely on it.

    def cited_in(self, finding: Finding) -> Finding:
        """The finding, with all that the words rest on among its needs and its causes."""
        count, route = self.count, self.count.board.route
        gone = [
            (route[cell - 1], value)
            for cell, value in sorted(self.read)
            if count.is_on_path(cell) and value not in count[cell]
        ]
        because = [route[cell - 1] for cell in sorted(self.named) if count.is_on_path(cell)]
        return replace(finding, needs=list(dict.fromkeys([*finding.needs, *gone])), because=because)

    def rests_on(self, values: Iterable[int], cells: Collection[int]) -> None:
        """Record that the words rely on which of these cells have lost these values."""
        self.read.update((cell, value) for value in values for cell in cells)

    def homes(self, line: Line, digit: int) -> str:
        """Where the line can have the digit: "cell 25 or 26"."""
        cells = self.count.cells_of(line)
        homes = self.count.homes(digit, cells)
        self.named.update(homes)
        self.rests_on([digit], cells)
        return one_of(homes)

    def holding(self, cell: int) -> str:
        """All that a cell can be: "1 or 3"."""
        board = self.count.board
        self.named.add(cell)
        self.rests_on(values_up_to(board.digits), [cell])
        return either(board.describe(board.route[cell - 1], value) for value in self.count[cell])

    def landmark(self, cell: int) -> str:
        """A cell that the count starts from: "the 1 in cell 12"."""
        if self.count.is_filled(cell):
            return f"the {self.holding(cell)} in cell {cell}"
        return f"cell {cell} ({self.holding(cell)})"

    def span(self, first: int, last: int, *, plain: Collection[int] = ()) -> str:
        """As in "between the 1 in cell 12 and cell 15". The `plain` cells go by number alone."""
        on_path = [cell for cell in (first, last) if self.count.is_on_path(cell)]
        ends = [f"cell {cell}" if cell in plain else self.landmark(cell) for cell in on_path]
        if len(ends) == 2:
            both_plain = first in plain and last in plain
            return f"between {f'cells {first} and {last}' if both_plain else listed(ends)}"
        if not ends:
            return "on the path"
        return f"before {ends[0]}" if first == 0 else f"after {ends[0]}"

    def no_room(self, squeeze: Squeeze, marks: Iterable[Mark]) -> list[str]:
        """Why these marks are too close to the digit: "no 2 can follow it before cell 29"."""
        reasons = [squeeze.reasons(mark) or {} for mark in marks]
        facts = []
        for direction, start in ((ON, squeeze.homes[0]), (BACK, squeeze.homes[-1])):
            chain = max((each.get(direction, []) for each in reasons), key=len, default=[])
            for cell, digit in chain:
                self.rests_on([digit], range(start + direction, cell, direction))
                start = cell
            if chain:
                facts.append(self._nearest(chain, direction))
        return facts

    def _nearest(self, chain: Sequence[Mark], direction: int) -> str:
        """How near to a digit the next few can stand, or the last few."""
        fitting = [mark for mark in chain if self.count.is_on_path(mark[0])]
        cell, digit = chain[0]
        verb = "follow" if direction == ON else "precede"
        if not fitting:
            return f"no {digit} can {verb} it"
        if len(fitting) == 1:
            fact = (
                f"no {digit} can {verb} it {'before' if direction == ON else 'after'} cell {cell}"
            )
        else:
            cells, digits = (
                ", ".join(map(str, each)) for each in zip(*sorted(fitting), strict=True)
            )
            limit = "soonest" if direction == ON else "latest"
            fact = f"{digits} can {verb} it in cells {cells} at the {limit}"
        if len(fitting) < len(chain):
            side = "after" if direction == ON else "before"
            fact += f", with no {chain[len(fitting)][1]} {side} that"
        return fact

    def recall(self, notes: Sequence[Sequence[Mark]]) -> list[str]:
        """The facts behind some lost dotted values, which a harder step or a player struck.

        A step that strikes digits is silent about the dots that are too close to its line's digit.
        So where some line's digit accounts for a note, this tells where that digit is.

        Args:
            notes: For each, a choice of marks, any of which will do.
        """
        count, told = self.count, []
        squeezes = {
            (line, digit): Squeeze(count, digit, homes)
            for line in (count.board.grid.lines if notes else ())
            for cells in [count.cells_of(line)]
            for digit in count.all_digits
            if (homes := count.homes(digit, cells))
        }
        causes: list[str] = []
        while notes and squeezes:
            explained = {
                key: [note for note in notes if any(map(squeeze.excludes, note))]
                for key, squeeze in squeezes.items()
            }
            line, digit = max(
                explained, key=lambda key: (len(explained[key]), -len(squeezes[key].homes))
            )
            if not explained[line, digit]:
                break
            self.read.update(*explained[line, digit])
            causes.append(
                f"{line} {'its' if causes else 'has its'} {digit} in {self.homes(line, digit)}"
            )
            notes = [note for note in notes if note not in explained[line, digit]]
        if causes:
            told.append(f"note that {joined(causes)}")
        if marks := {mark for note in notes for mark in note}:
            self.read.update(marks)
            self.named.update(cell for cell, _ in marks)
            told.append(f"as noted, {never_empty(marks)}")
        return told
