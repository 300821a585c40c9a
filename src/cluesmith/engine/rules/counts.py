"""Counts with one bound, and ready-made words for any count."""

from collections.abc import Sequence
from typing import cast

from cluesmith.engine import kernel
from cluesmith.engine.board.values import Literal
from cluesmith.engine.phrases import are, counted, listed
from cluesmith.engine.rules.constraint import About, Constraint, Deduction
from cluesmith.engine.rules.constraints import Exactly
from cluesmith.engine.wording import Phrase, wording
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

    def say(self, deduction: Deduction) -> Phrase:
        count = cast(Exactly | AtMost | AtLeast, deduction.constraint)
        result = deduction.outcome if deduction.removed else None
        if _is_full(deduction):
            held = deduction.certain(count.literals)
            return _no_more(self, count.total, held, result, noun=self.noun)
        room, is_least = deduction.possible(count.literals), isinstance(count, AtLeast)
        return _needs_all(self, count.total, room, result, noun=self.noun, is_least=is_least)


def _is_full(deduction: Deduction) -> bool:
    """Whether it is the count's upper bound that speaks."""
    count = cast(Exactly | AtMost | AtLeast, deduction.constraint)
    return not isinstance(count, AtLeast) and len(deduction.certain(count.literals)) >= count.total


@wording
def _no_more(
    where: About, total: int, held: Sequence[Place], result: Phrase | None, *, noun: str
) -> str:
    limit = f"{where} may have {'only ' if total else ''}{counted(total, noun)}"
    if result is None:
        return f"{limit}, but has {len(held)}: {listed(held)}."
    return f"{limit}{f', and has {listed(held)}' if held else ''}. So {result}."


@wording
def _needs_all(
    where: About,
    total: int,
    room: Sequence[Place],
    result: Phrase | None,
    *,
    noun: str,
    is_least: bool,
) -> str:
    needs = f"{where} needs {'at least ' if is_least else ''}{counted(total, noun)}"
    left = f"only {are(room, 'left')}" if room else "no place is left"
    return f"{needs}, and {left}. So {result}." if result else f"{needs}, but {left}."
