"""Some rows or columns with a known number of holes, and what each seam can put there.

This is the arithmetic of `quota` and `band` once more, kept for the words.
"""

from collections.abc import Collection, Sequence
from enum import Enum, auto
from itertools import groupby

from msgspec import Struct

from cluesmith.builtin.stitches.board import NO, YES, Seam
from cluesmith.engine import Candidates, Gap, Line, Place, Values, counted, listed


def named_lines(lines: Collection[Line]) -> str:
    """As in: rows 1 to 3, 7 and 8 and column 2."""
    names = []
    for is_row, noun in ((True, "row"), (False, "column")):
        numbers = sorted(line.index + 1 for line in lines if line.is_row == is_row)
        parts: list[object] = []
        for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
            run = [number for _, number in pairs]
            parts += run if len(run) < 3 else [f"{run[0]} to {run[-1]}"]
        if numbers:
            names.append(f"{noun if len(numbers) == 1 else noun + 's'} {listed(parts)}")
    return listed(names)


class Band(Struct, frozen=True):
    lines: Sequence[Line]  # Of one axis, in order.
    holes: int
    out_of: int | None = None  # The holes of the whole board, if its own are found by subtraction.

    def __str__(self) -> str:
        return named_lines(self.lines)

    def has(self) -> str:
        """The start of a sentence: Rows 1 to 3 have 9 holes."""
        holes = counted(self.holes, "hole") if self.holes else "no holes"
        clause = f"{str(self).capitalize()} {'has' if len(self.lines) == 1 else 'have'} {holes}"
        if self.out_of is None:
            return clause
        return f"{clause} (all that the other margins leave of {self.out_of})"

    def edge(self) -> str:
        return "its edge" if len(self.lines) == 1 else "their edge"


class Fault(Enum):
    SEAM = auto()  # Some seam cannot get its stitches. Only without `pair`.
    TOO_MANY = auto()
    TOO_FEW = auto()
    ODD_OR_EVEN = auto()


class Share(Struct, frozen=True):
    """What the stitches that a seam still owes can put in a band."""

    owed: int
    open: dict[Gap, int]  # The holes that each open gap would put there: 0, 1 or 2.

    @property
    def stuck(self) -> bool:
        return not 0 <= self.owed <= len(self.open)

    @property
    def least(self) -> int:
        return sum(sorted(self.open.values())[: self.owed])

    @property
    def most(self) -> int:
        return sum(sorted(self.open.values(), reverse=True)[: self.owed])

    @property
    def by_ones(self) -> bool:
        """Whether it has a choice between an odd number and an even one."""
        return 1 in self.open.values() and self.least < self.most


class Reckoning:
    """A band's holes against the shares of the seams."""

    def __init__(self, band: Band, seams: Sequence[Seam], stitches: int, left: Candidates) -> None:
        axis = 0 if band.lines[0].is_row else 1
        inside = {line.index for line in band.lines}
        self.to_sew = band.holes  # The holes that no sewn stitch makes.
        self.crossing = 0  # The sewn stitches with just one end in the band.
        self.shares: dict[Seam, Share] = {}
        self._seam_of: dict[Place, Seam] = {}
        for seam in seams:
            holes = {gap: sum(cell[axis] in inside for cell in gap) for gap in seam.gaps}
            sewn = [n for gap, n in holes.items() if left[gap] == (YES,)]
            open_ = {gap: n for gap, n in holes.items() if left[gap] == (NO, YES)}
            self.to_sew -= sum(sewn)
            self.crossing += sewn.count(1)
            self.shares[seam] = Share(stitches - len(sewn), open_)
            self._seam_of.update(dict.fromkeys(open_, seam))
        self.stuck = next((seam for seam, share in self.shares.items() if share.stuck), None)
        self._least = sum(share.least for share in self.shares.values())
        self._most = sum(share.most for share in self.shares.values())
        self._by_ones = sum(share.by_ones for share in self.shares.values())

    @property
    def fault(self) -> Fault | None:
        if self.stuck:
            return Fault.SEAM
        return _fault(self.to_sew, self._least, self._most, self._by_ones)

    def fault_if(self, gap: Place, value: Values) -> Fault | None:
        """What goes wrong if an open gap has this value."""
        assert isinstance(gap, Gap)
        old = self.shares[self._seam_of[gap]]
        others = {other: holes for other, holes in old.open.items() if other != gap}
        is_sewn = value == (YES,)
        new = Share(old.owed - 1 if is_sewn else old.owed, others)
        if new.stuck:
            return Fault.SEAM
        return _fault(
            self.to_sew - old.open[gap] if is_sewn else self.to_sew,
            self._least - old.least + new.least,
            self._most - old.most + new.most,
            self._by_ones - old.by_ones + new.by_ones,
        )

    def slack(self, fault: Fault) -> int:
        """How far the bound is from that fault."""
        return self.to_sew - self._least if fault is Fault.TOO_MANY else self._most - self.to_sew

    def behind(self, fault: Fault) -> dict[Seam, int]:
        """The seams that an argument from this fault names, each with its number."""
        shares = self.shares.items()
        if fault is Fault.TOO_MANY:
            return {seam: share.least for seam, share in shares if share.least}
        if fault is Fault.TOO_FEW:
            return {seam: share.most for seam, share in shares if share.most}
        if fault is Fault.ODD_OR_EVEN:
            return self.must_cross() | {seam: 0 for seam, share in shares if share.by_ones}
        return {}

    def must_cross(self) -> dict[Seam, int]:
        """The seams that have no choice but to cross the band's edge, and how many times."""
        fixed = {seam: share for seam, share in self.shares.items() if not share.by_ones}
        times = {seam: min(s.owed, list(s.open.values()).count(1)) for seam, s in fixed.items()}
        return {seam: number for seam, number in times.items() if number}


def _fault(to_sew: int, least: int, most: int, by_ones: int) -> Fault | None:
    if least > to_sew:
        return Fault.TOO_MANY
    if most < to_sew:
        return Fault.TOO_FEW
    return Fault.ODD_OR_EVEN if not by_ones and (to_sew - least) % 2 else None
