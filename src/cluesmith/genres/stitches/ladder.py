"""The ladder of Stitches, and the rungs that weigh one count against others."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from cluesmith.engine import (
    About,
    Cell,
    Constraint,
    Deduction,
    Exactly,
    Gap,
    Matching,
    Note,
    Pairs,
    Related,
    Support,
    WeightedSum,
    are,
    counted,
    listed,
    probe,
    rule,
)
from cluesmith.genres.stitches.board import NO, YES, Block, Seam, Stitches
from cluesmith.genres.stitches.counts import Margin, block, known_margins, line, pair
from cluesmith.genres.stitches.sums import parity, tally

NOT_BOTH = Pairs(lambda first, second: NO in (first, second), (NO, YES))


class Debts(About, frozen=True):
    block: Block

    def __str__(self) -> str:
        return str(self.block)

    def say(self, deduction: Deduction) -> str:
        board: Stitches = deduction.board
        if not deduction.witness:  # Only without `pair`, which keeps these books.
            return super().say(deduction)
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
        debt = f"{self.block} still owes {counted(owed, 'stitch')} to {creditors}"
        if deduction.contradiction and len(cells) < owed:
            return f"{debt}, but has {f'only {listed(cells)}' if cells else 'no cell'} to sew from."
        if deduction.contradiction:
            return f"{debt} and needs all of {listed(cells)} for that, but not all can be holes."
        holes = are(deduction.removed, "a hole", "holes")
        return f"{debt} and has only {listed(cells)} to sew from. So {holes}."


@rule("medium")
def hall(board: Stitches) -> Iterator[Constraint]:
    """A block needs a cell for each stitch that it owes. A cell that it cannot spare is a hole."""
    for each, seams in board.seams_of.items():
        cells = [cell for cell in each.cells if cell in board.gaps_at]
        seat = {gap: at for at, cell in enumerate(cells) for gap in board.gaps_at[cell]}
        debts = [(board.stitches, [((gap, YES), seat[gap]) for gap in s.gaps]) for s in seams]
        yield Matching(debts, [(cell, YES) for cell in cells], about=Debts(each))


class Shares(About, frozen=True):
    margin: Margin
    seams: Sequence[Seam]

    def __str__(self) -> str:
        return str(self.margin.line)

    def say(self, deduction: Deduction) -> str:
        shares = {seam: self._share(seam, deduction) for seam in self.seams}
        bounds = {seam: share for seam, share in shares.items() if share}
        if len(bounds) < len(shares):  # Only without `pair`.
            return super().say(deduction)
        least = {seam: low for seam, (low, _) in bounds.items() if low}
        most = {seam: high for seam, (_, high) in bounds.items() if high}
        rise, fall = self.margin.holes - sum(least.values()), sum(most.values()) - self.margin.holes
        floor = f"must put at least {sum(least.values())} there{_itemised(least)}"
        ceiling = f"can put at most {sum(most.values())} there{_itemised(most)}"
        if deduction.contradiction:
            return f"{self.margin}, but the stitches {floor if rise < 0 else ceiling}."
        if not self.margin.holes:
            return f"{self.margin}, so {deduction.effects}."
        # One stitch moves either bound by 2 at most, so a looser bound has no part in this.
        tight = [floor] * (rise < 2 and bool(least)) + [ceiling] * (fall < 2)
        bound = f" The stitches {listed(tight)}." if tight else ""
        return f"{self.margin}.{bound} Anything else would miss that count, so {deduction.effects}."

    def _share(self, seam: Seam, deduction: Deduction) -> tuple[int, int] | None:
        """The least and the most holes that a seam's stitches can put in the line."""
        cells, left = self.margin.line.cells, deduction.before
        sewn = [_holes(gap, cells) for gap in seam.gaps if left[gap] == (YES,)]
        open_ = sorted(_holes(gap, cells) for gap in seam.gaps if left[gap] == (NO, YES))
        owed = deduction.board.stitches - len(sewn)
        if not 0 <= owed <= len(open_):
            return None
        return sum(sewn + open_[:owed]), sum(sewn + open_[len(open_) - owed :])


def _holes(gap: Gap, cells: Sequence[Cell]) -> int:
    return (gap.first in cells) + (gap.second in cells)


def _itemised(shares: dict[Seam, int]) -> str:
    items = (f"{holes} from {seam.first.name}-{seam.second.name}" for seam, holes in shares.items())
    return f" ({', '.join(items)})" if shares else ""


@rule("medium")
def quota(board: Stitches) -> Iterator[Constraint]:
    """A margin lies between the least and the most holes that the stitches can put in its line."""
    seam_of = {gap: seam for seam in board.seams for gap in seam.gaps}
    for margin in known_margins(board):
        holes: dict[Gap, int] = {}
        for cell in margin.line.cells:
            for gap in board.gaps_at.get(cell, ()):
                holes[gap] = holes.get(gap, 0) + 1
        seams = list(dict.fromkeys([seam_of[gap] for gap in holes]))
        groups = [(board.stitches, [((g, YES), holes.get(g, 0)) for g in s.gaps]) for s in seams]
        yield WeightedSum(
            margin.holes, groups, about=Shares(margin, seams), rests_on=margin.rests_on
        )


@rule("medium")
def pair_hall(board: Stitches) -> Iterator[Constraint]:
    """Two blocks need k gaps between them, no two at one cell."""
    for seam in board.seams:
        parts: list[Constraint] = [Exactly(board.stitches, [(gap, YES) for gap in seam.gaps])]
        rivals = ((a, b) for a, b in combinations(seam.gaps, 2) if set(a) & set(b))
        parts += [Related(first, second, NOT_BOTH) for first, second in rivals]
        yield Support(seam.gaps, parts, about=Note(f"the border of {seam}"))


LADDER = (pair, block, line, hall, quota, probe("hard", pair, block, line, quota), parity, tally)
LAWS = (pair, block, line)
