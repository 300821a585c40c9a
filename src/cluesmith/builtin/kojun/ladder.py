"""Kojun's rungs, each beside its wording."""

from collections.abc import Iterable
from itertools import chain, compress
from operator import eq, gt, ne
from typing import cast

from cluesmith.builtin.kojun.board import LARGEST_REGION, Kojun, up_to
from cluesmith.builtin.kojun.fillings import Fillings
from cluesmith.engine import (
    About,
    AllRelated,
    Cell,
    Constraint,
    Constraints,
    Deduction,
    DigitIn,
    Exactly,
    Family,
    Finding,
    Gap,
    Matching,
    OnceEach,
    Pairs,
    Region,
    Routine,
    Support,
    Touch,
    either,
    listed,
    literals_in,
    naked_single,
    probe,
    rule,
)

DIFFERENT = Pairs(ne, range(1, LARGEST_REGION + 1))
LARGER = Pairs(gt, range(1, LARGEST_REGION + 1))

# From this size, trying fillings one by one is too slow a way to see a shortage of homes.
LARGE_REGION = 8


class Neighbours(Routine, frozen=True):
    gap: Gap

    def __str__(self) -> str:
        return listed(self.gap)

    def tell(self, deduction: Deduction) -> Finding:
        return naked_single(deduction) if deduction.placed else super().tell(deduction)

    def say(self, deduction: Deduction) -> str:
        pinned, other = self.gap[::-1] if self.gap.first in deduction.removed else self.gap
        [digit] = deduction.before[pinned]
        if deduction.contradiction:
            return f"the neighbours {self} are both {digit}."
        return f"{other} touches the {digit} in {pinned}, so it is not {digit}."


@rule("easy", techniques=("Naked Single",))
def neigh(board: Kojun) -> Constraints:
    """Cells that share an edge hold different digits."""
    yield AllRelated(board.grid.gaps, DIFFERENT, Neighbours)


@rule("easy", techniques=("Hidden Single", "Naked Single"))
def once(board: Kojun) -> Constraints:
    """Each digit has exactly one home in its region."""
    for area in board.areas:
        yield OnceEach(area, up_to(len(area.cells)))


class Stacked(About, frozen=True):
    gap: Gap

    def __str__(self) -> str:
        return listed(self.gap)

    def say(self, deduction: Deduction) -> str:
        upper, lower = self.gap
        above, below = deduction.before[upper], deduction.before[lower]
        ceiling = f"{upper} is at most {max(above)}" if len(above) > 1 else f"{upper} is {above[0]}"
        floor = f"{lower} is at least {min(below)}" if len(below) > 1 else f"{lower} is {below[0]}"
        law = f"{upper} must be larger than {lower} below it"
        if deduction.contradiction:
            return f"{law}, but {ceiling} and {floor}."
        bounds = {lower: ceiling, upper: floor}
        known = listed(bound for cell, bound in bounds.items() if cell in deduction.removed)
        return f"{law}. {known}, so {deduction.effects}."


@rule("medium")
def order(board: Kojun) -> Constraints:
    """Where one cell stands directly above another of its region, the upper is larger."""
    labels = list(chain(*board.regions))
    stacks = list(compress(board.grid.upright_gaps, map(eq, labels, labels[board.grid.width :])))
    yield AllRelated(stacks, LARGER, Stacked)


@rule("hard")
def region(board: Kojun) -> Constraints:
    """A candidate stays only if some way to fill its whole region uses it."""
    stacks: dict[Region, list[Gap]] = {area: [] for area in board.areas}
    borders: dict[Region, list[Gap]] = {area: [] for area in board.areas}
    for gap in board.grid.gaps:
        first, second = board.region_of[gap.first], board.region_of[gap.second]
        if first is not second:
            borders[first].append(gap)
            borders[second].append(gap)
        elif gap.upright:
            stacks[first].append(gap)
    for area in board.areas:
        digits = up_to(len(area))
        parts: list[Constraint | Family] = [
            OnceEach(area, digits),
            AllRelated(stacks[area], LARGER, Stacked),
            AllRelated(borders[area], DIFFERENT, Neighbours),
        ]
        if len(area) >= LARGE_REGION:
            homes = [(1, [((cell, d), seat) for seat, cell in enumerate(area)]) for d in digits]
            parts.append(Matching(homes, [None] * len(area)))
        yield Support(area.cells, parts, about=Fillings(area))


class Touching(About, frozen=True):
    def tell(self, deduction: Deduction) -> Finding:
        count = cast(Exactly, cast(Touch, deduction.constraint).count(deduction))
        about, homes = cast(DigitIn, count.about), deduction.possible(count.literals)
        every = {1: "which touches", 2: "and both touch"}.get(len(homes), "and they all touch")
        fact = f"The {about.digit} of {about} is in {either(homes)}, {every}"
        return Finding(
            removed=literals_in(deduction.removed),
            text=f"{fact} {listed(deduction.removed)}. So {deduction.effects}.",
            where=str(about),
            focus=count.places(),
            because=homes,
            needs=literals_in(deduction.reason),
        )


@rule("hard", reads=(neigh, once))
def touch(board: Kojun) -> Constraints:
    """If every home of a digit in a region touches a cell outside it, that cell is not it."""
    yield Touch(about=Touching())


def peers(board: Kojun, cell: Cell) -> Iterable[Cell]:
    """The cells that cannot hold the same digit: its neighbours, and the rest of its region."""
    return (*board.grid.neighbours[cell], *(c for c in board.region_of[cell].cells if c != cell))


LADDER = (neigh, once, order, region, touch, probe("expert", neigh, once, order))
LAWS = (neigh, once, order)
