"""The laws of Stitches apart from its ladder: a checker, a plain engine, and each law by itself."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from cluesmith.builtin.stitches.board import NO, YES, Stitches
from cluesmith.engine import (
    Automaton,
    Broken,
    Budget,
    Cell,
    Constraints,
    Exactly,
    Gap,
    Law,
    Transitions,
    counted,
    depth_first,
    rule,
)


def check(board: Stitches, answer: tuple[str, ...]) -> Iterator[Broken]:
    sewn = {gap for gap in map(board.grid.place, answer) if isinstance(gap, Gap)}
    for gap in sorted(sewn.difference(board.gaps)):
        yield Broken.at("gap", gap, f"{gap} lies inside {board.block_of[gap.first]}.")
    for seam in board.seams:
        joining = sewn.intersection(seam.gaps)
        if len(joining) != board.stitches:
            cells = sorted({cell for gap in joining or seam.gaps for cell in gap})
            text = f"{counted(len(joining), 'stitch')} between {seam}, not {board.stitches}."
            yield Broken.at("pair", cells, text)
    holes = Counter(chain.from_iterable(sewn))
    for cell in sorted(cell for cell, stitches in holes.items() if stitches > 1):
        yield Broken.at("hole", [cell], f"{cell} is in {holes[cell]} stitches.")
    in_lines = [0] * len(board.grid.lines)
    for row, col in holes:
        in_lines[row] += 1
        in_lines[board.grid.height + col] += 1
    margins = board.row_holes + board.col_holes
    for line, found, margin in zip(board.grid.lines, in_lines, margins, strict=True):
        if margin not in (None, found):
            text = f"{counted(found, 'hole')} in {line}, not {margin}."
            yield Broken.at("line", line.cells, text)


def answers(board: Stitches, budget: Budget) -> Iterator[tuple[str, ...]]:
    """Sew or skip each gap in reading order, keeping books on what each seam and margin is owed."""
    owed: dict[object, int] = dict.fromkeys(board.seams, board.stitches)
    owed.update(board.margins.items())
    pays: dict[Gap, Counter[object]] = {}
    for seam in board.seams:
        for gap in seam.gaps:
            lines = [x for r, c in gap for x in (board.grid.rows[r], board.grid.cols[c])]
            pays[gap] = Counter(account for account in (seam, *lines) if account in owed)
    to_come = sum(pays.values(), Counter[object]())
    sewn: list[Gap] = []
    holes: set[Cell] = set()

    def book(gap: Gap, books: dict[object, int], sign: int) -> None:
        for account, amount in pays[gap].items():
            books[account] += sign * amount

    def can_balance(gap: Gap) -> bool:
        return all(0 <= owed[account] <= to_come[account] for account in pays[gap])

    def sew_or_skip(level: int) -> Iterator[None]:
        gap = board.gaps[level]
        book(gap, to_come, -1)
        if can_balance(gap):
            yield
        book(gap, owed, -1)
        if can_balance(gap) and holes.isdisjoint(gap):
            sewn.append(gap)
            holes.update(gap)
            yield
            holes.difference_update(sewn.pop())
        book(gap, owed, +1)
        book(gap, to_come, +1)

    if all(due <= to_come[account] for account, due in owed.items()):
        for _ in depth_first(len(board.gaps), sew_or_skip, budget):
            yield tuple(map(str, sewn))


# The laws one at a time, for a count that leaves some out. The ladder's rungs will not do. `pair`
# holds two laws; and `block`, the margins that `line` restores and its check of their sum all rest
# on the number of stitches and on two holes for each.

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
