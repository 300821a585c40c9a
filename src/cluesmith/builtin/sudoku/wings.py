"""Wings: a few cells of which one must hold a digit, so that no cell which sees them all can.

Each has two tips, cells with two candidates that share the digit, here 3. Something keeps the
tips from both taking their other digit:

    XY-Wing      13 - 12 - 23        the pivot between them is 1 or 2
    XYZ-Wing     13 - 123 - 23       the same, or else the pivot is itself 3
    W-Wing       13 - 1 = 1 - 13     they see the only two places for a 1 in some sector
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from msgspec import Struct

from cluesmith.builtin.sudoku.board import DIGITS, SECTORS_OF, Sector
from cluesmith.builtin.sudoku.cellsets import BIT, INSIDE, SEEN_BY, CellSets, cells_of
from cluesmith.builtin.sudoku.phrases import chain_arrows, lost, one_of, with_entries
from cluesmith.engine import Candidates, Cell, Finding, Literal, Position, either, listed


class Wing(Struct, frozen=True):
    """Two `tips` that share the `digit`, and the cells that join them.

    Those are a pivot, or in a W-Wing the two places of a `sector`, in the order of the tips.
    """

    digit: int
    tips: tuple[Cell, Cell]
    joints: tuple[Cell, ...]
    targets: list[Cell]
    sector: Sector | None = None

    @property
    def cells(self) -> tuple[Cell, ...]:
        return self.tips + self.joints

    @property
    def removed(self) -> list[Literal]:
        return [(cell, self.digit) for cell in self.targets]

    def tell(self, left: Candidates) -> Finding:
        """The wing in words, among the candidates that are `left`."""
        digit, (one, other) = self.digit, self.tips
        x, y = (sum(left[tip]) - digit for tip in self.tips)
        needs = lost(left, self.tips, DIGITS)
        holders = list(self.tips)
        joints = [(self.joints[0], x), (self.joints[-1], y)]
        chain = [(one, digit), (one, x), *joints, (other, y), (other, digit)]
        if self.sector:
            name = "W-Wing"
            rest = [cell for cell in self.sector.cells if cell not in self.joints]
            needs += lost(left, rest, [x])
            reason = (
                f"{one} and {other} are each {either(left[one])}. They cannot both be {x}, "
                f"as the {x} of {self.sector} is in {either(self.joints)}, and they see one each."
            )
        else:
            name = "XY-Wing"
            [pivot] = self.joints
            needs += lost(left, [pivot], DIGITS)
            if digit in left[pivot]:
                name = "XYZ-Wing"
                holders.insert(0, pivot)
            reason = (
                f"{pivot} is {either(left[pivot])}. "
                f"If it is {x}, {one} is {digit}; if it is {y}, {other} is {digit}."
            )
        finding = Finding(
            removed=self.removed,
            text=f"{name}: {reason} So {one_of(holders, digit, self.targets)}.",
            where=listed(sorted(self.cells)),
            focus=self.sector.cells + self.tips if self.sector else self.cells,
            needs=needs,
            length=len(self.cells),
            shapes=chain_arrows([literal] for literal in chain) if len(holders) == 2 else (),
            technique=name,
            because=self.cells,
        )
        return with_entries(finding, left)


def wing_findings(position: Position) -> Iterator[Finding]:
    """A finding for every wing of the `position`, each put in words only when it is asked for."""
    left = position.candidates
    found = wings(left)
    for wing in found:
        if position.explaining:
            yield replace(wing.tell(left), on_offer=len(found))
        else:
            yield Finding(wing.removed, length=len(wing.cells), on_offer=len(found))


def wings(left: Candidates) -> list[Wing]:
    """Every wing that removes one of the candidates `left`: XY-Wings, XYZ-Wings, then W-Wings."""
    sets = CellSets(left)
    xy: list[Wing] = []
    xyz: list[Wing] = []
    w: list[Wing] = []
    for digit, tips in _tips(left).items():
        open_places = sets.places[digit] & sets.unsolved
        for (one, x, near_one), (other, y, near_other) in combinations(tips, 2):
            between = near_one & near_other
            targets = between & open_places
            if not targets:
                continue
            if x == y:
                w += _w_wing(digit, (one, other), targets, sets.places[x])
            elif pivots := between & sets.places[x] & sets.places[y]:
                for pivot in cells_of(pivots):
                    digits = left[pivot]
                    if len(digits) == 2:
                        xy.append(Wing(digit, (one, other), (pivot,), cells_of(targets)))
                    elif len(digits) == 3 and digit in digits and targets & SEEN_BY[pivot]:
                        seen = cells_of(targets & SEEN_BY[pivot])
                        xyz.append(Wing(digit, (one, other), (pivot,), seen))
    return xy + xyz + w


def _tips(left: Candidates) -> dict[int, list[tuple[Cell, int, int]]]:
    """For each digit, the cells that have it and one other: each with that, and what it sees."""
    tips: dict[int, list[tuple[Cell, int, int]]] = {digit: [] for digit in DIGITS}
    for cell, seen in SEEN_BY.items():
        if len(digits := left[cell]) == 2:
            low, high = digits
            tips[low].append((cell, high, seen))
            tips[high].append((cell, low, seen))
    return tips


def _w_wing(digit: int, tips: tuple[Cell, Cell], targets: int, places: int) -> list[Wing]:
    """The wing, if some sector has just two of these `places`, and the tips see one each."""
    one, other = tips
    firsts, seconds = places & SEEN_BY[one] & ~BIT[other], places & SEEN_BY[other] & ~BIT[one]
    for first in cells_of(firsts):
        rest = places ^ BIT[first]
        for sector in SECTORS_OF[first]:
            second = rest & INSIDE[sector]
            if second & seconds and second.bit_count() == 1:
                return [Wing(digit, tips, (first, *cells_of(second)), cells_of(targets), sector)]
    return []
