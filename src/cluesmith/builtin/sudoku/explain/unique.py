"""The rung `unique`: patterns that hold only if the board has one answer.

Four cells in two rows, two columns and two boxes cannot all end as 1 or 2:

    1 2 . | . . .         2 1 . | . . .
    . . . | . . .         . . . | . . .
    . . . | . . .   and   . . . | . . .
    ------+------         ------+------
    2 1 . | . . .         1 2 . | . . .

would both be answers, unless one of the four is a given. That is a fact about the answer, so it
still holds when a corner has lost one of the two digits as a candidate.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, combinations, permutations, product

from msgspec import Struct

from cluesmith.builtin.sudoku.explain.shared import leaves, lost, one_of, with_entries
from cluesmith.builtin.sudoku.explain.subset import NAKED
from cluesmith.builtin.sudoku.geometry import CellSets, Geometry, Sector
from cluesmith.drawing import Highlight
from cluesmith.engine import Candidates, Cell, Finding, Literal, Values, either, listed
from cluesmith.engine.wording import Phrase, Technique, all_of, wording

TYPE_1, TYPE_2, TYPE_3, TYPE_4 = (
    Technique(f"unique-rectangle-type-{n}", f"Unique Rectangle Type {n}") for n in (1, 2, 3, 4)
)
HIDDEN_RECTANGLE = Technique("hidden-rectangle", "Hidden Rectangle")
BUG = Technique("bug-1", "BUG+1")
UNIQUE = (TYPE_1, TYPE_2, TYPE_3, TYPE_4, HIDDEN_RECTANGLE, BUG)


def unique_findings(geometry: Geometry, left: Candidates) -> Iterator[Finding]:
    """Every BUG+1 and Unique Rectangle among the candidates that are `left`, the simplest first."""
    yield from _bug(geometry, left)
    rectangles = list(_rectangles(geometry, left))
    for pattern in (_type_1, _type_2, _type_4, _hidden, _type_3):
        for finding in chain.from_iterable(map(pattern, rectangles)):
            # To empty a cell would show that the marks are wrong, which plainer rungs tell better.
            removed = set(finding.removed)
            if all(any((c, d) not in removed for d in left[c]) for c, _ in removed):
                yield with_entries(finding, geometry, left)


class Rectangle(Struct, frozen=True):
    """Four unsolved `corners`, in reading order, that may not all end as one of the `pair`."""

    geometry: Geometry
    corners: Sequence[Cell]
    pair: Values
    left: Candidates

    @property
    def bare(self) -> list[Cell]:
        """The corners that have the pair and nothing else."""
        return [cell for cell in self.corners if self.left[cell] == self.pair]

    @property
    def roof(self) -> list[Cell]:
        """The corners with other digits, if they are two in a line. The rest are the floor."""
        roof = [cell for cell in self.corners if self.left[cell] != self.pair]
        return roof if len(roof) == 2 and self.geometry.sectors_holding(roof) else []

    @property
    def extras(self) -> list[int]:
        """The other digits of the roof."""
        return sorted({digit for cell in self.roof for digit in self.left[cell]} - set(self.pair))

    @property
    def roof_sectors(self) -> list[Sector]:
        """The line that holds the roof, and its box if it lies in one."""
        return self.geometry.sectors_holding(self.roof) if self.roof else []

    def lost_besides(self, cells: Sequence[Cell], digits: Sequence[int]) -> list[Literal]:
        """What these cells had to lose, to have only these digits."""
        return lost(self.left, cells, [d for d in self.geometry.digits if d not in digits])

    def confines(self, digit: int, sector: Sector) -> bool:
        """Whether the places of the `digit` in this `sector` are just its two corners there."""
        return all((digit in self.left[cell]) == (cell in self.corners) for cell in sector.cells)

    def finding(
        self,
        technique: Technique,
        argument: Phrase,
        removed: Sequence[Literal],
        *,
        bare: Sequence[Cell],
        needs: Sequence[Literal] = (),
        sectors: Sequence[Sector] = (),
        partners: Sequence[Cell] = (),
    ) -> Finding:
        """A move on this rectangle.

        Args:
            technique: Its kind.
            argument: Its words, from where they have said that some corners are bare.
            removed: What it removes.
            bare: The bare corners that it uses.
            needs: What else had to be gone, besides their other digits.
            sectors: The sectors that it looks along.
            partners: The cells outside the rectangle that take part.
        """
        return Finding(
            removed=removed,
            text=_rectangle(self.corners, self.pair, bare, argument, technique=technique),
            where=all_of(self.corners),
            focus=[*self.corners, *(cell for sector in sectors for cell in sector.cells)],
            needs=list(dict.fromkeys([*self.lost_besides(bare, self.pair), *needs])),
            length=len(self.corners) + len(sectors) + len(partners),
            shapes=[Highlight(cell, "base", "rectangle") for cell in self.corners],
            technique=technique,
            because=[*self.corners, *partners],
        )


def _rectangles(geometry: Geometry, left: Candidates) -> Iterator[Rectangle]:
    """Those with a bare corner, and with neither digit placed where a corner sees it."""
    sets = CellSets(geometry, left)
    for corners, cells, seen in _corners(geometry):
        if cells & ~sets.unsolved:
            continue
        for pair in sorted({left[cell] for cell in corners if len(left[cell]) == 2}):
            places = sets.places[pair[0]] | sets.places[pair[1]]
            if not cells & ~places and not seen & places & ~sets.unsolved:
                yield Rectangle(geometry, corners, pair, left)


@cache
def _corners(geometry: Geometry) -> list[tuple[list[Cell], int, int]]:
    """Each rectangle in two boxes: its corners, their set, and the set of cells that see one."""
    found = []
    for rows, columns in product(combinations(range(geometry.grid.width), 2), repeat=2):
        corners = [Cell(*at) for at in product(rows, columns)]
        if len({geometry.box_of[cell] for cell in corners}) == 2:
            seen = {peer for cell in corners for peer in geometry.peers[cell]}
            found.append((corners, geometry.set_of(corners), geometry.set_of(seen)))
    return found


def _type_1(rectangle: Rectangle) -> Iterator[Finding]:
    """Three corners are bare, so the fourth is neither digit."""
    bare = rectangle.bare
    if len(bare) == 3:
        [fourth] = (cell for cell in rectangle.corners if cell not in bare)
        removed = [(fourth, digit) for digit in rectangle.pair if digit in rectangle.left[fourth]]
        yield rectangle.finding(TYPE_1, _neither(fourth), removed, bare=bare)


def _type_2(rectangle: Rectangle) -> Iterator[Finding]:
    """The roof has one other digit, which must therefore stand in it."""
    if len(rectangle.extras) != 1:
        return
    left, roof, [extra] = rectangle.left, rectangle.roof, rectangle.extras
    if targets := [cell for cell in rectangle.geometry.seeing_all(roof) if extra in left[cell]]:
        yield rectangle.finding(
            TYPE_2,
            _one_extra(extra, one_of(roof, extra, targets)),
            [(cell, extra) for cell in targets],
            bare=rectangle.bare,
            needs=rectangle.lost_besides(roof, [*rectangle.pair, extra]),
        )


def _type_3(rectangle: Rectangle) -> Iterator[Finding]:
    """One of the roof's other digits stands in it, so they act as one cell of a naked subset."""
    left, roof, extras = rectangle.left, rectangle.roof, rectangle.extras
    if len(extras) < 2:
        return
    for sector in rectangle.roof_sectors:
        others = [cell for cell in sector.cells if len(left[cell]) > 1 and cell not in roof]
        smaller: list[set[Cell]] = []
        for size in NAKED:
            for partners in combinations(others, size - 1):
                digits = sorted({*extras, *(digit for cell in partners for digit in left[cell])})
                if len(digits) == size and not any(cells < set(partners) for cells in smaller):
                    smaller.append(set(partners))
                    yield from _subset_with_roof(rectangle, sector, partners, digits)


