"""Which clues of a draft with no answer clash, and which to drop so that the rest do not.

A *conflict* is a set of clues that no answer meets (an unsatisfiable core). Without a *correction
set* the others have an answer, so it is a hitting set of the conflicts. Say that a row reads 4 4
and the second 4 also has a 4 below it:

    a=4  b=4        minimal conflicts:        {a, b} and {b, c}
         c=4        minimal correction sets:  {b}, and the larger {a, c}

They are found by branching on the clues of a conflict (Reiter's hitting-set tree). A clue that is a
correction set by itself, like b, is in every conflict.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations
from math import comb, dist
from typing import NamedTuple

from cluesmith.budget import Budget
from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.engine.solver.model import Model
from cluesmith.engine.solver.position import Position
from cluesmith.engine.solver.search import backtrack, search
from cluesmith.engine.subsets import irreducible
from cluesmith.grid import cells_in

SUBSETS_TRIED = 1_000  # Of one size, in looking for a smaller conflict or correction set.
QUICK_NODES = 50  # A smaller conflict is looked for only by searches as short as this.


class CorrectionSets(NamedTuple):
    """Every minimum correction set; or, if those take too long to find, one minimal set."""

    sets: Sequence[Sequence[str]]
    are_minimum: bool
    conflicts: Sequence[Sequence[str]]  # Those met on the way.

    def hits_all(self, clues: Collection[str]) -> bool:
        """False if these clues cannot be a correction set."""
        return not any(map(set(clues).isdisjoint, self.conflicts))


NO_CONFLICT = CorrectionSets([()], True, [])


class ConflictFinder:
    """Tries out subsets of the clues of a draft that has no answer."""

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self.model, self.budget = Model(puzzle), budget
        self.clues = list(puzzle.clues())
        self._on = set(self.clues)

    def conflict(self) -> list[str]:
        """Clues that clash, with none to spare. The list is empty if the layout is at fault."""
        conflict = self._shrunk(self._closest_pair() or self.clues)
        if len(conflict) <= 2:
            return conflict
        culprits = [clue for clue in conflict if self._has_answer(self._all_but([clue]))]
        others = self._all_but(culprits)
        for more in range(len(conflict) - len(culprits)):
            if comb(len(others), more) > SUBSETS_TRIED:
                break
            for extra in combinations(others, more):
                if self._quickly_refuted([*culprits, *extra]):
                    return self._shrunk([*culprits, *extra])
        return conflict

    def corrections(self, conflict: Sequence[str]) -> CorrectionSets:
        """The correction sets, starting from one known conflict."""
        conflicts = [conflict]
        level: list[frozenset[str]] = [frozenset()]
        work = 0
        while work <= SUBSETS_TRIED:
            children: dict[frozenset[str], None] = {}
            for dropped in level:
                unmet = next((each for each in conflicts if dropped.isdisjoint(each)), None)
                if unmet is None:
                    conflicts.append(unmet := self._shrunk(self._all_but(dropped)))
                    work += len(self.clues)
                children.update(dict.fromkeys(dropped | {clue} for clue in unmet))
                if work > SUBSETS_TRIED:
                    return CorrectionSets([self._greedy_correction()], False, conflicts)
            level = list(children)
            work += len(level)
            if found := [each for each in level if self._has_answer(self._all_but(each))]:
                return CorrectionSets(list(map(self._in_order, found)), True, conflicts)
        return CorrectionSets([self._greedy_correction()], False, conflicts)

    def _greedy_correction(self) -> list[str]:
        kept: list[str] = []
        for clue in self.clues:
            if self._has_answer([*kept, clue]):
                kept.append(clue)
        return self._all_but(kept)

    def _closest_pair(self) -> list[str]:
        """The two nearest givens of which one, by the laws alone, rules the other out."""
        return min(self._clashing_pairs(), default=(0, []))[1]

    def _clashing_pairs(self) -> Iterator[tuple[float, list[str]]]:
        given = self.model.puzzle.given()
        for place in given:
            position = self._position([str(place)])
            if not position.settle(self.model.genre.laws):
                yield 0, [str(place)]
                return
            left = position.candidates
            for other, wanted in given.items():
                if set(wanted).isdisjoint(left[other]):
                    distance = dist(cells_in([place])[0], cells_in([other])[0])
                    yield distance, [str(place), str(other)]

    def _shrunk(self, clashing: Collection[str]) -> list[str]:
        """A minimal conflict among these clues, found by deletion."""
        return irreducible(self._in_order(clashing), lambda rest: not self._has_answer(rest))

    def _has_answer(self, clues: Collection[str]) -> bool:
        found = search(self._position(clues), 1)
        self.budget.check()
        return found.count > 0

    def _quickly_refuted(self, clues: Collection[str]) -> bool:
        return backtrack(self._position(clues), 1, QUICK_NODES).status == "none"

    def _position(self, clues: Collection[str]) -> Position:
        """The board with only these clues."""
        self.budget.check()
        wanted = set(clues)
        self.model.switch(self._on - wanted, on=False)
        self.model.switch(wanted - self._on, on=True)
        self._on = wanted
        return Position(self.model, self.budget)

    def _in_order(self, clues: Collection[str]) -> list[str]:
        chosen = set(clues)
        return [clue for clue in self.clues if clue in chosen]

    def _all_but(self, clues: Collection[str]) -> list[str]:
        return self._in_order(set(self.clues).difference(clues))
