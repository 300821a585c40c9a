"""Rungs that link the counts and relations of other rungs: `Touch` and `Chains`."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice, product

from msgspec import Struct

from cluesmith.engine import kernel
from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.engine.board.values import Literal
from cluesmith.engine.rules.constraint import About, Constraint, Deduction, one_by_one
from cluesmith.engine.rules.constraints import Exactly, Related
from cluesmith.engine.rules.counts import AtMost
from cluesmith.engine.rules.houses import DigitIn
from cluesmith.engine.rules.rungs import Rule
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
    reads: tuple[Rule, ...] = ()  # For `causes`.

    def causes(self, deduction: Deduction, one: Node, other: Node) -> list[About]:
        """What keeps two nodes from both being true, but for a shared place or house."""
        found: list[About] = []
        for (place, value), (rival, its) in product(one, other):
            if place == rival or (value == its and rival in deduction.peers(place)):
                continue
            near = _by_place(deduction.board, self.reads).get(place, ())
            abouts = [each.about for each in near if _forbids(each, (place, value), (rival, its))]
            if not any(isinstance(about, DigitIn) for about in abouts):
                found += [about for about in abouts[:1] if about not in (*found, About())]
        return found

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


@lru_cache(maxsize=4)
def _by_place(board: Puzzle, rules: tuple[Rule, ...]) -> dict[Place, list[Constraint]]:
    found = defaultdict(list)
    for rule in rules:
        for constraint in one_by_one(rule.constraints(board)):
            for place in constraint.places():
                found[place].append(constraint)
    return found


def _forbids(constraint: Constraint, one: Literal, other: Literal) -> bool:
    """Whether a constraint, by itself, keeps two literals from both being true."""
    if isinstance(constraint, Related):
        values = dict((one, other))
        pair = tuple(map(values.get, constraint.places()))
        return None not in pair and pair not in constraint.pairs.allowed
    if isinstance(constraint, Exactly | AtMost):
        return constraint.total == 1 and one in constraint.literals and other in constraint.literals
    return False
