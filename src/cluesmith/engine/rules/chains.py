"""Rungs that link the counts and relations of other rungs: `Touch` and `Chains`."""

from collections.abc import Sequence
from itertools import islice

from msgspec import Struct

from cluesmith.engine import kernel
from cluesmith.engine.board.values import Literal
from cluesmith.engine.rules.constraints import Constraint
from cluesmith.engine.rules.wording import Deduction
from cluesmith.grid import Place

Node = tuple[Literal, ...]  # Some literals. It is true if one of them is.


class Touch(Constraint, frozen=True):
    """A candidate that conflicts with every member of a count of one is false.

    The counts and the conflicts are those of the rules that its own rule `reads`.
    """

    def count(self, deduction: Deduction) -> Constraint:
        """The count that made a move."""
        return deduction.numbered(deduction.witness[0])

    def places(self) -> Sequence[Place]:
        return ()

    def post(self, model: kernel.Model, rung: int) -> None:
        model.touch(rung)


class StrongLink(Struct, frozen=True):
    """Two nodes that cannot both be false."""

    first: Node
    second: Node
    count: Constraint | None  # The count that they fill, or one of the house that the set is in.
    within: Node  # For an almost locked set, all of its candidates.

    @property
    def places(self) -> list[Place]:
        literals = self.within or (*self.first, *self.second)
        return list(dict.fromkeys(place for place, _ in literals))


class Chains(Constraint, frozen=True):
    """A candidate is false if it conflicts with both ends of an alternating inference chain.

    The links are those of the rules that its own rule `reads`. With `sets`, almost locked sets are
    strong links too.
    """

    sets: bool = False

    def links(self, deduction: Deduction) -> list[StrongLink]:
        """The strong links of a move's chain. The end of each conflicts with the next's start."""
        places, numbers = list(deduction.before), iter(deduction.witness)

        def node() -> Node:
            coded = islice(numbers, next(numbers))
            return tuple((places[code // 64], code % 64) for code in coded)

        links = []
        for number in numbers:
            count = None if number < 0 else deduction.numbered(number)
            first, second, within = node(), node(), node()
            links.append(StrongLink(first, second, count, within))
        # A chain holds from either end, so start with the one that is read first.
        if places.index(links[-1].second[0][0]) < places.index(links[0].first[0][0]):
            return [StrongLink(k.second, k.first, k.count, k.within) for k in reversed(links)]
        return links

    def places(self) -> Sequence[Place]:
        return ()

    def post(self, model: kernel.Model, rung: int) -> None:
        model.chains(rung, self.sets)
