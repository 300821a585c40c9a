"""The steps of the `path` rung in words. Cells go by their place on the path.

The solver passes the count from cell to cell in dotted values, and a reader is not shown that. So a
step that a reader does see gives its whole reason, back to the nearest cell that holds a digit.
"""

from collections.abc import Collection, Iterable, Sequence
from itertools import product

from cluesmith.builtin.snail.board import DOT, values_up_to
from cluesmith.builtin.snail.counting import BACK, ON, Count, Mark, Side
from cluesmith.builtin.snail.phrases import Grounds, fates, never_empty, sentences
from cluesmith.engine import About, Candidates, Cell, Deduction, Finding, either, literals_in


class _Joint(About, frozen=True):
    """The point between two cells of the path, where both must agree on the digit that is due."""

    def cell_before(self, count: Count) -> int:
        raise NotImplementedError

    def say(self, deduction: Deduction) -> str:
        return self.tell(deduction).text

    def is_trivial(self, deduction: Deduction) -> bool:
        return self.tell(deduction).trivial

    def tell(self, deduction: Deduction) -> Finding:
        count = Count(deduction.board, deduction.before)
        here, removed = self.cell_before(count), literals_in(deduction.removed)
        teller = _Teller(count, deduction.before_supposing)
        if deduction.contradiction:
            told = teller.clash(here)
        else:
            lost = count.marks(removed)
            told = teller.losses(here, ON, lost) + teller.losses(here + 1, BACK, lost)
        finding = Finding(
            removed=removed,
            text=sentences(told or [_due_after(count, here)]),
            where=str(self),
            focus=deduction.constraint.places(),
            needs=literals_in(deduction.reason),
            trivial=teller.at_a_glance,
            technique=teller.technique,
        )
        return finding if finding.trivial else teller.grounds.cited_in(finding)


class End(_Joint, frozen=True):
    cell: Cell
    is_start: bool

    def __str__(self) -> str:
        return f"the {'start' if self.is_start else 'end'} of the path, {self.cell}"

    def cell_before(self, count: Count) -> int:
        return 0 if self.is_start else count.end - 1


class Link(_Joint, frozen=True):
    here: Cell
    there: Cell

    def __str__(self) -> str:
        return f"the path from {self.here} to {self.there}"

    def cell_before(self, count: Count) -> int:
        return count.board.number_of[self.here]


def _due_after(count: Count, cell: int) -> str:
    """All that there is to say of a step that strikes only dotted values."""
    if cell in (0, count.end - 1):
        return _law(count, BACK if cell == 0 else ON)
    handed = {count.due(value, BACK) for value in count[cell]}
    wanted = {count.due(value, ON) for value in count[cell + 1]}
    return f"the digit due after cell {cell} is {either(sorted(handed & wanted))}"


def _law(count: Count, direction: int) -> str:
    """The rule for the end of the path that lies in this direction."""
    if direction == BACK:
        return "the digits on the path start with 1"
    return f"the digits on the path end with {count.board.digits}"


