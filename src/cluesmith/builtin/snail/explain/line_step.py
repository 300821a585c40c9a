"""What the steps of `window` and `weave` share: a line, and the path that runs through it."""

from collections.abc import Sequence

from cluesmith.builtin.snail.board import DOT, Snail, nearest_digit, values_up_to
from cluesmith.builtin.snail.explain.counting import BACK, ON, Count, Mark, Squeeze
from cluesmith.builtin.snail.explain.grounds import Grounds
from cluesmith.engine import About, Cell, Deduction, Finding, Line, either, irreducible, literals_in
from cluesmith.engine.wording import Phrase, Technique, sentences, wording

WINDOW = Technique("window", "Window")


class LineStep:
    """A step on a line, as a player sees it."""

    def __init__(self, deduction: Deduction, line: Line, digits: Sequence[int]) -> None:
        count = self.count = Count(deduction.board, deduction.before, deduction.unwritten)
        self.cells, self.grounds = count.cells_of(line), Grounds(count)
        self.lost = count.marks(literals_in(deduction.removed))
        self._reason = count.marks(literals_in(deduction.reason))
        after = count.without(self.lost)
        filled = {cell for cell, _ in self.lost if after.is_filled(cell)}
        # The losses that show: digits, and the last dots of a cell.
        self.shown = {(cell, value) for cell, value in self.lost if value < DOT or cell in filled}
        self.notes = self._notes(after, digits)
        self.sentences: list[Phrase] = []
        self.table: list[list[Phrase]] = []
        self.technique = WINDOW

    def _notes(self, after: Count, digits: Sequence[int]) -> set[Mark]:
        """The dotted values lost that say more than the losses that show."""
        notes = self.lost - self.shown
        if not self.shown:
            return notes
        if notes:
            notes &= self.count.without(self.shown).readable()
        # What a squeeze shows is left to the step that uses it, which can give the reason again.
        for digit in digits:
            if homes := after.homes(digit, self.cells):
                squeeze = Squeeze(after, digit, homes)
                notes = {note for note in notes if not squeeze.excludes(note)}
        return notes

    @property
    def told(self) -> set[Mark]:
        return self.shown | self.notes

    def effects(self, marks: set[Mark]) -> Phrase:
        return self.grounds.effects(self.shown & marks, self.notes & marks)

    def follows(self, count: Count, digits: Sequence[int]) -> bool:
        """Whether all that the step tells follows from these candidates, by these digits alone."""
        readable = count.readable(self.cells, digits)
        if not self.lost:
            return not readable
        return readable.isdisjoint(self.told)

    def recalled(self, digits: Sequence[int]) -> Count:
        """What a player sees, and as few of the earlier notes as the step needs, which it tells."""
        count, seen = self.count, self.count.as_seen()
        if self.follows(seen, digits):
            return seen
        needed = sorted((c, v) for c, v in seen.readable(self.cells, digits) if v not in count[c])
        # The solver's own reason is the quickest way to a short list.
        cited = [note for note in needed if note in self._reason]
        if self.follows(seen.without(cited), digits):
            needed = cited
        needed = irreducible(needed, lambda notes: self.follows(seen.without(notes), digits))
        self.sentences += self.grounds.recall([[note] for note in needed])
        return seen.without(needed)

    def counts_through(self, digits: Sequence[int]) -> None:
        """Record that the reader is to count along the stretches of the path that the step touches.

        The words then rely on each loss there that the count would not show by itself.
        """
        count, blank = self.count, self.count.without(())
        touched = {*self.cells, *(cell for cell, _ in self.told)}
        stretches = {
            cell
            for each in filter(count.is_blank, touched)
            for cell in range(count.placed_beyond(each, BACK), count.placed_beyond(each, ON))
        }
        values = values_up_to(count.board.digits)
        for cell in filter(count.is_blank, stretches):
            blank[cell] = tuple(v for v in values if v > DOT or not count.seen_from(cell, v))
        self.grounds.read.update(
            (cell, value)
            for cell, value in blank.readable(self.cells, digits)
            if value < DOT or count.is_filled(cell)
        )

    def tabulate(self, seen: Count, digits: Sequence[int], marks: set[Mark]) -> int:
        """Make the table of cases, by the digit that has the fewest homes. Returns how many."""
        count, fitting = self.count, seen.readable(self.cells, digits)
        homes = {d: [cell for cell in self.cells if (cell, d) in fitting] for d in digits}
        by = min(digits, key=lambda digit: (len(homes[digit]) == 1, len(homes[digit])))
        others = [digit for digit in digits if digit != by]
        cells = sorted({cell for cell, _ in marks & self.shown})
        noted = sorted({cell for cell, _ in marks & self.notes})
        cases: list[tuple[list[Phrase], list[int]]] = []  # Homes that leave the same share a row.
        for home in homes[by]:
            used = sorted(seen.placing(home, by).readable(self.cells, digits))
            row = [_one_of(count.named(c for c in self.cells if (c, d) in used)) for d in others]
            for cell in cells:
                left = [value for at, value in used if at == cell]
                row.append(_one_of([value for value in left if value < DOT], left[-1] > DOT))
            for cell in noted:
                dots = [value for at, value in used if at == cell and value > DOT]
                row.append(_neighbours(dots, cell=count.at(cell), on=count.board))
            if same := next((some for earlier, some in cases if earlier == row), None):
                same.append(home)
            else:
                cases.append((row, [home]))
        head = [*map(_homes_of, [by, *others]), *map(_values_of, count.named(cells))]
        head += (_neighbour_of(cell, on=count.board) for cell in count.named(noted))
        self.table = [head, *([_one_of(count.named(some)), *row] for row, some in cases)]
        self.grounds.causes.update(*homes.values())
        return len(cases)


