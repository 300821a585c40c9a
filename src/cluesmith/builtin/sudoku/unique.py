"""Patterns that hold only if the board has one answer.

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

from cluesmith.builtin.sudoku.board import DIGITS, GRID, PEERS, SECTORS_OF, Sector, box_of
from cluesmith.builtin.sudoku.cellsets import INSIDE, CellSets, cells_of, seeing_all, set_of
from cluesmith.builtin.sudoku.phrases import lost, one_of, with_entries
from cluesmith.builtin.sudoku.subsets import SUBSETS
from cluesmith.drawing import Highlight
from cluesmith.engine import Candidates, Cell, Finding, Literal, Values, either, listed

UNIQUE_NAMES = (*(f"Unique Rectangle Type {n}" for n in (1, 2, 3, 4)), "Hidden Rectangle", "BUG+1")


def unique_findings(left: Candidates) -> Iterator[Finding]:
    """Every BUG+1 and Unique Rectangle among the candidates that are `left`, the simplest first."""
    yield from _bug(left)
    rectangles = list(_rectangles(left))
    for pattern in (_type_1, _type_2, _type_4, _hidden, _type_3):
        for finding in chain.from_iterable(map(pattern, rectangles)):
            # To empty a cell would show that the marks are wrong, which plainer rungs tell better.
            removed = set(finding.removed)
            if all(any((c, d) not in removed for d in left[c]) for c, _ in removed):
                yield with_entries(finding, left)


class Rectangle(Struct, frozen=True):
    """Four unsolved `corners`, in reading order, that may not all end as one of the `pair`."""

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
        return roof if len(roof) == 2 and roof[0] in PEERS[roof[1]] else []

    @property
    def extras(self) -> list[int]:
        """The other digits of the roof."""
        return sorted({digit for cell in self.roof for digit in self.left[cell]} - set(self.pair))

    @property
    def roof_sectors(self) -> list[Sector]:
        """The line that holds the roof, and its box if it lies in one."""
        if not self.roof:
            return []
        one, other = self.roof
        return [sector for sector in SECTORS_OF[one] if other in sector.cells]

    def confines(self, digit: int, sector: Sector) -> bool:
        """Whether the places of the `digit` in this `sector` are just its two corners there."""
        return all((digit in self.left[cell]) == (cell in self.corners) for cell in sector.cells)

    def finding(
        self,
        name: str,
        argument: str,
        removed: Sequence[Literal],
        *,
        bare: Sequence[Cell],
        needs: Sequence[Literal] = (),
        sectors: Sequence[Sector] = (),
        partners: Sequence[Cell] = (),
    ) -> Finding:
        """A move on this rectangle.

        Args:
            name: Its technique.
            argument: Its words, from where they have said that some corners are bare.
            removed: What it removes.
            bare: The bare corners that it uses.
            needs: What else had to be gone, besides their other digits.
            sectors: The sectors that it looks along.
            partners: The cells outside the rectangle that take part.
        """
        digits = either(self.pair)
        danger = (
            f"{listed(self.corners)} cannot all be {digits}, or they could swap for a second answer"
        )
        return Finding(
            removed=removed,
            text=f"{name}: {danger}. {listed(bare)} can only be {digits}{argument}.",
            where=listed(self.corners),
            focus=[*self.corners, *(cell for sector in sectors for cell in sector.cells)],
            needs=list(dict.fromkeys([*lost(self.left, bare, DIGITS), *needs])),
            length=len(self.corners) + len(sectors) + len(partners),
            shapes=[Highlight(cell, "base", "rectangle") for cell in self.corners],
            technique=name,
            because=[*self.corners, *partners],
        )


def _rectangles(left: Candidates) -> Iterator[Rectangle]:
    """Those with a bare corner, and with neither digit placed where a corner sees it."""
    sets = CellSets(left)
    for corners, cells, seen in _corners():
        if cells & ~sets.unsolved:
            continue
        for pair in sorted({left[cell] for cell in corners if len(left[cell]) == 2}):
            places = sets.places[pair[0]] | sets.places[pair[1]]
            if not cells & ~places and not seen & places & ~sets.unsolved:
                yield Rectangle(corners, pair, left)


@cache
def _corners() -> list[tuple[list[Cell], int, int]]:
    """Each rectangle in two boxes: its corners, their set, and the set of cells that see one."""
    found = []
    for rows, columns in product(combinations(range(9), 2), repeat=2):
        corners = [Cell(*at) for at in product(rows, columns)]
        if len(set(map(box_of, corners))) == 2:
            seen = {peer for cell in corners for peer in PEERS[cell]}
            found.append((corners, set_of(corners), set_of(seen)))
    return found


def _type_1(rectangle: Rectangle) -> Iterator[Finding]:
    """Three corners are bare, so the fourth is neither digit."""
    bare = rectangle.bare
    if len(bare) == 3:
        [fourth] = (cell for cell in rectangle.corners if cell not in bare)
        removed = [(fourth, digit) for digit in rectangle.pair if digit in rectangle.left[fourth]]
        argument = f", so {fourth} is neither"
        yield rectangle.finding("Unique Rectangle Type 1", argument, removed, bare=bare)


def _type_2(rectangle: Rectangle) -> Iterator[Finding]:
    """The roof has one other digit, which must therefore stand in it."""
    if len(rectangle.extras) != 1:
        return
    left, roof, [extra] = rectangle.left, rectangle.roof, rectangle.extras
    if targets := [cell for cell in cells_of(seeing_all(roof)) if extra in left[cell]]:
        yield rectangle.finding(
            "Unique Rectangle Type 2",
            f", and the other two have only {extra} besides. So {one_of(roof, extra, targets)}",
            [(cell, extra) for cell in targets],
            bare=rectangle.bare,
            needs=lost(left, roof, _all_but(*rectangle.pair, extra)),
        )


def _type_3(rectangle: Rectangle) -> Iterator[Finding]:
    """One of the roof's other digits stands in it, so they act as one cell of a naked subset."""
    left, roof, extras = rectangle.left, rectangle.roof, rectangle.extras
    if len(extras) < 2:
        return
    for sector in rectangle.roof_sectors:
        others = [cell for cell in sector.cells if len(left[cell]) > 1 and cell not in roof]
        smaller: list[set[Cell]] = []
        for size in SUBSETS:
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
    needs = lost(left, roof, _all_but(*rectangle.pair, *extras))
    needs += lost(left, partners, _all_but(*digits))
    removed: list[Literal] = []
    clauses = []
    for digit in digits:
        holders = [c for c in (members if digit in extras else partners) if digit in left[c]]
        seeing = cells_of(seeing_all(holders) & ~set_of(members))
        if not (targets := [cell for cell in seeing if digit in left[cell]]):
            continue
        removed += [(cell, digit) for cell in targets]
        if set(targets) <= set(sector.cells):
            clauses.append(f"{digit} leaves {listed(targets)}")
        else:
            clauses.append(one_of(sorted(holders), digit, targets))
            needs += lost(left, members if digit in extras else partners, [digit])
    if removed:
        subset = f"a Naked {SUBSETS[len(digits)]} of {listed(digits)} in {sector}"
        yield rectangle.finding(
            "Unique Rectangle Type 3",
            f", so {either(roof)} is {either(extras)}. With {listed(partners)} that makes "
            f"{subset}. So {'; '.join(clauses)}",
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
                    "Unique Rectangle Type 4",
                    f", and the {kept} of {sector} is in {either(roof)}. Whichever it is, "
                    f"the other is not {other}, so {other} leaves {listed(targets)}",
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
        row, column, _ = SECTORS_OF[opposite]
        between = [cell for cell in corners if cell not in (bare, opposite)]
        for kept, other in permutations(rectangle.pair):
            confined = rectangle.confines(kept, row) and rectangle.confines(kept, column)
            if confined and other in rectangle.left[opposite]:
                yield rectangle.finding(
                    "Hidden Rectangle",
                    f", and in {row} and {column}, {kept} fits only in the corners. "
                    f"If {opposite} were {other}, {listed(between)} would be {kept}, "
                    f"and {bare} would be {other}. So {other} leaves {opposite}",
                    [(opposite, other)],
                    bare=[bare],
                    needs=[(c, kept) for c in row.cells + column.cells if c not in corners],
                    sectors=[row, column],
                )


def _bug(left: Candidates) -> Iterator[Finding]:
    """One candidate is all that keeps the position from a Bivalue Universal Grave.

    In a grave each unsolved cell has two candidates, and each of those stands twice in each of its
    sectors. Give every such cell its other candidate, and one answer turns into a second.
    """
    crowded = [cell for cell in GRID.cells if len(left[cell]) > 2]
    if len(crowded) != 1 or len(left[crowded[0]]) != 3:
        return
    [cell] = crowded
    unsolved = [each for each in GRID.cells if len(left[each]) > 1]
    for digit in left[cell]:
        others = tuple(other for other in left[cell] if other != digit)
        if _is_grave({**left, cell: others}):
            yield Finding(
                removed=[(cell, other) for other in others],
                text=(
                    f"BUG+1: only {cell} has more than two candidates. Without its {digit}, every "
                    "candidate would stand twice in its row, column and box, and all the open "
                    f"cells could swap for a second answer. So {cell} is {digit}."
                ),
                where=str(cell),
                focus=unsolved,
                needs=lost(left, GRID.cells, DIGITS),
                length=len(unsolved),
                technique="BUG+1",
                because=[c for c in unsolved if c in PEERS[cell] and digit in left[c]],
            )


def _is_grave(left: Candidates) -> bool:
    """Whether each digit has two unsolved cells or none in each sector."""
    sets = CellSets(left)
    return all(
        (places & sets.unsolved & sector).bit_count() in (0, 2)
        for places in sets.places.values()
        for sector in INSIDE.values()
    )


def _all_but(*digits: int) -> list[int]:
    return [digit for digit in DIGITS if digit not in digits]
