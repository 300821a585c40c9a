"""The three rungs of Stitches that count: `pair`, `block` and `line`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cluesmith.builtin.stitches.bands import Band
from cluesmith.builtin.stitches.board import NO, YES, Block, Seam, Stitches
from cluesmith.engine import (
    About,
    Cell,
    Constraints,
    Deduction,
    Exactly,
    Line,
    Place,
    are,
    counted,
    listed,
    rule,
)


def _count(deduction: Deduction, noun: str) -> str:
    """How a count of stitches or holes stands, and what follows: the end of a sentence."""
    assert isinstance(deduction.constraint, Exactly)
    total, literals = deduction.constraint.total, deduction.constraint.literals
    have, room = deduction.certain(literals), deduction.possible(literals)
    one, many = ("sewn", "sewn") if noun == "gap" else ("a hole", "holes")
    if len(have) > total:
        return f", but {are(have, one, many)}."
    if len(room) < total:
        return f", but there is room for {f'only {len(room)}' if room else 'none'}."
    if len(have) == total:
        already = f": {listed(have)}. So" if have else ", so"
        return f"{already} {are(deduction.removed, f'not {one}', f'not {many}')}."
    return f" and only {counted(total, noun)} can serve, so {are(deduction.removed, one, many)}."


class StitchesOf(About, frozen=True):
    seam: Seam

    def __str__(self) -> str:
        return f"the border of {self.seam}"

    def is_trivial(self, deduction: Deduction) -> bool:
        return YES not in deduction.placed.values()

    def say(self, deduction: Deduction) -> str:
        stitches = counted(deduction.board.stitches, "stitch")
        return f"{self.seam} share {stitches}{_count(deduction, 'gap')}"


class OneThread(About, frozen=True):
    cell: Cell

    def __str__(self) -> str:
        return str(self.cell)

    def is_trivial(self, deduction: Deduction) -> bool:
        return not any(sewn for place, sewn in deduction.placed.items() if place != self.cell)

    def say(self, deduction: Deduction) -> str:
        cell, gaps = self.cell, [(gap, YES) for gap in deduction.board.gaps_at[self.cell]]
        sewn, left = deduction.certain(gaps), deduction.possible(gaps)
        closed: list[Place] = [place for place in deduction.removed if place != cell]
        if len(sewn) > 1:
            return f"{cell} is in two stitches, {listed(sewn[:2])}."
        if deduction.contradiction:
            fault = (
                f"not a hole, yet {sewn[0]} is" if sewn else "a hole, yet none of its gaps can be"
            )
            return f"{cell} is {fault} sewn."
        if sewn:
            effects = [f"{cell} is a hole"] * (cell in deduction.removed)
            effects += [are(closed, "not sewn")] * bool(closed)
            return f"{sewn[0]} is sewn, so {listed(effects)}."
        if deduction.before[cell] == (NO,):
            return f"{cell} is not a hole, so {are(closed, 'not sewn')}."
        if left:
            return f"{cell} is a hole with one gap left, so {left[0]} is sewn."
        return f"no gap of {cell} can be sewn, so it is not a hole."


@rule("easy")
def pair(board: Stitches) -> Constraints:
    """Blocks that touch share exactly k stitches. A hole has one stitch, and other cells none."""
    for seam in board.seams:
        yield Exactly(board.stitches, [(gap, YES) for gap in seam.gaps], about=StitchesOf(seam))
    for cell, gaps in board.gaps_at.items():
        yield Exactly(1, [(cell, NO), *[(gap, YES) for gap in gaps]], about=OneThread(cell))


class HolesOfBlock(About, frozen=True):
    block: Block

    def __str__(self) -> str:
        return str(self.block)

    def say(self, deduction: Deduction) -> str:
        neighbours = len(deduction.board.seams_of[self.block])
        holes = counted(deduction.board.stitches * neighbours, "hole")
        start = f"{self.block} touches {counted(neighbours, 'block')}, which makes {holes}"
        return start + _count(deduction, "cell")


@rule("easy")
def block(board: Stitches) -> Constraints:
    """A block has k holes for each block that it touches."""
    for each, seams in board.seams_of.items():
        cells = [(cell, YES) for cell in each.cells if cell in board.gaps_at]
        yield Exactly(board.stitches * len(seams), cells, about=HolesOfBlock(each))


@dataclass(frozen=True, slots=True)
class Margin:
    """The number of holes in a line, whether it is shown or restored from the others."""

    line: Line
    holes: int
    out_of: int | None  # The holes of the whole board, if it is restored.
    rests_on: Sequence[Sequence[str]]

    def __str__(self) -> str:
        return Band([self.line], self.holes, self.out_of).has()


def known_margins(board: Stitches) -> Iterator[Margin]:
    """Every stitch makes two holes, so all the margins of an axis but one tell the last."""
    shown = board.margins
    for axis in (board.grid.rows, board.grid.cols):
        spare, hidden = _spare_holes(board, axis)
        names = [line.name for line in axis]
        for at, line in enumerate(axis):
            others = names[:at] + names[at + 1 :]
            if line in shown:
                restorable = not hidden and not spare
                yield Margin(line, shown[line], None, [[line.name]] + [others] * restorable)
            elif len(hidden) == 1 and spare >= 0:
                yield Margin(line, spare, board.holes_in_all, [others])


def _spare_holes(board: Stitches, axis: Sequence[Line]) -> tuple[int, list[Line]]:
    """The holes that an axis's margins do not account for, and its lines that have no margin."""
    margins = board.row_holes if axis[0].is_row else board.col_holes
    hidden = [line for line, holes in zip(axis, margins, strict=True) if holes is None]
    return board.holes_in_all - sum(filter(None, margins)), hidden


class HolesOfLine(About, frozen=True):
    margin: Margin

    def __str__(self) -> str:
        return str(self.margin.line)

    def say(self, deduction: Deduction) -> str:
        return f"{self.margin}{_count(deduction, 'cell')}"


class WrongTotal(About, frozen=True):
    axis: str
    spare: int

    def __str__(self) -> str:
        return f"the margins of the {self.axis}"

    def say(self, deduction: Deduction) -> str:
        stitches = deduction.board.stitches * len(deduction.board.seams)
        made = f"the board needs {counted(stitches, 'stitch')}, which make {2 * stitches} holes"
        return f"{made}, but {self} add up to {2 * stitches - self.spare}."


@rule("easy")
def line(board: Stitches) -> Constraints:
    """A row or column has as many holes as its margin says."""
    for margin in known_margins(board):
        cells = [(cell, YES) for cell in margin.line.cells if cell in board.gaps_at]
        yield Exactly(margin.holes, cells, about=HolesOfLine(margin), rests_on=margin.rests_on)
    # Margins with the wrong sum are the commonest slip, and the hardest for a search to refute.
    for name, axis in (("rows", board.grid.rows), ("columns", board.grid.cols)):
        spare, hidden = _spare_holes(board, axis)
        if spare < 0 or (spare and not hidden):
            clues = [each.name for each in axis if each not in hidden]
            yield Exactly(spare, [], about=WrongTotal(name, spare), rests_on=[clues])
