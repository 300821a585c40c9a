"""The Stitches boards that the studies measure: a plain cut, sewn in a uniformly random way."""

from dataclasses import dataclass
from random import Random

from cluesmith.builtin.stitches.board import YES, Stitches
from cluesmith.builtin.stitches.faults import screen
from cluesmith.builtin.stitches.layouts import cut
from cluesmith.engine import Gap, Grid, Position
from cluesmith.engine.genre import genre_of
from cluesmith.engine.solver.model import Model
from cluesmith.engine.solver.search import search
from cluesmith.errors import InputError, Unmet
from cluesmith.studies.common.boards import first, is_unique

DRAWN = "Each answer is drawn uniformly from all the answers of its map."
FRESH_STARTS = 5_000_000


@dataclass(frozen=True)
class PlainCut:
    """A way to draw maps."""

    grid: Grid
    blocks: int
    stitches: int

    @classmethod
    def of(cls, grid: Grid, blocks: int | None = None, stitches: int = 1) -> "PlainCut":
        """By default a map has as many blocks as columns."""
        if blocks and blocks > len(grid.cells):
            raise InputError(f"a {grid} board has no room for {blocks}", field="blocks")
        return cls(grid, blocks or grid.width, stitches)

    def __str__(self) -> str:
        return str(self.grid)

    def layout(self, random: Random) -> Stitches:
        regions = self.grid.table(cut(self.grid, self.blocks, random))
        return Stitches(regions=regions, stitches=self.stitches)

    def sewn(self, random: Random) -> Stitches:
        """A map with an answer and every margin. It may have other answers."""
        wanted = f"a map of {self.grid} that can be sewn"
        return first(lambda: uniformly_sewn(self.layout(random), random), wanted)

    def unique(self, random: Random) -> Stitches:
        def draw() -> Stitches | None:
            board = self.sewn(random)
            return board if is_unique(board) else None

        return first(draw, f"a unique board of {self.grid}")


def uniformly_sewn(layout: Stitches, random: Random) -> Stitches | None:
    """A map with no margins, given an answer and every margin; None if it has no answer."""
    answer = None if screen(layout) else uniform_answer(layout, random)
    return None if answer is None else layout.with_clues(layout.clues_for(answer), answer=answer)


def uniform_answer(layout: Stitches, random: Random) -> tuple[str, ...] | None:
    """For a map with no margins: any of its answers, each as likely.

    A randomised search would favour the gaps that it meets first, and such answers are more often
    unique. This picks k gaps of each seam blindly, and starts afresh if two picks share a cell.
    """
    position = Position(Model(layout))
    if not search(position, 1).count:
        return None
    # Leaving out gaps that no answer uses saves most of the fresh starts, and favours no answer.
    position.settle([genre_of(layout).rung(name) for name in ("pair", "probe")])
    left = position.candidates
    seams = sorted(([gap for gap in s.gaps if YES in left[gap]] for s in layout.seams), key=len)
    seams *= layout.stitches
    for _ in range(FRESH_STARTS):
        stitch_at: dict[object, Gap] = {}
        for gap in map(random.choice, seams):
            if gap.first in stitch_at or gap.second in stitch_at:
                break
            stitch_at[gap.first] = stitch_at[gap.second] = gap
        else:
            return tuple(map(str, sorted(set(stitch_at.values()))))
    raise Unmet("this map is too crowded to draw its answers uniformly; try fewer blocks")
