"""The steps of `quota` and `band`: each seam's share of the holes in some lines.

A seam is named by its blocks: "border A-B".
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from cluesmith.builtin.stitches.board import NO, YES, Seam, Stitches
from cluesmith.builtin.stitches.explain.counts import Margin
from cluesmith.builtin.stitches.explain.glance import Glance
from cluesmith.builtin.stitches.explain.shares import Band, Fault, Reckoning
from cluesmith.engine import (
    About,
    BandSums,
    Candidates,
    Deduction,
    Finding,
    Gap,
    Line,
    Place,
    Values,
    counted,
    either,
    listed,
)
from cluesmith.engine.wording import Phrase, Technique, outcome, sentences, things_in, wording

LINE_QUOTA = Technique("line-quota", "Line Quota")
BAND_QUOTA = Technique("band-quota", "Band Quota")
ODD_AND_EVEN = Technique("odd-and-even", "Odd and Even")

Numbers = Mapping[Seam, int]


class Shares(About, frozen=True):
    """One line, with the seams that reach it."""

    margin: Margin
    seams: Sequence[Seam]

    def __str__(self) -> str:
        return str(self.margin.line)

    def tell(self, deduction: Deduction) -> Finding:
        argument = _Argument(self.margin.band, self.seams, deduction)
        return argument.completed(super().tell(deduction), LINE_QUOTA)


class Bands(About, frozen=True):
    """All the bands of one axis."""

    axis: Sequence[Line]

    def __str__(self) -> str:
        return "the rows" if self.axis[0].is_row else "the columns"

    def technique_of(self, deduction: Deduction) -> Technique:
        return BAND_QUOTA

    def tell(self, deduction: Deduction) -> Finding:
        # A band and the lines outside it say the same, so take whichever names less.
        board: Stitches = deduction.board
        inside = [self.axis[at] for at in deduction.witness] or self.axis
        outside = [line for line in self.axis if line not in inside]
        bands = (self._band(deduction, lines) for lines in (inside, outside) if lines)
        arguments = (_Argument(band, board.seams, deduction) for band in bands if band.holes >= 0)
        best = min(filter(_Argument.holds, arguments), key=_Argument.effort, default=None)
        finding = super().tell(deduction)
        if best is None:  # The margins add up to more holes than the board has.
            return finding
        return best.completed(
            finding, ODD_AND_EVEN if Fault.ODD_OR_EVEN in best.faults else BAND_QUOTA
        )

    def _band(self, deduction: Deduction, lines: Sequence[Line]) -> Band:
        assert isinstance(deduction.constraint, BandSums)
        margins = deduction.constraint.totals
        own = [margins[line.index] for line in lines]
        holes = sum(filter(None, own))
        if None not in own:
            return Band(lines, holes)
        on_board = deduction.board.holes_in_all
        return Band(lines, holes + on_board - sum(filter(None, margins)), on_board)


class _Argument:
    """One deduction, as one band shows it."""

    def __init__(self, band: Band, seams: Sequence[Seam], deduction: Deduction) -> None:
        self.band, self.deduction = band, deduction
        self._glance = Glance(deduction)
        self.now = Reckoning(
            band.holes, band.weigher(), seams, deduction.board.stitches, deduction.before
        )
        # What goes wrong with each value that is removed, or else with the position as it is.
        self.faults: dict[Fault | None, dict[Place, Values]] = {}
        for gap, gone in deduction.removed.items():
            self.faults.setdefault(self.now.fault_if(gap, gone), {})[gap] = gone
        if deduction.contradiction:
            self.faults[self.now.fault] = {}

    def holds(self) -> bool:
        return None not in self.faults

    def effort(self) -> int:
        """The things named, and a count of all the seams if a margin is hidden."""
        return things_in(self.text) + (5 if self.band.out_of else 0)

    def completed(self, finding: Finding, technique: Technique) -> Finding:
        """The finding with its words, its band to look at, and the seams that it names as cause."""
        named = [seam for fault in self.faults if fault for seam in self.now.behind(fault)]
        self._glance.rely_on(self.now.sewn)
        return replace(
            self._glance.completed(finding, self.text),
            where=self.band.name,
            focus=[cell for line in self.band.lines for cell in line.cells],
            because=[gap for seam in named for gap in self.now.shares[seam].open],
            technique=technique,
        )

    @cached_property
    def text(self) -> Phrase:
        return sentences(*(self._reason(fault) for fault in Fault if fault in self.faults))

    def _reason(self, fault: Fault) -> Phrase:
        deduction, now, band = self.deduction, self.now, self.band
        removed = self._named(fault)
        result = outcome(deduction.board, deduction.before, removed) if removed else None
        if fault is Fault.SEAM:
            return _own_count(now.stuck, deduction.board.stitches, result)
        if now.to_sew < 0 and fault is Fault.TOO_MANY:
            return _overfull(band.has, band.holes - now.to_sew)
        closed = list(now.closed_behind(fault, removed))
        self._glance.rely_on(closed)
        since = self._glance.since_supposing(closed) if deduction.supposing else None
        why = None if deduction.supposing else self._glance.why_not(closed)
        if fault is Fault.ODD_OR_EVEN:
            return self._odd_or_even(since, why, result)
        is_least, shares, spare = fault is Fault.TOO_MANY, now.behind(fault), now.slack(fault)
        if since:
            seams = [seam for seam, share in now.shares.items() if share.open.keys() & removed]
            link = _filled_link if is_least else _needed_link
            name = _link_name(band.lines, band=band)
            return link(since, name, now.to_sew, shares, result, seams=seams, band=band)
        has = band.has if now.to_sew == band.holes else _to_sew(band.has, now.to_sew)
        if result is None:
            return _missed(has, shares, why, is_least=is_least)
        opening = _bound(has, shares, why, spare=spare, is_least=is_least)
        return sentences(opening, *self._verdicts(removed, spare, is_least))

    def _named(self, fault: Fault) -> dict[Place, Values]:
        """The removals that are argued: the gaps that are closed, and then those that are sewn."""
        closed = {gap: gone for gap, gone in self.faults[fault].items() if gone == (YES,)}
        sewn = {gap: gone for gap, gone in self.faults[fault].items() if gone == (NO,)}
        # A finished border plainly takes no more. But a lack of room closes gaps first of all.
        if fault in (Fault.TOO_FEW, Fault.ODD_OR_EVEN):
            for share in self.now.shares.values():
                if share.owed and sum(gap in sewn for gap in share.open) == share.owed:
                    closed = {gap: gone for gap, gone in closed.items() if gap not in share.open}
        return {**closed, **sewn}

    def _verdicts(self, removed: Candidates, spare: int, is_least: bool) -> Iterator[Phrase]:
        """The gaps that would break the bound, and then those without which it would break."""
        if closed := [gap for gap in removed if removed[gap] == (YES,)]:
            yield _would_add(closed, spare=spare, is_least=is_least)
        last: dict[Seam, list[Gap]] = {}
        needed: dict[Seam, list[Gap]] = {}
        for seam, share in self.now.shares.items():
            if sewn := [gap for gap in share.open if removed.get(gap) == (NO,)]:
                is_last = len(sewn) < len(share.open) and share.open.keys() <= removed.keys()
                (last if is_last else needed)[seam] = sewn
        if last:
            yield _leaves(last)
        if needed:
            yield _without(needed, spare=spare, is_least=is_least)

    def _odd_or_even(
        self, since: Phrase | None, why: Phrase | None, result: Phrase | None
    ) -> Phrase:
        """A stitch inside the band makes 2 holes there, and one across its edge makes 1."""
        now, band, fixed = self.now, self.band, self.now.must_cross()
        chooser = next((seam for seam, share in now.shares.items() if share.by_ones), None)
        rule = _crossing_rule(band.has, band=band)
        crossings = _crossings(since, now.crossing, fixed, chooser, why)
        if result is None or chooser is None:
            return sentences(rule, crossings)
        times = (band.holes - now.crossing - sum(fixed.values())) % 2
        return sentences(rule, crossings, _must_cross(times, result, owed=now.shares[chooser].owed))


@wording
def _own_count(seam: Seam | None, stitches: int, result: Phrase | None) -> str:
    if result:
        return f"blocks that touch share {counted(stitches, 'stitch')}, so {result}."
    return f"{seam} cannot share exactly {counted(stitches, 'stitch')}."


@wording
def _overfull(has: Phrase, made: int) -> str:
    return f"{has}, but the stitches there make {made}."


@wording
def _to_sew(has: Phrase, holes: int) -> str:
    return f"{has}, {f'{holes} still to sew' if holes else 'all sewn'}"


@wording
def _missed(has: Phrase, shares: Numbers, why: Phrase | None, *, is_least: bool) -> str:
    bound = (_must_add if is_least else _can_add)(shares) if shares else "no stitch can add any"
    in_all = f": {sum(shares.values())} in all" if len(shares) > 1 else ""
    return f"{has}, but {bound}{in_all}{_since(why)}."


@wording
def _bound(has: Phrase, shares: Numbers, why: Phrase | None, *, spare: int, is_least: bool) -> str:
    """One stitch moves a bound by 2 at most, so there is 1 to spare or none."""
    if not shares:
        return f"{has}{f', and {why}' if why else ''}."
    if is_least:
        room = "room for 1 more" if spare else "no room for more"
        return f"{has}, and {_must_add(shares)}{_since(why)}. That leaves {room}."
    needed = "Only 1 can be spared" if spare else "All are needed"
    return f"{has}, and {_can_add(shares)}{_since(why)}. {needed}."


@wording
def _would_add(gaps: Sequence[Place], *, spare: int, is_least: bool) -> str:
    they = "it is" if len(gaps) == 1 else "they are"
    return f"sewing {either(gaps)} would add {_off_by(spare, is_least)}, so {they} not sewn."


@wording
def _leaves(last: Mapping[Seam, Sequence[Gap]]) -> str:
    each = listed(f"{seam.name} has only {listed(gaps)}" for seam, gaps in last.items())
    they = "it is" if sum(map(len, last.values())) == 1 else "they are"
    return f"then {each} left, so {they} sewn."


@wording
def _without(needed: Mapping[Seam, Sequence[Gap]], *, spare: int, is_least: bool) -> str:
    gaps = [gap for some in needed.values() for gap in some]
    add = f"{either(seam.name for seam in needed)} would add {_off_by(spare, is_least)}"
    return f"without {either(gaps)}, {add}, so {'it is' if len(gaps) == 1 else 'they are'} sewn."


@wording
def _link_name(lines: Sequence[Line], *, band: Band) -> str:
    """One line's margin is on show, but any other number of holes has to be worked out."""
    if band.out_of is not None:
        return f"{band.name} ({band.holes} by subtraction)"
    return f"{band.name} ({counted(band.holes, 'hole')})" if lines[1:] else str(band.name)


