"""The steps of `weave` in words: the few ways in which a line can hold its digits."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from itertools import combinations, islice

from cluesmith.builtin.snail.counting import Count, Way
from cluesmith.builtin.snail.line_step import LineStep, OnLine
from cluesmith.builtin.snail.phrases import (
    numbers,
    one_of,
)
from cluesmith.builtin.snail.window import Window
from cluesmith.engine import Deduction, listed

MOST_WAYS = 2000  # More than these are not sorted into cases.
FEW_CASES = 3  # The most cases by where one digit is.
MOST_CASES = 6  # The most cases by the order of the digits.


class Weave(OnLine, frozen=True):
    def watched(self, deduction: Deduction) -> Sequence[int]:
        return range(1, deduction.board.digits + 1)

    def argue(self, step: LineStep) -> None:
        line, grounds = self.line, step.grounds
        for digit in step.count.all_digits:
            if step.follows(step.count, [digit]):
                Window(line, digit).argue(step)  # It needs no weave, so it reads as a window.
                return
        step.technique = "Weave"
        seen = step.recalled(step.count.all_digits)
        digits = self._fewest(step, seen)
        grounds.rests_on(digits, step.cells)
        if not step.lost:
            step.sentences.append(f"the count leaves {line} no way to hold its {listed(digits)}")
            return
        effects = step.effects(step.told)
        ways = list(islice(seen.ways(step.cells, digits), MOST_WAYS + 1))
        cases = _cases(ways, digits) if len(ways) <= MOST_WAYS else []
        if not cases:
            homes = "; ".join(f"its {digit} in {grounds.homes(line, digit)}" for digit in digits)
            verdict = f"in every way to place them that fits the count, {effects}"
            step.sentences += [f"{line} has {homes}", verdict]
            return
        grounds.named.update(cell for way in ways for cell, _ in way)
        if len(cases) == 1:
            homes = ", then ".join(f"its {d} in {one_of(_homes(d, ways))}" for d in _order(ways[0]))
            step.sentences += [f"to fit the count, {line} must have {homes}", f"so {effects}"]
            return
        step.table = _table(cases, digits)
        step.sentences += [
            f"the count lets {line} hold its {listed(digits)} only in the ways of the table",
            f"{'either way,' if len(cases) == 2 else 'in each,'} {effects}",
        ]

    def _fewest(self, step: LineStep, seen: Count) -> Sequence[int]:
        """The line's digits that the step is about. Two are often enough."""
        digits = seen.all_digits
        for size in range(2, min(4, len(digits))):
            for some in combinations(digits, size):
                if step.follows(seen, some):
                    return some
        return digits


def _cases(ways: Sequence[Way], digits: Sequence[int]) -> list[list[Way]]:
    """The ways in a few cases: by where one digit is, or else by their order. [] if too many."""
    splits = [_by_home(ways, digit, digits) for digit in digits]
    if few := [split for split in splits if 1 < len(split) <= FEW_CASES]:
        return min(few, key=len)
    by_order = _split(ways, _order)
    return by_order if len(by_order) <= MOST_CASES else []


def _by_home(ways: Sequence[Way], digit: int, digits: Sequence[int]) -> list[list[Way]]:
    """A case for each home of the digit. Homes that leave the others the same cells share one."""
    others = [other for other in digits if other != digit]
    leaves = {
        _home(digit, case[0]): tuple(frozenset(_homes(other, case)) for other in others)
        for case in _split(ways, partial(_home, digit))
    }
    return _split(ways, lambda way: leaves[_home(digit, way)])


def _table(cases: Sequence[Sequence[Way]], digits: Sequence[int]) -> list[list[str]]:
    """A row for each case: where each digit is, after their order if that is what sets it apart."""
    rows = [[f"{digit} in cell" for digit in digits]]
    rows += [[numbers(_homes(digit, case), "or") for digit in digits] for case in cases]
    orders = [set(map(_order, case)) for case in cases]
    if sum(map(len, orders)) > len(cases) or len(set.union(*orders)) < len(cases):
        return rows
    names = ["order", *("-".join(map(str, order)) for [order] in orders)]
    return [[name, *row] for name, row in zip(names, rows, strict=True)]


def _split(ways: Sequence[Way], key: Callable[[Way], Hashable]) -> list[list[Way]]:
    cases: dict[Hashable, list[Way]] = {}
    for way in sorted(ways):
        cases.setdefault(key(way), []).append(way)
    return list(cases.values())


def _home(digit: int, way: Way) -> int:
    return next(cell for cell, held in way if held == digit)


def _homes(digit: int, ways: Sequence[Way]) -> set[int]:
    return {_home(digit, way) for way in ways}


def _order(way: Way) -> tuple[int, ...]:
    return tuple(digit for _, digit in way)
