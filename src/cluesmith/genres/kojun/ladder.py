"""Kojun's rungs, each beside its wording."""

from collections.abc import Iterable, Iterator
from operator import gt, ne

from cluesmith.engine import (
    About,
    Cell,
    Constraint,
    Deduction,
    Gap,
    Matching,
    Pairs,
    Region,
    Related,
    Routine,
    Support,
    either,
    listed,
    once_each,
    probe,
    rule,
)
from cluesmith.genres.kojun.board import LARGEST_REGION, Kojun

DIFFERENT = Pairs(ne, range(1, LARGEST_REGION + 1))
LARGER = Pairs(gt, range(1, LARGEST_REGION + 1))

# From this size, trying fillings one by one is too slow a way to see a shortage of homes.
LARGE_REGION = 8


class Neighbours(Routine, frozen=True):
    gap: Gap

    def __str__(self) -> str:
        return listed(self.gap)

    def say(self, deduction: Deduction) -> str:
        pinned, other = self.gap[::-1] if self.gap.first in deduction.removed else self.gap
        [digit] = deduction.before[pinned]
        if deduction.contradiction:
            return f"the neighbours {self} are both {digit}."
        if other in deduction.placed:
            return f"{other} touches the {digit} in {pinned}, so it is {deduction.placed[other]}."
        return f"{other} touches the {digit} in {pinned}, so it is not {digit}."


@rule("easy")
def neigh(board: Kojun) -> Iterator[Constraint]:
    """Cells that share an edge hold different digits."""
    return _differ(board.grid.gaps)


def _differ(gaps: Iterable[Gap]) -> Iterator[Constraint]:
    return (Related(gap.first, gap.second, DIFFERENT, about=Neighbours(gap)) for gap in gaps)


@rule("easy")
def once(board: Kojun) -> Iterator[Constraint]:
    """Each digit has exactly one home in its region."""
    for area in board.areas:
        yield from once_each(area, range(1, len(area) + 1))


class Stacked(Routine, frozen=True):
    upper: Cell
    lower: Cell

    def __str__(self) -> str:
        return f"{self.upper} and {self.lower}"

    def say(self, deduction: Deduction) -> str:
        above, below = deduction.before[self.upper], deduction.before[self.lower]
        ceiling = f"{self.upper} is {'at most ' * (len(above) > 1)}{max(above)}"
        floor = f"{self.lower} is {'at least ' * (len(below) > 1)}{min(below)}"
        law = f"{self.upper} stands above {self.lower} in their region and must be larger"
        if deduction.contradiction:
            return f"{law}, but {ceiling} and {floor}."
        bounds = {self.lower: ceiling, self.upper: floor}
        known = listed(bound for cell, bound in bounds.items() if cell in deduction.removed)
        return f"{law}. {known}, so {deduction.effects}."


@rule("medium")
def order(board: Kojun) -> Iterator[Constraint]:
    """Where one cell stands directly above another of its region, the upper is larger."""
    for area in board.areas:
        yield from _descend(board, area)


def _descend(board: Kojun, area: Region) -> Iterator[Constraint]:
    for upper in area.cells:
        lower = board.grid.below.get(upper)
        if lower in area.cells:
            yield Related(upper, lower, LARGER, about=Stacked(upper, lower))


class Fillings(About, frozen=True):
    area: Region

    def __str__(self) -> str:
        return str(self.area)

    def say(self, deduction: Deduction) -> str:
        left = deduction.before
        facts = [
            f"{cell} is {either(left[cell])}" if cell in self.area.cells
            else f"{cell} next to it is {left[cell][0]}"
            for cell in deduction.reason
        ]  # fmt: skip
        given = f", given that {listed(facts)}" if facts else ""
        if deduction.contradiction:
            return f"there is no way to fill {self}{given}."
        return f"Try the ways to fill {self}{given}. In all of them {deduction.effects}."


@rule("hard")
def region(board: Kojun) -> Iterator[Constraint]:
    """A candidate stays only if some way to fill its whole region uses it."""
    borders: dict[Region, list[Gap]] = {area: [] for area in board.areas}
    for gap in board.grid.gaps:
        first, second = board.region_of[gap.first], board.region_of[gap.second]
        if first is not second:
            borders[first].append(gap)
            borders[second].append(gap)
    for area, border in borders.items():
        digits = range(1, len(area) + 1)
        parts = [*once_each(area, digits), *_descend(board, area), *_differ(border)]
        if len(area) >= LARGE_REGION:
            homes = [(1, [((cell, d), seat) for seat, cell in enumerate(area)]) for d in digits]
            parts.append(Matching(homes, [None] * len(area)))
        yield Support(area.cells, parts, about=Fillings(area))


LADDER = (neigh, once, order, region, probe("expert", neigh, once, order))
LAWS = (neigh, once, order)