@wording
def _filled_link(
    since: Phrase,
    name: Phrase,
    holes: int,
    shares: Numbers,
    result: Phrase | None,
    *,
    seams: Sequence[Seam],
    band: Band,
) -> str:
    start = f"{since}{name} {'have' if band.lines[1:] else 'has'} {counted(holes, 'hole')} to sew"
    if not result:
        return f"{start}, but {_must_add(shares, noun='')}."
    bound = f", and {_must_add(shares, noun='')}" if shares else ""
    room = "only 1" if holes > sum(shares.values()) else "no"
    return f"{start}{bound}, leaving {listed(seam.name for seam in seams)} {room} more: {result}."


@wording
def _needed_link(
    since: Phrase,
    name: Phrase,
    holes: int,
    shares: Numbers,
    result: Phrase | None,
    *,
    seams: Sequence[Seam],
    band: Band,
) -> str:
    start, most = f"{since}{name} {'need' if band.lines[1:] else 'needs'}", sum(shares.values())
    each = listed(f"{seam.name} ({n})" if n < most else seam.name for seam, n in shares.items())
    if not result:
        can = f"{each} can sew only {most}" if shares else "no border can sew any"
        return f"{start} {counted(holes, 'more hole')}, but {can}."
    if holes == most:
        return f"{start} the {counted(holes, 'hole')} that {each} can sew, so {result}."
    least = _must_add({seam: shares[seam] - 1 for seam in seams}, noun="")
    return f"{start} {holes} of the {most} holes that {each} can sew. So {least}: {result}."