def _subset_with_roof(
    rectangle: Rectangle, sector: Sector, partners: Sequence[Cell], digits: Sequence[int]
) -> Iterator[Finding]:
    """Each digit of the subset leaves the cells that see all its places there."""
    left, roof, extras = rectangle.left, rectangle.roof, rectangle.extras
    members = [*roof, *partners]
    needs = rectangle.lost_besides(roof, [*rectangle.pair, *extras])
    needs += rectangle.lost_besides(partners, digits)
    removed: list[Literal] = []
    clauses = []
    for digit in digits:
        holders = [c for c in (members if digit in extras else partners) if digit in left[c]]
        seeing = (cell for cell in rectangle.geometry.seeing_all(holders) if cell not in members)
        if not (targets := [cell for cell in seeing if digit in left[cell]]):
            continue
        removed += [(cell, digit) for cell in targets]
        if set(targets) <= set(sector.cells):
            clauses.append(leaves(digit, targets))
        else:
            clauses.append(one_of(sorted(holders), digit, targets))
            needs += lost(left, members if digit in extras else partners, [digit])
    if removed:
        yield rectangle.finding(
            TYPE_3,
            _with_partners(roof, extras, partners, digits, sector, clauses),
            removed,
            bare=rectangle.bare,
            needs=needs,
            sectors=[sector],
            partners=partners,
        )


