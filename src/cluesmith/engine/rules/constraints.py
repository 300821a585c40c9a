"""The constraints that rungs are written in. Each is plain data with a propagator in the kernel."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from itertools import product
from typing import Any

from msgspec.structs import replace

from cluesmith.engine import kernel
from cluesmith.engine.board.values import Literal
from cluesmith.engine.rules.constraint import About, Constraint, Family
from cluesmith.grid import Place


class Exactly(Constraint, frozen=True):
    """Exactly `total` of these literals are true."""

    total: int
    literals: Sequence[Literal]

    def places(self) -> Sequence[Place]:
        return list(dict.fromkeys(place for place, _ in self.literals))

    def post(self, model: kernel.Model, rung: int) -> None:
        model.count(rung, self.total, self.literals)


class AllExactly(Family, frozen=True):
    """An `Exactly` for each of many groups: `total` of the group's places hold `value`.

    `about` is called with the group's key. With `or_key`, the key is a place too, which counts if
    it holds that value.
    """

    total: int
    groups: Mapping[Any, Sequence[Place]]
    value: int
    about: Callable[[Any], About]
    or_key: int | None = None

    def __len__(self) -> int:
        return len(self.groups)

    def __getitem__(self, at: int) -> Exactly:
        return self._count(list(self.groups)[at])

    def __iter__(self) -> Iterator[Exactly]:
        return map(self._count, self.groups)

    def post(self, model: kernel.Model, rung: int) -> None:
        model.counts(rung, self.total, self.groups.items(), self.value, self.or_key)

    def _count(self, key: Any) -> Exactly:
        literals = [] if self.or_key is None else [(key, self.or_key)]
        literals += [(place, self.value) for place in self.groups[key]]
        return Exactly(self.total, literals, about=self.about(key))


class Pairs:
    """The pairs of values that pass a test. Make it once, and share it."""

    def __init__(self, test: Callable[[int, int], bool], values: Iterable[int]) -> None:
        self.allowed = frozenset((a, b) for a, b in product(values, repeat=2) if test(a, b))
        self.native = kernel.Pairs(list(self.allowed))


class Related(Constraint, frozen=True):
    """Two unknowns hold one of these pairs of values."""

    first: Place
    second: Place
    pairs: Pairs

    def places(self) -> Sequence[Place]:
        return self.first, self.second

    def post(self, model: kernel.Model, rung: int) -> None:
        model.relations(rung, [(self.first, self.second)], self.pairs.native)


class AllRelated(Family, frozen=True):
    """A `Related` for each of many couples of places. `about` is called with the couple."""

    couples: Sequence[tuple[Place, Place]]
    pairs: Pairs
    about: Callable[[Any], About]

    def __len__(self) -> int:
        return len(self.couples)

    def __getitem__(self, at: int) -> Related:
        return Related(*self.couples[at], self.pairs, about=self.about(self.couples[at]))

    def post(self, model: kernel.Model, rung: int) -> None:
        model.relations(rung, self.couples, self.pairs.native)


class Matching(Constraint, frozen=True):
    """Bipartite matching: claimants compete for seats, and a seat goes to one at most.

    A claimant is a total and its claims: exactly that many of them are true. A claim is a literal
    and the number of the seat that it takes. A seat is the literal that is true once it is taken,
    or None. This finds that not all can be seated, and the seats that every seating takes. The
    witness is the claimants that have no seat to spare.
    """

    claimants: Sequence[tuple[int, Sequence[tuple[Literal, int]]]]
    seats: Sequence[Literal | None]

    def places(self) -> Sequence[Place]:
        claimed = (place for _, claims in self.claimants for (place, _), _ in claims)
        return list(dict.fromkeys([*(seat[0] for seat in self.seats if seat), *claimed]))

    def post(self, model: kernel.Model, rung: int) -> None:
        model.matching(rung, self.claimants, self.seats)


class WeightedSum(Constraint, frozen=True):
    """Each group has a set number of true literals, and all their weights sum to `total`.

    A value stays if, with it, the total lies between the least and the most that can be picked.
    """

    total: int
    groups: Sequence[tuple[int, Sequence[tuple[Literal, int]]]]

    def places(self) -> Sequence[Place]:
        return [place for _, members in self.groups for (place, _), _ in members]

    def post(self, model: kernel.Model, rung: int) -> None:
        model.weighted_sum(rung, self.total, self.groups)


class BandSums(Constraint, frozen=True):
    """Each group has a set number of true literals, and each of those adds 1 to two `totals`.

    In Stitches a group is a border, and a stitch adds a hole to the rows of both its ends. A group
    is its count and its edges. An edge is a literal and the indices of its two totals, or bins.
    There are at most 64 bins, and `totals` has the sum of each, or None where that is hidden.
    `clues` may name the clue that shows each total, which is hidden while that clue is off.

    A band is a run of bins that holds none of the hidden ones or all of them, or it is the hidden
    ones together. A value stays if, with it, the groups can pick just the total of each band, taken
    by itself. The witness is the bins of a band, or nothing if a group's own count makes the move.
    """

    totals: Sequence[int | None]
    groups: Sequence[tuple[int, Sequence[tuple[Literal, int, int]]]]
    clues: Sequence[str] = ()

    def places(self) -> Sequence[Place]:
        return [place for _, edges in self.groups for (place, _), _, _ in edges]

    def post(self, model: kernel.Model, rung: int) -> None:
        model.band_sums(rung, self.totals, self.groups)

    def rests_on_clues(self) -> bool:
        return bool(self.clues or self.rests_on)

    def without(self, off: Set[str]) -> Constraint | None:
        if super().without(off) is None:
            return None
        hidden = self._hidden(off)
        totals = [None if at in hidden else total for at, total in enumerate(self.totals)]
        return replace(self, totals=totals)

    def switch(self, model: kernel.Model, number: int, off: Set[str]) -> None:
        model.switch(number, super().without(off) is not None)
        model.hide_totals(number, sum(1 << at for at in self._hidden(off)))

    def _hidden(self, off: Set[str]) -> list[int]:
        return [at for at, clue in enumerate(self.clues) if clue in off]


class Support(Constraint, frozen=True):
    """A candidate stays if some filling of `unknowns` uses it and satisfies all the `parts`.

    A part that reaches outside the unknowns counts only once all that it reaches is pinned.
    """

    unknowns: Sequence[Place]
    parts: Sequence[Constraint | Family]

    def places(self) -> Sequence[Place]:
        return self.unknowns

    def post(self, model: kernel.Model, rung: int) -> None:
        before = len(model)
        for part in self.parts:
            part.post(model, rung)
        model.support(rung, self.unknowns, before)


class Transitions:
    """An automaton's arrows at one position: (state, value read, next state). Share it."""

    def __init__(self, states: int, arrows: Iterable[tuple[int, int, int]]) -> None:
        self.states, self.arrows = states, list(arrows)
        self.native = kernel.Transitions(states, self.arrows)


