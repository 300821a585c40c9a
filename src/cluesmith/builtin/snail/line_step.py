"""What the steps of `window` and `weave` share: a line, and the path that runs through it."""

from collections.abc import Collection, Sequence

from cluesmith.builtin.snail.board import DOT
from cluesmith.builtin.snail.counting import Count, Mark, Squeeze
from cluesmith.builtin.snail.phrases import (
    Grounds,
    fates,
    joined,
    never_empty,
    sentences,
)
from cluesmith.engine import About, Deduction, Finding, Line, literals_in


class LineStep:
    """A step on a line, as a player sees it."""

    def __init__(self, deduction: Deduction, line: Line, digits: Sequence[int]) -> None:
        count = self.count = Count(deduction.board, deduction.before)
        self.line, self.cells = line, count.cells_of(line)
        self.grounds = Grounds(count)
        self.lost = count.marks(literals_in(deduction.removed))
        self._reason = count.marks(literals_in(deduction.reason))
        after = count.without(self.lost)
        filled = {cell for cell, _ in self.lost if after.is_filled(cell)}
        # The losses that show: digits, and the last dots of a cell.
        self.shown = {(cell, value) for cell, value in self.lost if value < DOT or cell in filled}
        self.notes = self._notes(after, digits)
        self.sentences: list[str] = []
        self.table: list[list[str]] = []
        self.technique = "Window"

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

    def effects(self, marks: set[Mark], earlier: Collection[Mark] = ()) -> str:
        """These of the step's losses in words, once the `earlier` ones have been told."""
        clauses = fates(self.count.without(earlier), self.shown & marks)
        if notes := self.notes & marks:
            clauses.append(never_empty(notes))
        return joined(clauses)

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
        for note in list(needed):
            fewer = [other for other in needed if other != note]
            if self.follows(seen.without(fewer), digits):
                needed = fewer
        self.sentences += self.grounds.recall([[note] for note in needed])
        return seen.without(needed)


class OnLine(About, frozen=True):
    line: Line

    def __str__(self) -> str:
        return f"{self.line} and the path through it"

    def watched(self, deduction: Deduction) -> Sequence[int]:
        """The digits that the line is held to."""
        raise NotImplementedError

    def argue(self, step: LineStep) -> None:
        """Add the step's sentences, given that each digit has a home in the line."""
        raise NotImplementedError

    def say(self, deduction: Deduction) -> str:
        return self.tell(deduction).text

    def tell(self, deduction: Deduction) -> Finding:
        digits = self.watched(deduction)
        step = LineStep(deduction, self.line, digits)
        if homeless := [digit for digit in digits if not step.count.homes(digit, step.cells)]:
            step.sentences.append(f"the {homeless[0]} of {self.line} has no place left")
        elif step.lost and step.follows(step.count, ()):  # Only where `path` has not had its say.
            step.recalled(())
            step.sentences.append(f"counting along the path, {step.effects(step.told)}")
        else:
            self.argue(step)
        finding = Finding(
            removed=literals_in(deduction.removed),
            text=sentences(step.sentences),
            where=str(self),
            focus=self.line.cells,
            needs=literals_in(deduction.reason),
            table=step.table,
            technique=step.technique,
        )
        return step.grounds.cited_in(finding)
