"""The steps of `tally`: two groups of counts, and what each stitch gives to each.

Say that block A still needs 3 holes, and row 1 needs 2. A hole that is in both cancels, so the
block must end 1 ahead of the row. If each stitch that gives the block more gives it just 1 more,
and has an end at r2c1 or r2c2, it ends 2 ahead at best, since a cell has one stitch. A stitch along
row 1 and outside the block would give the row 2 more, and leave them level. So it is not sewn.

Here the block is the first group (the bases of a fish) and the row is the second (its covers). The
two cells are the `gains`, each of 1.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from math import gcd

from cluesmith.builtin.stitches.board import NO, YES, Stitches
from cluesmith.builtin.stitches.explain import sums
from cluesmith.drawing import Highlight, Shape
from cluesmith.engine import Candidates, Cell, Exactly, Finding, Gap, Place, Position, listed
from cluesmith.engine.arithmetic import Combination, CountProgram, domains
from cluesmith.engine.wording import Phrase, Technique, outcome, sentences, wording

INNIES_AND_OUTIES = Technique("innies-and-outies", "Innies and Outies")

HOLE_PRICE = 0.5  # To read a hole that needs its stitch, as against a line, a block or a border.
# A tally of more counts than this, or with greater weights, is set out as a table.
LONGEST_SENTENCE = 6
HEAVIEST_IN_A_SENTENCE = 2


def tally_findings(board: Stitches, position: Position) -> Iterator[Finding]:
    left = position.candidates
    if position.explaining:
        yield from sorted(_explained(board, position, left), key=lambda finding: finding.things)
        return
    if tally_findings not in position.memo:
        counts, books = sums.open_counts(position, left)
        position.memo[tally_findings] = _program([*counts, *books, *domains(left)], position)
    answers = map(position.model.by_place, position.answers)
    true = {literal for answer in answers for literal in answer.items()}
    if eliminated := position.memo[tally_findings].next_eliminated(left, true):
        yield Finding(eliminated)


def _program(counts: Sequence[Exactly], position: Position) -> CountProgram:
    live = {literal for count in domains(position.candidates) for literal in count.literals}
    return CountProgram(counts, live, position.budget)


def _explained(board: Stitches, position: Position, left: Candidates) -> Iterator[Finding]:
    """The tallies that the linear program comes upon."""
    counts, books = sums.open_counts(position, left)
    own = list(domains(left))
    prices = [1.0] * len(counts)
    prices += [HOLE_PRICE if sums.is_named(count) else 0.0 for count in books]
    prices += [0.0] * len(own)
    is_own = set(map(id, own))
    for found in _program([*counts, *books, *own], position).cheap_combinations(prices):
        # An unknown's own two values add nothing that a reader needs.
        proof = Combination([term for term in found.terms if id(term[0]) not in is_own])
        used = [count for count, _ in proof.terms]
        if sums.have_a_choice([*books, *used]):
            yield _Tally(proof, board, left).finding(position)
        else:
            live = [literal for count in own for literal in count.literals]
            removed = found.eliminations(live) if found.fins >= 0 else []
            yield sums.bare_sum(board, position, used, removed, INNIES_AND_OUTIES)


class _Tally:
    """Good only where `pair` has nothing left to say, and each count has a choice."""

    def __init__(self, proof: Combination, board: Stitches, left: Candidates) -> None:
        self._board, self._left = board, left
        named = [(count, weight) for count, weight in proof.terms if sums.is_named(count)]
        places = {place for count, _ in proof.terms for place in count.places()}
        net = {p: proof.excess((p, NO)) - proof.excess((p, YES)) for p in _in_order(places)}
        has_bases = any(weight < 0 for _, weight in named)
        gains = {place: gain for place, gain in net.items() if gain > 0 and has_bases}
        # The bookkeeping is dropped, and with it the need for some common factors.
        factor = gcd(*(weight for _, weight in named), *gains.values()) or 1
        self._terms = sorted(((c, -w // factor) for c, w in named), key=lambda term: abs(term[1]))
        self._first = [(count, times) for count, times in self._terms if times > 0]
        self._second = [(count, -times) for count, times in self._terms if times < 0]
        self._gains = {place: gain // factor for place, gain in gains.items()}
        # What each hole or stitch gives the first group, less what it gives the second.
        self._scores: Counter[Place] = Counter()
        for count, times in self._terms:
            self._scores.update(dict.fromkeys(count.places(), times))
        self._lead = sum(count.total * times for count, times in self._terms)
        self._most = sum(self._gains.values())

    def finding(self, position: Position) -> Finding:
        table = self._table()
        verdicts = list(self._verdicts()) if self._most >= self._lead else []
        lost = {place: (value,) for some, _ in verdicts for place, value in some.items()}
        if not verdicts:
            ending = [_impossible()]
        elif self._most == self._lead and self._first:
            ending = [_just_enough(self._outcome(lost), has_gains=bool(self._gains))]
        else:
            ending = [
                _so(self._outcome({p: (v,) for p, v in some.items()}), why, is_first=not at)
                for at, (some, why) in enumerate(verdicts)
            ]
        text = sentences(*self._opening(bool(table)), *ending)
        removed = [(place, value) for place, (value,) in lost.items()]
        return replace(
            sums.sum_of(self._board, position, self._terms, removed, text, INNIES_AND_OUTIES),
            table=table,
            shapes=list(self._shapes()),
            because=list(self._gains or lost),
        )

    def _opening(self, in_a_table: bool) -> Iterator[Phrase]:
        """What the groups need, and the most that the first can get."""
        groups = [group for group in (self._first, self._second) if group]
        if in_a_table:
            yield _table_needs([sum(count.total * n for count, n in group) for group in groups])
        else:
            yield _needs([sums.still_need(g, is_first=not at) for at, g in enumerate(groups)])
        if groups[1:]:
            yield _must_end(self._lead)
        if self._first:
            yield _at_best(self._gains, self._most, is_alone=not self._second)

    def _verdicts(self) -> Iterator[tuple[dict[Place, int], Phrase]]:
        """The values with which the first group cannot get its lead, by their reason."""
        is_alone = not (self._first and self._second)
        needed: dict[int, dict[Place, int]] = defaultdict(dict)
        for place, gain in self._gains.items():
            if self._most - gain < self._lead:
                needed[self._most - gain][place] = NO
        for best, places in needed.items():
            yield places, _without(best, is_alone=is_alone, are_many=len(places) > 1)
        closed: dict[tuple[int, Sequence[Place], int], list[Gap]] = defaultdict(list)
        for gap in filter(self._is_open, self._board.gaps):
            score = sum(self._scores[place] for place in (gap, *gap))
            used = tuple(place for place in (gap, *gap) if place in self._gains)
            best = self._most - sum(self._gains[place] for place in used) + score
            if best > self._most:
                raise RuntimeError("a tally failed its exact check")
            if best < self._lead:
                closed[score, used, best].append(gap)
        for (score, taken, best), gaps in closed.items():
            why = _sewing(score, taken, best, is_alone=is_alone) if self._first else _over(-score)
            yield dict.fromkeys(self._by_cell(gaps), YES), why

    def _by_cell(self, gaps: Sequence[Gap]) -> list[Place]:
        """The same gaps, with a cell in the place of its own where they are all that it has."""
        cells: list[Cell] = []
        for cell in dict.fromkeys(cell for gap in gaps for cell in gap):
            own = list(filter(self._is_open, self._board.gaps_at[cell]))
            if self._is_open(cell) and own[1:] and set(own) <= set(gaps):
                cells.append(cell)
        return [*cells, *(gap for gap in gaps if set(gap).isdisjoint(cells))]

    def _is_open(self, place: Place) -> bool:
        return len(self._left[place]) > 1

    def _outcome(self, lost: Candidates) -> Phrase:
        return outcome(self._board, self._left, {place: lost[place] for place in _in_order(lost)})

    def _table(self) -> list[list[object]]:
        heaviest = abs(self._terms[-1][1])
        if len(self._terms) <= LONGEST_SENTENCE and heaviest <= HEAVIEST_IN_A_SENTENCE:
            return []
        rows: list[list[object]] = [[_heading(column=column) for column in range(4)]]
        for number, group in enumerate(filter(None, (self._first, self._second))):
            for times in dict.fromkeys(times for _, times in group):
                counts = [count for count, its in group if its == times]
                total = times * sum(count.total for count in counts)
                rows.append([_ordinal(number=number), sums.with_needs(counts), times, total])
        return rows

    def _shapes(self) -> Iterator[Shape]:
        for place, score in self._scores.items() if self._first and self._second else ():
            if score > 0:
                yield Highlight(place, "base", "first group")
            elif score < 0:
                yield Highlight(place, "cover", "second group")
            else:
                yield Highlight(place, "focus", "in both groups, so it cancels")


def _in_order(places: Iterable[Place]) -> list[Place]:
    return sorted(places, key=lambda place: tuple(place) if isinstance(place, Gap) else (place,))


@wording
def _heading(*, column: int) -> str:
    return ("group", "what each still needs", "times", "makes")[column]


@wording
def _ordinal(*, number: int) -> str:
    return ("first", "second")[number]


@wording
def _needs(groups: Sequence[Phrase]) -> str:
    return "; ".join(map(str, groups)) + "."


@wording
def _table_needs(totals: Sequence[int]) -> str:
    second = f", and its second {totals[1]}" if totals[1:] else ""
    return f"the table's first group still needs {totals[0]}{second}."


@wording
def _must_end(lead: int) -> str:
    return f"what both get cancels, so the first must end {_standing(lead)}."


@wording
def _at_best(gains: Mapping[Place, int], most: int, *, is_alone: bool) -> str:
    if not gains:
        return f"no stitch gives it {'any' if is_alone else 'more than the second'}."
    amounts = []
    for gain in sorted(set(gains.values())):
        places = [str(place) for place in gains if gains[place] == gain]
        amounts.append(f"{', '.join(places)} ({gain}{' each' if places[1:] else ''})")
    gives = f"any: {most} at most" if is_alone else f"it more: {_standing(most)} at best"
    return f"only stitches at {listed(amounts)} give {gives}."


@wording
def _impossible() -> str:
    return "that cannot be done."


@wording
def _just_enough(result: Phrase, *, has_gains: bool) -> str:
    if has_gains:
        return (
            f"that is just enough, so all are needed, and no stitch may set it back. So {result}."
        )
    return f"so none may give the second more, and {result}."


@wording
def _so(result: Phrase, why: Phrase, *, is_first: bool) -> str:
    return f"{'so' if is_first else 'and'} {result}: {why}."


@wording
def _without(best: int, *, is_alone: bool, are_many: bool) -> str:
    return f"doing without {'one' if are_many else 'it'} would {_leave(best, is_alone)}"


@wording
def _sewing(score: int, used: Sequence[Place], best: int, *, is_alone: bool) -> str:
    if score < 0:
        gives = f"give the second {-score} more"
    elif is_alone:
        gives = f"give only {score}"
    else:
        gives = f"give the first only {score} more" if score else "give neither more"
    uses = f"use up {listed(used)}, " if used else ""
    return f"a stitch there would {uses}{gives}, and {_leave(best, is_alone)}"


@wording
def _over(given: int) -> str:
    return f"a stitch there would give it {given}"


def _leave(best: int, is_alone: bool) -> str:
    return f"leave {best} at most" if is_alone else f"leave the first {_standing(best)} at best"


def _standing(lead: int) -> str:
    return f"{abs(lead)} {'ahead' if lead > 0 else 'behind'}" if lead else "level"
