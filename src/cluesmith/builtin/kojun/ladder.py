"""Kojun's rungs."""

from collections.abc import Iterable
from itertools import chain, compress
from operator import eq, gt, ne

from cluesmith.builtin.kojun.board import LARGEST_REGION, Kojun, up_to
from cluesmith.builtin.kojun.explain.neigh import Neighbours
from cluesmith.builtin.kojun.explain.order import LARGER_ABOVE, Stacked
from cluesmith.builtin.kojun.explain.region import WAYS_TO_FILL, Fillings
from cluesmith.builtin.kojun.explain.touch import COMMON_NEIGHBOUR, Touching
from cluesmith.engine import (
    AllRelated,
    Cell,
    Constraint,
    Constraints,
    Family,
    Gap,
    Matching,
    OnceEach,
    Pairs,
    Region,
    Support,
    Touch,
    probe,
    rule,
)
from cluesmith.engine.wording import HIDDEN_SINGLE, NAKED_SINGLE, ONE_CELL

DIFFERENT = Pairs(ne, range(1, LARGEST_REGION + 1))
LARGER = Pairs(gt, range(1, LARGEST_REGION + 1))

# From this size, trying fillings one by one is too slow a way to see a shortage of homes.
LARGE_REGION = 8


@rule("easy", techniques=[NAKED_SINGLE])
def neigh(board: Kojun) -> Constraints:
    """Cells that share an edge hold different digits."""
    yield AllRelated(board.grid.gaps, DIFFERENT, Neighbours)


@rule("easy", techniques=[ONE_CELL, HIDDEN_SINGLE, NAKED_SINGLE])
def once(board: Kojun) -> Constraints:
    """Each digit has exactly one home in its region."""
    for area in board.areas:
        yield OnceEach(area, up_to(len(area.cells)))


@rule("medium", techniques=[LARGER_ABOVE])
def order(board: Kojun) -> Constraints:
    """Where one cell stands directly above another of its region, the upper is larger."""
    labels = list(chain(*board.regions))
    stacks = list(compress(board.grid.upright_gaps, map(eq, labels, labels[board.grid.width :])))
    yield AllRelated(stacks, LARGER, Stacked)


@rule("hard", techniques=[WAYS_TO_FILL])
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


@rule("hard", reads=(neigh, once), techniques=[COMMON_NEIGHBOUR])
def touch(board: Kojun) -> Constraints:
    """If every home of a digit in a region touches a cell outside it, that cell is not it."""
    yield Touch(about=Touching())


def peers(board: Kojun, cell: Cell) -> Iterable[Cell]:
    """The cells that cannot hold the same digit: its neighbours, and the rest of its region."""
    return (*board.grid.neighbours[cell], *(c for c in board.region_of[cell].cells if c != cell))


LADDER = (neigh, once, order, region, touch, probe("expert", neigh, once, order))
LAWS = (neigh, once, order)
