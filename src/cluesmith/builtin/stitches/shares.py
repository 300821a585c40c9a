"""The steps of `quota` in words: each seam's share of the holes in a line."""

from collections.abc import Sequence
from enum import Enum, auto

from cluesmith.builtin.stitches.board import NO, YES, Seam
from cluesmith.builtin.stitches.counts import Margin
from cluesmith.engine import About, Candidates, Deduction, Place, counted, effects


class Fault(Enum):
    SEAM = auto()  # Some seam cannot get its stitches. Only without `pair`.
    TOO_MANY = auto()
    TOO_FEW = auto()


class Shares(About, frozen=True):
    margin: Margin
    seams: Sequence[Seam]

    def __str__(self) -> str:
        return str(self.margin.line)

    def say(self, deduction: Deduction) -> str:
        now = self._bounds(deduction, {})
        if now.fault is Fault.SEAM:
            return f"{now.stuck} cannot share exactly {counted(now.stitches, 'stitch')}."
        if now.fault:
            return f"{self.margin}, but the stitches {now.bound(now.fault)}."
        if deduction.contradiction:
            return self._either_way(deduction)
        losses: dict[Fault | None, dict[Place, tuple[int, ...]]] = {}
        for gap, gone in deduction.removed.items():
            losses.setdefault(self._bounds(deduction, {gap: gone}).fault, {})[gap] = gone
        reasons = (
            f"{now.why(fault)}, so {effects(deduction.board, deduction.before, losses[fault])}."
            for fault in Fault
            if fault in losses
        )
        return " ".join([f"{self.margin}.", *reasons])

    def _bounds(self, deduction: Deduction, supposed: Candidates) -> "_Bounds":
        left = {gap: deduction.before[gap] for gap in deduction.constraint.places()}
        return _Bounds(self, deduction.board.stitches, {**left, **supposed})

    def _either_way(self, deduction: Deduction) -> str:
        """The margin lies between the bounds, but one gap jumps over it."""
        for gap in deduction.constraint.places():
            sewn, unsewn = (self._bounds(deduction, {gap: (value,)}) for value in (YES, NO))
            if sewn.fault and unsewn.fault:
                break
        both = f"with {gap} sewn {sewn.failure()}, and without it {unsewn.failure()}"
        return f"{self.margin}, but {both}."


class _Bounds:
    """The least and the most holes that each seam's stitches can put in the line."""

    def __init__(self, shares: Shares, stitches: int, left: Candidates) -> None:
        self.margin, self.stitches = shares.margin, stitches
        self.least: dict[Seam, int] = {}
        self.most: dict[Seam, int] = {}
        self.stuck: Seam | None = None
        line = set(self.margin.line.cells)
        for seam in shares.seams:
            holes = {gap: len(line.intersection(gap)) for gap in seam.gaps}
            sewn = [n for gap, n in holes.items() if left[gap] == (YES,)]
            open_ = sorted(n for gap, n in holes.items() if left[gap] == (NO, YES))
            owed = stitches - len(sewn)
            if not 0 <= owed <= len(open_):
                self.stuck = seam
            self.least[seam] = sum(sewn + open_[:owed])
            self.most[seam] = sum(sewn + open_[len(open_) - owed :])
        self.rise = self.margin.holes - sum(self.least.values())
        self.fall = sum(self.most.values()) - self.margin.holes

    @property
    def fault(self) -> Fault | None:
        if self.stuck:
            return Fault.SEAM
        return Fault.TOO_MANY if self.rise < 0 else Fault.TOO_FEW if self.fall < 0 else None

    def bound(self, fault: Fault) -> str:
        verb, shares = (
            ("must put at least", self.least)
            if fault is Fault.TOO_MANY
            else ("can put at most", self.most)
        )
        items = [f"{n} from {s.first.name}-{s.second.name}" for s, n in shares.items() if n]
        return f"{verb} {sum(shares.values())} there" + f" ({', '.join(items)})" * bool(items)

    def failure(self) -> str:
        if self.fault in (Fault.TOO_MANY, Fault.TOO_FEW):
            return f"the stitches {self.bound(self.fault)}"
        return f"{self.stuck} do not share {counted(self.stitches, 'stitch')}"

    def why(self, fault: Fault) -> str:
        """Why no other choice will do. One stitch moves a bound by 2 at most."""
        if fault is Fault.SEAM:
            return f"Blocks that touch share {counted(self.stitches, 'stitch')}"
        bound = f"The stitches {self.bound(fault)}"
        if fault is Fault.TOO_FEW:
            if self.fall:
                return f"{bound}. Trading a stitch along the line for one clear of it would lose 2"
            return f"{bound}. None may put fewer"
        if not any(self.least.values()):
            return "A stitch along it would make 2" if self.rise else "No stitch may touch it"
        if self.rise:
            return f"{bound}. Trading a stitch clear of the line for one along it would add 2"
        return f"{bound}. None may put more"
