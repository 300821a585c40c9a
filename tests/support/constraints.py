"""Random constraints of each kind, over a few small unknowns.

Most are drawn to fit a planted filling, so that they narrow the candidates and do not merely fail.
"""

from dataclasses import dataclass
from itertools import combinations
from random import Random

from cluesmith.engine import (
    AtLeast,
    AtMost,
    Automaton,
    BandSums,
    BaseAndCover,
    Cell,
    Connected,
    Exactly,
    Loop,
    Matching,
    Note,
    Pairs,
    Related,
    Support,
    Transitions,
    WeightedSum,
)
from cluesmith.engine.arithmetic import PairedSums

VALUES = (0, 1, 2, 63)  # Both ends of a mask.


class Dealer:
    def __init__(self, seed, places, most_values):
        self.random = Random(seed)
        self.places = [Cell(0, at) for at in range(places)]
        self.unknowns = {place: self.some(VALUES, 2, most_values) for place in self.places}
        self.planted = {place: self.random.choice(v) for place, v in self.unknowns.items()}

    def some(self, items, least, most):
        size = self.random.randint(min(least, len(items)), min(most, len(items)))
        return tuple(sorted(self.random.sample(list(items), size)))

    def chance(self, share):
        return self.random.random() < share

    def nearly(self, number):
        return max(0, number + self.random.choice((-1, 1))) if self.chance(0.12) else number

    def literal(self, place):
        return place, self.random.choice(self.unknowns[place])

    def true(self, literal):
        return self.planted[literal[0]] == literal[1]

    def left(self):
        """Candidates part-way through a solve, now and then a mistaken one."""
        share = self.random.choice((0.05, 0.3, 0.6))

        def thinned(place, values):
            right = self.planted[place] if self.chance(0.96) else self.random.choice(values)
            return tuple(value for value in values if value == right or not self.chance(share))

        return {place: thinned(place, values) for place, values in self.unknowns.items()}

    def split(self, items, most):
        groups = [[] for _ in range(self.random.randint(1, most))]
        for item in items:
            self.random.choice(groups).append(item)
        return groups

    def count(self):
        literals = list(map(self.literal, self.some(self.places, 0, 5)))
        if literals and self.chance(0.3):  # Two values of one unknown.
            literals = list(dict.fromkeys([*literals, self.literal(literals[0][0])]))
        return Exactly(self.nearly(sum(map(self.true, literals))), literals)

    def at_most(self):
        count = self.count()
        return AtMost(count.total + self.chance(0.2), count.literals)

    def at_least(self):
        count = self.count()
        return AtLeast(count.total - self.chance(0.2), count.literals)

    def literal_that_is(self, place, true):
        """One that the planted filling makes true, or false."""
        values = [v for v in self.unknowns[place] if self.true((place, v)) == true]
        return place, self.random.choice(values)

    def connected(self):
        places = self.random.sample(self.places, len(self.places))
        size = self.random.randint(0, len(places))
        tree = [(places[at], self.random.choice(places[:at])) for at in range(1, size)]
        others = [two for two in combinations(places, 2) if self.chance(0.15)]
        literals = [self.literal_that_is(p, p in places[:size]) for p in self.places]
        return Connected(literals, [two for two in tree if self.chance(0.9)] + others)

    def loop(self):
        """A planted loop, now and then two, and some edges that are off it."""
        points = [Cell(1, at) for at in range(6)]
        self.random.shuffle(points)
        size = self.random.randint(2, 4)
        loops = [points[:size], points[size:]] if self.chance(0.15) else [points[:size]]
        ends = [(loop[at - 1], loop[at]) for loop in loops for at in range(len(loop))]
        places = self.random.sample(self.places, len(self.places))
        on = [(self.literal_that_is(p, True), *two) for p, two in zip(places, ends, strict=False)]
        off = [
            (self.literal_that_is(place, False), *self.random.sample(points, 2))
            for place in places[len(ends) :]
        ]
        return Loop(on + off)

    def relation(self):
        first, second = self.random.sample(self.places, 2)
        planted = self.planted[first], self.planted[second]
        return Related(
            first, second, Pairs(lambda *p: self.chance(0.9 if p == planted else 0.45), VALUES)
        )

    def matching(self):
        split = self.random.randint(1, 3)
        seats = [(p, self.planted[p]) if self.chance(0.9) else None for p in self.places[:split]]
        seats += [None] * self.random.randint(0, 2)
        claims = [(self.literal(p), self.random.randrange(len(seats))) for p in self.places[split:]]
        claimants = [(self.random.choice((0, 1, 1, 1, 1, 2)), c) for c in self.split(claims, 3)]
        return Matching([(min(total, len(c)), c) for total, c in claimants], seats)

    def weighted_sum(self):
        members = [
            (self.literal(p), self.random.randint(0, 3)) for p in self.some(self.places, 3, 9)
        ]
        groups = [(sum(self.true(x) for x, _ in group), group) for group in self.split(members, 3)]
        return WeightedSum(self.nearly(sum(n for x, n in members if self.true(x))), groups)

    def band_sums(self):
        bins = range(self.random.randint(1, 5))
        edges = [
            (self.literal(place), self.random.choice(bins), self.random.choice(bins))
            for place in self.some(self.places, 4, 9)
        ]
        groups = [(sum(self.true(x) for x, *_ in group), group) for group in self.split(edges, 3)]
        ends = [end for literal, *both in edges if self.true(literal) for end in both]
        totals = [self.nearly(ends.count(at)) if self.chance(0.6) else None for at in bins]
        return BandSums(totals, groups)

    def paired_sums(self):
        totals, seats = self.random.randint(1, 3), self.places[: self.random.randint(0, 2)]
        literals = [self.literal_that_is(p, self.chance(0.4)) for p in self.places[len(seats) :]]
        items = [
            (x, self.random.choices(range(totals), k=self.random.randint(0, 2))) for x in literals
        ]
        for seat in range(totals, totals + len(seats)):
            true = self.some([at for at, x in enumerate(literals) if self.true(x)], 0, 1)
            for at, (literal, counts) in enumerate(items):
                if at in true or self.chance(0.04 if self.true(literal) else 0.5):
                    counts.append(seat)
        made = [at for literal, counts in items if self.true(literal) for at in counts]
        return PairedSums(
            [self.nearly(made.count(at)) if self.chance(0.9) else None for at in range(totals)],
            [self.literal_that_is(p, at in made) for at, p in enumerate(seats, totals)],
            [(sum(self.true(x) for x, _ in group), group) for group in self.split(items, 3)],
        )

    def support(self):
        inside = self.some(self.places, 2, len(self.places) - 1)
        parts = [self.random.choice((self.count, self.relation))() for _ in range(4)]
        return Support(inside, parts)

    def automaton(self):
        sequence = self.random.sample(self.places, self.random.randint(1, len(self.places)))
        # The kernel keeps 64 states to a word, so these lie in one word or in several.
        spread = self.random.choice((4, 200))
        states = [0, *self.random.sample(range(1, spread), self.random.randint(0, 3))]
        arrows = [(at, value, to) for at in states for value in VALUES for to in states]
        share = 0.9 / len(states)
        tables = [Transitions(spread, [a for a in arrows if self.chance(share)]) for _ in sequence]
        return Automaton(sequence, tables, self.some(states, 1, 2))

    def base_and_cover(self):
        pool = [self.literal(place) for place in self.places]
        true = sorted({*filter(self.true, pool), *self.some(list(self.planted.items()), 2, 2)})
        false = [literal for literal in pool if not self.true(literal)]
        totals = (1, 1, 2) if self.chance(0.4) else (1,)
        sectors = []
        for name in "abcde"[: self.random.randint(2, 5)]:
            total = self.random.choice(totals)
            literals = self.some(true, total, total) + self.some(false, 0, 3)
            sectors.append(Exactly(total, literals, about=Note(name)))
        bases = tuple(sector for sector in sectors if self.chance(0.8)) or tuple(sectors)
        covers = tuple(sector for sector in sectors if self.chance(0.8))
        sizes = range(1, self.random.randint(2, 4))
        return BaseAndCover(bases, covers, sizes, fins=self.random.randint(0, 2))


# For each kind, how many unknowns to deal, and the most values that one may have.
KINDS = {
    "count": (5, 3),
    "at_most": (5, 3),
    "at_least": (5, 3),
    "connected": (6, 3),
    "loop": (8, 2),
    "relation": (4, 4),
    "matching": (9, 2),
    "weighted_sum": (7, 2),
    "band_sums": (8, 2),
    "paired_sums": (9, 2),
    "support": (5, 3),
    "automaton": (5, 3),
    "base_and_cover": (8, 2),
}


@dataclass(frozen=True)
class Case:
    seed: int
    unknowns: dict
    constraints: list
    left: dict


def cases(kind, number, together=1):
    """So many cases, each with `together` constraints of this kind on the same unknowns."""
    for seed in range(number):
        dealer = Dealer(f"{kind} {together} {seed}", *KINDS[kind])
        constraints = [getattr(dealer, kind)() for _ in range(together)]
        yield Case(seed, dealer.unknowns, constraints, dealer.left())
