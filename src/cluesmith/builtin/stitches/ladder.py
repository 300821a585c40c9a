"""The ladder of Stitches."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from cluesmith.builtin.stitches.board import NO, YES, Seam, Stitches
from cluesmith.builtin.stitches.explain import counts
from cluesmith.builtin.stitches.explain.counts import (
    HolesOfBlock,
    HolesOfLine,
    Margin,
    OneThread,
    StitchesOf,
    WrongTotal,
)
from cluesmith.builtin.stitches.explain.hall import NEEDED_CELLS, SEPARATE_GAPS, Debts, Rivals
from cluesmith.builtin.stitches.explain.overlap import (
    CLAIMED_CELL,
    LINE_AND_CELL,
    TWO_LINES,
    Overlaps,
)
from cluesmith.builtin.stitches.explain.parity import PARITY, parity_findings
from cluesmith.builtin.stitches.explain.quota import (
    BAND_QUOTA,
    LINE_QUOTA,
    ODD_AND_EVEN,
    Bands,
    Shares,
)
from cluesmith.builtin.stitches.explain.tally import INNIES_AND_OUTIES, tally_findings
from cluesmith.engine import (
    AllExactly,
    BandSums,
    Constraint,
    Constraints,
    Exactly,
    Finding,
    Gap,
    Line,
    Matching,
    Pairs,
    Position,
    Related,
    Support,
    WeightedSum,
    probe,
    rule,
    split,
    technique,
)
from cluesmith.engine.arithmetic import PairedSums

NOT_BOTH = Pairs(lambda first, second: NO in (first, second), (NO, YES))


@rule(
    "easy",
    techniques=[counts.LAST_GAP, counts.ONLY_PARTNER, counts.FINISHED_BORDER, counts.ONE_STITCH],
    for_board=counts.pair_rule,
)
def pair(board: Stitches) -> Constraints:
    """Blocks that touch share a set number of stitches. Each hole is in just one stitch."""
    yield AllExactly(board.stitches, {seam: seam.gaps for seam in board.seams}, YES, StitchesOf)
    yield AllExactly(1, board.gaps_at, YES, OneThread, or_key=NO)


@rule("easy", techniques=[counts.LAST_IN_BLOCK, counts.FULL_BLOCK], for_board=counts.block_rule)
def block(board: Stitches) -> Constraints:
    """A block has a hole for each stitch to each block that it touches."""
    on_border = board.gaps_at
    for each, seams in board.seams_of.items():
        cells = [(cell, YES) for cell in each.cells if cell in on_border]
        yield Exactly(board.stitches * len(seams), cells, about=HolesOfBlock(each))


@rule("easy", techniques=[counts.LAST_IN_LINE, counts.FULL_LINE, counts.WRONG_TOTAL])
def line(board: Stitches) -> Constraints:
    """A row or column has as many holes as its margin says."""
    on_border = board.gaps_at
    for margin in known_margins(board):
        cells = [(cell, YES) for cell in margin.line.cells if cell in on_border]
        yield Exactly(margin.holes, cells, about=HolesOfLine(margin), rests_on=margin.rests_on)
    # Margins with the wrong sum are the commonest slip, and the hardest for a search to refute.
    for axis in board.grid.rows, board.grid.cols:
        spare, hidden = _spare_holes(board, axis)
        if spare < 0 or (spare and not hidden):
            clues = [each.name for each in axis if each not in hidden]
            yield Exactly(spare, [], about=WrongTotal(axis[0].is_row, spare), rests_on=[clues])


@rule("medium", techniques=[NEEDED_CELLS])
def hall(board: Stitches) -> Constraints:
    """A block needs a cell for each stitch that it owes. A cell that it cannot spare is a hole."""
    for each, seams in board.seams_of.items():
        cells = [cell for cell in each.cells if cell in board.gaps_at]
        seat = {gap: at for at, cell in enumerate(cells) for gap in board.gaps_at[cell]}
        debts = [(board.stitches, [((gap, YES), seat[gap]) for gap in s.gaps]) for s in seams]
        yield Matching(debts, [(cell, YES) for cell in cells], about=Debts(each))


@rule("medium", techniques=[LINE_QUOTA])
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


@rule("medium", techniques=[BAND_QUOTA, ODD_AND_EVEN])
def band(board: Stitches) -> Constraints:
    """The stitches must put just the right number of holes in a band of rows or of columns."""
    axes = (board.grid.rows, board.row_holes), (board.grid.cols, board.col_holes)
    for axis, (lines, margins) in enumerate(axes):
        groups = [
            (board.stitches, [((gap, YES), gap[0][axis], gap[1][axis]) for gap in seam.gaps])
            for seam in board.seams
        ]
        yield BandSums(margins, groups, [each.name for each in lines], about=Bands(lines))


@rule("hard", techniques=[CLAIMED_CELL, LINE_AND_CELL, TWO_LINES, LINE_QUOTA])
def overlap(board: Stitches) -> Constraints:
    """The stitches must suit a line together with a cell, or with a second line."""
    margins, cells = list(known_margins(board)), list(board.gaps_at)
    counts = {cell: [at] for at, cell in enumerate(cells, len(margins))}
    for at, margin in enumerate(margins):
        for cell in counts.keys() & margin.line.cells:
            counts[cell].append(at)
    yield PairedSums(
        [margin.holes for margin in margins],
        [(cell, YES) for cell in cells],
        [
            (board.stitches, [((g, YES), counts[g.first] + counts[g.second]) for g in seam.gaps])
            for seam in board.seams
        ],
        [margin.rests_on for margin in margins],
        about=Overlaps(margins, cells),
    )


@rule("medium", techniques=[SEPARATE_GAPS])
def pair_hall(board: Stitches) -> Constraints:
    """Two blocks need a gap for each of their stitches, no two at one cell."""
    for seam in board.seams:
        parts: list[Constraint] = [Exactly(board.stitches, [(gap, YES) for gap in seam.gaps])]
        rivals = ((a, b) for a, b in combinations(seam.gaps, 2) if set(a) & set(b))
        parts += [Related(first, second, NOT_BOTH) for first, second in rivals]
        yield Support(seam.gaps, parts, about=Rivals(seam))


@technique("expert", techniques=[PARITY])
def parity(board: Stitches, position: Position) -> Iterator[Finding]:
    """If every open gap but one adds an even number to some counts, their sum decides that one."""
    return parity_findings(board, position)


@technique("expert", techniques=[INNIES_AND_OUTIES])
def tally(board: Stitches, position: Position) -> Iterator[Finding]:
    """Set what some counts need against what others do. Stitches must make up the difference."""
    return tally_findings(board, position)


def known_margins(board: Stitches) -> Iterator[Margin]:
    """Every stitch makes two holes, so all the margins of an axis but one tell the last."""
    for axis, margins in (board.grid.rows, board.row_holes), (board.grid.cols, board.col_holes):
        spare, hidden = _spare_holes(board, axis)
        names = [line.name for line in axis]
        for at, (line, holes) in enumerate(zip(axis, margins, strict=True)):
            others = names[:at] + names[at + 1 :]
            if holes is not None:
                rests_on = [[line.name]]
                if not hidden and not spare:  # Switched off, it would be restored.
                    rests_on.append(others)
                yield Margin(line, holes, None, rests_on)
            elif len(hidden) == 1 and spare >= 0:
                yield Margin(line, spare, board.holes_in_all, [others])


def _spare_holes(board: Stitches, axis: Sequence[Line]) -> tuple[int, list[Line]]:
    """The holes that an axis's margins do not account for, and its lines that have no margin."""
    margins = board.row_holes if axis[0].is_row else board.col_holes
    hidden = [line for line, holes in zip(axis, margins, strict=True) if holes is None]
    return board.holes_in_all - sum(filter(None, margins)), hidden


PROBE = probe("hard", pair, block, line, hall, quota, band, reserve=(hall, band))
WEAK_PROBE = replace(probe("hard", pair, block, line, quota), name="weak-probe")
SPLIT = split("expert", PROBE, stands_in_for=tally)
LADDER = (pair, block, line, hall, quota, band, overlap, PROBE, parity, tally, SPLIT)
LAWS = (pair, block, line)
