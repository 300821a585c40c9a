"""The verbs that advise a player: a check of the marks, a hint, and every move on offer."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

import msgspec

import cluesmith
from cluesmith import Step
from cluesmith.engine import Budget
from cluesmith.engine.explain.start import Start
from cluesmith.solving.hint import about_mistakes
from cluesmith.solving.mistakes import mistakes
from cluesmith.solving.player import marks_after, moves_that_stand
from cluesmith.web.playing import MarkChange
from cluesmith.web.requests import AboutPuzzle, Record, pictured, puzzle_of, step_at, told


class Check(AboutPuzzle):
    """The mistakes that these moves leave, and how many of the moves can stand."""

    moves: list[MarkChange]

    def answer(self, seconds: float) -> Record:
        puzzle, budget = self.read(), Budget(seconds)
        standing = moves_that_stand(puzzle, self.moves, budget)
        if standing == len(self.moves):
            return {"mistakes": [], "text": "No mistakes so far.", "standing": standing}
        marked = puzzle.replace(marks=marks_after(self.moves)[-1])
        wrong = list(map(str, mistakes(Start(marked, None, budget))))
        return {"mistakes": wrong, "text": about_mistakes(wrong), "standing": standing}


class Advised(AboutPuzzle):
    assume_unique: bool = False

    def advice(self, verb: str, seconds: float) -> tuple[Sequence[Step], Record]:
        return _advice(verb, msgspec.json.encode(self.puzzle), self.assume_unique, seconds)


class Hint(Advised):
    """The three stages of a hint, and the marks that following it makes."""

    def answer(self, seconds: float) -> Record:
        return self.advice("hint", seconds)[1]


class Moves(Advised):
    """Every move of the easiest rung that has any."""

    def answer(self, seconds: float) -> Record:
        return self.advice("moves", seconds)[1]


class AdviceFrame(Advised, kw_only=True):
    """The picture of a step that one of those two verbs told, or of a link in its proof."""

    verb: Literal["hint", "moves"]
    path: tuple[int, ...]

    def answer(self, seconds: float) -> Record:
        steps, _ = self.advice(self.verb, seconds)
        return pictured(step_at(steps, self.path).drawing())


@lru_cache(maxsize=2)
def _advice(
    verb: str, record: bytes, assume_unique: bool, seconds: float
) -> tuple[Sequence[Step], Record]:
    """The steps and the reply. They are kept, for the pictures that are asked for next."""
    puzzle = puzzle_of(msgspec.json.decode(record))
    if verb == "moves":
        found = cluesmith.moves(puzzle, assume_unique=assume_unique, timeout=seconds)
        if found.status == "unknown":
            raise cluesmith.OutOfTime
        return found.moves, {"mistakes": found.mistakes, "steps": list(map(told, found.moves))}
    hint = cluesmith.hint(puzzle, assume_unique=assume_unique, timeout=seconds)
    if hint.status == "unknown":
        raise cluesmith.OutOfTime
    if hint.step is None or hint.key_step is None:
        why = list(map(told, hint.why_wrong))
        stages = [hint.text(1 if why else 3)]
        return hint.why_wrong, {"mistakes": hint.mistakes, "stages": stages, "steps": why}
    steps = *hint.lead_up, hint.step
    return steps, {
        "mistakes": [],
        "stages": [hint.text(1), hint.text(2), hint.step.text],
        "focus": hint.key_step.focus or [name for name, _ in hint.key_step.removed],
        "steps": list(map(told, steps)),
        "key_step": steps.index(hint.key_step),
        "marks": hint.marks,
    }
