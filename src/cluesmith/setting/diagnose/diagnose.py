"""What is wrong with a setter's draft, and how to repair it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from cluesmith.arguments import Seconds, checked
from cluesmith.budget import Budget
from cluesmith.drawing import Drawing
from cluesmith.drawing.shapes import Role
from cluesmith.engine.board.certificate import Certificate
from cluesmith.engine.board.puzzle import Answer, Puzzle
from cluesmith.engine.board.records import record_of
from cluesmith.engine.board.values import Candidates
from cluesmith.engine.explain.step import Step
from cluesmith.engine.phrases import counted, listed
from cluesmith.engine.rules.rungs import Rung
from cluesmith.engine.solver.model import Model
from cluesmith.engine.solver.position import Position
from cluesmith.engine.solver.result import Status
from cluesmith.engine.solver.search import search
from cluesmith.engine.solver.solvability import SolvabilityCheck
from cluesmith.errors import OutOfTime
from cluesmith.setting.clue_removal import ClueRemover
from cluesmith.setting.diagnose.additions import RepairProblem
from cluesmith.setting.diagnose.conflicts import ConflictFinder, CorrectionSets
from cluesmith.setting.diagnose.repair import Repair, Repairer
from cluesmith.setting.grades import rungs_within
from cluesmith.setting.provenance import clues_unmet, valid_answer
from cluesmith.solving.check import check
from cluesmith.solving.explain import explain
from cluesmith.solving.hint import hint
from cluesmith.solving.pictured import Pictured, highlighted
from cluesmith.solving.solve import Solution

# A mistyped clue need not clash. The stored answer may miss so many more than must go.
UNNOTICED_TYPOS = 2
MOST_NAMED = 12  # More places or clues than this are only counted.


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
        solved = (self.solution or Solution(self.puzzle, self.status)).to_record()
        own = ("status", "text", "certificate", "differ", "conflict", "redundant", "repaired")
        return solved | record_of(self, *own)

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


@checked
def diagnose(
    puzzle: Puzzle,
    *,
    grade: str | None = None,
    use_marks: bool = False,
    timeout: Seconds | None = None,
) -> Diagnosis:
    """Say why a draft is ambiguous or impossible and repair it, or name its redundant clues.

    A repair adds, drops or alters as few clues as it can, and its text says whether fewer might do.
    It leads to the stored `answer`, if that is valid.

    Args:
        puzzle: The draft.
        grade: A rung or a label that the repair must not be harder than. A unique draft that is
            harder is given clues too.
        use_marks: Hold the puzzle's marks as true.
        timeout: In seconds. When it passes, the diagnosis holds what was known by then.
    """
    diagnoser = _Diagnoser(puzzle, rungs_within(puzzle, grade), use_marks, Budget(timeout))
    known = None
    try:
        for fuller in diagnoser.stages():
            known = fuller
    except OutOfTime:
        if known:
            return replace(known, text=f"{known.text} Time ran out before more was found.")
    return known or Diagnosis(puzzle, "unknown", "Time ran out.")


class _Diagnoser:
    def __init__(
        self, puzzle: Puzzle, rungs: Sequence[Rung], use_marks: bool, budget: Budget
    ) -> None:
        self.puzzle, self.rungs, self.budget = puzzle, rungs, budget
        self.marks = puzzle.marked() if use_marks else {}
        self.model = Model(puzzle)
        self.genre = self.model.genre

    def stages(self) -> Iterator[Diagnosis]:
        """Ever fuller diagnoses, starting with the bare verdict."""
        if wall := self.genre.wall(self.puzzle):
            yield Diagnosis(self.puzzle, "none", wall.text, certificate=wall)
            return
        self.budget.check()
        found = search(Position(self.model, self.budget, self.marks))
        answers = list(map(self.model.answer, found.fillings))
        if found.status == "multiple":
            yield from self._ambiguous(answers)
        elif found.status == "unique":
            yield from self._unique(*answers)
        elif found.status == "none":
            yield Diagnosis(self.puzzle, "none", "The board has no answer.")
            mismarked = self._mismarked()
            yield from [mismarked] if mismarked else self._impossible()

    def _unique(self, answer: Answer) -> Iterator[Diagnosis]:
        solution = Solution(self.puzzle, "unique", answer)
        text = "The board has one answer."
        if flaw := self._flaw_in_stored_answer():
            text += f" It is not the stored answer, which {flaw}."
        yield (known := Diagnosis(self.puzzle, "unique", text, solution))
        check = SolvabilityCheck(self.model, self.budget, self.marks)
        if not check.finishes(self.rungs):
            yield (known := _continued(known, f"Its grade is {check.grade().name}."))
            for repaired, text in self._repairer(self.marks).toward(answer):
                yield _continued(known, text, repaired=repaired)
            return
        clues = list(self.puzzle.clues())
        remover = ClueRemover(check, ([clue] for clue in clues))
        remover.remove_spare(self.rungs, Random(0))
        redundant = tuple(filter(remover.gone().__contains__, clues))
        text = "Every clue is needed."
        if redundant:
            stays = "The board stays unique" if flaw else "It stays so"
            text = f"{stays} without {counted(len(redundant), 'clue')}: {listed(redundant)}."
        yield _continued(known, text, redundant=redundant)

    def _mismarked(self) -> Diagnosis | None:
        """If the board has an answer but for its marks, those that are to blame."""
        if not self.marks:
            return None
        mistakes = hint(self.puzzle, timeout=self.budget.left).mistakes
        self.budget.check()
        text = f"The board has an answer, but none that fits the marks at {listed(mistakes)}."
        return Diagnosis(self.puzzle, "none", text) if mistakes else None

    def _impossible(self) -> Iterator[Diagnosis]:
        finder = ConflictFinder(self.puzzle, self.budget)
        conflict = finder.conflict()
        if not conflict:
            yield from self._impossible_layout()
            return
        text = f"The clues {listed(conflict)} clash."
        if len(conflict) == 1:
            text = f"The clue {conflict[0]} cannot be met."
        yield (known := Diagnosis(self.puzzle, "none", text, conflict=tuple(conflict)))
        those = "that" if len(conflict) == 1 else "those"
        ending = self._contradiction(conflict).text
        yield (known := _continued(known, f"Solving from {those} alone ends so: {ending}"))
        for repaired, text in self._repair_conflicts(finder.corrections(conflict)):
            yield _continued(known, text, repaired=repaired)

    def _impossible_layout(self) -> Iterator[Diagnosis]:
        text = "The layout has no answer, whatever the clues."
        yield Diagnosis(self.puzzle, "none", text)
        ending = self._contradiction([])
        text += f" Solving it ends so: {ending.text}"
        cells = self.puzzle.grid.cells_at(map(self.puzzle.grid.place, ending.focus))
        yield Diagnosis(self.puzzle, "none", text, certificate=Certificate.at("wall", cells, text))

    def _contradiction(self, clues: Sequence[str]) -> Step:
        """The last step of a solve from these clues alone."""
        bare = self.puzzle.without(self.puzzle.clues().keys() - clues, marks={})
        ending = explain(bare, timeout=self.budget.left).contradiction
        if ending is None:
            raise OutOfTime
        return ending

    def _repairer(self, marks: Candidates) -> Repairer:
        return Repairer(RepairProblem(self.puzzle, self.rungs, marks, self.budget))

    def _repair_conflicts(self, corrections: CorrectionSets) -> Iterator[Repair]:
        """The repair of clashing clues. The fault is the board's own, so the marks do not count."""
        repairer = self._repairer({})
        stored = valid_answer(self.puzzle.with_clues({}))
        # If it misses many more clues than must go, the answer is left over from an earlier draft.
        most = len(corrections.sets[0]) + UNNOTICED_TYPOS
        if stored and len(clues_unmet(self.puzzle, stored)) <= most:
            return repairer.toward(stored)
        return repairer.toward_any(corrections)

    def _ambiguous(self, answers: list[Answer]) -> Iterator[Diagnosis]:
        flaw = self._flaw_in_stored_answer()
        stored = None if flaw else valid_answer(self.puzzle)
        yield self._two_answers(stored or answers[0], answers, flaw)
        repairer = self._repairer(self.marks)
        for repaired, text in repairer.toward(stored) if stored else repairer.toward_any():
            # The repair's answer is shown first, if it is one of the draft's.
            fitting = repaired and valid_answer(self.puzzle.replace(answer=repaired.answer))
            known = self._two_answers(stored or fitting or answers[0], answers, flaw)
            yield _continued(known, text, repaired=repaired)

    def _two_answers(self, answer: Answer, rivals: list[Answer], flaw: str | None) -> Diagnosis:
        certificate = None if self.marks else self.genre.rival(self.puzzle, answer)
        other = certificate and certificate.other
        other = other or next(each for each in rivals if each != answer)
        solution = Solution(self.puzzle, "multiple", answer, other)
        differ = solution.differ
        where = listed(differ) if len(differ) <= MOST_NAMED else counted(len(differ), "place")
        why = certificate.text if certificate else f"Two of them differ at {where}."
        if flaw:
            why += f" The stored answer {flaw}, so it was left aside."
        text = f"The board has more than one answer. {why}"
        return Diagnosis(self.puzzle, "multiple", text, solution, certificate)

    def _flaw_in_stored_answer(self) -> str | None:
        if self.puzzle.answer is None:
            return None
        if not check(self.puzzle).valid:
            stored = valid_answer(self.puzzle.with_clues({}))
            if stored is None or not (unmet := clues_unmet(self.puzzle, stored)):
                return "breaks a law"
            named = listed(unmet) if len(unmet) <= MOST_NAMED else counted(len(unmet), "clue")
            return f"does not fit {named}"
        values = self.puzzle.values_in(self.puzzle.answer)
        fits = all(values[place] in allowed for place, allowed in self.marks.items())
        return None if fits else "does not fit the marks"


def _continued(known: Diagnosis, text: str, **fields: Any) -> Diagnosis:
    return replace(known, text=f"{known.text} {text}", **fields)
