"""The steps of `region`: the ways to fill a region."""

from collections.abc import Iterator
from itertools import islice

from cluesmith.engine import About, Cell, Deduction, Finding, Region, literals_in
from cluesmith.engine.wording import Phrase, Technique, wording

WAYS_TO_FILL = Technique("ways-to-fill", "Ways to Fill")
MOST_SHOWN = 12
MOST_BLANKS = 7  # With more, listing the ways could take long.


class Fillings(About, frozen=True):
    area: Region

    def __str__(self) -> str:
        return str(self.area)

    def tell(self, deduction: Deduction) -> Finding:
        ways = self._ways(deduction) if deduction.removed else []
        blanks = [cell for cell in self.area if len(deduction.before[cell]) > 1]
        rows = [
            [_way(number), *(way[cell] for cell in blanks)] for number, way in enumerate(ways, 1)
        ]
        result = deduction.outcome if deduction.removed else None
        # Ways that are not listed are the reader's to find, which is more work than any table.
        unlisted = [] if ways else [deduction.before[cell] for cell in blanks] * len(blanks)
        return Finding(
            removed=literals_in(deduction.removed),
            text=_ways_to_fill(self.area, len(ways), result, unlisted),
            where=self,
            focus=self.area.cells,
            needs=list(dict.fromkeys(literals_in(deduction.reason) + deduction.lost_in(self.area))),
            table=[["", *blanks], *rows] if len(ways) > 1 else (),
            technique=WAYS_TO_FILL,
        )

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


@wording
def _way(number: int) -> str:
    return f"way {number}"


@wording
def _ways_to_fill(region: Region, ways: int, result: Phrase | None, unlisted: object) -> str:
    fill = f"to fill {region} from its candidates, with larger digits above smaller"
    if result is None:
        return f"there is no way {fill}."
    if not ways:
        return f"try every way {fill}. In all of them {result}."
    if ways == 1:
        return f"there is one way {fill}: {result}."
    return f"there are {ways} ways {fill}. In each, {result}."
