"""The steps of `quota` and `band` in words: each seam's share of the holes in some lines.

A seam is named by its blocks: "border A-B".
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from cluesmith.builtin.stitches.bands import Band, Fault, Reckoning
from cluesmith.builtin.stitches.board import NO, YES, Seam, Stitches
from cluesmith.builtin.stitches.counts import Margin
from cluesmith.engine import (
    About,
    BandSums,
    Deduction,
    Finding,
    Line,
    Place,
    Values,
    counted,
    effects,
    listed,
    sentence,
)


class Shares(About, frozen=True):
    """One line, with the seams that reach it."""

    margin: Margin
    seams: Sequence[Seam]

    def __str__(self) -> str:
        return str(self.margin.line)

    def say(self, deduction: Deduction) -> str:
        return self._telling(deduction).text()

    def tell(self, deduction: Deduction) -> Finding:
        return self._telling(deduction).completed(super().tell(deduction), "Line Quota")

    def _telling(self, deduction: Deduction) -> "_Telling":
        band = Band([self.margin.line], self.margin.holes, self.margin.out_of)
        return _Telling(band, self.seams, deduction)


class Bands(About, frozen=True):
    """All the bands of one axis."""

    axis: Sequence[Line]

    def __str__(self) -> str:
        return "the rows" if self.axis[0].is_row else "the columns"

    def say(self, deduction: Deduction) -> str:
        if deduction.contradiction:
            return f"no stitches put the right number of holes in {self}."
        return f"To put the right number of holes in {self}, {deduction.effects}."

    def tell(self, deduction: Deduction) -> Finding:
        # A band and the lines outside it say the same, so take whichever reads more easily.
        board: Stitches = deduction.board
        inside = [self.axis[at] for at in deduction.witness] or self.axis
        outside = [line for line in self.axis if line not in inside]
        bands = (self._band(deduction, lines) for lines in (inside, outside) if lines)
        tellings = (_Telling(band, board.seams, deduction) for band in bands if band.holes >= 0)
        best = min(filter(_Telling.holds, tellings), key=_Telling.effort, default=None)
        finding = super().tell(deduction)
        if best is None:  # A link of a probe does not say which band it used.
            return finding
        technique = "Odd and Even" if Fault.ODD_OR_EVEN in best.faults else "Band Quota"
        return best.completed(replace(finding, text=best.text()), technique)

    def _band(self, deduction: Deduction, lines: Sequence[Line]) -> Band:
        assert isinstance(deduction.constraint, BandSums)
        margins = deduction.constraint.totals
        own = [margins[line.index] for line in lines]
        holes = sum(filter(None, own))
        if None not in own:
            return Band(lines, holes)
        on_board = deduction.board.holes_in_all
        return Band(lines, holes + on_board - sum(filter(None, margins)), on_board)


class _Telling:
    """One deduction, as one band shows it."""

    def __init__(self, band: Band, seams: Sequence[Seam], deduction: Deduction) -> None:
        self.band, self.deduction = band, deduction
        self.now = Reckoning(band, seams, deduction.board.stitches, deduction.before)
        # What goes wrong with each value that is removed, or else with the position as it is.
        self.faults: dict[Fault | None, dict[Place, Values]] = {}
        for gap, gone in deduction.removed.items():
            self.faults.setdefault(self.now.fault_if(gap, gone), {})[gap] = gone
        if deduction.contradiction:
            self.faults[self.now.fault] = {}

    def holds(self) -> bool:
        return None not in self.faults

    def effort(self) -> int:
        """Words to read, margins to add up, and a count of all the seams if a margin is hidden."""
        return len(self.text().split()) + len(self.band.lines) + (10 if self.band.out_of else 0)

    def completed(self, finding: Finding, technique: str) -> Finding:
        """The finding with its name, its band to look at, and the seams that it names as cause."""
        named = [seam for fault in self.faults if fault for seam in self.now.behind(fault)]
        return replace(
            finding,
            where=str(self.band),
            focus=[cell for line in self.band.lines for cell in line.cells],
            because=[gap for seam in named for gap in self.now.shares[seam].open],
            technique=technique,
        )

    def text(self) -> str:
        return " ".join(sentence(self._reason(fault)) for fault in Fault if fault in self.faults)

    def _reason(self, fault: Fault) -> str:
        deduction = self.deduction
        outcome = self._outcome(fault)
        if fault is Fault.SEAM:
            stitches = counted(deduction.board.stitches, "stitch")
            if deduction.contradiction:
                return f"{self.now.stuck} cannot share exactly {stitches}."
            return f"Blocks that touch share {stitches}, so {outcome}."
        if fault is Fault.ODD_OR_EVEN:
            return self._odd_or_even(outcome)
        if deduction.contradiction:
            return f"{self._to_sew()}, but {self._missed(fault)}."
        if deduction.supposing:
            return f"{self._briefly(fault)}, so {outcome}."
        return f"{self._to_sew()}{self._bound(fault)}, so {outcome}."

    def _outcome(self, fault: Fault) -> str:
        """The gaps that are closed, and then those that are sewn."""
        board: Stitches = self.deduction.board
        closed = {gap: gone for gap, gone in self.faults[fault].items() if gone == (YES,)}
        sewn = {gap: gone for gap, gone in self.faults[fault].items() if gone == (NO,)}
        # A finished border plainly takes no more. But a lack of room closes gaps first of all.
        if fault in (Fault.TOO_FEW, Fault.ODD_OR_EVEN):
            for share in self.now.shares.values():
                if share.owed and sum(gap in sewn for gap in share.open) == share.owed:
                    closed = {gap: gone for gap, gone in closed.items() if gap not in share.open}
        return effects(board, self.deduction.before, closed | sewn)

    def _to_sew(self) -> str:
        """As in: Rows 1 to 3 have 9 holes, 4 still to sew."""
        band, to_sew = self.band, self.now.to_sew
        if to_sew < 0 or to_sew == band.holes:
            return band.has()
        if self.deduction.supposing and not band.out_of:
            return Band(band.lines, to_sew, band.out_of).has() + " left to sew"
        return f"{band.has()}, {f'{to_sew} still to sew' if to_sew else 'all sewn'}"

    def _missed(self, fault: Fault) -> str:
        shares = self.now.behind(fault)
        if self.now.to_sew < 0:
            return f"the stitches there make {self.band.holes - self.now.to_sew}"
        if not shares:
            return "no stitch can add any"
        bound = _must_add(shares) if fault is Fault.TOO_MANY else _can_add(shares)
        return f"{bound}: {sum(shares.values())} in all" if len(shares) > 1 else bound

    def _bound(self, fault: Fault) -> str:
        """Why no other choice will do. One stitch moves a bound by 2 at most."""
        shares, slack = self.now.behind(fault), self.now.slack(fault)
        if fault is Fault.TOO_FEW:
            needed = "Only 1 can be spared, not 2" if slack else "All are needed"
            return f", and {_can_add(shares)}. {needed}"
        if not shares:
            return ", and a stitch with both ends there makes 2" if slack else ""
        room = "That leaves room for 1 more, not 2" if slack else "That leaves no room for more"
        return f", and {_must_add(shares)}. {room}"

    def _briefly(self, fault: Fault) -> str:
        names = listed(seam.name for seam in self.now.behind(fault))
        line, slack = str(self.band).capitalize(), self.now.slack(fault)
        if self.band.out_of or len(self.band.lines) > 1:
            line = f"{line} ({counted(self.band.holes, 'hole')})"
        if fault is Fault.TOO_FEW:
            return f"{line} needs all {'but 1 ' if slack else ''}that {names} can give"
        if not self.now.behind(fault):
            return f"{line} has room for only 1 hole" if slack else f"{line} is full"
        return (
            f"{line} has room for only 1 beyond {names}"
            if slack
            else f"{line} is filled by {names}"
        )

    def _odd_or_even(self, outcome: str) -> str:
        """A stitch inside the band makes 2 holes there, and one across its edge makes 1."""
        now, band = self.now, self.band
        number = "an odd" if band.holes % 2 else "an even"
        rule = f"{band.has()}, so {number} number of stitches cross {band.edge()}."
        crossings = now.must_cross()
        facts = []
        if now.crossing:
            facts.append(f"so far {now.crossing} {'does' if now.crossing == 1 else 'do'}")
        if crossings:
            facts.append(_must_add(crossings))
        known = ", ".join(facts)
        if self.deduction.contradiction:
            return f"{rule} But {f'{known}, and no other' if known else 'none'} can."
        [seam] = [seam for seam, share in now.shares.items() if share.by_ones]
        if known:
            known = sentence(f"{known}, and only {seam.name} has a choice")
        else:
            known = f"Only border {seam.name} can"
        is_odd = (band.holes - now.crossing - sum(crossings.values())) % 2
        if now.shares[seam].owed == 1:
            verdict = "must cross" if is_odd else "must not cross"
        else:
            verdict = f"must cross {'an odd' if is_odd else 'an even'} number of times"
        return f"{rule} {known}. It {verdict}, so {outcome}."


def _must_add(shares: Mapping[Seam, int]) -> str:
    """As in: border A-B must add 2, C-D 1 and E-F 1."""
    (first, holes), *rest = shares.items()
    return listed([f"border {first.name} must add {holes}", *(f"{s.name} {n}" for s, n in rest)])


def _can_add(shares: Mapping[Seam, int]) -> str:
    """As in: only borders A-B (2 at most) and C-D (1) can add any."""
    (first, holes), *rest = shares.items()
    items = [f"{first.name} ({holes} at most)", *(f"{s.name} ({n})" for s, n in rest)]
    return f"only {'borders' if rest else 'border'} {listed(items)} can add any"
