"""The steps of `neigh`: cells that share an edge differ."""

from cluesmith.engine import Cell, Deduction, Finding, Gap, Routine, listed, naked_single
from cluesmith.engine.wording import Phrase, wording


class Neighbours(Routine, frozen=True):
    gap: Gap

    def __str__(self) -> str:
        return listed(self.gap)

    def tell(self, deduction: Deduction) -> Finding:
        return naked_single(deduction) if deduction.placed else super().tell(deduction)

    def say(self, deduction: Deduction) -> Phrase:
        holder, other = self.gap[::-1] if self.gap.first in deduction.removed else self.gap
        [digit] = deduction.before[holder]
        return (_equal if deduction.contradiction else _touches)(holder, other, digit)


@wording
def _equal(one: Cell, other: Cell, digit: int) -> str:
    return f"the neighbours {one} and {other} are both {digit}."


@wording
def _touches(holder: Cell, other: Cell, digit: int) -> str:
    return f"{other} touches the {digit} in {holder}, so it is not {digit}."
