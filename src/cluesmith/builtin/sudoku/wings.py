"""Wings: a few cells of which one must hold a digit, so that no cell which sees them all can."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import combinations

from cluesmith.builtin.sudoku.board import DIGITS, Sector
from cluesmith.builtin.sudoku.cellsets import BIT, INSIDE, SEEN_BY, cells_of, places
from cluesmith.engine import Candidates, Cell, Finding, Literal, Values, either, listed


@dataclass(frozen=True)
class Wing:
    """Two `tips` that share the `digit`, joined by a pivot cell or by a sector's two homes."""

    digit: int
    tips: tuple[Cell, Cell]
    targets: list[Cell]
    pivot: Cell | None = None
    sector: Sector | None = None

    def tell(self, left: Candidates) -> Finding:
        digit, (one, other) = self.digit, self.tips
        x, y = (sum(left[tip]) - digit for tip in self.tips)
        cells = [*([self.pivot] if self.pivot else []), one, other]
        needs: list[Literal] = [(c, d) for c in cells for d in DIGITS if d not in left[c]]
        holders = [cell for cell in cells if digit in left[cell]]
        if self.sector:
            link = [cell for cell in self.sector.cells if x in left[cell]]
            needs += [(cell, x) for cell in self.sector.cells if cell not in link]
            cells += link
            text = (
                f"W-Wing: {one} and {other} are each {either(left[one])}. They cannot both be {x}, "
                f"because the {x} of {self.sector} is in {either(link)}, and they see one each."
            )
        else:
            options = either(left[cells[0]])
            text = (
                f"{'XYZ' if len(holders) == 3 else 'XY'}-Wing: {self.pivot} is {options}. "
                f"If it is {x}, {one} is {digit}; if it is {y}, {other} is {digit}."
            )
        see = "sees" if len(self.targets) == 1 else "see"
        text += (
            f" So {either(holders)} is {digit}, and {digit} leaves {listed(self.targets)}, "
            f"which {see} {'both' if len(holders) == 2 else 'all three'}."
        )
        removed = [(cell, digit) for cell in self.targets]
        return Finding(removed, text, listed(cells), cells, needs, length=len(cells))


def wings(left: Candidates) -> list[Wing]:
    """Every XY-Wing, XYZ-Wing and W-Wing that removes something, with the W-Wings last."""
    homes = places(left)
    holding: dict[Values, int] = defaultdict(int)
    for cell, bit in BIT.items():
        holding[left[cell]] |= bit
    pairs = sum(cells for digits, cells in holding.items() if len(digits) == 2)
    pivoted: list[Wing] = []
    linked: list[Wing] = []
    for digit in DIGITS:
        others = {cell: sum(left[cell]) - digit for cell in cells_of(pairs & homes[digit])}
        for (one, x), (other, y) in combinations(others.items(), 2):
            between = SEEN_BY[one] & SEEN_BY[other]
            if not (targets := between & homes[digit]):
                continue
            if x == y:
                if sector := _link(homes[x], one, other):
                    linked.append(Wing(digit, (one, other), cells_of(targets), sector=sector))
                continue
            pivots = holding[min(x, y), max(x, y)] | holding[tuple(sorted((x, y, digit)))]
            for pivot in cells_of(between & pivots):
                if seen := targets & SEEN_BY[pivot] if digit in left[pivot] else targets:
                    pivoted.append(Wing(digit, (one, other), cells_of(seen), pivot))
    return pivoted + linked


def _link(homes: int, one: Cell, other: Cell) -> Sector | None:
    """A sector with just two of these homes, of which each of the two cells sees one."""
    unseen = ~(SEEN_BY[one] | SEEN_BY[other]) | BIT[one] | BIT[other]
    for sector, inside in INSIDE.items():
        link = homes & inside
        if link & unseen or link.bit_count() != 2:
            continue
        if link & SEEN_BY[one] and link & SEEN_BY[other]:
            return sector
    return None
