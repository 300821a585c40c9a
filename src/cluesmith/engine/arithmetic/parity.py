"""Counts over two-valued unknowns, read as equations modulo 2: Gaussian elimination over GF(2).

Say that a + b = 1, b + c = 1 and a + c + d = 1. Their sum is 2a + 2b + 2c + d = 3, so d is odd, and
that makes it 1. Each row of the elimination remembers the counts that it is the sum of, and those
are the proof. Adding a set of counts that sums to 0 = 0 gives another proof, perhaps a shorter one.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from cluesmith.budget import Budget
from cluesmith.engine.board.values import Candidates, Literal
from cluesmith.engine.rules.constraints import Exactly

_PAIRED_UP_TO = 80  # With more counts than this, looking through all their pairs is too slow.


class _Basis:
    """A basis in echelon form: sums of equations, each with the set that it is the sum of.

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
        """Returns what is left of the equation: 0 if it was known, and 1 if it says 0 = 1."""
        equation, sources = self.reduce(equation, sources)
        if equation > 1:
            self._rows[equation.bit_length()] = equation, sources
            self._pivots |= 1 << equation.bit_length() - 1
        return equation, sources


class Parity:
    """What elimination decides, and short proofs of it.

    Args:
        counts: Counts over open unknowns only, as `still_open` gives them.
        free: More such counts. They are bookkeeping, which costs a proof nothing.
        left: The candidates.
        budget: Asked for each count.
    """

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
        self._free, everything = _Basis(), _Basis()
        self._null_sums: list[int] = []  # Sets of counts whose sum is 0 = 0.
        self._absurd: int | None = None
        for at in reversed(range(len(self._counts))):
            budget.check()
            if at >= len(counts):
                self._free.add(self._equations[at], 1 << at)
            rest, sources = everything.add(self._equations[at], 1 << at)
            if rest == 0:
                self._null_sums.append(sources)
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
        """The literals that the equations rule out."""
        return list(self._false)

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
            rest, its_sources = self._free.reduce(goal)
            # Meet in the middle: a proof of up to four counts is two small sums.
            halves = (
                its_sources ^ half ^ sums[rest ^ s] for s, half in sums.items() if rest ^ s in sums
            )
            proofs.append((literal, self._cheapest([*halves, self._shortened(sources)])))
        for literal, sources in sorted(proofs, key=lambda proof: self._price(proof[1])):
            yield literal, [count for at, count in enumerate(self._counts) if sources >> at & 1]

    def _price(self, sources: int) -> tuple[int, int]:
        return (sources & self._paid).bit_count(), sources.bit_count()

    def _cheapest(self, proofs: Iterable[int]) -> int:
        return min(proofs, key=self._price)

    def _small_sums(self) -> dict[int, int]:
        """The sums of up to two paid counts, less bookkeeping, each with its cheapest sources."""
        paid = range(self._paid.bit_length())
        singles = [self._free.reduce(self._equations[at], 1 << at) for at in paid]
        pairs = combinations(singles, 2) if len(singles) <= _PAIRED_UP_TO else ()
        return dict([*((a ^ b, x ^ y) for (a, x), (b, y) in pairs), *singles, (0, 0)])

    def _shortened(self, sources: int) -> int:
        """Local search: add null sums for as long as one makes the proof cheaper."""
        while True:
            better = self._cheapest([sources, *(sources ^ null for null in self._null_sums)])
            if better == sources:
                return sources
            sources = better
