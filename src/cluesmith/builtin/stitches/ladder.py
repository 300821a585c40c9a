"""The ladder of Stitches, and the rungs that weigh one count against others."""

from collections.abc import Iterator
from itertools import combinations

from cluesmith.builtin.stitches.board import NO, YES, Block, Seam, Stitches
from cluesmith.builtin.stitches.counts import block, known_margins, line, pair
from cluesmith.builtin.stitches.glance import Glance
from cluesmith.builtin.stitches.shares import Bands, Shares
from cluesmith.engine import (
    About,
    BandSums,
    Constraint,
    Constraints,
    Deduction,
    Exactly,
    Finding,
    Gap,
    Line,
    Matching,
    Note,
    Pairs,
    Position,
    Related,
    Support,
    WeightedSum,
    are,
    counted,
    listed,
    probe,
    rule,
    split,
    technique,
)

NOT_BOTH = Pairs(lambda first, second: NO in (first, second), (NO, YES))


class Debts(About, frozen=True):
    block: Block

    def __str__(self) -> str:
        return str(self.block)

    def technique_of(self, deduction: Deduction) -> str:
        return "Needed Cells"

    def say(self, deduction: Deduction) -> str:
        board: Stitches = deduction.board
        if not deduction.witness:  # Only without `pair`, which keeps these books.
            return self._of_sewn_gaps(deduction)
        seams = [board.seams_of[self.block][at] for at in deduction.witness]
        gaps = [gap for seam in seams for gap in seam.gaps]
        owed = board.stitches * len(seams) - sum(deduction.before[gap] == (YES,) for gap in gaps)
        reach = {cell for gap in gaps if deduction.before[gap] == (NO, YES) for cell in gap}
        cells = [
            cell
            for cell in self.block.cells
            if cell in reach and not deduction.certain([(gap, YES) for gap in board.gaps_at[cell]])
        ]
        creditors = listed(seam.facing(self.block).name for seam in seams)
        if deduction.supposing and not deduction.contradiction:
            return f"{self.block} needs {listed(deduction.removed)} to reach {creditors}."
        debt = f"{self.block} owes {counted(owed, 'stitch')} to {creditors}"
        if deduction.contradiction and len(cells) < owed:
            return f"{debt}, but has {f'only {listed(cells)}' if cells else 'no cell'} to sew from."
        if deduction.contradiction:
            return f"{debt} and needs all of {listed(cells)} for that, but not all can be holes."
        debt += f" and has only {listed(cells)} to sew from"
        why = Glance(deduction).why_not(gap for gap in gaps if set(gap).isdisjoint(cells))
        so = f": {why}. So" if why else ", so"
        if set(cells) == set(deduction.removed) and not why:
            return f"{debt}{so} {'that is a hole' if len(cells) == 1 else 'those are holes'}."
        return f"{debt}{so} {are(deduction.removed, 'a hole')}."

    def _of_sewn_gaps(self, deduction: Deduction) -> str:
        cells = list(deduction.removed) or self.block.cells
        gaps = [(gap, YES) for cell in cells for gap in deduction.board.gaps_at.get(cell, ())]
        sewn = are(deduction.certain(gaps), "sewn")
        if deduction.contradiction:
            each = f"{counted(deduction.board.stitches, 'stitch')} to each neighbour"
            return f"{self.block} cannot have {each}, each from a hole of its own, since {sewn}."
        return f"{sewn}, so {deduction.effects}."


@rule("medium", techniques=["Needed Cells"])
def hall(board: Stitches) -> Constraints:
    """A block needs a cell for each stitch that it owes. A cell that it cannot spare is a hole."""
    for each, seams in board.seams_of.items():
        cells = [cell for cell in each.cells if cell in board.gaps_at]
        seat = {gap: at for at, cell in enumerate(cells) for gap in board.gaps_at[cell]}
        debts = [(board.stitches, [((gap, YES), seat[gap]) for gap in s.gaps]) for s in seams]
        yield Matching(debts, [(cell, YES) for cell in cells], about=Debts(each))


@rule("medium", techniques=["Line Quota"])
def quota(board: Stitches) -> Constraints:
    """A margin lies between the least and the most holes that the stitches can put in its line."""
    grid = board.grid
    # For each line, the seams that reach it, and the holes that each of their gaps would put there.
    shares: dict[Line, dict[Seam, list[tuple[tuple[Gap, int], int]]]] = {x: {} for x in grid.lines}
    for seam in board.seams:
        outside = [((gap, YES), 0) for gap in seam.gaps]
        for at, ((gap, _), _) in enumerate(outside):
            for row, col in gap:
                for reached in (shares[grid.rows[row]], shares[grid.cols[col]]):
                    gaps = reached.get(seam) or reached.setdefault(seam, outside.copy())
                    gaps[at] = gaps[at][0], gaps[at][1] + 1
    for margin in known_margins(board):
        groups = [(board.stitches, gaps) for gaps in shares[margin.line].values()]
        about = Shares(margin, list(shares[margin.line]))
        yield WeightedSum(margin.holes, groups, about=about, rests_on=margin.rests_on)


@rule("medium", techniques=["Band Quota", "Odd and Even"])
def band(board: Stitches) -> Constraints:
    """The stitches must put just the right number of holes in a band of rows or of columns."""
    axes = (board.grid.rows, board.row_holes), (board.grid.cols, board.col_holes)
    for axis, (lines, margins) in enumerate(axes):
        groups = [
            (board.stitches, [((gap, YES), gap[0][axis], gap[1][axis]) for gap in seam.gaps])
            for seam in board.seams
        ]
        yield BandSums(margins, groups, [each.name for each in lines], about=Bands(lines))


@rule("medium")
def pair_hall(board: Stitches) -> Constraints:
    """Two blocks need k gaps between them, no two at one cell."""
    for seam in board.seams:
        parts: list[Constraint] = [Exactly(board.stitches, [(gap, YES) for gap in seam.gaps])]
        rivals = ((a, b) for a, b in combinations(seam.gaps, 2) if set(a) & set(b))
        parts += [Related(first, second, NOT_BOTH) for first, second in rivals]
        yield Support(seam.gaps, parts, about=Note(f"the border of {seam}"))


@technique("expert", techniques=["Parity"])
def parity(board: Stitches, position: Position) -> Iterator[Finding]:
    """If every open gap but one adds an even number to some counts, their sum decides that one."""
    from cluesmith.builtin.stitches.sums import parity_findings  # Few runs come this far.

    return parity_findings(board, position)


@technique("expert", techniques=["Innies and Outies"])
def tally(board: Stitches, position: Position) -> Iterator[Finding]:
    """Set what some counts need against what others do. Stitches must make up the difference."""
    from cluesmith.builtin.stitches.sums import tally_findings

    return tally_findings(board, position)


PROBE = probe("hard", pair, block, line, quota)
SPLIT = split("expert", PROBE, stands_in_for=tally)
LADDER = (pair, block, line, hall, quota, band, PROBE, parity, tally, SPLIT)
LAWS = (pair, block, line)
