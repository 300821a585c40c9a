"""The laws of Stitches one at a time, for a count that leaves some out.

The ladder's rungs will not do. `pair` holds two laws; and `block`, the margins that `line` restores
and its check of their sum all rest on the number of stitches and on two holes for each.
"""

from cluesmith.builtin.stitches.board import NO, YES, Stitches
from cluesmith.engine import Automaton, Constraints, Exactly, Law, Transitions, rule

# The state is whether any gap read so far is sewn. The cell comes last, and must agree with it.
_GAP = Transitions(2, [(NO, NO, NO), (NO, YES, YES), (YES, NO, YES), (YES, YES, YES)])
_CELL = Transitions(2, [(NO, NO, NO), (YES, YES, NO)])


@rule("easy")
def seams(board: Stitches) -> Constraints:
    """Blocks that touch share exactly k stitches."""
    for seam in board.seams:
        yield Exactly(board.stitches, [(gap, YES) for gap in seam.gaps])


@rule("easy")
def one_stitch(board: Stitches) -> Constraints:
    """A hole has one stitch, and other cells none."""
    for cell, gaps in board.gaps_at.items():
        yield Exactly(1, [(cell, NO), *[(gap, YES) for gap in gaps]])


@rule("easy")
def any_stitches(board: Stitches) -> Constraints:
    """A hole has one stitch or more, and other cells none."""
    for cell, gaps in board.gaps_at.items():
        yield Automaton([*gaps, cell], [*[_GAP] * len(gaps), _CELL], [NO])


@rule("easy")
def shown_margins(board: Stitches) -> Constraints:
    """A row or column with a margin has that many holes."""
    for line, holes in board.margins.items():
        yield Exactly(holes, [(cell, YES) for cell in line.cells if cell in board.gaps_at])


SEPARATE_LAWS = (
    Law("pair", (seams,)),
    Law("hole", (one_stitch,), instead=(any_stitches,)),
    Law("line", (shown_margins,)),
    Law("block", ()),  # It follows from `pair` and `hole`, so it stands or falls with them.
)
