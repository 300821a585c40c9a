"""The steps of `region` in words: the ways to fill a region."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from cluesmith.engine import About, Cell, Deduction, Finding, Region

MOST_SHOWN = 6
MOST_BLANKS = 7  # With more, listing the ways could take long.


class Fillings(About, frozen=True):
    area: Region

    def __str__(self) -> str:
        return str(self.area)

    def tell(self, deduction: Deduction) -> Finding:
        finding = super().tell(deduction)
        left, ways = deduction.before, self._ways(deduction)
        if not ways or len(ways) == 1:
            return finding
        blanks = [cell for cell in self.area if len(left[cell]) > 1]
        rows = [[f"way {n}", *(str(way[cell]) for cell in blanks)] for n, way in enumerate(ways, 1)]
        return replace(finding, table=[["", *map(str, blanks)], *rows])

    def say(self, deduction: Deduction) -> str:
        fill = f"to fill {self} from its candidates, with larger digits above smaller"
        if deduction.contradiction:
            return f"there is no way {fill}."
        ways = self._ways(deduction)
        if not ways:
            return f"Try every way {fill}. In all of them {deduction.effects}."
        if len(ways) == 1:
            return f"There is one way {fill}: {deduction.effects}."
        return f"There are {len(ways)} ways {fill}. In each, {deduction.effects}."

    def _ways(self, deduction: Deduction) -> list[dict[Cell, int]]:
        """The fillings, if they are few enough to show."""
        left = deduction.before
        if sum(len(left[cell]) > 1 for cell in self.area) > MOST_BLANKS:
            return []
        cells = sorted(self.area, key=lambda cell: len(left[cell]))
        ways = list(islice(self._filled(deduction, cells, {}), MOST_SHOWN + 1))
        return ways if len(ways) <= MOST_SHOWN else []

    def _filled(
        self, deduction: Deduction, cells: list[Cell], so_far: dict[Cell, int]
    ) -> Iterator[dict[Cell, int]]:
        if not cells:
            yield so_far
            return
        left, (cell, *rest) = deduction.before, cells
        above, below = (so_far.get(Cell(cell.row + step, cell.col)) for step in (-1, 1))
        beside = [left[other] for other in deduction.board.grid.neighbours[cell]]
        for digit in left[cell]:
            is_free = digit not in so_far.values() and (digit,) not in beside
            if is_free and (below or 0) < digit < (above or len(self.area) + 1):
                yield from self._filled(deduction, rest, so_far | {cell: digit})
