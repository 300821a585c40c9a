"""What is wrong with a setter's draft, and how to mend it."""

from dataclasses import dataclass, field
from random import Random
from typing import Any

from cluesmith.drawing import Drawing
from cluesmith.drawing.shapes import Role
from cluesmith.engine.board.certificate import Certificate
from cluesmith.engine.board.puzzle import Answer, Puzzle
from cluesmith.engine.budget import Budget
from cluesmith.engine.phrases import counted, listed
from cluesmith.engine.rules.rungs import SEARCH
from cluesmith.engine.solver.model import Model
from cluesmith.engine.solver.position import Position
from cluesmith.engine.solver.result import SearchResult, Status
from cluesmith.engine.solver.search import search
from cluesmith.engine.solver.solvability import SolvabilityCheck
from cluesmith.errors import OutOfTime
from cluesmith.grid import cells_in
from cluesmith.setting.clue_removal import ClueRemover
from cluesmith.setting.repairing import Repairer, answers_in
from cluesmith.solving.answers import Solution, check
from cluesmith.solving.explaining import explain
from cluesmith.solving.hinting import hint
from cluesmith.solving.pictured import Pictured, highlighted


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
        role: Role = "effect" if self.redundant else "mistake"
        overlay = highlighted(self.puzzle, (name for name in names if name not in lines), role)
        return self.puzzle.drawing({}, annotated=True, overlay=overlay)


def diagnose(puzzle: Puzzle, *, use_marks: bool = False, timeout: float | None = None) -> Diagnosis:
    """Say why a draft is ambiguous or impossible, or which clues of a unique one are redundant.

    An ambiguous draft is repaired toward its stored `answer`, if that is a valid one.
    """
    try:
        return _Diagnoser(puzzle, use_marks, Budget(timeout)).diagnose()
    except OutOfTime:
        return Diagnosis(puzzle, "unknown", "Time ran out.")


class _Diagnoser:
    def __init__(self, puzzle: Puzzle, use_marks: bool, budget: Budget) -> None:
        self.puzzle, self.budget = puzzle, budget
        self.marks = puzzle.marked() if use_marks else {}
        self.model = Model(puzzle)
        self.genre = self.model.genre

    def diagnose(self) -> Diagnosis:
        if wall := self.genre.wall(self.puzzle):
            return Diagnosis(self.puzzle, "none", wall.text, certificate=wall)
        answers = answers_in(self._search(2), self.model)
        if len(answers) > 1:
            return self._ambiguous(answers)
        if answers:
            return self._unique(*answers)
        return self._mismarked() or self._impossible()

    def _search(self, limit: int) -> SearchResult:
        found = search(Position(self.model, self.budget, self.marks), limit)
        self.budget.check()
        return found

    def _unique(self, answer: Answer) -> Diagnosis:
        clues = list(self.puzzle.clues())
        remover = ClueRemover(
            SolvabilityCheck(self.model, self.budget, self.marks), ([clue] for clue in clues)
        )
        remover.remove_spare([SEARCH], Random(0))
        redundant = tuple(filter(remover.gone().__contains__, clues))
        text = "Every clue is needed."
        if redundant:
            text = f"It stays so without {counted(len(redundant), 'clue')}: {listed(redundant)}."
        solution = Solution(self.puzzle, "unique", answer)
        text = f"The board has one answer. {text}"
        return Diagnosis(self.puzzle, "unique", text, solution, redundant=redundant)

    def _mismarked(self) -> Diagnosis | None:
        """If the board has an answer but for its marks, those that are to blame."""
        if not self.marks:
            return None
        mistakes = hint(self.puzzle, timeout=self.budget.left).mistakes
        self.budget.check()
        text = f"The board has an answer, but none that fits the marks at {listed(mistakes)}."
        return Diagnosis(self.puzzle, "none", text) if mistakes else None

    def _conflict(self) -> list[str]:
        """Clues that clash, with none to spare. The list is empty if the layout is at fault."""
        conflict = []
        for clue in self.puzzle.clues():
            self.model.switch([clue], on=False)
            if self._search(1).count:
                self.model.switch([clue], on=True)
                conflict.append(clue)
        return conflict

    def _impossible(self) -> Diagnosis:
        self.marks = {}  # The fault is the board's own.
        conflict = self._conflict()
        others = self.puzzle.clues().keys() - conflict
        bare = self.puzzle.without(others, marks={})
        ending = explain(bare, timeout=self.budget.left).contradiction
        if ending is None:
            raise OutOfTime
        if conflict:
            if len(conflict) == 1:
                text = f"The clue {conflict[0]} cannot be met. Solving from that alone"
            else:
                text = f"The clues {listed(conflict)} clash. Solving from those alone"
            text += f" ends so: {ending.text}"
            return Diagnosis(self.puzzle, "none", text, conflict=tuple(conflict))
        text = f"The layout has no answer, whatever the clues. Solving it ends so: {ending.text}"
        cells = cells_in(map(self.puzzle.grid.place, ending.focus))
        return Diagnosis(self.puzzle, "none", text, certificate=Certificate.at("wall", cells, text))

    def _ambiguous(self, answers: list[Answer]) -> Diagnosis:
        puzzle = self.puzzle
        flaw = self._flaw_in_stored_answer()
        stored = None if flaw else puzzle.answer
        # The checker accepts a blank for an empty cell; the answers of a search have none.
        stored = stored and puzzle.answer_from(puzzle.values_in(stored))
        repairer = Repairer(self.model, self.budget, self.marks)
        repaired, remedy = repairer.toward(stored) if stored else repairer.toward_any(answers)
        answer = stored or (repaired and repaired.answer) or answers[0]
        certificate = None if self.marks else self.genre.rival(puzzle, answer)
        other = certificate and certificate.other
        other = other or next(each for each in answers if each != answer)
        solution = Solution(puzzle, "multiple", answer, other)
        differ = solution.differ
        where = listed(differ) if len(differ) <= 12 else counted(len(differ), "place")
        why = certificate.text if certificate else f"Two of them differ at {where}."
        if flaw:
            why += f" The stored answer {flaw}, so it was left aside."
        text = f"The board has more than one answer. {why} {remedy}"
        return Diagnosis(puzzle, "multiple", text, solution, certificate, repaired=repaired)

    def _flaw_in_stored_answer(self) -> str | None:
        if self.puzzle.answer is None:
            return None
        if not check(self.puzzle).valid:
            return "breaks a law"
        values = self.puzzle.values_in(self.puzzle.answer)
        fits = all(values[place] in allowed for place, allowed in self.marks.items())
        return None if fits else "does not fit the marks"
