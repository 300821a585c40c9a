"""The steps of `order`: within a region, the upper of two cells is the larger."""

from collections.abc import Sequence
from dataclasses import replace

from cluesmith.engine import About, Cell, Deduction, Finding, Gap, Place, listed
from cluesmith.engine.wording import Phrase, Technique, wording

LARGER_ABOVE = Technique("larger-above", "Larger Above")


class Stacked(About, frozen=True):
    gap: Gap

    def __str__(self) -> str:
        return listed(self.gap)

    def tell(self, deduction: Deduction) -> Finding:
        finding = super().tell(deduction)
        needs = dict.fromkeys(finding.needs)
        because: list[Place] = list(self.gap)
        for cell, lost in self._cited(deduction).items():
            holders = deduction.seen_from(cell)
            seen = [holders[digit][0] for digit in lost if digit in holders]
            needs |= dict.fromkeys([*((cell, digit) for digit in lost), *deduction.lost_in(seen)])
            because += seen
        return replace(finding, needs=list(needs), because=because, technique=LARGER_ABOVE)

    def say(self, deduction: Deduction) -> Phrase:
        upper, lower = self.gap
        left, cited = deduction.before, self._cited(deduction)
        why = {cell: _why(deduction, cell, lost) for cell, lost in cited.items() if lost}
        bounds = []
        for cell, other in ((upper, lower), (lower, upper)):
            if deduction.contradiction or other in deduction.removed:
                is_upper = cell == upper
                limit = max(left[cell]) if is_upper else min(left[cell])
                is_filled = len(left[cell]) == 1
                bound = _bound(
                    cell, limit, why.pop(cell, None), is_upper=is_upper, is_filled=is_filled
                )
                bounds.append(bound)
        if deduction.contradiction:
            return _wrong_way_up(upper, lower, bounds)
        return _larger(upper, lower, [*bounds, *map(_lacks, why, why.values())], deduction.outcome)

    def _cited(self, deduction: Deduction) -> dict[Cell, list[int]]:
        """The lost digits that give a blank cell its bound, or that leave it just one digit."""
        upper, lower = self.gap
        most, least = max(deduction.before[upper]), min(deduction.before[lower])
        cited = {}
        for cell, other in ((upper, lower), (lower, upper)):
            lost = deduction.lost_in([cell] if len(deduction.before[cell]) > 1 else [])
            if cell in deduction.placed:  # It lacks every other digit that the law allows.
                limit = least if cell == upper else most
            elif deduction.contradiction or other in deduction.removed:
                limit = most if cell == upper else least
            else:
                continue
            cited[cell] = [d for _, d in lost if (d > limit if cell == upper else d < limit)]
        return cited


def _why(deduction: Deduction, cell: Cell, lost: Sequence[int]) -> Phrase:
    holders = deduction.seen_from(cell)
    return _lost([d for d in lost if d in holders], [d for d in lost if d not in holders])


@wording
def _lost(seen: Sequence[int], struck: Sequence[int]) -> str:
    clauses = [f"sees {listed(seen)}"] if seen else []
    return " and ".join([*clauses, f"has lost {listed(struck)}"] if struck else clauses)


@wording
def _bound(cell: Cell, limit: int, why: Phrase | None, *, is_upper: bool, is_filled: bool) -> str:
    if is_filled:
        return f"{cell} is {limit}"
    bound = f"at most {limit}" if is_upper else f"at least {limit}"
    return f"{cell} is {bound} (it {why})" if why else f"{cell} is {bound}"


@wording
def _lacks(cell: Cell, why: Phrase) -> str:
    return f"{cell} {why}"


@wording
def _larger(upper: Cell, lower: Cell, facts: Sequence[Phrase], result: Phrase) -> str:
    return f"{upper} is larger than {lower} below it. {listed(facts)}, so {result}."


@wording
def _wrong_way_up(upper: Cell, lower: Cell, bounds: Sequence[Phrase]) -> str:
    return f"{upper} must be larger than {lower} below it, but {listed(bounds)}."
