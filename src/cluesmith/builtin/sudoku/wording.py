"""Fish in words: as a named pattern where there is one, and else by counting sectors."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import cast

from cluesmith.builtin.sudoku.board import GRID, SECTORS, SECTORS_OF, Sector
from cluesmith.builtin.sudoku.counts import sectors_of
from cluesmith.builtin.sudoku.fish import Fish
from cluesmith.builtin.sudoku.fish_patterns import FishMove, as_pattern
from cluesmith.builtin.sudoku.phrases import sectors_in_words, with_entries
from cluesmith.engine import (
    About,
    BaseAndCover,
    Cell,
    Deduction,
    Finding,
    either,
    listed,
    literals_in,
    sentence,
)

_SHAPES = ("Finned", "Sashimi", "Franken", "Mutant", "Finned Franken", "Finned Mutant")
FINNED_NAMES = (
    "Skyscraper",
    "2-String Kite",
    "Empty Rectangle",
    "Turbot Fish",
    *(f"{shape} {size}" for size in ("X-Wing", "Swordfish", "Jellyfish") for shape in _SHAPES),
)
_NUMBERS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


class FishOf(About, frozen=True):
    """The fish of one digit."""

    digit: int

    def __str__(self) -> str:
        return f"the {self.digit}s"

    def tell(self, deduction: Deduction) -> Finding:
        if deduction.witness:
            bases, covers = cast(BaseAndCover, deduction.constraint).fish(deduction.witness)
            fish = Fish(sectors_of(bases), sectors_of(covers))
        else:
            fish = next(self._cyclopsfish(deduction))
        targets = [cell for cell in GRID.cells if cell in deduction.removed]
        finding = tell_fish(
            FishMove(fish, self.digit, deduction.before, targets, deduction.listing)
        )
        if deduction.contradiction:  # It may also rest on the other digits of a solved cell.
            return replace(finding, needs=literals_in(deduction.reason))
        return finding

    def _cyclopsfish(self, deduction: Deduction) -> Iterator[Fish]:
        """The steps inside a probe come with no witness, but their reason shows the fish."""
        left, reason = deduction.before, deduction.reason
        absent = {cell for cell in reason if self.digit in reason[cell]}
        for base in SECTORS:
            rest = [cell for cell in base.cells if cell not in absent]
            if not rest:
                yield Fish([base], [])
            for cover in SECTORS_OF[rest[0]]:
                outside = set(cover.cells) - set(base.cells)
                placed = any(left[cell] == (self.digit,) for cell in outside)
                acts = placed if deduction.contradiction else outside.issuperset(deduction.removed)
                if acts and set(rest) <= set(cover.cells):
                    yield Fish([base], [cover])


def tell_fish(move: FishMove) -> Finding:
    """The `move` as a move, or as a contradiction if it has no targets."""
    fish = move.fish
    if not move.targets:
        return move.finding("", _clash(move), fish.highlights())
    finding = as_pattern(move)
    if finding is None:
        text = f"{fish.name}: {_premise(move)} {_conclusion(move)}"
        finding = move.finding(fish.name, text, fish.highlights())
    return with_entries(finding, move.left)


def _premise(move: FishMove) -> str:
    fish, digit = move.fish, move.digit
    bases, covers = sectors_in_words(fish.bases), sectors_in_words(fish.covers, "or")
    if fish.size == 1:
        return f"the {digit} of {bases} must be in {covers}."
    text = f"{bases} need {_number(fish.size)} {digit}s, and all their places lie in {covers}."
    if shared := [cell for cell in move.places if len(_holding(fish.bases, cell)) > 1]:
        text += f" {_a(digit)} in {either(shared)} counts for more than one, but uses up as many."
    return text


def _conclusion(move: FishMove) -> str:
    fish, digit = move.fish, move.digit
    leaves = f"{digit} leaves {listed(move.targets)}"
    if not fish.fin_sectors and set(move.targets).isdisjoint(move.places):
        return f"Those have room for no more, so {leaves}."
    alike: dict[str, list[Cell]] = defaultdict(list)
    for cell in move.targets:
        used = _holding(fish.covers, cell)
        room = f"room for {_number(len(fish.covers) - len(used))}"
        wanted = _number(fish.size - len(_holding(fish.bases, cell)))
        cost = f"use up {sectors_in_words(used)}, leaving {room} of the {wanted} still needed"
        alike[cost].append(cell)
    costs = (f"{_a(digit)} in {either(cells)} would {cost}." for cost, cells in alike.items())
    return f"{' '.join(costs)} So {leaves}."


def _clash(move: FishMove) -> str:
    fish, digit = move.fish, move.digit
    if not fish.covers:
        return f"The {digit} of {sectors_in_words(fish.bases)} has no place left."
    premise = sentence(_premise(move))
    if fish.fin_sectors < 0:
        return f"{premise} That is room for only {_number(len(fish.covers))}."
    excluded = (cell for cell, excess in fish.excess_at.items() if excess > fish.fin_sectors)
    placed = next(cell for cell in excluded if move.left[cell] == (digit,))
    return f"{premise} That leaves no room for the {digit} in {placed}."


def _holding(sectors: Sequence[Sector], cell: Cell) -> list[Sector]:
    return [sector for sector in sectors if sector in SECTORS_OF[cell]]


def _a(digit: int) -> str:
    return f"An {digit}" if digit == 8 else f"A {digit}"


def _number(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)
