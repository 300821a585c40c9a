"""The rung `wing`: one of a few cells must hold a digit, so no cell that sees them all can.

Each has two tips, cells with two candidates that share the digit, here 3. Something keeps the
tips from both taking their other digit:

    XY-Wing      13 - 12 - 23        the pivot between them is 1 or 2
    XYZ-Wing     13 - 123 - 23       the same, or else the pivot is itself 3
    W-Wing       13 - 1 = 1 - 13     they see the only two places for a 1 in some sector
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations
from operator import itemgetter

from msgspec import Struct

from cluesmith.builtin.sudoku.explain.shared import chain_arrows, lost, one_of, with_entries
from cluesmith.builtin.sudoku.geometry import CellSets, Geometry, Sector
from cluesmith.engine import Candidates, Cell, Finding, Literal, Position, Values, either
from cluesmith.engine.wording import Phrase, Technique, all_of, wording

XY_WING = Technique("xy-wing", "XY-Wing", aliases=("Y-Wing",))
XYZ_WING = Technique("xyz-wing", "XYZ-Wing")
W_WING = Technique("w-wing", "W-Wing")
WINGS = (W_WING, XY_WING, XYZ_WING)  # In HoDoKu's order.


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

    def tell(self, geometry: Geometry, left: Candidates) -> Finding:
        """The wing in words, among the candidates that are `left`."""
        digit, (one, other) = self.digit, self.tips
        x, y = (sum(left[tip]) - digit for tip in self.tips)
        needs = lost(left, self.tips, geometry.digits)
        holders = list(self.tips)
        joints = [(self.joints[0], x), (self.joints[-1], y)]
        chain = [(one, digit), (one, x), *joints, (other, y), (other, digit)]
        if self.sector:
            technique = W_WING
            rest = [cell for cell in self.sector.cells if cell not in self.joints]
            needs += lost(left, rest, [x])
            reason = _not_both(self.tips, left[one], x, self.sector, self.joints)
        else:
            [pivot] = self.joints
            technique = XYZ_WING if digit in left[pivot] else XY_WING
            needs += lost(left, [pivot], geometry.digits)
            if technique == XYZ_WING:
                holders.insert(0, pivot)
            reason = _by_pivot(pivot, left[pivot], {x: one, y: other}, digit)
        finding = Finding(
            removed=self.removed,
            text=_wing(reason, one_of(holders, digit, self.targets), technique=technique),
            where=all_of(sorted(self.cells)),
            focus=self.sector.cells + self.tips if self.sector else self.cells,
            needs=needs,
            length=len(self.cells),
            shapes=chain_arrows([literal] for literal in chain) if len(holders) == 2 else (),
            technique=technique,
            because=self.cells,
        )
        return with_entries(finding, geometry, left)


def wing_findings(geometry: Geometry, position: Position) -> Iterator[Finding]:
    """A finding for every wing of the position, each put in words only when it is asked for."""
    left, sets = CellSets.of(geometry, position)
    found = wings(geometry, left, sets)
    for wing in found:
        if position.explaining:
            yield replace(wing.tell(geometry, left), on_offer=len(found))
        else:
            yield Finding(wing.removed, length=len(wing.cells), on_offer=len(found))


def wings(geometry: Geometry, left: Candidates, sets: CellSets) -> list[Wing]:
    """Every wing that removes one of the candidates `left`: XY-Wings, XYZ-Wings, then W-Wings."""
    cells_of, seen_by, places = geometry.cells_of, geometry.seen_by, sets.places
    unsolved, (pairs, triples) = sets.unsolved, sets.of_size[2:4]
    xy: list[Wing] = []
    xyz: list[Wing] = []
    w: list[Wing] = []
    for digit, tips in _tips(geometry, left, pairs).items():
        open_places = places[digit] & unsolved
        may_pivot = pairs | triples & open_places
        for (one, x, near_one), (other, y, near_other) in combinations(tips, 2):
            between = near_one & near_other
            if not (targets := between & open_places):
                continue
            if x == y:
                w += _w_wing(geometry, digit, (one, other), targets, places[x])
            elif pivots := between & may_pivot & places[x] & places[y]:
                for pivot in cells_of(pivots):
                    if len(left[pivot]) == 2:
                        xy.append(Wing(digit, (one, other), (pivot,), cells_of(targets)))
                    elif seen := targets & seen_by[pivot]:
                        xyz.append(Wing(digit, (one, other), (pivot,), cells_of(seen)))
    return xy + xyz + w


def _tips(
    geometry: Geometry, left: Candidates, pairs: int
) -> dict[int, list[tuple[Cell, int, int]]]:
    """For each digit, the cells that have it and one other: each with that, and what it sees."""
    tips: dict[int, list[tuple[Cell, int, int]]] = {digit: [] for digit in geometry.digits}
    for cell in geometry.cells_of(pairs):
        (low, high), seen = left[cell], geometry.seen_by[cell]
        tips[low].append((cell, high, seen))
        tips[high].append((cell, low, seen))
    return tips


def _w_wing(
    geometry: Geometry, digit: int, tips: tuple[Cell, Cell], targets: int, places: int
) -> Iterable[Wing]:
    """The wing, if some sector has just two of these `places`, and the tips see one each."""
    (one, other), seen_by, bit = tips, geometry.seen_by, geometry.bit
    firsts, seconds = places & seen_by[one] & ~bit[other], places & seen_by[other] & ~bit[one]
    for first, second, sector in _conjugate_pairs(geometry, places):
        if first & firsts and second & seconds:
            joints = *geometry.cells_of(first), *geometry.cells_of(second)
            return [Wing(digit, tips, joints, geometry.cells_of(targets), sector)]
    return ()


@lru_cache(maxsize=64)  # A step leaves most digits as they were.
def _conjugate_pairs(geometry: Geometry, places: int) -> list[tuple[int, int, Sector]]:
    """The two places of each sector that has just two, either way round, by the first."""
    found: list[tuple[int, int, Sector]] = []
    for sector, inside in geometry.inside.items():
        if (both := places & inside).bit_count() == 2:
            low = both & -both
            found += (low, both ^ low, sector), (both ^ low, low, sector)
    return sorted(found, key=itemgetter(0))


@wording
def _wing(reason: Phrase, conclusion: Phrase, *, technique: Technique) -> str:
    return f"{technique}: {reason} So {conclusion}."


@wording
def _by_pivot(pivot: Cell, digits: Values, tips: Mapping[int, Cell], digit: int) -> str:
    (x, one), (y, other) = tips.items()
    cases = f"If it is {x}, {one} is {digit}; if it is {y}, {other} is {digit}."
    return f"{pivot} is {either(digits)}. {cases}"


@wording
def _not_both(
    tips: Sequence[Cell], pair: Values, digit: int, sector: Sector, places: Sequence[Cell]
) -> str:
    return (
        f"{tips[0]} and {tips[1]} are each {either(pair)}. They cannot both be {digit}, "
        f"as the {digit} of {sector} is in {either(places)}, and they see one each."
    )
