"""Counts over two-valued unknowns, read as equations modulo 2."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from cluesmith.engine.board.values import Candidates, Literal
from cluesmith.engine.budget import Budget
from cluesmith.engine.rules.constraints import Exactly

_PAIRED_UP_TO = 80  # With more counts than this, looking through all their pairs is too slow.


class _Span:
    """Sums of equations, each with the set of those that it was made from.

    An equation is a mask: bit 0 is its constant, and each higher bit is an unknown.
    """

    def __init__(self) -> None:
        self._rows: dict[int, tuple[int, int]] = {}
        self._pivots = 0

    def reduce(self, equation: int, sources: int = 0) -> tuple[int, int]:
        while pivots := equation & self._pivots:
            row, its_sources = self._rows[pivots.bit_length()]
            equation, sources = equation ^ row, sources ^ its_sources
        return equation, sources

    def add(self, equation: int, sources: int) -> tuple[int, int]:
        """Returns what is left of the equation: 0 if it was known, and 1 if it is absurd."""
        equation, sources = self.reduce(equation, sources)
        if equation > 1:
            self._rows[equation.bit_length()] = equation, sources
            self._pivots |= 1 << equation.bit_length() - 1
        return equation, sources


class Parity:
    """What elimination decides. The `free` counts are bookkeeping, which costs a proof nothing."""

    def __init__(
        self, counts: Sequence[Exactly], free: Sequence[Exactly], left: Candidates, budget: Budget
    ) -> None:
        self._counts = [*counts, *free]
        self._paid = (1 << len(counts)) - 1
        # An unknown's second value is its bit, and its first is 1 plus that.
        self._terms: dict[Literal, int] = {}
        for at, (place, values) in enumerate(p for p in left.items() if len(p[1]) == 2):
            self._terms |= {(place, values[0]): 2 << at | 1, (place, values[1]): 2 << at}
        self._equations = [self._equation(count) for count in self._counts]
        self._books, everything = _Span(), _Span()
        self._idle: list[int] = []  # Sets of counts whose sum says nothing.
        self._absurd: int | None = None
        for at in reversed(range(len(self._counts))):
            budget.check()
            if at >= len(counts):
                self._books.add(self._equations[at], 1 << at)
            rest, sources = everything.add(self._equations[at], 1 << at)
            if rest == 0:
                self._idle.append(sources)
            elif rest == 1:
                self._absurd = sources
        reduced = ((literal, *everything.reduce(term)) for literal, term in self._terms.items())
        self._false = {literal: sources for literal, rest, sources in reduced if rest == 0}

    def _equation(self, count: Exactly) -> int:
        equation = count.total & 1
        for literal in count.literals:
            equation ^= self._terms[literal]
        return equation

    @property
    def absurd(self) -> bool:
        """Whether some sum of the counts is both odd and even."""
        return self._absurd is not None

    @property
    def false(self) -> list[Literal]:
        return list(self._false)

    def shortest_proof(self) -> tuple[Literal | None, list[Exactly]]:
        """The false literal that the fewest counts prove, and those counts. None if absurd."""
        return next(self.proofs())

    def proofs(self) -> Iterator[tuple[Literal | None, list[Exactly]]]:
        """Each false literal and counts that prove it, the shortest proof first.

        If the counts are absurd there is just one proof, whose literal is None.
        """
        goals: list[tuple[Literal | None, int, int]] = (
            [(literal, self._terms[literal], sources) for literal, sources in self._false.items()]
            if self._absurd is None
            else [(None, 1, self._absurd)]
        )
        sums = self._small_sums()
        proofs = []
        for literal, goal, sources in goals:
            rest, booked = self._books.reduce(goal)
            # Every proof of up to four counts is two small sums. Longer ones are only thinned.
            halves = (
                booked ^ half ^ sums[rest ^ s] for s, half in sums.items() if rest ^ s in sums
            )
            proofs.append((literal, self._cheapest([*halves, self._thinned(sources)])))
        for literal, sources in sorted(proofs, key=lambda proof: self._price(proof[1])):
            yield literal, [count for at, count in enumerate(self._counts) if sources >> at & 1]

    def _price(self, sources: int) -> tuple[int, int]:
        return (sources & self._paid).bit_count(), sources.bit_count()

    def _cheapest(self, proofs: Iterable[int]) -> int:
        return min(proofs, key=self._price)

    def _small_sums(self) -> dict[int, int]:
        """The sums of up to two paid counts, less bookkeeping, each with its cheapest sources."""
        paid = range(self._paid.bit_length())
        singles = [self._books.reduce(self._equations[at], 1 << at) for at in paid]
        pairs = combinations(singles, 2) if len(singles) <= _PAIRED_UP_TO else ()
        return dict([*((a ^ b, x ^ y) for (a, x), (b, y) in pairs), *singles, (0, 0)])

    def _thinned(self, sources: int) -> int:
        while (better := self._cheapest([sources, *(sources ^ i for i in self._idle)])) != sources:
            sources = better
        return sources
