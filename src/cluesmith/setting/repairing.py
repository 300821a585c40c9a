"""Finding a few clues that make an ambiguous draft unique."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from random import Random
from typing import NamedTuple

from cluesmith.engine.board.puzzle import Answer, Puzzle
from cluesmith.engine.board.values import Candidates
from cluesmith.engine.budget import Budget
from cluesmith.engine.phrases import counted, listed
from cluesmith.engine.rules.rungs import SEARCH
from cluesmith.engine.sampler import random_answer
from cluesmith.engine.solver.model import Model
from cluesmith.engine.solver.position import Position
from cluesmith.engine.solver.result import SearchResult
from cluesmith.engine.solver.search import backtrack
from cluesmith.engine.solver.solvability import SolvabilityCheck
from cluesmith.setting.clue_removal import ClueRemover
from cluesmith.setting.provenance import successor

# Where even all its clues leave an answer a rival, this many others are tried in its place.
ANSWERS_TRIED = 500
# The shortest of several repairs is given: as many as take about this many clues to try in all.
CLUES_TRIED = 1_000


class Remedy(NamedTuple):
    """The draft with clues added, if any will do; and what was added, or why nothing was."""

    repaired: Puzzle | None
    text: str


def answers_in(found: SearchResult, model: Model) -> list[Answer]:
    return list(map(model.answer, found.fillings))


class Repairer:
    """Repairs the draft of a model, with these marks held as true."""

    def __init__(self, model: Model, budget: Budget, marks: Candidates) -> None:
        self.puzzle, self.model, self.budget, self.marks = model.puzzle, model, budget, marks
        self.random = Random(0)

    def toward(self, stored: Answer) -> Remedy:
        """Single out the answer that the setter meant."""
        why = "Even with all its clues the stored answer has a rival, so no clue can repair it."
        return self._first([stored]) or Remedy(None, why)

    def toward_any(self, known: Sequence[Answer]) -> Remedy:
        """Single out any answer. If there are too many to list, try the `known` and random ones."""
        position = Position(self.model, self.budget, self.marks)
        found = backtrack(position, ANSWERS_TRIED, 200, keep=ANSWERS_TRIED)
        if not found.gave_up and found.count < ANSWERS_TRIED:
            why = "Each answer shares all its clues with another: no clue can repair this layout."
            return self._first(answers_in(found, self.model)) or Remedy(None, why)
        tried = 0
        for answer in chain(known, self._random_answers()):
            tried += 1
            if remedy := self._remedy(answer):
                return remedy
        return Remedy(None, f"No clue can single out any of the {tried} answers that were tried.")

    def _first(self, answers: Iterable[Answer]) -> Remedy | None:
        return next(filter(None, map(self._remedy, answers)), None)

    def _random_answers(self) -> Iterator[Answer]:
        for _ in range(0 if self.marks else ANSWERS_TRIED):  # They would not heed the marks.
            if answer := random_answer(self.model, self.random, self.budget):
                yield answer

    def _remedy(self, answer: Answer) -> Remedy | None:
        """None where another answer might fare better."""
        own = self.puzzle.clues()
        if self.puzzle.clues_for(answer).keys() <= own.keys():
            return Remedy(None, "It has every clue that it can, so no clue can repair this layout.")
        repaired = self._repair(answer)
        if repaired is None:
            return None
        added = [
            value if isinstance(value, str) else f"{name} = {value}"
            for name, value in repaired.clues().items()
            if name not in own
        ]
        text = f"Adding {counted(len(added), 'clue')} makes it unique: {listed(added)}."
        return Remedy(successor(self.puzzle, repaired), text)

    def _repair(self, answer: Answer) -> Puzzle | None:
        """The draft with few more of this answer's clues, unless all of them leave it a rival."""
        own, offered = self.puzzle.clues(), self.puzzle.clues_for(answer)
        full = self.puzzle.with_clues(offered, answer=answer, grade=None)
        trial = SolvabilityCheck(Model(full), self.budget, self.marks)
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
        remover, best = ClueRemover(trial, ([name] for name in new)), set[str]()
        for _ in range(max(1, min(10, CLUES_TRIED // len(new)))):
            remover.restore()
            remover.remove_spare([SEARCH], self.random)
            best = max(best, remover.gone(), key=len)
        return full.without(best)
