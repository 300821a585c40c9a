"""The three rungs of Stitches that count: `pair`, `block` and `line`."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from cluesmith.builtin.stitches.bands import Band
from cluesmith.builtin.stitches.board import NO, YES, Block, Seam, Stitches
from cluesmith.builtin.stitches.glance import Glance
from cluesmith.engine import (
    About,
    AllExactly,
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


class _Count:
    """How a count of stitches or of holes stands."""

    def __init__(self, deduction: Deduction) -> None:
        assert isinstance(deduction.constraint, Exactly)
        self._deduction = deduction
        self.total, literals = deduction.constraint.total, deduction.constraint.literals
        self.have, self.room = deduction.certain(literals), deduction.possible(literals)
        self.open = [place for place in self.room if place not in self.have]
        self.is_met = len(self.have) == self.total

    def of_holes(self, where: object, start: str, cells: Sequence[Cell], noun: str) -> str:
        """The step of a block or a line. `start` says how many holes it has."""
        deduction, glance = self._deduction, Glance(self._deduction)
        if len(self.have) > self.total and deduction.supposing:
            return f"{where} gets {counted(len(self.have), 'hole')}, not {self.total}."
        if len(self.have) > self.total:
            return f"{start}, but {are(self.have, 'a hole')}."
        if self.is_met and deduction.supposing:
            holes = counted(self.total, "hole")
            return f"{where} has its {holes}, so {are(deduction.removed, 'not a hole')}."
        if self.is_met:
            already = f": {listed(self.have)}. So" if self.have else ", so"
            return f"{start}{already} {are(deduction.removed, 'not a hole')}."
        room = f"only {len(self.room)}" if self.room else "none"
        if deduction.supposing:
            since = glance.since_supposing(cells)
            if deduction.contradiction:
                return f"{since}{where} has room for {room} of its {counted(self.total, 'hole')}."
            return f"{since}{where} needs {_holes_at(deduction.removed)}."
        why = _because(glance.why_not(cells))
        if deduction.contradiction:
            return f"{start}, but there is room for {room}{why}."
        serving = f"only {counted(self.total, noun)} can serve{why}"
        return f"{start}, and {serving}. So {are(deduction.removed, 'a hole')}."


def _because(why: str) -> str:
    return f": {why}" if why else ""


def _holes_at(cells: Collection[Place]) -> str:
    return f"{'a hole' if len(cells) == 1 else 'holes'} at {listed(cells)}"


class StitchesOf(About, frozen=True):
    seam: Seam

    def __str__(self) -> str:
        return f"the border of {self.seam}"

    def is_trivial(self, deduction: Deduction) -> bool:
        return YES not in deduction.placed.values()

    def technique_of(self, deduction: Deduction) -> str:
        return "Finished Border" if _Count(deduction).is_met else "Last Gap"

    def say(self, deduction: Deduction) -> str:
        count, glance = _Count(deduction), Glance(deduction)
        start = f"{self.seam} share {counted(count.total, 'stitch')}"
        if len(count.have) > count.total and deduction.supposing:
            return f"{self.seam.name} gets {len(count.have)} stitches, not {count.total}."
        if len(count.have) > count.total:
            return f"{start}, but {are(count.have, 'sewn')}."
        if count.is_met:
            return f"{start}: {listed(count.have)}. So {are(deduction.removed, 'not sewn')}."
        room = f"only {counted(len(count.open), 'gap')}" if count.open else "no gap"
        owed = count.total - len(count.have)
        if deduction.supposing:
            border = f"{glance.since_supposing(self.seam.gaps)}{self.seam.name}"
            if not deduction.contradiction:
                return f"{border} must sew {listed(deduction.removed)}."
            return f"{border} has {room} {f'for {owed} stitches' if count.open else 'left'}."
        start = f"{self.seam} {'still need' if count.have else 'need'} {counted(owed, 'stitch')}"
        why = glance.why_not(self.seam.gaps)
        room += f" left: {why}" if why else ""
        if deduction.contradiction:
            return f"{start}, but have {room}."
        return f"{start} and have {room}. So {are(deduction.removed, 'sewn')}."


class OneThread(About, frozen=True):
    cell: Cell

    def __str__(self) -> str:
        return str(self.cell)

    def is_trivial(self, deduction: Deduction) -> bool:
        return not any(sewn for place, sewn in deduction.placed.items() if place != self.cell)

    def technique_of(self, deduction: Deduction) -> str:
        return "One Stitch a Hole" if self.is_trivial(deduction) else "Only Partner"

    def say(self, deduction: Deduction) -> str:
        cell, gaps = self.cell, deduction.board.gaps_at[self.cell]
        literals = [(gap, YES) for gap in gaps]
        sewn, left = deduction.certain(literals), deduction.possible(literals)
        closed: list[Place] = [place for place in deduction.removed if place != cell]
        if len(sewn) > 1:
            return f"{cell} is in two stitches, {listed(sewn[:2])}."
        if sewn and deduction.contradiction:
            return f"{cell} is not a hole, yet {sewn[0]} is sewn."
        if sewn:
            effects = [f"{cell} is a hole"] if cell in deduction.removed else []
            if closed:
                effects.append(are(closed, "not sewn"))
            return f"{sewn[0]} is sewn, so {listed(effects)}."
        if deduction.before[cell] == (NO,):
            return f"{cell} is not a hole, so {are(closed, 'not sewn')}."
        if deduction.before[cell] == (NO, YES):
            return f"no gap of {cell} can be sewn, so it is not a hole."
        return self._of_hole(deduction, left)

    def _of_hole(self, deduction: Deduction, left: Sequence[Place]) -> str:
        """A hole that has one gap left, or none."""
        gaps, glance = deduction.board.gaps_at[self.cell], Glance(deduction)
        if deduction.supposing:
            partners = [cell for gap in gaps if gap in left for cell in gap if cell != self.cell]
            fate = f"joins {partners[0]}" if partners else "has no gap left"
            return f"{glance.since_supposing(gaps)}hole {self.cell} {fate}."
        why = glance.why_not(gaps)
        if not left:
            return f"{self.cell} is a hole, yet none of its gaps can be sewn: {why}."
        if not why:
            return f"{self.cell} is a hole with just one gap, so {left[0]} is sewn."
        return f"{self.cell} is a hole with one gap left: {why}. So {left[0]} is sewn."


@rule("easy", techniques=["Last Gap", "Only Partner", "Finished Border", "One Stitch a Hole"])
def pair(board: Stitches) -> Constraints:
    """Blocks that touch share exactly k stitches. A hole has one stitch, and other cells none."""
    yield AllExactly(board.stitches, {seam: seam.gaps for seam in board.seams}, YES, StitchesOf)
    yield AllExactly(1, board.gaps_at, YES, OneThread, or_key=NO)


class HolesOfBlock(About, frozen=True):
    block: Block

    def __str__(self) -> str:
        return str(self.block)

    def is_trivial(self, deduction: Deduction) -> bool:
        """A block that has all its stitches plainly takes no more."""
        board: Stitches = deduction.board
        seams = board.seams_of[self.block]
        sewn = deduction.certain([(gap, YES) for seam in seams for gap in seam.gaps])
        return len(sewn) == board.stitches * len(seams) and _Count(deduction).is_met

    def technique_of(self, deduction: Deduction) -> str:
        return "Full Block" if _Count(deduction).is_met else "Last Cells in Block"

    def say(self, deduction: Deduction) -> str:
        neighbours = len(deduction.board.seams_of[self.block])
        holes = counted(deduction.board.stitches * neighbours, "hole")
        start = f"{self.block} touches {counted(neighbours, 'block')}, which makes {holes}"
        cells = [cell for cell in self.block.cells if cell in deduction.board.gaps_at]
        noun = "cell" if len(cells) == len(self.block.cells) else "border cell"
        return _Count(deduction).of_holes(self.block, start, cells, noun)


@rule("easy", techniques=["Last Cells in Block", "Full Block"])
def block(board: Stitches) -> Constraints:
    """A block has k holes for each block that it touches."""
    on_border = board.gaps_at
    for each, seams in board.seams_of.items():
        cells = [(cell, YES) for cell in each.cells if cell in on_border]
        yield Exactly(board.stitches * len(seams), cells, about=HolesOfBlock(each))


class Margin(NamedTuple):
    """The number of holes in a line, whether it is shown or restored from the others."""

    line: Line
    holes: int
    out_of: int | None  # The holes of the whole board, if it is restored.
    rests_on: Sequence[Sequence[str]]

    def __str__(self) -> str:
        return Band([self.line], self.holes, self.out_of).has()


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


class HolesOfLine(About, frozen=True):
    margin: Margin

    def __str__(self) -> str:
        return str(self.margin.line)

    def is_trivial(self, deduction: Deduction) -> bool:
        return _Count(deduction).is_met and self.margin.out_of is None

    def technique_of(self, deduction: Deduction) -> str:
        return "Full Line" if _Count(deduction).is_met else "Last Cells in Line"

    def say(self, deduction: Deduction) -> str:
        line = self.margin.line
        where = str(line)
        if self.margin.out_of is not None:
            where += f" ({self.margin.holes} by subtraction)"
        return _Count(deduction).of_holes(where, str(self.margin), line.cells, "cell")


class WrongTotal(About, frozen=True):
    axis: str
    spare: int

    def __str__(self) -> str:
        return f"the margins of the {self.axis}"

    def say(self, deduction: Deduction) -> str:
        stitches = deduction.board.stitches * len(deduction.board.seams)
        made = f"the board needs {counted(stitches, 'stitch')}, and so {2 * stitches} holes"
        return f"{made}, but {self} add up to {2 * stitches - self.spare}."


@rule("easy", techniques=["Last Cells in Line", "Full Line"])
def line(board: Stitches) -> Constraints:
    """A row or column has as many holes as its margin says."""
    on_border = board.gaps_at
    for margin in known_margins(board):
        cells = [(cell, YES) for cell in margin.line.cells if cell in on_border]
        yield Exactly(margin.holes, cells, about=HolesOfLine(margin), rests_on=margin.rests_on)
    # Margins with the wrong sum are the commonest slip, and the hardest for a search to refute.
    for name, axis in (("rows", board.grid.rows), ("columns", board.grid.cols)):
        spare, hidden = _spare_holes(board, axis)
        if spare < 0 or (spare and not hidden):
            clues = [each.name for each in axis if each not in hidden]
            yield Exactly(spare, [], about=WrongTotal(name, spare), rests_on=[clues])
