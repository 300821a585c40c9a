"""A sum of counts, in exact arithmetic. Every result of a linear program is checked as one."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from cluesmith.engine.board.values import Literal
from cluesmith.engine.rules.constraints import Exactly


@dataclass(frozen=True)
class Combination:
    """Counts with whole weights: a positive weight makes a cover, and a negative one a base.

    In any answer, the excesses of the true literals sum to the fins. So if no literal has an excess
    below zero, one whose excess is more than the fins is false.

    With the base a + b = 1 and the cover a + b + c = 1, the excesses of a, b and c are 0, 0 and 1,
    and there are no fins. So c is false.

    Args:
        terms: Each count with its weight.
    """

    terms: Sequence[tuple[Exactly, int]]

    @classmethod
    def of(cls, counts: Iterable[Exactly], weights: Iterable[int]) -> "Combination":
        """The `counts` with these `weights`, less those that weigh 0."""
        return cls([term for term in zip(counts, weights, strict=True) if term[1]])

    @property
    def bases(self) -> tuple[Exactly, ...]:
        return tuple(count for count, weight in self.terms for _ in range(-weight))

    @property
    def covers(self) -> tuple[Exactly, ...]:
        return tuple(count for count, weight in self.terms for _ in range(weight))

    @cached_property
    def fins(self) -> int:
        """The totals of the covers, less those of the bases."""
        return sum(weight * count.total for count, weight in self.terms)

    def excess(self, literal: Literal) -> int:
        """How much more often the covers hold this `literal` than the bases do."""
        return self._excesses[literal]

    @cached_property
    def _excesses(self) -> Counter[Literal]:
        excesses: Counter[Literal] = Counter()
        for count, weight in self.terms:
            for literal in count.literals:
                excesses[literal] += weight
        return excesses

    def is_valid(self, live: Collection[Literal]) -> bool:
        """Whether the covers hold each of the `live` literals as often as the bases do."""
        return not any(excess < 0 and literal in live for literal, excess in self._excesses.items())

    def eliminations(self, live: Collection[Literal]) -> list[Literal]:
        """The live literals that this proves false."""
        return [lit for lit in live if self.excess(lit) > self.fins] if self.is_valid(live) else []
