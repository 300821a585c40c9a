"""The reasons for the steps of `weave`: the few ways in which a line can hold its digits."""

from collections.abc import Sequence
from itertools import combinations

from cluesmith.builtin.snail.explain.line_step import LineStep, OnLine, in_each_case
from cluesmith.builtin.snail.explain.window import Window
from cluesmith.engine import Deduction, Line, listed
from cluesmith.engine.wording import Technique, wording

WEAVE = Technique("weave", "Weave")


class Weave(OnLine, frozen=True):
    def watched(self, deduction: Deduction) -> Sequence[int]:
        return range(1, deduction.board.digits + 1)

    def argue(self, step: LineStep) -> None:
        line, every = self.line, step.count.all_digits
        for digit in every:
            if step.follows(step.count, [digit]):
                Window(line, digit).argue(step)  # It needs no weave, so it reads as a window.
                return
        step.technique = WEAVE
        seen = step.recalled(every)
        few = (some for size in range(2, min(4, len(every))) for some in combinations(every, size))
        digits = next((some for some in few if step.follows(seen, some)), every)
        step.grounds.rests_on(digits, step.cells)
        step.counts_through(digits)
        if not step.lost:
            step.sentences.append(_no_way(line, digits))
            return
        cases = step.tabulate(seen, digits, step.told)
        result = in_each_case(step.effects(step.told), cases=cases)
        step.sentences += [_only_these_ways(line, digits), result]


@wording
def _no_way(line: Line, digits: Sequence[int]) -> str:
    return f"the count along the path leaves {line} no way to hold its {listed(digits)}."


@wording
def _only_these_ways(line: Line, digits: Sequence[int]) -> str:
    return f"the count along the path lets {line} hold its {listed(digits)} only as in the table."
