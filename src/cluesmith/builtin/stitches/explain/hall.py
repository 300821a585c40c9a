"""The steps of `hall`: the stitches that a block owes, against the cells that it has for them."""

from collections.abc import Sequence

from cluesmith.builtin.stitches.board import NO, YES, Block, Seam, Stitches
from cluesmith.builtin.stitches.explain.glance import Glance, Glancing
from cluesmith.engine import About, Cell, Deduction, Place, are, counted, listed
from cluesmith.engine.wording import Phrase, Technique, wording

NEEDED_CELLS = Technique("needed-cells", "Needed Cells")
SEPARATE_GAPS = Technique("separate-gaps", "Separate Gaps")


class Debts(Glancing, frozen=True):
    block: Block

    def __str__(self) -> str:
        return str(self.block)

    def technique_of(self, deduction: Deduction) -> Technique:
        return NEEDED_CELLS

    def argue(self, deduction: Deduction, glance: Glance) -> Phrase:
        board: Stitches = deduction.board
        block, left, holes = self.block, deduction.before, list(deduction.removed)
        if not deduction.witness:  # Only without `pair`, which keeps these books.
            cells = [cell for cell in block.cells if cell in holes or not holes]
            sewn = deduction.certain([(g, YES) for c in cells for g in board.gaps_at.get(c, ())])
            return _sewn_gaps(block, board.stitches, sewn, deduction.outcome if holes else None)
        seams = [board.seams_of[block][at] for at in deduction.witness]
        gaps = [gap for seam in seams for gap in seam.gaps]
        owed = board.stitches * len(seams) - sum(left[gap] == (YES,) for gap in gaps)
        reach = {cell for gap in gaps if left[gap] == (NO, YES) for cell in gap}
        free = [
            cell
            for cell in block.cells
            if cell in reach and all(left[gap] != (YES,) for gap in board.gaps_at[cell])
        ]
        owes = _owes(block, owed, [seam.facing(block) for seam in seams])
        glance.rely_on(gap for gap in gaps if left[gap] == (YES,))
        closed = [gap for gap in gaps if set(gap).isdisjoint(free)]
        if deduction.contradiction and len(free) >= owed:
            return _not_holes(owes, free, [cell for cell in free if left[cell] == (NO,)])
        if deduction.supposing:
            return _needed(glance.since_supposing(closed), owes, free, None, holes)
        return _needed(None, owes, free, glance.why_not(closed), holes)


class Rivals(About, frozen=True):
    seam: Seam

    def __str__(self) -> str:
        return f"the border of {self.seam}"

    def technique_of(self, deduction: Deduction) -> Technique:
        return SEPARATE_GAPS

    def say(self, deduction: Deduction) -> Phrase:
        result = deduction.outcome if deduction.removed else None
        return _separate(self.seam, deduction.board.stitches, result)


@wording
def _owes(block: Block, stitches: int, neighbours: Sequence[Block]) -> str:
    return f"{block} owes {counted(stitches, 'stitch')} to {listed(n.name for n in neighbours)}"


@wording
def _needed(
    since: Phrase | None,
    owes: Phrase,
    cells: Sequence[Cell],
    why: Phrase | None,
    holes: Sequence[Place],
) -> str:
    some = f"only {listed(cells)}" if cells else "no cell"
    start = f"{since or ''}{owes}{' and' if holes else ', but'} has {some} to sew from"
    if not holes:
        return f"{start}: {why}." if why else f"{start}."
    if len(holes) == len(cells) and not why:
        return f"{start}, so {'that is a hole' if len(cells) == 1 else 'those are holes'}."
    return f"{start}{f': {why}. So' if why else ', so'} {are(holes, 'a hole')}."


@wording
def _not_holes(owes: Phrase, cells: Sequence[Cell], closed: Sequence[Cell]) -> str:
    return f"{owes} and needs all of {listed(cells)} for that, but {are(closed, 'not a hole')}."


@wording
def _separate(seam: Seam, stitches: int, result: Phrase | None) -> str:
    end = f"so {result}" if result else "but their open gaps do not allow that"
    return f"{seam} need {counted(stitches, 'stitch')}, no two at one cell, {end}."


@wording
def _sewn_gaps(block: Block, stitches: int, sewn: Sequence[Place], result: Phrase | None) -> str:
    if result:
        return f"{are(sewn, 'sewn')}, so {result}."
    each = f"{counted(stitches, 'stitch')} to each neighbour, each from a hole of its own"
    return f"{block} cannot have {each}, since {are(sewn, 'sewn')}."
