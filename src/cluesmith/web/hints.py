"""The verbs that check a player's marks and give hints."""

from collections.abc import Callable, Mapping
from itertools import accumulate

import cluesmith
from cluesmith import OutOfTime, Puzzle
from cluesmith.engine import Budget
from cluesmith.web.playing import MarkChange
from cluesmith.web.requests import AboutPuzzle, Record, pictured, step_at, told


class Check(AboutPuzzle):
    """The mistakes that these moves leave, and how many of the moves can stand."""

    moves: list[MarkChange]

    def answer(self, seconds: float) -> Record:
        puzzle, budget = self.read(), Budget(seconds)
        is_sound = _judge(puzzle, budget)
        blank: MarkChange = {}
        states = list(accumulate(self.moves, _after, initial=blank))
        standing = next(n for n in reversed(range(len(states))) if not n or is_sound(states[n]))
        if standing == len(self.moves):
            return {"mistakes": [], "text": "No mistakes so far.", "standing": standing}
        hint = cluesmith.hint(puzzle.replace(marks=states[-1]), timeout=budget.left)
        return {"mistakes": hint.mistakes, "text": hint.text(), "standing": standing}


def _after(marks: Mapping[str, list[str]], move: MarkChange) -> MarkChange:
    return {name: values for name, values in {**marks, **move}.items() if values}


def _judge(puzzle: Puzzle, budget: Budget) -> Callable[[MarkChange], bool]:
    """A test of whether some answer fits a set of marks."""
    solution = cluesmith.solve(puzzle, timeout=budget.left)
    if solution.status == "unknown":
        raise OutOfTime
    if solution.answer is None:
        raise cluesmith.NotUnique.being(solution.status)
    answer = puzzle.values_in(solution.answer)

    def is_sound(marks: MarkChange) -> bool:
        budget.check()
        marked = puzzle.replace(marks=marks)
        if all(answer[place] in values for place, values in marked.marked().items()):
            return True
        if solution.status == "unique":
            return False
        return cluesmith.solve(marked, use_marks=True, timeout=budget.left).status != "none"

    return is_sound


class Hint(AboutPuzzle):
    """The three stages of a hint, and the marks that following it makes."""

    def answer(self, seconds: float) -> Record:
        hint = cluesmith.hint(self.read(), timeout=seconds)
        if hint.step is None or hint.key_step is None:
            return {"mistakes": hint.mistakes, "stages": [hint.text()], "steps": []}
        return {
            "mistakes": [],
            "stages": [hint.text(stage) for stage in (1, 2, 3)],
            "focus": hint.key_step.focus or [name for name, _ in hint.key_step.removed],
            "steps": list(map(told, (*hint.lead_up, hint.step))),
            "marks": hint.marks,
        }


class HintFrame(AboutPuzzle):
    """The picture of one of a hint's steps, or of a link in its proof."""

    path: tuple[int, ...]

    def answer(self, seconds: float) -> Record:
        hint = cluesmith.hint(self.read(), timeout=seconds)
        steps = [*hint.lead_up, hint.step] if hint.step else []
        return pictured(step_at(steps, self.path).drawing())
