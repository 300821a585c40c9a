"""The steps of `window` in words: where a line has one digit, and what that does to the count."""

from collections.abc import Sequence

from cluesmith.builtin.snail.board import DOT
from cluesmith.builtin.snail.counting import BACK, ON, Count, Mark, Squeeze
from cluesmith.builtin.snail.line_step import LineStep, OnLine
from cluesmith.builtin.snail.phrases import (
    one_of,
)
from cluesmith.engine import Deduction


class Window(OnLine, frozen=True):
    digit: int

    def watched(self, deduction: Deduction) -> Sequence[int]:
        return [self.digit]

    def argue(self, step: LineStep) -> None:
        line, digit, grounds = self.line, self.digit, step.grounds
        seen = step.recalled([digit])
        if not step.lost:
            start = f"{line} has its {digit} in {grounds.homes(line, digit)}"
            step.sentences.append(f"{start}, but the count along the path cannot fit exactly one")
            return
        homes, facts = self._narrow(step, seen)
        squeeze = Squeeze(step.count, digit, homes)
        barred = {(cell, digit) for cell in step.cells if cell not in homes}
        close = _too_close(squeeze, step.told - barred)
        facts += grounds.no_room(squeeze, close)
        # That a cell must hold a digit waits for the next sentence, unless every dot is too close.
        waiting = {
            (cell, value)
            for cell, value in step.shown
            if value > DOT
            and not all(squeeze.excludes((cell, dot)) for dot in seen[cell] if dot > DOT)
        }
        first = step.told & (close | barred) - waiting
        clauses = [", and ".join(facts)] if facts else []
        if effects := step.effects(first):
            clauses.append(f"so {effects}")
        step.sentences.append(", ".join(clauses))
        if effects := step.effects(step.told - first, first):
            how = "counting from there"
            if waiting and not first & barred:
                how += _up_to(step, homes, {cell for cell, _ in waiting})
            if not self._suffice(step, seen, homes):
                how += f", with no second {digit} in {line}"
            step.sentences.append(f"{how}, {effects}")

    def _suffice(self, step: LineStep, seen: Count, homes: Sequence[int]) -> bool:
        """Whether all follows from the digit's being in one of these homes, and in no other."""
        seen = seen.without((cell, self.digit) for cell in step.cells if cell not in homes)
        return all(
            seen.placing(home, self.digit).readable().isdisjoint(step.told) for home in homes
        )

    def _narrow(self, step: LineStep, seen: Count) -> tuple[list[int], list[str]]:
        """The homes to argue from, and how that argument starts. It tells why others are out."""
        line, digit, grounds = self.line, self.digit, step.grounds
        homes = fitting = seen.homes(digit, step.cells)
        if not self._suffice(step, seen, homes):
            readable = seen.readable(step.cells, [digit])
            fitting = [home for home in homes if (home, digit) in readable]
        if fitting == homes:
            return homes, [f"{line} has its {digit} in {grounds.homes(line, digit)}"]
        if pointing := self._pointing(step, seen, homes, fitting):
            return pointing, [f"that is the {digit} of {line}"]
        unfit = [home for home in homes if home not in fitting]
        only_unfit = step.told <= {(home, digit) for home in unfit}
        if only_unfit:
            unfit = sorted(cell for cell, _ in step.told)
        grounds.homes(line, digit)
        forced = {
            other
            for home in unfit
            for other in self._forced(seen.placing(home, digit), homes, home)
        }
        if forced:
            clash = f"would force another in {line}, in {one_of(forced)}"
        else:
            clash = "does not fit the count"
        step.sentences.append(f"a {digit} in {one_of(unfit)} {clash}")
        return fitting, [] if only_unfit else [f"{line} thus has its {digit} in {one_of(fitting)}"]

    def _forced(self, seen: Count, homes: Sequence[int], besides: int = 0) -> list[int]:
        """As few of the homes as the count cannot all pass by without the digit."""
        forced = [home for home in homes if home != besides]
        for home in list(forced):
            fewer = [other for other in forced if other != home]
            if not seen.without((cell, self.digit) for cell in fewer).readable():
                forced = fewer
        return forced

    def _pointing(
        self, step: LineStep, seen: Count, homes: list[int], fitting: list[int]
    ) -> list[int]:
        """The line's homes in a stretch of the path that needs the digit in one of them."""
        digit, grounds = self.digit, step.grounds
        if seen.without((home, digit) for home in homes).readable():
            return []
        inside = self._forced(seen, homes)
        if not inside or (inside != fitting and not self._suffice(step, seen, inside)):
            return []
        placed = [cell for cell in range(seen.end + 1) if seen.is_placed(cell)]
        first = max(cell for cell in placed if cell < inside[0])
        last = min(cell for cell in placed if cell > inside[-1])
        step.technique = "Pointing"
        grounds.rests_on([digit], range(first + 1, last))
        grounds.named.update(inside)
        span = grounds.span(first, last)
        step.sentences.append(f"{span} the count needs a {digit} in {one_of(inside)}")
        return inside


def _too_close(squeeze: Squeeze, marks: set[Mark]) -> set[Mark]:
    """Those of the marks to blame on the digit's neighbours in the count, by the plainest reason.

    Where the very next digit, or the very last, accounts for some, the rest are left for later.
    """
    reasons = {mark: found for mark in marks if (found := squeeze.reasons(mark)) is not None}
    if all(len(chain) == 1 for found in reasons.values() for chain in found.values()):
        return set(reasons)
    by_one_digit = [
        {
            (cell, value)
            for (cell, value), found in reasons.items()
            if value < DOT and list(found) == [direction] and len(found[direction]) == 1
        }
        for direction in (ON, BACK)
    ]
    return max(by_one_digit, key=len) or set(reasons)


def _up_to(step: LineStep, homes: Sequence[int], filled: set[int]) -> str:
    """How far to count, to see that these cells must hold digits: " to the 1 in cell 14"."""
    if min(filled) >= homes[-1]:
        stop = step.count.side(max(filled) + 1, ON).stop
    elif max(filled) <= homes[0]:
        stop = step.count.side(min(filled) - 1, BACK).stop
    else:
        return ""
    if step.count.is_on_path(stop):
        return f" to {step.grounds.landmark(stop)}"
    return " to the end" if stop else " to the start"
