"""The reasons for the steps of `window`: where a line has a digit, and what follows."""

from collections.abc import Sequence

from cluesmith.builtin.snail.board import DOT
from cluesmith.builtin.snail.explain.counting import BACK, ON, Count, Mark, Squeeze
from cluesmith.builtin.snail.explain.grounds import between, has_its, needs_a, stated
from cluesmith.builtin.snail.explain.line_step import LineStep, OnLine, in_each_case
from cluesmith.engine import Cell, Deduction, Line, either, irreducible
from cluesmith.engine.wording import Phrase, Technique, wording

POINTING = Technique("pointing", "Pointing")


class Window(OnLine, frozen=True):
    digit: int

    def watched(self, deduction: Deduction) -> Sequence[int]:
        return [self.digit]

    def argue(self, step: LineStep) -> None:
        line, digit, grounds = self.line, self.digit, step.grounds
        seen = step.recalled([digit])
        if not step.lost:
            step.counts_through([digit])
            step.sentences.append(_never_just_one(grounds.homes(line, digit)))
            return
        homes, opening = self._narrow(step, seen)
        squeeze = Squeeze(step.count, digit, homes)
        # That a cell must hold a digit is left to the cases, with all else that the cell loses.
        filled = {cell for cell, value in step.shown if value > DOT}
        rest = {mark for mark in step.told if mark[0] in filled}
        barred = {(cell, digit) for cell in step.cells if cell not in homes} & step.told - rest
        close = set(filter(squeeze.excludes, step.told - rest - barred))
        rest = step.told - barred - close
        plainest = _plainest(squeeze, close)
        for marks, also in ((plainest, barred), (close - plainest, set())):
            if marks or also:
                result = step.effects(marks | also)
                step.sentences.append(grounds.too_close(opening, squeeze, marks, result))
                opening = None
        for cell in sorted(filled):
            if reason := self._only_place(step, homes, cell):
                step.sentences += [stated(opening), reason] if opening else [reason]
                opening, rest = None, {mark for mark in rest if mark[0] != cell}
        if rest:
            step.counts_through([digit])
            once = None if self._suffice(step, seen, homes) else line
            cases = step.tabulate(seen, [digit], rest) if len(homes) > 1 else 1
            step.sentences += [stated(opening)] if opening else []
            if cases == 1:
                step.table = []
                step.sentences.append(_count_from(digit, once, step.effects(rest), len(homes) > 1))
            else:
                result = in_each_case(step.effects(rest), cases=cases)
                step.sentences += [_count_from(digit, once, None, True), result]

    def _only_place(self, step: LineStep, homes: Sequence[int], cell: int) -> Phrase | None:
        """Why the cell is placed, if no other can hold a digit on the way to the line's digit."""
        count, grounds = step.count, step.grounds
        wanted, *others = (value for value in count[cell] if (cell, value) not in step.lost)
        if others or homes[0] <= cell <= homes[-1]:
            return None
        outward, far = (BACK, homes[-1]) if cell < homes[0] else (ON, homes[0])
        stop = count.placed_beyond(cell, outward)
        way = [other for other in range(far + outward, stop, outward) if other != cell]
        needed = count.placing(far, self.digit).needed_between(*sorted([far, stop]))
        if wanted not in needed or count.homes(wanted, way):
            return None
        ends = _that(self.digit), grounds.landmark(stop)
        why = grounds.why_not(wanted, way)
        return needs_a(wanted, between(*ends[::outward]), [count.at(cell)], why)

    def _suffice(self, step: LineStep, seen: Count, homes: Sequence[int]) -> bool:
        """Whether all follows from the digit's being in one of these homes, and in no other."""
        seen = seen.without((cell, self.digit) for cell in step.cells if cell not in homes)
        return all(
            seen.placing(home, self.digit).readable().isdisjoint(step.told) for home in homes
        )

    def _narrow(self, step: LineStep, seen: Count) -> tuple[list[int], Phrase | None]:
        """The homes to argue from, and how that argument starts. It tells why others are out."""
        line, digit, count = self.line, self.digit, step.count
        homes = fitting = seen.homes(digit, step.cells)
        if not self._suffice(step, seen, homes):
            readable = seen.readable(step.cells, [digit])
            fitting = [home for home in homes if (home, digit) in readable]
        if fitting == homes:
            return homes, step.grounds.homes(line, digit)
        if pointing := self._pointing(step, seen, homes, fitting):
            return pointing, _that_is_its(line, digit)
        unfit = [home for home in homes if home not in fitting]
        only_unfit = step.told <= {(home, digit) for home in unfit}
        if only_unfit:
            unfit = sorted(cell for cell, _ in step.told)
        step.grounds.homes(line, digit)
        step.counts_through([])
        forced = {
            other
            for home in unfit
            for other in self._forced(seen.placing(home, digit), homes, home)
        }
        step.sentences.append(_would_force(digit, count.named(unfit), line, count.named(forced)))
        return fitting, None if only_unfit else has_its(line, digit, count.named(fitting))

    def _forced(self, seen: Count, homes: Sequence[int], besides: int = 0) -> list[int]:
        """As few of the homes as the count cannot all pass by without the digit."""
        return irreducible(
            [home for home in homes if home != besides],
            lambda cells: not seen.without((cell, self.digit) for cell in cells).readable(),
        )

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
        first, last = seen.placed_beyond(inside[0], BACK), seen.placed_beyond(inside[-1], ON)
        others = [cell for cell in range(first + 1, last) if cell not in inside]
        span, cells = grounds.span(first, last), seen.named(inside)
        step.technique = POINTING
        grounds.causes.update(inside)
        if seen.homes(digit, others) or digit not in seen.needed_between(first, last):
            step.counts_through([])
            step.sentences.append(_cannot_pass(span, digit, cells))
        else:
            step.sentences.append(needs_a(digit, span, cells, grounds.why_not(digit, others)))
        return inside


def _plainest(squeeze: Squeeze, marks: set[Mark]) -> set[Mark]:
    """Those that the very next digit accounts for, or the very last. With none such, all."""
    reasons = {mark: squeeze.reasons(mark) or {} for mark in marks}
    if all(len(chain) == 1 for found in reasons.values() for chain in found.values()):
        return marks
    by_one_digit = [
        {
            (cell, value)
            for (cell, value), found in reasons.items()
            if value < DOT and list(found) == [direction] and len(found[direction]) == 1
        }
        for direction in (ON, BACK)
    ]
    return max(by_one_digit, key=len) or marks


@wording
def _never_just_one(homes: Phrase) -> str:
    return f"{homes}, but the count along the path cannot fit exactly one."


@wording
def _that_is_its(line: Line, digit: int) -> str:
    return f"that is the {digit} of {line}"


@wording
def _cannot_pass(span: Phrase, digit: int, cells: Sequence[Cell]) -> str:
    return f"{span} the count only works out with a {digit} in {either(cells)}."


@wording
def _would_force(digit: int, cells: Sequence[Cell], line: Line, forced: Sequence[Cell]) -> str:
    if not forced:
        return f"the count along the path does not work out with a {digit} in {either(cells)}."
    second = f"a second {digit} in {line}, in {either(forced)}"
    return f"with a {digit} in {either(cells)}, the count along the path would need {second}."


@wording
def _that(digit: int) -> str:
    return f"that {digit}"


@wording
def _count_from(digit: int, once: Line | None, result: Phrase | None, has_choice: bool) -> str:
    how = f"along the path from {'each place of ' if has_choice else ''}that {digit}"
    how += f", with no second {digit} in {once}" if once else ""
    return f"counting {how}, {result}." if result else f"the table counts {how}."
