"""Some rows or columns with a known number of holes, and what each seam can put there.

This is the arithmetic of `quota` and `band` once more, kept for the words.
"""

from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto

from msgspec import Struct

from cluesmith.builtin.stitches.board import NO, YES, Seam
from cluesmith.builtin.stitches.explain.glance import named_lines
from cluesmith.engine import Candidates, Gap, Line, Place, Values, counted
from cluesmith.engine.wording import Phrase, wording


class Band(Struct, frozen=True):
    lines: Sequence[Line]  # Of one axis, in order.
    holes: int
    out_of: int | None = None  # The holes of the whole board, if its own are found by subtraction.

    @property
    def name(self) -> Phrase:
        """A reader adds up the margins, so each line counts as a thing named."""
        return named_lines(self.lines)

    @property
    def has(self) -> Phrase:
        """The start of a sentence: rows 1 to 3 have 9 holes."""
        return _has(self.lines, self.holes, self.out_of)

    def weigher(self) -> Callable[[Gap], int]:
        """A function that gives the holes which a stitch would put in it."""
        axis, inside = 0 if self.lines[0].is_row else 1, {line.index for line in self.lines}
        return lambda gap: (gap.first[axis] in inside) + (gap.second[axis] in inside)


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

    def given(self, gap: Gap, value: Values) -> "Share":
        """The rest of it, if an open gap has this value."""
        others = {other: holes for other, holes in self.open.items() if other != gap}
        return Share(self.owed - (value == (YES,)), others)

    def figure(self, fault: Fault) -> int | None:
        """What an argument from this fault says of it."""
        if fault is Fault.SEAM:
            return self.stuck
        if fault is Fault.ODD_OR_EVEN:
            return None if self.by_ones else self.least % 2
        return self.least if fault is Fault.TOO_MANY else self.most


class Reckoning:
    """A `total` of holes, such as a band's, against the shares of the seams."""

    def __init__(
        self,
        total: int,
        weight: Callable[[Gap], int],
        seams: Sequence[Seam],
        stitches: int,
        left: Candidates,
    ) -> None:
        self.to_sew = total  # The holes that no sewn stitch makes.
        self.crossing = 0  # The sewn stitches with just one end in the band.
        self.shares: dict[Seam, Share] = {}
        self.sewn: list[Gap] = []  # Of the seams that reach the band.
        self._closed: dict[Seam, dict[Gap, int]] = {}
        self._seam_of: dict[Place, Seam] = {}
        for seam in seams:
            holes = {gap: weight(gap) for gap in seam.gaps}
            sewn = [n for gap, n in holes.items() if left[gap] == (YES,)]
            open_ = {gap: n for gap, n in holes.items() if left[gap] == (NO, YES)}
            if any(holes.values()):
                self.sewn += (gap for gap in holes if left[gap] == (YES,))
                self._closed[seam] = {gap: n for gap, n in holes.items() if left[gap] == (NO,)}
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
        new, is_sewn = old.given(gap, value), value == (YES,)
        if new.stuck:
            return Fault.SEAM
        return _fault(
            self.to_sew - old.open[gap] if is_sewn else self.to_sew,
            self._least - old.least + new.least,
            self._most - old.most + new.most,
            self._by_ones - old.by_ones + new.by_ones,
        )

    def closed_behind(self, fault: Fault, removed: Candidates) -> Iterator[Gap]:
        """The closed gaps that would change a number of the argument if they were open."""
        for seam, closed in self._closed.items():
            share = self.shares[seam]
            cases = [share, *(share.given(g, removed[g]) for g in share.open if g in removed)]
            for gap, holes in closed.items() if share.owed else ():
                if any(
                    Share(case.owed, case.open | {gap: holes}).figure(fault) != case.figure(fault)
                    for case in cases
                ):
                    yield gap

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


@wording
def _has(lines: Sequence[Line], holes: int, out_of: int | None) -> str:
    verb = "has" if len(lines) == 1 else "have"
    clause = f"{named_lines(lines)} {verb} {counted(holes, 'hole') if holes else 'no holes'}"
    return (
        clause
        if out_of is None
        else f"{clause} (the board's {out_of}, less {out_of - holes} in the other margins)"
    )
