"""The fewest clues to add to a draft so that one chosen answer is its only one.

A *rival* is another answer that fits the same clues. To rule it out, a clue must be added where the
two differ, so the additions are a *hitting set* of those differences. In one region of three cells:

    chosen   1 2 3
    rivals   1 3 2   differs at {b, c}      No one cell is in all three sets,
             2 1 3   differs at {a, b}      so it takes two clues, such as a = 1 and b = 2.
             3 2 1   differs at {a, c}

The search branches on a set that is not yet hit. The sets are implicit: they come from rivals that
are already listed, and after that from the solver. It adds clues for as long as the board stays
unfinished, and one of the clues left over is then needed. That holds for a grade too.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any, TypeAlias

from cluesmith.budget import Budget
from cluesmith.engine.board.puzzle import Answer, Puzzle
from cluesmith.engine.board.values import Candidates
from cluesmith.engine.rules.rungs import Rung
from cluesmith.engine.solver.model import Model
from cluesmith.engine.solver.solvability import SolvabilityCheck
from cluesmith.grid import Place
from cluesmith.setting.clue_removal import ClueRemover, clues_in

Clues: TypeAlias = Mapping[str, Any]

CLUES_TRIED = 1_000  # Over all the random orders in which spare additions are removed.


@dataclass
class RepairProblem:
    """A draft that the rungs must finish with the marks held as true, and the limits on that."""

    draft: Puzzle
    rungs: Sequence[Rung]
    marks: Candidates
    budget: Budget
    steps_left: int = 0  # A step is one node of the hitting-set search, or as much other work.

    def __post_init__(self) -> None:
        self.clues = self.draft.clues()
        self.places = len(self.draft.unknowns())
        self.steps_per_solve = 10 + self.places**2 // 200

    def spend(self, steps: int) -> None:
        self.budget.check()
        self.steps_left -= steps

    def check(self, board: Puzzle) -> SolvabilityCheck:
        self.spend(5 * self.steps_per_solve)
        return SolvabilityCheck(Model(board), self.budget, self.marks)


class AnswerIndex:
    """Some answers of a layout, indexed by their clues. A set of them is a bit mask."""

    def __init__(self, problem: RepairProblem, answers: Iterable[Answer]) -> None:
        self.answers: list[Answer] = []
        self.clues: list[Clues] = []
        self.showing: dict[tuple[str, Any], int] = defaultdict(int)
        for number, answer in enumerate(answers):
            problem.spend(problem.places // 3)
            self.answers.append(answer)
            self.clues.append(problem.draft.clues_for(answer))
            for clue in self.clues[number].items():
                self.showing[clue] |= 1 << number

    def rivals(self, number: int, names: Iterable[str]) -> int:
        """The other answers that show the same as this one under all these names."""
        rivals, clues = (1 << len(self.answers)) - 1 - (1 << number), self.clues[number]
        for name in names:
            if name in clues:
                rivals &= self.showing[name, clues[name]]
        return rivals


class Target:
    """An answer for a repair to lead to. The draft's clues that it does not fit take its values."""

    def __init__(self, problem: RepairProblem, index: AnswerIndex, number: int) -> None:
        self.problem, self.index, self.number = problem, index, number
        self.answer, self.clues = index.answers[number], index.clues[number]
        self.wrong = [name for name, clue in problem.clues.items() if self.clues.get(name) != clue]
        self.addable = [name for name in self.clues if name not in problem.clues]
        self._to_hit: list[frozenset[str]] = []

    def is_possible(self) -> bool:
        """Whether all its clues together are enough."""
        return not self.index.rivals(self.number, self.clues) and self._finishes(self.addable)

    def additions(self, most: int) -> list[str] | None:
        """Up to `most` additions that are enough.

        None proves that there are no such, if `most` is 0 or 1 or the steps have not run out.
        """
        rivals = self.index.rivals(self.number, self.problem.clues)
        return self._hitting_set([], self.addable, rivals, most)

    def few_additions(self, random: Random) -> list[str]:
        """Additions with none to spare, for a target that is possible: one, if one is enough."""
        for most in (0, 1):
            if (added := self.additions(most)) is not None:
                return added
        self._check.switch(self.addable, on=True)
        remover, spare = ClueRemover(self._check, ([name] for name in self.addable)), set[str]()
        for _ in range(max(1, min(10, CLUES_TRIED // len(self.addable)))):
            remover.restore()
            remover.remove_spare(self.problem.rungs, random)
            spare = max(spare, remover.gone(), key=len)
        return [name for name in self.addable if name not in spare]

    def board(self, added: Collection[str]) -> Puzzle:
        """The repaired draft. A wrong clue is dropped, unless the board needs its new value."""
        changed = [name for name in self.wrong if name in self.clues]
        tried = [*added, *changed]
        self.problem.spend(len(tried) * self.problem.steps_per_solve)
        self._check.switch(self.addable, on=False)
        self._check.switch(tried, on=True)
        remover = ClueRemover(self._check, ([name] for name in tried))
        remover.remove_in_order(self.problem.rungs)
        kept = clues_in(remover.kept)
        remover.restore()
        return self._check.model.puzzle.without({*self.addable, *changed} - kept)

    def stuck(self) -> list[Place]:
        """The places that even all its clues leave open."""
        self._check.switch(self.clues, on=True)
        return self._check.stuck(self.problem.rungs)

    def _hitting_set(
        self, added: list[str], allowed: list[str], rivals: int, most: int
    ) -> list[str] | None:
        self.problem.spend(1)
        if rivals:
            if len(added) == most:
                return None
            # Neighbours in the list differ least, which makes for the fewest branches.
            nearest = (rivals & (1 << self.number) - 1 or rivals & -rivals).bit_length() - 1
            rival = self.index.clues[nearest]
            branches = [name for name in allowed if rival.get(name) != self.clues[name]]
        else:
            unhit = [each for each in self._to_hit if each.isdisjoint(added)]
            if not unhit and self._finishes(added):
                return added
            if not most:
                return None
            needed = min(unhit, key=len) if unhit else self._new_set_to_hit(added)
            branches = [name for name in allowed if name in needed] if len(added) < most else []
        for name in branches:
            if most > 1 and self.problem.steps_left < 0:
                break
            allowed = [other for other in allowed if other != name]
            left = rivals & self.index.showing[name, self.clues[name]]
            if found := self._hitting_set([*added, name], allowed, left, most):
                return found
        return None

    def _new_set_to_hit(self, added: Sequence[str]) -> frozenset[str]:
        """Grow these additions to a maximal set that is not enough, and return its complement."""
        grown, blocks = set(added), [[name for name in self.addable if name not in added]]
        while blocks:
            block = blocks.pop()
            if not self._finishes([*grown, *block]):
                grown.update(block)
            elif half := len(block) // 2:
                blocks += block[:half], block[half:]
        self._to_hit.append(frozenset(self.addable) - grown)
        return self._to_hit[-1]

    def _finishes(self, added: Collection[str]) -> bool:
        self.problem.spend(self.problem.steps_per_solve)
        self._check.switch(self.addable, on=False)
        self._check.switch(added, on=True)
        return self._check.finishes(self.problem.rungs)

    @cached_property
    def _check(self) -> SolvabilityCheck:
        full = self.problem.draft.with_clues(self.clues, answer=self.answer, grade=None)
        return self.problem.check(full)