class _Teller:
    """Words one step. Afterwards it knows the step's name, and whether it is seen at a glance."""

    def __init__(self, count: Count, before_supposing: Candidates | None) -> None:
        self.count, self.supposing = count, before_supposing is not None
        self._outside = None if before_supposing is None else Count(count.board, before_supposing)
        self.grounds = Grounds(count)
        self.technique = "Next Digit"
        self.at_a_glance = True

    def losses(self, cell: int, direction: int, lost: Collection[Mark]) -> list[str]:
        """Why a cell loses what it does to the path in this direction, if any of that shows."""
        count = self.count
        gone = [value for value in count[cell] if (cell, value) in lost]
        left = [value for value in count[cell] if value not in gone]
        digits = [value for value in gone if value < DOT]
        fills = left[-1] < DOT and not count.is_filled(cell)
        if not (digits or fills):
            return []
        [effect] = fates(count, [(cell, value) for value in gone])
        if fills:
            return self._filled(cell, left, digits, effect)
        if len(left) == 1 and left[0] < DOT:
            self.at_a_glance = False
        elif left[0] > DOT and not self.supposing:
            effect = f"cell {cell} holds no {either(digits)} and is empty"
        return self._struck(cell, direction, digits, effect)

    def clash(self, cell: int) -> list[str]:
        """Why the count cannot pass from this cell to the next."""
        self.technique, self.at_a_glance = "Broken Count", False
        behind, ahead = self._both_sides(cell, cell + 1, ())
        if homeless := self._homeless(behind, ahead):
            span = self._needed(homeless[0], behind, ahead)
            return [f"the count needs a {homeless[0]} {span}, and no cell can hold it"]
        notes = self._parted(behind, ahead, ())
        last = self._nearest(behind, f"up to cell {cell}")
        first = self._nearest(ahead, f"from cell {cell + 1} on")
        return [*self.grounds.recall(notes), f"{last}, but {first}"]

    def _struck(self, cell: int, direction: int, digits: Sequence[int], effect: str) -> list[str]:
        """Each of the digits needs its neighbour in the count, which has no place on that side."""
        count, grounds = self.count, self.grounds
        dues = {count.due(digit, -direction) for digit in digits}
        sides = self._sides(cell + direction, direction)
        side = min(sides, key=lambda side: len(side.dues & dues))
        if not side.dues & dues and not count.digits(*side.between):
            grounds.rests_on(count.all_digits, side.between)
            if not count.is_on_path(side.stop):
                return [f"{_law(count, direction)}, so {effect}"]
            self.at_a_glance &= count.is_placed(side.stop)
            stop = f"cell {side.stop} is {grounds.holding(side.stop)}"
            if side.between and not self.supposing:
                stop += ", with only empty cells between"
            return [f"{stop}, so {effect}"]
        self.technique = "No Room"
        self.at_a_glance &= self._too_near(side, digits)
        wanted = sorted(count.shifted(digit, direction) for digit in digits)
        grounds.rests_on(wanted, [*side.between, side.stop])
        if notes := [self._note(side, due) for due in sorted(side.dues & dues)]:
            self.at_a_glance = False
            told = grounds.recall(notes)
            if not self.supposing:
                where = "before" if direction == BACK else "after"
                told.append(f"the digit {where} cell {cell} is then not {either(wanted)}")
            return [*told[:-1], f"{told[-1]}, so {effect}"]
        span = self._span(min(side.stop, cell), max(side.stop, cell), plain=[cell])
        return [
            f"no {either(wanted)} {'fits' if self.supposing else 'can stand'} {span}, so {effect}"
        ]

    def _too_near(self, side: Side, digits: Iterable[int]) -> bool:
        """Whether a placed digit is too few cells away for the count to reach any of these."""
        count, room = self.count, len(side.between)
        if not count.is_placed(side.stop):
            return False
        [placed] = count[side.stop]
        reached = {count.shifted(placed, -side.direction * by) for by in range(1, room + 2)}
        return reached.isdisjoint(digits)

    def _filled(self, cell: int, left: list[int], struck: list[int], effect: str) -> list[str]:
        """The count cannot pass the cell unless it holds one of the digits `left`."""
        count = self.count
        self.technique = "Path Single" if len(left) == 1 else "Filled Cell"
        self.at_a_glance = False
        behind, ahead = self._both_sides(cell - 1, cell + 1, struck)
        if len(left) == 1 and left[0] in self._homeless(behind, ahead):
            span = self._needed(left[0], behind, ahead)
            home = f"cell {cell} ({count.board.route[cell - 1]})"
            if self.supposing:
                return [f"the {left[0]} {span} must be in {home}"]
            return [f"the count needs a {left[0]} {span}, and only {home} can hold it"]
        notes = self._parted(behind, ahead, struck, cell)
        self.grounds.rests_on(count.all_digits, [cell])
        last = self._nearest(behind, f"before cell {cell}")
        first = self._nearest(ahead, f"after cell {cell}")
        if own := [(cell, value) for value in self._bridges(behind, ahead, ())]:
            first += f", but {never_empty(own)}"
        return [*self.grounds.recall(notes), f"{last}, and {first}, so {effect}"]

    def _sides(self, cell: int, direction: int) -> list[Side]:
        """The view up to a filled cell, and up to an empty one whose dot the supposition fixed."""
        count, side = self.count, self.count.side(cell, direction)
        if self._outside is not None:
            for other in side.between:
                if len(count[other]) == 1 and sum(v > DOT for v in self._outside[other]) > 1:
                    return [side, count.side(cell, direction, other)]
        return [side]

    def _both_sides(self, back: int, on: int, struck: Iterable[int]) -> tuple[Side, Side]:
        """The views back from one cell and on from another that leave the least to explain."""
        pairs = product(self._sides(back, BACK), self._sides(on, ON))
        return min(pairs, key=lambda pair: len(self._bridges(pair[0], pair[1], struck)))

    def _bridges(self, behind: Side, ahead: Side, struck: Iterable[int]) -> list[int]:
        """Of the dotted values and the digits `struck`, those that seem to join the two sides."""
        count = self.count
        return [
            value
            for value in (*(DOT + due for due in count.all_digits), *struck)
            if count.due(value, ON) in behind.dues and count.due(value, BACK) in ahead.dues
        ]

    def _parted(
        self, behind: Side, ahead: Side, struck: Iterable[int], middle: int = 0
    ) -> list[list[Mark]]:
        """The notes by which nothing joins the two sides. The sides lose what these rule out."""
        notes = []
        for value in self._bridges(behind, ahead, struck):
            into, out = self.count.due(value, ON), self.count.due(value, BACK)
            if into not in behind.dues or out not in ahead.dues:
                continue
            if note := self._note(behind, into):
                behind.dues.remove(into)
            elif note := self._note(ahead, out):
                ahead.dues.remove(out)
            notes.append(note or [(middle, value)])
        return notes

    def _note(self, side: Side, due: int) -> list[Mark]:
        """The lost dotted values, any of which keeps this side from making the digit due."""
        count, dot = self.count, DOT + due
        note = []
        for cell in side.between:
            if any(count.due(digit, side.direction) == due for digit in count.digits(cell)):
                break
            if dot not in count[cell]:
                note.append((cell, dot))
        return note

    def _homeless(self, behind: Side, ahead: Side) -> list[int]:
        """The digits that the count needs between the two stops, and that neither side holds."""
        held = self.count.digits(*behind.between, *ahead.between)
        return [d for d in self.count.needed_between(behind.stop, ahead.stop) if d not in held]

    def _needed(self, digit: int, behind: Side, ahead: Side) -> str:
        self.grounds.rests_on([digit], [*behind.between, *ahead.between])
        return self._span(behind.stop, ahead.stop)

    def _span(self, first: int, last: int, plain: Sequence[int] = ()) -> str:
        """A stretch of the path. A proof is brief, and leaves a placed digit to the picture."""
        if self.supposing:
            placed = [cell for cell in (first, last) if self.count.is_placed(cell)]
            self.grounds.named.update(placed)
            plain = [*plain, *placed]
        return self.grounds.span(first, last, plain=plain)

    def _nearest(self, side: Side, where: str) -> str:
        """As in "the last digit before cell 15 is 1 or 3"."""
        count, grounds = self.count, self.grounds
        on_path = count.is_on_path(side.stop)
        if not side.between:
            if on_path:
                return f"cell {side.stop} is {grounds.holding(side.stop)}"
            return _law(count, side.direction)
        grounds.rests_on(count.all_digits, side.between)
        grounds.rests_on(values_up_to(count.board.digits), [side.stop])
        grounds.named.add(side.stop)
        which = "last" if side.direction == BACK else "first"
        digits = [d for d in count.all_digits if count.due(d, side.direction) in side.dues]
        if not count.is_filled(side.stop):
            return f"the digit due {where} is {either(sorted(side.dues))}"
        if not on_path:
            digits = sorted(count.digits(*side.between).intersection(digits))
            where += ", if any," if digits else ""
        if not digits:
            return f"no digit fits {where}"
        return f"the {which} digit {where} is {either(digits)}"
