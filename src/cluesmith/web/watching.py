"""The verbs of the Watch tab: the words of a whole solve at once, its pictures one at a time."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import msgspec

import cluesmith
from cluesmith import Explanation, InputError, Step
from cluesmith.engine import Budget
from cluesmith.engine.explain.steps import Scene
from cluesmith.web.requests import AboutPuzzle, Record, puzzle_of, told


class Strike(msgspec.Struct, frozen=True):
    """A candidate that the watcher takes away, in place of the step with this number, from 0."""

    step: int
    name: str
    value: str


class Story(AboutPuzzle):
    up_to: str | None = None
    strikes: tuple[Strike, ...] = ()

    def explanation(self, seconds: float) -> Explanation:
        return _explained(msgspec.json.encode(self.puzzle), self.up_to, self.strikes, seconds)


class Explain(Story):
    def answer(self, seconds: float) -> Record:
        explanation = self.explanation(seconds)
        return {
            "size": explanation.puzzle.grid.size,
            "steps": list(map(told, _all_steps(explanation))),
            "solved": explanation.solved,
            "ending": _ending(explanation),
        }


class Frame(Story, kw_only=True):
    """The board at a step, or at a `link` of its proof. Past the last step comes the end."""

    step: int
    link: int | None = None

    def answer(self, seconds: float) -> Record:
        explanation = self.explanation(seconds)
        steps = _all_steps(explanation)
        if self.step == len(steps):
            drawing, candidates = explanation.drawing(), explanation.candidates
        else:
            drawing = frame_at(steps, self.step, self.link).drawing()
            candidates = steps[self.step].scene.candidates()
        undecided = {name: values for name, values in candidates.items() if len(values) > 1}
        return {"svg": drawing.svg(), "candidates": undecided}


def frame_at(steps: Sequence[Step], step: int, link: int | None) -> Step:
    if not 0 <= step < len(steps):
        raise InputError(f"there is no step {step + 1}")
    return steps[step] if link is None else frame_at(steps[step].proof, link, None)


def _all_steps(explanation: Explanation) -> Sequence[Step]:
    return [*explanation.steps, *filter(None, [explanation.contradiction])]


def _ending(explanation: Explanation) -> str:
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
    record: bytes, up_to: str | None, strikes: tuple[Strike, ...], seconds: float
) -> Explanation:
    """The solve with the strikes among its steps. It is kept, for the frames that follow."""
    budget = Budget(seconds)
    puzzle = puzzle_of(msgspec.json.decode(record))
    story = cluesmith.explain(puzzle, up_to=up_to, timeout=budget.left)
    for strike in strikes:
        steps = story.steps[: max(0, strike.step)]
        later = story.steps[len(steps) :]
        candidates = later[0].scene.candidates() if later else story.candidates
        by_hand = _by_hand(puzzle.replace(marks=candidates), strike)
        marked = by_hand.scene.puzzle.strike(strike.name, strike.value)
        rest = cluesmith.explain(marked, up_to=up_to, timeout=budget.left)
        story = replace(rest, steps=(*steps, by_hand, *rest.steps))
    return story


def _by_hand(puzzle: cluesmith.Puzzle, strike: Strike) -> Step:
    if strike.value not in puzzle.marks.get(strike.name, ()):
        raise InputError("that candidate is not there to strike")
    value = puzzle.describe(puzzle.grid.place(strike.name), puzzle.alphabet[strike.value][0])
    return Step(
        rung="by hand",
        text=f"You rule out that {strike.name} is {value}.",
        removed=((strike.name, strike.value),),
        placed=(),
        because=(),
        where=strike.name,
        focus=(),
        needs=(),
        scene=Scene(puzzle, puzzle.marks, (), 0),
    )
