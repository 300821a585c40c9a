"""What is wrong with a setter's draft, and how to mend it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random
from typing import Any

from cluesmith.drawing import Drawing
from cluesmith.engine.budget import Budget
from cluesmith.engine.certificate import Certificate
from cluesmith.engine.found import Found, Status
from cluesmith.engine.model import Model
from cluesmith.engine.phrases import counted, listed
from cluesmith.engine.position import Position
from cluesmith.engine.puzzle import Answer, Puzzle
from cluesmith.engine.rungs import SEARCH
from cluesmith.engine.sampler import random_answer
from cluesmith.engine.search import backtrack, search
from cluesmith.engine.trial import Trial
from cluesmith.errors import OutOfTime
from cluesmith.grid import cells_in
from cluesmith.setting.carving import Carving
from cluesmith.solving.answers import Solution, check
from cluesmith.solving.explaining import explain
from cluesmith.solving.pictured import Pictured, highlighted

# Where even all its clues leave an answer a rival, this many others are tried in its place.
ANSWERS_TRIED = 500
# The shortest of several repairs is given: as many as take about this many clues to try in all.
CLUES_TRIED = 1_000


@dataclass(frozen=True)
class Diagnosis(Pictured):
    puzzle: Puzzle = field(repr=False)
    status: Status
    text: str
    solution: Solution | None = field(default=None, repr=False)  # Two answers, if it is ambiguous.
    certificate: Certificate | None = None
    conflict: tuple[str, ...] = ()  # Clues that clash. Without any one of them, the rest do not.
    redundant: tuple[str, ...] = ()  # Clues that can all go together.
    repaired: Puzzle | None = field(default=None, repr=False)

    @property
    def differ(self) -> tuple[str, ...]:
        return tuple(map(str, self.solution.differ)) if self.solution else ()

    def to_record(self) -> dict[str, Any]:
        return {
            **(self.solution or Solution(self.puzzle, self.status)).to_record(),
            "status": self.status,
            "text": self.text,
            "certificate": self.certificate and self.certificate.to_record(),
            "differ": list(self.differ),
            "conflict": list(self.conflict),
            "redundant": list(self.redundant),
            "repaired": self.repaired and self.repaired.to_record(),
        }

    def drawing(self) -> Drawing:
        if self.solution and self.status == "multiple":
            return self.solution.drawings()[0]
        lines = {line.name for line in self.puzzle.grid.lines}
        names = [
            *self.conflict,
            *self.redundant,
            *(self.certificate.cells if self.certificate else ()),
        ]
        role = "effect" if self.redundant else "mistake"
        overlay = highlighted(self.puzzle, (name for name in names if name not in lines), role)  # type: ignore[arg-type]
        return self.puzzle.drawing({}, annotated=True, overlay=overlay)


def diagnose(puzzle: Puzzle, *, use_marks: bool = False, timeout: float | None = None) -> Diagnosis:
    """Say why a draft is ambiguous or impossible, or which clues of a unique one are redundant.

    An ambiguous draft is repaired toward its stored `answer`, if that is a valid one.
    """
    try:
        return _Doctor(puzzle, use_marks, Budget(timeout)).diagnose()
    except OutOfTime:
        return Diagnosis(puzzle, "unknown", "Time ran out.")


class _Doctor:
    def __init__(self, puzzle: Puzzle, use_marks: bool, budget: Budget) -> None:
        self.puzzle, self.budget = puzzle, budget
        self.marks = puzzle.marked() if use_marks else {}
        self.model = Model(puzzle)
        self.genre = self.model.genre
        self.random = Random(0)

    def diagnose(self) -> Diagnosis:
        if wall := self.genre.wall(self.puzzle):
            return Diagnosis(self.puzzle, "none", wall.text, certificate=wall)
        answers = self._answers(self._search(2))
        if len(answers) > 1:
            return self._ambiguous(answers)
        return self._unique(*answers) if answers else self._impossible()

    def _search(self, limit: int) -> Found:
        found = search(Position(self.model, self.budget, self.marks), limit)
        self.budget.check()
        return found

    def _answers(self, found: Found) -> list[Answer]:
        return [self.puzzle.answer_from(self.model.by_place(each)) for each in found.fillings]

    def _unique(self, answer: Answer) -> Diagnosis:
        clues = list(self.puzzle.clues())
        carving = Carving(Trial(self.model, self.budget, self.marks), ([clue] for clue in clues))
        carving.carve([SEARCH], self.random)
        redundant = tuple(filter(carving.gone().__contains__, clues))
        text = "Every clue is needed."
        if redundant:
            text = f"It stays so without {counted(len(redundant), 'clue')}: {listed(redundant)}."
        solution = Solution(self.puzzle, "unique", answer)
        text = f"The board has one answer. {text}"
        return Diagnosis(self.puzzle, "unique", text, solution, redundant=redundant)

    def _impossible(self) -> Diagnosis:
        conflict = []
        for clue in self.puzzle.clues():
            self.model.switch([clue], on=False)
            if self._search(1).count:
                self.model.switch([clue], on=True)
                conflict.append(clue)
        others = self.puzzle.clues().keys() - conflict
        bare = self.puzzle.without(others, marks=self.puzzle.marks if self.marks else {})
        ending = explain(bare, timeout=self.budget.left).contradiction
        if ending is None:
            raise OutOfTime
        if conflict:
            fault = "cannot be met" if len(conflict) == 1 else "clash"
            text = f"The {'clues' if conflict[1:] else 'clue'} {listed(conflict)} {fault}."
            text += (
                f" Solving from {'those' if conflict[1:] else 'that'} alone ends so: {ending.text}"
            )
            return Diagnosis(self.puzzle, "none", text, conflict=tuple(conflict))
        text = f"The layout has no answer, whatever the clues. Solving it ends so: {ending.text}"
        cells = cells_in(map(self.puzzle.grid.place, ending.focus))
        return Diagnosis(self.puzzle, "none", text, certificate=Certificate.at("wall", cells, text))

    def _ambiguous(self, answers: list[Answer]) -> Diagnosis:
        puzzle = self.puzzle
        stored = puzzle.answer if puzzle.answer is not None and check(puzzle).valid else None
        # The checker accepts a blank for an empty cell; the answers of a search have none.
        stored = stored and puzzle.answer_from(puzzle.values_in(stored))
        repaired, remedy = self._remedy(stored)
        answer = stored or (repaired and repaired.answer) or answers[0]
        certificate = None if self.marks else self.genre.rival(puzzle, answer)
        other = certificate and certificate.other
        other = other or next(each for each in answers if each != answer)
        solution = Solution(puzzle, "multiple", answer, other)
        differ = solution.differ
        where = listed(differ) if len(differ) <= 12 else counted(len(differ), "place")
        why = certificate.text if certificate else f"Two of them differ at {where}."
        ignored = "The stored answer breaks a law, so it was left aside. " * bool(
            puzzle.answer and not stored
        )
        text = f"The board has more than one answer. {why} {ignored}{remedy}"
        return Diagnosis(puzzle, "multiple", text, solution, certificate, repaired=repaired)

    def _remedy(self, stored: Answer | None) -> tuple[Puzzle | None, str]:
        """The draft with few clues added that make it unique, and that in words."""
        puzzle, tried = self.puzzle, 0
        exhaustive = False
        if stored:
            answers: Iterator[Answer] = iter([stored])
        else:
            found = backtrack(
                Position(self.model, self.budget, self.marks),
                ANSWERS_TRIED,
                200,
                keep=ANSWERS_TRIED,
            )
            exhaustive = not found.gave_up and found.count < ANSWERS_TRIED
            answers = iter(self._answers(found)) if exhaustive else self._some_answers()
        for answer in answers:
            tried += 1
            if puzzle.clues_for(answer).keys() <= puzzle.clues().keys():
                return None, "It has every clue that it can, so no clue can repair this layout."
            if repaired := self._repair(answer):
                added = [(n, v) for n, v in repaired.clues().items() if n not in puzzle.clues()]
                clues = listed(
                    value if isinstance(value, str) else f"{name} = {value}"
                    for name, value in added
                )
                return repaired, f"Adding {counted(len(added), 'clue')} makes it unique: {clues}."
        if stored:
            return (
                None,
                "Even with all its clues the stored answer has a rival, so no clue can repair it.",
            )
        if exhaustive:
            return (
                None,
                "Each answer shares all its clues with another: no clue can repair this layout.",
            )
        return None, f"No clue can single out any of the {tried} answers that were tried."

    def _some_answers(self) -> Iterator[Answer]:
        yield from self._answers(self._search(2))
        for _ in range(0 if self.marks else ANSWERS_TRIED):
            if answer := random_answer(self.model, self.random, self.budget):
                yield answer

    def _repair(self, answer: Answer) -> Puzzle | None:
        own, offered = self.puzzle.clues(), self.puzzle.clues_for(answer)
        full = self.puzzle.with_clues(offered, answer=answer, grade=None)
        trial = Trial(Model(full), self.budget, self.marks)
        if not trial.finishes([SEARCH]):
            return None
        new = [name for name in offered if name not in own]
        trial.model.switch(new, on=False)
        for name in new:  # Most drafts are one clue short.
            trial.model.switch([name], on=True)
            if trial.finishes([SEARCH]):
                return full.without(set(new) - {name})
            trial.model.switch([name], on=False)
        trial.model.switch(new, on=True)
        carving, best = Carving(trial, ([name] for name in new)), set[str]()
        for _ in range(max(1, min(10, CLUES_TRIED // len(new)))):
            carving.restore()
            carving.carve([SEARCH], self.random)
            best = max(best, carving.gone(), key=len)
        return full.without(best)
