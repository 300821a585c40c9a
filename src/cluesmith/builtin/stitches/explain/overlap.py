"""The steps of `overlap`: each seam's share of a line's holes, with a cell or a second line.

Row 3 needs 2 holes, and A-B, A-C and D-E could each give it one. But A-B and A-C can do so only at
r3c4. Take that cell from the row: the rest needs at least 1 hole, and only D-E can give it.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from cluesmith.builtin.stitches.board import NO, YES, Seam, Stitches
from cluesmith.builtin.stitches.explain.counts import Margin, StitchesOf
from cluesmith.builtin.stitches.explain.glance import Glance
from cluesmith.builtin.stitches.explain.quota import Shares
from cluesmith.builtin.stitches.explain.shares import Fault, Reckoning
from cluesmith.drawing import Highlight
from cluesmith.engine import About, Cell, Deduction, Exactly, Finding, Gap, Line, either, listed
from cluesmith.engine.wording import Phrase, Technique, sentences, wording

CLAIMED_CELL = Technique("claimed-cell", "Claimed Cell")
LINE_AND_CELL = Technique("line-and-cell", "Line and Cell")
TWO_LINES = Technique("two-lines", "Two Lines")


class Overlaps(About, frozen=True):
    """The counts of the whole board, as the constraint numbers them."""

    margins: Sequence[Margin]
    cells: Sequence[Cell]

    def tell(self, deduction: Deduction) -> Finding:
        if not deduction.witness:  # Only without `pair`, whose move this is.
            return _of_one_border(deduction)
        counts: list[Margin | Cell] = [*self.margins, *self.cells]
        first, sign, second, factor = deduction.witness
        own = counts[first]
        if not factor and isinstance(own, Margin):
            return Shares(own, deduction.board.seams).tell(deduction)
        terms = [(own, 1), (counts[second], sign * factor)] if factor else [(own, 1)]
        return _Argument(deduction, terms, is_least=sign < 0).completed(super().tell(deduction))


def _of_one_border(deduction: Deduction) -> Finding:
    """The step of a border that has just enough gaps or stitches, or else too few or too many."""
    board: Stitches = deduction.board

    def is_meant(seam: Seam) -> bool:
        if deduction.removed:
            return not deduction.removed.keys().isdisjoint(seam.gaps)
        left = [deduction.before[gap] for gap in seam.gaps]
        return not left.count((YES,)) <= board.stitches <= len(left) - left.count((NO,))

    seam = next(filter(is_meant, board.seams))
    count = Exactly(board.stitches, [(gap, YES) for gap in seam.gaps], about=StitchesOf(seam))
    return count.about.tell(replace(deduction, constraint=count))


class _Term(NamedTuple):
    """A line or a cell, whose holes are counted so many `times`."""

    place: Line | Cell
    times: int
    holes: int  # For a cell, the bound that the argument takes.
    to_sew: int
    has: Phrase

    @property
    def cells(self) -> Sequence[Cell]:
        return [self.place] if isinstance(self.place, Cell) else self.place.cells

    def weight(self, gap: Gap) -> int:
        return self.times * sum(cell in self.cells for cell in gap)


class _Argument:
    """One deduction, from the least that the seams can add to a sum, or else from the most."""

    def __init__(
        self, deduction: Deduction, terms: Sequence[tuple[Margin | Cell, int]], *, is_least: bool
    ) -> None:
        board: Stitches = deduction.board
        self._deduction, self._glance, self._is_least = deduction, Glance(deduction), is_least
        self._terms = [self._term(count, times) for count, times in terms]
        own, other = self._terms[0], self._terms[-1]
        if isinstance(other.place, Line) and other.times == -1 and own.to_sew < other.to_sew:
            # Take the lesser from the greater.
            self._terms = [other._replace(times=1), own._replace(times=-1)]
            self._is_least = not is_least
        self._fault = Fault.TOO_MANY if self._is_least else Fault.TOO_FEW
        self._now = Reckoning(
            sum(term.times * term.holes for term in self._terms),
            lambda gap: sum(term.weight(gap) for term in self._terms),
            board.seams,
            board.stitches,
            deduction.before,
        )

    def _term(self, count: Margin | Cell, times: int) -> _Term:
        board, left = self._deduction.board, self._deduction.before
        cells = [count] if isinstance(count, Cell) else count.line.cells
        sewn = [g for cell in cells for g in board.gaps_at.get(cell, ()) if left[g] == (YES,)]
        self._glance.rely_on(sewn)
        if isinstance(count, Margin):
            to_sew = count.holes - len(sewn)
            has = _to_sew(count.band.has, to_sew) if sewn else count.band.has
            return _Term(count.line, times, count.holes, to_sew, has)
        is_limit = self._is_least == (times > 0)
        if not is_limit:
            self._glance.rely_on([count] if left[count] == (YES,) else [])
        holes = int(is_limit or left[count] == (YES,))
        has = _cell_has(count, is_limit=is_limit, is_taken=bool(sewn))
        return _Term(count, times, holes, holes - len(sewn), has)

    def completed(self, finding: Finding) -> Finding:
        now, fault, terms = self._now, self._fault, self._terms
        closed = list(now.closed_behind(fault, self._deduction.removed))
        self._glance.rely_on([*now.sewn, *closed])
        shares, spare = now.behind(fault), now.slack(fault)
        text = sentences(
            self._target(),
            _shares(shares, self._glance.why_not(closed), is_least=self._is_least),
            _spare(sum(shares.values()) if len(shares) > 1 else None, spare),
            *self._verdicts(),
        )
        removed = self._deduction.removed
        named = [s for s, share in now.shares.items() if s in shares or share.open.keys() & removed]
        with_cell = LINE_AND_CELL if isinstance(terms[-1].place, Cell) else TWO_LINES
        return replace(
            self._glance.completed(finding, text),
            where=_both([term.place for term in terms]),
            focus=list(dict.fromkeys(cell for term in terms for cell in term.cells)),
            because=[gap for seam in named for gap in now.shares[seam].open],
            shapes=[
                Highlight(cell, "cover", str(_key(times=term.times)))
                for term in terms[1:]
                for cell in term.cells
            ],
            technique=with_cell if len(terms) > 1 else CLAIMED_CELL,
        )

    def _target(self) -> Phrase:
        """What is counted, and what that must come to."""
        own, other, total = self._terms[0], self._terms[-1], self._now.to_sew
        if own is other:
            return _alone(own.has)
        is_least = self._is_least
        if not isinstance(other.place, Cell):
            return _sum(own.has, other.has, own.place, other.place, total, terms=self._terms)
        if other.times == -1 and other.place in own.cells:
            return _elsewhere(own.has, other.has, total, line=own.place, is_least=is_least)
        return _sum(
            own.has, other.has, own.place, other.place, total, terms=self._terms, is_least=is_least
        )

    def _verdicts(self) -> Iterator[Phrase]:
        """For each seam, what it would add with the gaps that go, or without those that stay."""
        removed, is_least = self._deduction.removed, self._is_least
        for seam, share in self._now.shares.items():
            sewn = [gap for gap in share.open if removed.get(gap) == (NO,)]
            # A finished border plainly takes no more.
            closed = [g for g in share.open if removed.get(g) == (YES,) and len(sewn) < share.owed]
            for gaps, value in (closed, YES), (sewn, NO):
                rests = [(share.given(gap, (value,)), value * share.open[gap]) for gap in gaps]
                adds = [own + (rest.least if is_least else rest.most) for rest, own in rests]
                if adds:
                    best = min(adds) if is_least else max(adds)
                    yield _verdict(gaps, seam, best, is_sewn=value == NO, is_least=is_least)


@wording
def _both(places: Sequence[Line | Cell]) -> str:
    return listed(places)


@wording
def _key(*, times: int) -> str:
    return ("added" if times > 0 else "taken away") + (" twice" if abs(times) == 2 else "")


@wording
def _to_sew(has: Phrase, holes: int) -> str:
    return f"{has}, {holes or 'none'} still to sew"


@wording
def _cell_has(cell: Cell, *, is_limit: bool, is_taken: bool) -> str:
    if is_taken:
        return f"{cell} is taken"
    return (
        f"{cell} takes one stitch at most" if is_limit else f"{cell} is a hole with no stitch yet"
    )


@wording
def _alone(has: Phrase) -> str:
    return f"{has}. Count the new stitches there."


@wording
def _elsewhere(has: Phrase, cell_has: Phrase, total: int, *, line: object, is_least: bool) -> str:
    return f"{has}, and {cell_has}. So the rest of {line} gets {_limit(total, is_least)}."


@wording
def _sum(
    has: Phrase,
    other_has: Phrase,
    line: object,
    other: object,
    total: int,
    *,
    terms: Sequence[_Term],
    is_least: bool | None = None,
) -> str:
    first, second = terms
    sign, times = "+" if second.times > 0 else "-", "2x" * (abs(second.times) - 1)
    sum_ = f"{first.to_sew} {sign} {times}{second.to_sew} = {total}"
    there = f"{'at' if isinstance(other, Cell) else 'in'} {other}"
    return (
        f"{has}, and {other_has}. Count 1 for each new hole in {line} and {second.times} for each "
        f"{there}: that must make {sum_ if is_least is None else _limit(sum_, is_least)}."
    )


@wording
def _shares(shares: Mapping[Seam, int], why: Phrase | None, *, is_least: bool) -> str:
    since = f", since {why}" if why else ""
    if not shares:
        return f"each border adds {_limit(0, not is_least)}{since}."
    (first, holes), *rest = shares.items()
    each = [f"border {first.name} adds {_limit(holes, not is_least)}"]
    each += (f"{seam.name} {n}" for seam, n in rest)
    return f"{listed([*each, 'the others 0'])}{since}."


@wording
def _spare(in_all: int | None, spare: int) -> str:
    start = "that" if in_all is None else f"that makes {in_all}, and"
    end = f"misses by {-spare}" if spare < 0 else f"leaves {spare or 'nothing'} to spare"
    return f"{start} {end}."


@wording
def _verdict(gaps: Sequence[Gap], seam: Seam, adds: int, *, is_sewn: bool, is_least: bool) -> str:
    they = "it is" if len(gaps) == 1 else "they are"
    return (
        f"{'without' if is_sewn else 'with'} {either(gaps)}, {seam.name} would add "
        f"{_limit(adds, not is_least)}, so {they} {'sewn' if is_sewn else 'not sewn'}."
    )


def _limit(number: object, is_upper: bool) -> str:
    return f"{'at most' if is_upper else 'at least'} {number}"
