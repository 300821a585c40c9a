"""A board part-way through a solve."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from cluesmith.budget import Budget
from cluesmith.engine import kernel
from cluesmith.engine.board.puzzle import Answer
from cluesmith.engine.board.values import (
    EVERYTHING,
    Candidates,
    Literal,
    Values,
    mask_of,
    values_of,
)
from cluesmith.engine.rules.finding import Finding
from cluesmith.engine.rules.rungs import Find, FunctionRung, Rung
from cluesmith.engine.solver.model import Model
from cluesmith.engine.solver.result import Filling
from cluesmith.grid import Place


class Position:
    """The candidates that are left, starting from a model's clues and a solver's marks.

    A technique reads `candidates` and may keep its own state between calls in `memo`. It need not
    look for the smallest proof, or put it in words, unless `explaining`; and it may remove all
    that it can at once if `settling`.
    """

    def __init__(
        self,
        model: Model,
        budget: Budget | None = None,
        marks: Candidates | None = None,
        *,
        explaining: bool = False,
    ) -> None:
        self.model = model
        self.budget = budget or Budget()
        self.explaining = explaining
        self.settling = False
        self.memo: dict[object, Any] = {}
        self.native = kernel.Position(model.native, self.budget.check)
        self.answers: Sequence[Filling] = ()  # Some that fit it.
        self.has_answer = False  # If one is known to fit it, a finished board needs no checker.
        self._refuted = False
        self._left: dict[Place, Values] = {}  # The candidates when they were last asked for.
        if marks:
            for place, values in marks.items():
                self.native.keep(place, mask_of(values))

    def know(self, answers: Sequence[Filling]) -> None:
        """Take note of the answers that a search has found, which spares probes some work."""
        self.answers, self.has_answer = answers, bool(answers)
        for answer in answers:
            self.native.know(answer)

    def copy(self, *, explaining: bool = False) -> "Position":
        """A fresh position with the same candidates."""
        other = Position(self.model, self.budget, explaining=explaining)
        other.native.keep_all(self.native.masks)
        other.know(self.answers)
        other.has_answer = self.has_answer
        return other

    def ready(self, rungs: Iterable[Rung]) -> int:
        """Build those of these rungs that the kernel runs, and return them as its set of bits."""
        return self.model.ready(rungs, self.budget)

    def number(self, rung: Rung) -> int:
        """The kernel's number for a rung, which is built if need be."""
        self.ready([rung])
        return self.model.rungs.index(rung)

    def player(self, rungs: Sequence[Rung]) -> kernel.Player:
        """The kernel's way to run these rules one entry at a time."""
        self.model.read_entries()
        return kernel.Player(self.native, self.ready(rungs))

    def lookahead(self, rungs: Sequence[Rung] = ()) -> kernel.Lookahead:
        """The kernel's way to try moves. The position must be at the fixed point of these rules."""
        self.model.read_entries()
        self.model.read_progress()
        return kernel.Lookahead(self.native, self.ready(rungs))

    @property
    def broken(self) -> bool:
        """Whether a contradiction has been met."""
        return self._refuted or self.native.broken

    @property
    def candidates(self) -> dict[Place, Values]:
        """The values left in each place. This is a copy: read it once."""
        self._left = left = self._left or dict(self.model.declared)
        for unknown, mask in self.native.changes():
            left[self.model.places[unknown]] = values_of(mask)
        return left.copy()

    def gone(self, places: Iterable[Place]) -> list[Literal]:
        """The candidates that these places have lost, for a finding's `needs`."""
        left, unknowns = self.candidates, self.model.unknowns
        return [(p, value) for p in places for value in unknowns[p] if value not in left[p]]

    def apply(self, finding: Finding) -> None:
        self._refuted |= not finding.removed
        for place, value in finding.removed:
            self.native.keep(place, EVERYTHING ^ 1 << value)

    def findings(self, technique: FunctionRung | Find) -> Iterator[Finding]:
        """The moves that a technique or a view has, the simplest first. None is taken."""
        find = technique.find if isinstance(technique, FunctionRung) else technique
        found = find(self.model.puzzle, self)
        return iter([found] if isinstance(found, Finding) else found or ())

    def try_technique(self, technique: FunctionRung) -> Finding | None:
        """Let a technique make one move."""
        self.budget.check()
        before = self.native.masks
        finding = next(self.findings(technique), None)
        if finding is not None:
            self.apply(finding)
            if not self.broken and self.native.masks == before:
                raise RuntimeError(f"the rung {technique.name} removed nothing that was left")
        return finding

    def settle(self, rungs: Sequence[Rung]) -> bool:
        """Go to the fixed point of these rungs, in any order. False on a contradiction."""
        self.settling = True
        try:
            return self._settle(rungs)
        finally:
            self.settling = False

    def _settle(self, rungs: Sequence[Rung]) -> bool:
        native = self.ready(rungs)
        while True:
            self.native.settle(native)
            if self.broken or native.bit_count() == len(rungs) or self.pinned:
                return not self.broken
            if not any(
                self.try_technique(rung) for rung in rungs if isinstance(rung, FunctionRung)
            ):
                return True

    @property
    def pinned(self) -> bool:
        """Whether every unknown has one value left."""
        return self.native.pinned

    @property
    def solved(self) -> bool:
        """Whether the board is finished, and keeps every law."""
        self.model.read_entries()
        if self.native.open_places():
            return False
        if self.pinned and self.has_answer:  # Every rung spares the answers, so this is one.
            return True
        return self.answer() is not None

    def undecided(self) -> list[Place]:
        """The places where a player would still have a choice of what to write."""
        if self.pinned:
            return []
        model, masks = self.model, self.native.masks
        unsure = {mask for mask in set(masks) if mask & (mask - 1)}
        if not model.ends_pinned:
            face = model.puzzle.face_of
            unsure = {mask for mask in unsure if len(set(map(face, values_of(mask)))) > 1}
        return [model.places[number] for number in model.deciding if masks[number] in unsure]

    def answer(self) -> Answer | None:
        """The answer, if the board is finished and the checker accepts it."""
        if self.broken or self.undecided():
            return None
        puzzle = self.model.puzzle
        answer = puzzle.answer_from({place: values[0] for place, values in self.candidates.items()})
        return None if any(self.model.genre.check(puzzle, answer)) else answer