def _type_4(rectangle: Rectangle) -> Iterator[Finding]:
    """One digit of the pair must stand in the roof, so the other cannot."""
    left, roof = rectangle.left, rectangle.roof
    for sector in rectangle.roof_sectors:
        for kept, other in permutations(rectangle.pair):
            targets = [cell for cell in roof if other in left[cell]]
            if targets and rectangle.confines(kept, sector):
                yield rectangle.finding(
                    TYPE_4,
                    _in_the_roof(kept, sector, roof, other, targets),
                    [(cell, other) for cell in targets],
                    bare=rectangle.bare,
                    needs=[(cell, kept) for cell in sector.cells if cell not in roof],
                    sectors=[sector],
                )


def _hidden(rectangle: Rectangle) -> Iterator[Finding]:
    """Opposite a bare corner, one digit would force the other into both corners between them."""
    corners = rectangle.corners
    for bare, opposite in zip(corners, reversed(corners), strict=True):
        if bare not in rectangle.bare:
            continue
        row, column, _ = rectangle.geometry.sectors_of[opposite]
        between = [cell for cell in corners if cell not in (bare, opposite)]
        for kept, other in permutations(rectangle.pair):
            confined = rectangle.confines(kept, row) and rectangle.confines(kept, column)
            if confined and other in rectangle.left[opposite]:
                yield rectangle.finding(
                    HIDDEN_RECTANGLE,
                    _only_in_corners(row, column, kept, opposite, other, between, bare),
                    [(opposite, other)],
                    bare=[bare],
                    needs=[(c, kept) for c in row.cells + column.cells if c not in corners],
                    sectors=[row, column],
                )


def _bug(geometry: Geometry, left: Candidates) -> Iterator[Finding]:
    """One candidate is all that keeps the position from a Bivalue Universal Grave.

    In a grave each unsolved cell has two candidates, and each of those stands twice in each of its
    sectors. Give every such cell its other candidate, and one answer turns into a second.
    """
    crowded = [cell for cell in geometry.grid.cells if len(left[cell]) > 2]
    if len(crowded) != 1 or len(left[crowded[0]]) != 3:
        return
    [cell] = crowded
    unsolved = [each for each in geometry.grid.cells if len(left[each]) > 1]
    for digit in left[cell]:
        others = tuple(other for other in left[cell] if other != digit)
        if _is_grave(geometry, {**left, cell: others}):
            yield Finding(
                removed=[(cell, other) for other in others],
                text=_grave(cell, digit),
                where=cell,
                focus=unsolved,
                needs=lost(left, geometry.grid.cells, geometry.digits),
                length=len(unsolved),
                technique=BUG,
                because=[c for c in unsolved if c in geometry.peers[cell] and digit in left[c]],
            )


def _is_grave(geometry: Geometry, left: Candidates) -> bool:
    """Whether each digit has two unsolved cells or none in each sector."""
    sets = CellSets(geometry, left)
    return all(
        (places & sets.unsolved & sector).bit_count() in (0, 2)
        for places in sets.places.values()
        for sector in geometry.inside.values()
    )


@wording
def _rectangle(
    corners: Sequence[Cell],
    pair: Values,
    bare: Sequence[Cell],
    rest: Phrase,
    *,
    technique: Technique,
) -> str:
    return (
        f"{technique}: {listed(corners)} cannot all be {either(pair)}, or they could swap for a "
        f"second answer. {listed(bare)} can only be {either(pair)}, {rest}."
    )


@wording
def _neither(fourth: Cell) -> str:
    return f"so {fourth} is neither"


@wording
def _one_extra(extra: int, conclusion: Phrase) -> str:
    return f"and the other two have only {extra} besides. So {conclusion}"


@wording
def _with_partners(
    roof: Sequence[Cell],
    extras: Sequence[int],
    partners: Sequence[Cell],
    digits: Sequence[int],
    sector: Sector,
    losses: Sequence[Phrase],
) -> str:
    return (
        f"so {either(roof)} is {either(extras)}. With {listed(partners)} that makes a "
        f"{NAKED[len(digits)]} of {listed(digits)} in {sector}. So {'; '.join(map(str, losses))}"
    )


@wording
def _in_the_roof(
    kept: int, sector: Sector, roof: Sequence[Cell], other: int, targets: Sequence[Cell]
) -> str:
    return (
        f"and the {kept} of {sector} is in {either(roof)}. Whichever it is, "
        f"the other is not {other}, so {leaves(other, targets)}"
    )


@wording
def _only_in_corners(
    row: Sector,
    column: Sector,
    kept: int,
    target: Cell,
    other: int,
    between: list[Cell],
    bare: Cell,
) -> str:
    return (
        f"and in {row} and {column}, {kept} fits only in the corners. If {target} were {other}, "
        f"{listed(between)} would be {kept}, and {bare} would be {other}. "
        f"So {other} leaves {target}"
    )


@wording
def _grave(cell: Cell, digit: int) -> str:
    return (
        f"{BUG}: only {cell} has more than two candidates. Without its {digit}, every candidate "
        "would stand twice in its row, column and box, and all the open cells could swap for a "
        f"second answer. So {cell} is {digit}."
    )
