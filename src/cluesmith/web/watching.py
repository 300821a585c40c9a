"""The verbs of the Watch tab: the words of a whole solve at once, its pictures one at a time."""

from collections.abc import Sequence
from functools import lru_cache

import msgspec

import cluesmith
from cluesmith import Explanation, Puzzle, Step
from cluesmith.engine import Budget
from cluesmith.solving.strikes import BY_HAND, HandStrike, explain_with_strikes
from cluesmith.web.requests import AboutPuzzle, Record, pictured, puzzle_of, step_at, told


class AboutSolve(AboutPuzzle):
    up_to: str | None = None
    assume_unique: bool = False
    strikes: tuple[HandStrike, ...] = ()

    def explained(self, seconds: float) -> tuple[Explanation, list[int | None]]:
        record = msgspec.json.encode(self.puzzle)
        return _explained(record, self.up_to, self.assume_unique, self.strikes, seconds)


class Explain(AboutSolve):
    def answer(self, seconds: float) -> Record:
        explanation, struck_at = self.explained(seconds)
        return {
            "steps": list(map(told, _all_steps(explanation))),
            "struck_at": struck_at,
            "solved": explanation.solved and explanation.status != "multiple",
            "ending": _ending(explanation),
        }


class Frame(AboutSolve, kw_only=True):
    """The board at a step or in its proof. Step -1 is the untouched board; the end comes last."""

    path: tuple[int, ...]

    def answer(self, seconds: float) -> Record:
        explanation, _ = self.explained(seconds)
        steps = _all_steps(explanation)
        if self.path == (-1,):
            drawing = self.read().drawing(annotated=True)
            candidates = steps[0].scene.candidates() if steps else explanation.candidates
        elif self.path == (len(steps),):
            drawing, candidates = explanation.drawing(), explanation.candidates
        else:
            drawing = step_at(steps, self.path).drawing()
            step = steps[self.path[0]]
            candidates = step.scene.candidates()
            if step.rung == BY_HAND:  # A second strike comes after it.
                candidates = step.scene.puzzle.strike(*step.removed[0]).marks
        undecided = {name: values for name, values in candidates.items() if len(values) > 1}
        return pictured(drawing) | {"candidates": undecided}


def _all_steps(explanation: Explanation) -> Sequence[Step]:
    return [*explanation.steps, *filter(None, [explanation.contradiction])]


def _ending(explanation: Explanation) -> str:
    if explanation.solved and explanation.status == "multiple":
        return "Solved, but your strikes or marks chose just one of the board's several answers."
    if explanation.solved:
        return "Solved."
    if explanation.status == "unknown":
        return "Time ran out here."
    if explanation.status == "none":
        return "This board has no answer."
    if explanation.contradiction:
        return "No answer fits the marks and strikes."
    if explanation.status == "multiple":
        return (
            "The board has several answers, and no rule decides more. Strike a candidate to go on."
        )
    return "These rules go no further. Allow harder ones, or strike a candidate to go on."


@lru_cache(maxsize=4)
def _explained(
    record: bytes,
    up_to: str | None,
    assume_unique: bool,
    strikes: tuple[HandStrike, ...],
    seconds: float,
) -> tuple[Explanation, list[int | None]]:
    """It is kept, for the frames that follow."""
    budget = Budget(seconds)

    def explain(puzzle: Puzzle) -> Explanation:
        return cluesmith.explain(
            puzzle, up_to=up_to, assume_unique=assume_unique, timeout=budget.left
        )

    return explain_with_strikes(puzzle_of(msgspec.json.decode(record)), strikes, explain)
