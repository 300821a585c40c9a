"""Counts with one bound, and ready-made words for any count."""

from collections.abc import Sequence
from typing import cast

from cluesmith.engine import kernel
from cluesmith.engine.board.values import Literal
from cluesmith.engine.phrases import counted, listed
from cluesmith.engine.rules.constraints import Constraint, Exactly
from cluesmith.engine.rules.wording import About, Deduction
from cluesmith.grid import Place


class AtMost(Constraint, frozen=True):
    """No more than `total` of these literals are true.

    To `Touch` and to chains, any two literals of an "at most one" conflict.

    Args:
        total: The most that may be true.
        literals: Each a place and one of its values.
    """

    total: int
    literals: Sequence[Literal]

    def places(self) -> Sequence[Place]:
        return list(dict.fromkeys(place for place, _ in self.literals))

    def post(self, model: kernel.Model, rung: int) -> None:
        model.count_between(rung, 0, self.total, self.literals)


class AtLeast(Constraint, frozen=True):
    """No fewer than `total` of these literals are true.

    Args:
        total: The fewest that may be true.
        literals: Each a place and one of its values.
    """

    total: int
    literals: Sequence[Literal]

    def places(self) -> Sequence[Place]:
        return list(dict.fromkeys(place for place, _ in self.literals))

    def post(self, model: kernel.Model, rung: int) -> None:
        model.count_between(rung, self.total, len(self.literals), self.literals)


class CountWords(About, frozen=True):
    """The words of an `Exactly`, an `AtMost` or an `AtLeast`: "Row 3 needs 2 stars, and ...".

    Args:
        where: What holds the things that are counted, such as a `Line` or "the 3 in r1c1".
        noun: One such thing: "star".
        routine: Whether a player sees at a glance that a full count has room for no more.
    """

    where: object
    noun: str
    routine: bool = False

    def __str__(self) -> str:
        return str(self.where)

    def is_trivial(self, deduction: Deduction) -> bool:
        return self.routine and _is_full(deduction)

    def say(self, deduction: Deduction) -> str:
        count = cast(Exactly | AtMost | AtLeast, deduction.constraint)
        held, room = deduction.certain(count.literals), deduction.possible(count.literals)
        total = counted(count.total, self.noun)
        if _is_full(deduction):
            limit = f"{self} may have {'only ' if count.total else ''}{total}"
            if deduction.contradiction:
                return f"{limit}, but has {len(held)}: {listed(held)}."
            has = f", and has {listed(held)}" if held else ""
            return f"{limit}{has}. So {deduction.effects}."
        needs = f"{self} needs {'at least ' if isinstance(count, AtLeast) else ''}{total}"
        left = f"only {listed(room)} {'is' if len(room) == 1 else 'are'} left"
        if deduction.contradiction:
            return f"{needs}, but {left if room else 'no place is left'}."
        return f"{needs}, and {left}. So {deduction.effects}."


def _is_full(deduction: Deduction) -> bool:
    """Whether it is the count's upper bound that speaks."""
    count = cast(Exactly | AtMost | AtLeast, deduction.constraint)
    return not isinstance(count, AtLeast) and len(deduction.certain(count.literals)) >= count.total
