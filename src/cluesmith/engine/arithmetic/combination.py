"""A sum of counts, in exact arithmetic. This is what a linear program's word is checked against."""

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
    """

    terms: Sequence[tuple[Exactly, int]]

    @classmethod
    def of(cls, counts: Iterable[Exactly], weights: Iterable[int]) -> "Combination":
        return cls([term for term in zip(counts, weights, strict=True) if term[1]])

    @property
    def bases(self) -> tuple[Exactly, ...]:
        return tuple(count for count, weight in self.terms for _ in range(-weight))

    @property
    def covers(self) -> tuple[Exactly, ...]:
        return tuple(count for count, weight in self.terms for _ in range(weight))

    @cached_property
    def fins(self) -> int:
        return sum(weight * count.total for count, weight in self.terms)

    def excess(self, literal: Literal) -> int:
        return self._excesses[literal]

    @cached_property
    def _excesses(self) -> Counter[Literal]:
        excesses: Counter[Literal] = Counter()
        for count, weight in self.terms:
            for literal in count.literals:
                excesses[literal] += weight
        return excesses

    def is_valid(self, live: Collection[Literal]) -> bool:
        return all(self.excess(literal) >= 0 for literal in live)

    def eliminations(self, live: Collection[Literal]) -> list[Literal]:
        """The live literals that this proves false."""
        return [lit for lit in live if self.excess(lit) > self.fins] if self.is_valid(live) else []
