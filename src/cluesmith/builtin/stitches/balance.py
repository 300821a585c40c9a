"""A `tally` as a person reads it: two groups of counts, and what each stitch gives to each.

Say that row 1 still needs 2 holes, and block A needs 3. Then the new stitches must give the block
1 more than the row. If each stitch that gives the block more gives it just 1 more, and has an end
at r2c1 or r2c2, they make 2 more at most, since a cell has one stitch. That leaves 1 to spare. A
stitch along row 1 and outside the block would cost 2, so it is not sewn.

Here the row is the first group (the covers of a fish) and the block is the second (its bases). The
two cells are the `gains`, each of 1.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property
from math import gcd
from typing import cast

from cluesmith.builtin.stitches import terms
from cluesmith.builtin.stitches.board import NO, YES, Stitches
from cluesmith.drawing import Highlight, Shape
from cluesmith.engine import (
    Candidates,
    Cell,
    Exactly,
    Gap,
    Place,
    Values,
    effects,
    listed,
    sentence,
)
from cluesmith.engine.arithmetic import Combination

# A tally of more counts than this, or with greater weights, is set out as a table.
LONGEST_SENTENCE = 6
HEAVIEST_IN_A_SENTENCE = 2


class Balance:
    """Good only where `pair` has nothing left to say, and each count has a choice."""

    def __init__(self, proof: Combination, board: Stitches, left: Candidates) -> None:
        self._board, self._left = board, left
        named = [(count, weight) for count, weight in proof.terms if terms.is_named(count)]
        places = {place for count, _ in proof.terms for place in count.places()}
        net = {p: proof.excess((p, NO)) - proof.excess((p, YES)) for p in _in_reading_order(places)}
        gains = {place: gain for place, gain in net.items() if gain > 0}
        # The bookkeeping is dropped, and with it the need for some common factors.
        factor = gcd(*(weight for _, weight in named), *gains.values()) or 1
        self.weights = [(count, weight // factor) for count, weight in named]
        self.gains = {place: gain // factor for place, gain in gains.items()}
        # What each hole or stitch gives the first group, less what it gives the second.
        self.scores: Counter[Place] = Counter()
        for count, weight in self.weights:
            for place in count.places():
                self.scores[place] += weight
        self.lead = self._total(1) - self._total(-1)
        self.spare = self.lead + sum(self.gains.values())
        self.costs = self._too_costly() if self.spare >= 0 else {}

    @property
    def removed(self) -> dict[Place, Values]:
        return {place: (value,) for place, (value, _) in self.costs.items()}

    def _too_costly(self) -> dict[Place, tuple[int, int]]:
        """Each value that would cost more than there is to spare, and its cost."""

        def cost(gap: Gap) -> int:
            return sum(self.scores[place] + self.gains.get(place, 0) for place in (gap, *gap))

        # Any other gap costs 0.
        places = [*self.scores, *self.gains]
        gaps = (gap for place in places for gap in self._open_gaps_at(place))
        costs = {gap: cost(gap) for gap in dict.fromkeys(gaps)}
        if min(costs.values(), default=0) < 0:
            raise RuntimeError("a tally failed its exact check")
        found: dict[Place, tuple[int, int]] = {}
        too_costly = [gap for gap in costs if costs[gap] > self.spare]
        for cell in {cell for gap in too_costly for cell in gap if self._left[cell] == (NO, YES)}:
            least = min(costs.get(gap, 0) for gap in self._open_gaps_at(cell))
            if least > self.spare:
                found[cell] = YES, least
        for gap in too_costly:
            if not any(cell in found for cell in gap):
                found[gap] = YES, costs[gap]
        for place, gain in self.gains.items():
            if gain > self.spare:
                found.setdefault(place, (NO, gain))
        return {place: found[place] for place in _in_reading_order(found)}

    def _group(self, sign: int) -> dict[int, list[Exactly]]:
        """The counts of the first group or the second, by how many times each is taken."""
        group: dict[int, list[Exactly]] = {}
        for count, weight in sorted(self.weights, key=lambda term: abs(term[1])):
            if weight * sign > 0:
                group.setdefault(abs(weight), []).append(count)
        return group

    def _total(self, sign: int) -> int:
        return sum(c.total * weight * sign for c, weight in self.weights if weight * sign > 0)

    @property
    def effort(self) -> float:
        """Words to read, and products to work out."""
        cells = (cell for row in self.table for cell in row)
        products = sum(abs(weight).bit_length() - 1 for _, weight in self.weights)
        return len(" ".join([self.text, *cells]).split()) + 2 * len(self.weights) + 3 * products

    @cached_property
    def table(self) -> list[list[str]]:
        heaviest = max(abs(weight) for _, weight in self.weights)
        if len(self.weights) <= LONGEST_SENTENCE and heaviest <= HEAVIEST_IN_A_SENTENCE:
            return []
        rows = [["group", "counts", "need", "times"]]
        for sign, group in ((1, "first"), (-1, "second")):
            for at, (times, counts) in enumerate(self._group(sign).items()):
                names = terms.names(counts, in_a_table=True)
                rows.append(["" if at else group, names, terms.needs(counts), str(times)])
        return rows

    def shapes(self) -> list[Shape]:
        first = [Highlight(p, "cover", "first group") for p, n in self.scores.items() if n > 0]
        second = [Highlight(p, "base", "second group") for p, n in self.scores.items() if n < 0]
        return [*first, *second]

    @cached_property
    def text(self) -> str:
        return sentence(" ".join(filter(None, [self._needs(), self._room(), self._verdict()])))

    def _needs(self) -> str:
        """What the second group needs, against the first."""
        sign = -1 if self._group(-1) else 1
        total = self._total(sign)
        amount = f"{total} {terms.unit([count for count, _ in self.weights], total)}"
        is_alone = not self._group(-sign)
        if self.table:
            who = "the table's group" if is_alone else "the table's second group"
            text, first = f"{who} still needs {amount}", "its first"
        else:
            need = "needs" if sum(map(len, self._group(sign).values())) == 1 else "need"
            text, first = f"{self._in_words(sign)} still {need} {amount}", self._in_words(-sign)
        if is_alone:
            return f"{text}."
        if not self.lead:
            return f"{text}, as many as {first}."
        return f"{text}, {abs(self.lead)} {'more' if self.lead < 0 else 'fewer'} than {first}."

    def _in_words(self, sign: int) -> str:
        """As in: rows 1 and 2 plus twice block A."""
        group = self._group(sign)
        parts = [terms.names(group[1])] if 1 in group else []
        if 2 in group:
            parts.append(f"twice {terms.names(group[2])}")
        return " plus ".join(parts)

    def _room(self) -> str:
        """The most that the stitches can give the second group, and what that leaves to spare."""
        if not self._group(-1):
            return ""
        gain = f"{'the second' if self.table else 'the former'} more" if self._group(1) else "any"
        if not self.gains:
            return f"No stitch gives {gain}."
        most = f"{sum(self.gains.values())} at most"
        if self.spare >= 0:
            most += f", {self.spare or 'nothing'} to spare"
        return f"Only stitches at {_by_amount(self.gains)} give {gain}: {most}."

    def _verdict(self) -> str:
        if self.spare < 0:
            return "That is impossible."
        outcome = effects(self._board, self._left, self.removed)
        if not self.spare:
            return f"So {outcome}."
        costs = {cost for _, cost in self.costs.values()}
        cost = f"{min(costs)} or more" if len(costs) > 1 else str(min(costs))
        # A stitch also costs the gain of a cell that it takes.
        made = [place for place, (value, _) in self.costs.items() if value == YES]
        taken = [place for place in self.gains if any(self._takes(x, place) for x in made)]
        if taken:
            cost += f", counting {listed(taken)}"
        return f"So {outcome}: the opposite costs {cost}."

    def _takes(self, place: Place, other: Place) -> bool:
        """Whether a stitch at the one place can use up the other."""
        return any(other in (gap, *gap) for gap in self._open_gaps_at(place))

    def _open_gaps_at(self, place: Place) -> list[Gap]:
        gaps = [place] if isinstance(place, Gap) else self._board.gaps_at[cast(Cell, place)]
        return [gap for gap in gaps if self._left[gap] == (NO, YES)]


def _in_reading_order(places: Iterable[Place]) -> list[Place]:
    return sorted(places, key=lambda place: tuple(place) if isinstance(place, Gap) else (place,))


def _by_amount(gains: Mapping[Place, int]) -> str:
    """As in: r1c1, r2c5 (1 each), r3c3 (2)."""
    parts = []
    for gain in sorted(set(gains.values())):
        places = [place for place in gains if gains[place] == gain]
        parts.append(f"{', '.join(map(str, places))} ({gain}{' each' if len(places) > 1 else ''})")
    return ", ".join(parts)