class OnLine(About, frozen=True):
    line: Line

    def __str__(self) -> str:
        return str(_line_and_path(self.line))

    def watched(self, deduction: Deduction) -> Sequence[int]:
        """The digits that the line is held to."""
        raise NotImplementedError

    def argue(self, step: LineStep) -> None:
        """Add the step's sentences, given that each digit has a home in the line."""
        raise NotImplementedError

    def tell(self, deduction: Deduction) -> Finding:
        digits = self.watched(deduction)
        step = LineStep(deduction, self.line, digits)
        if homeless := [digit for digit in digits if not step.count.homes(digit, step.cells)]:
            why = step.grounds.why_not(homeless[0], step.cells)
            step.sentences.append(_no_place(self.line, homeless[0], why))
        elif step.lost and step.follows(step.count, ()):  # Only where `path` has not had its say.
            step.recalled(())
            step.counts_through(())
            step.sentences.append(_by_counting(step.effects(step.told)))
        else:
            self.argue(step)
        finding = Finding(
            removed=literals_in(deduction.removed),
            text=sentences(*step.sentences),
            where=_line_and_path(self.line),
            focus=self.line.cells,
            needs=literals_in(deduction.reason),
            table=step.table,
            technique=step.technique,
        )
        return step.grounds.cited_in(finding)


@wording
def _line_and_path(line: Line) -> str:
    return f"{line} and the path through it"


@wording
def _no_place(line: Line, digit: int, why: Phrase | None) -> str:
    return f"the {digit} of {line} has no place left{f': {why}' if why else ''}."


@wording
def _by_counting(result: Phrase) -> str:
    return f"counting along the path, {result}."


@wording
def in_each_case(result: Phrase, *, cases: int) -> str:
    lead = {1: "so", 2: "either way,"}.get(cases, "in each case,")
    return f"{lead} {result}."


@wording
def _homes_of(digit: int) -> str:
    return f"{digit} in"


@wording
def _values_of(cell: Cell) -> str:
    return f"{cell} is"


@wording
def _one_of(choices: Sequence[object], may_be_empty: bool = False) -> str:
    return either([*choices, "empty"] if may_be_empty else choices)


@wording
def _neighbour_of(cell: Cell, *, on: Snail) -> str:
    return f"if {cell} is empty, {nearest_digit(cell, (), on)[0]} is"


@wording
def _neighbours(dots: Sequence[int], *, cell: Cell, on: Snail) -> str:
    return either(nearest_digit(cell, dots, on)[1]) if dots else "(not empty)"