class Automaton(Constraint, frozen=True):
    """The sequence, read from state 0 with a table for each position, ends in an accepting state.

    The witness is the first and the last position of the stretch that loses candidates.
    """

    sequence: Sequence[Place]
    tables: Sequence[Transitions]
    accepting: Sequence[int]

    def places(self) -> Sequence[Place]:
        return self.sequence

    def post(self, model: kernel.Model, rung: int) -> None:
        tables = [table.native for table in self.tables]
        model.automaton(rung, self.sequence, tables, self.accepting)


class BaseAndCover(Constraint, frozen=True):
    """Every fish of these `sizes` (in bases) with at most `fins` more covers than bases.

    Any of the counts in `bases` may be a base, and any in `covers` a cover; one that may be both is
    the same object in each. A base may repeat if fins are allowed. `fish` reads the witness.
    """

    bases: Sequence[Exactly]
    covers: Sequence[Exactly]
    sizes: range
    fins: int = 0

    def sectors(self) -> list[Exactly]:
        return list({id(count): count for count in (*self.bases, *self.covers)}.values())

    def fish(self, witness: Sequence[int]) -> tuple[list[Exactly], list[Exactly]]:
        """The bases and the covers of the fish that made a move."""
        size, *chosen = witness
        sectors = self.sectors()
        return [sectors[at] for at in chosen[:size]], [sectors[at] for at in chosen[size:]]

    def places(self) -> Sequence[Place]:
        return list(dict.fromkeys(place for count in self.sectors() for place in count.places()))

    def post(self, model: kernel.Model, rung: int) -> None:
        bases, covers = set(map(id, self.bases)), set(map(id, self.covers))
        sectors = [(s.total, s.literals, id(s) in bases, id(s) in covers) for s in self.sectors()]
        model.fish(rung, sectors, self.sizes[0], self.sizes[-1], self.fins)
