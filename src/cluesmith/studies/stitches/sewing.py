"""The Stitches boards that the studies measure: a plain cut, sewn in a uniformly random way."""

from random import Random

from cluesmith.builtin.stitches.board import YES, Stitches
from cluesmith.builtin.stitches.faults import screen
from cluesmith.builtin.stitches.layouts import cut
from cluesmith.engine import Gap, Grid, Position
from cluesmith.engine.genre import genre_of
from cluesmith.engine.solver.model import Model
from cluesmith.engine.solver.search import search
from cluesmith.studies.common.boards import is_unique

DRAWN = "Each answer is drawn uniformly from all the answers of its map."


def sewn(grid: Grid, random: Random) -> Stitches:
    """A map with as many blocks as its side, an answer, and every margin. It may have others."""
    while True:
        layout = Stitches(regions=grid.table(cut(grid, grid.width, random)))
        if not screen(layout) and (answer := uniform_answer(layout, random)):
            return layout.with_clues(layout.clues_for(answer), answer=answer)


def unique(grid: Grid, random: Random) -> Stitches:
    while not is_unique(board := sewn(grid, random)):
        pass
    return board


def uniform_answer(layout: Stitches, random: Random) -> tuple[str, ...] | None:
    """For a map with single stitches and no margins: any of its answers, each as likely.

    A randomised search would favour the gaps that it meets first, and such answers are more often
    unique. This picks a gap of each seam blindly, and starts afresh if two picks share a cell.
    """
    position = Position(Model(layout))
    if not search(position, 1).count:
        return None
    # Leaving out gaps that no answer uses saves most of the fresh starts, and favours no answer.
    position.settle([genre_of(layout).rung(name) for name in ("pair", "probe")])
    left = position.candidates
    seams = sorted(([gap for gap in s.gaps if YES in left[gap]] for s in layout.seams), key=len)
    while True:
        stitch_at: dict[object, Gap] = {}
        for gap in map(random.choice, seams):
            if gap.first in stitch_at or gap.second in stitch_at:
                break
            stitch_at[gap.first] = stitch_at[gap.second] = gap
        else:
            return tuple(map(str, sorted(set(stitch_at.values()))))