@wording
def _crossing_rule(has: Phrase, *, band: Band) -> str:
    number, its = ("an even", "an odd")[band.holes % 2], "its" if len(band.lines) == 1 else "their"
    return f"{has}, so {number} number of stitches cross {its} edge."


@wording
def _crossings(
    since: Phrase | None, sewn: int, fixed: Numbers, chooser: Seam | None, why: Phrase | None
) -> str:
    facts = [f"so far {sewn} {'does' if sewn == 1 else 'do'}"] if sewn else []
    known = ", ".join([*facts, _must_add(fixed)] if fixed else facts)
    if not chooser:
        return f"but {since or ''}{f'{known}, and no other' if known else 'none'} can{_since(why)}."
    who = (
        f"{known}, and only {chooser.name} has a choice"
        if known
        else f"only border {chooser.name} can"
    )
    return f"{since or ''}{who}{_since(why)}."


@wording
def _must_cross(times: int, result: Phrase, *, owed: int) -> str:
    if owed == 1:
        return f"it must {'cross' if times else 'not cross'}, so {result}."
    return f"it must cross {'an odd' if times else 'an even'} number of times, so {result}."


def _since(why: Phrase | None) -> str:
    return f", since {why}" if why else ""


def _off_by(spare: int, is_least: bool) -> str:
    return "2 " * spare + ("more" if is_least else "fewer")


def _must_add(shares: Numbers, noun: str = "border ") -> str:
    """As in: border A-B must add 2, C-D 1 and E-F 1."""
    (first, holes), *rest = shares.items()
    return listed([f"{noun}{first.name} must add {holes}", *(f"{s.name} {n}" for s, n in rest)])


def _can_add(shares: Numbers) -> str:
    return f"only {'borders' if len(shares) > 1 else 'border'} {_at_most(shares)} can add any"


def _at_most(shares: Numbers) -> str:
    """As in: A-B (2 at most) and C-D (1)."""
    (first, holes), *rest = shares.items()
    return listed([f"{first.name} ({holes} at most)", *(f"{s.name} ({n})" for s, n in rest)])
