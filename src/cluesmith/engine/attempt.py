"""One try at a new board, with the tools that a genre's sampler is given for it."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, TypeVar

from cluesmith.budget import Budget
from cluesmith.engine.board.puzzle import Answer, Puzzle
from cluesmith.engine.rules.rungs import Rule, Rung
from cluesmith.engine.solver.model import Model
from cluesmith.engine.solver.position import Position
from cluesmith.engine.solver.result import Filling
from cluesmith.engine.solver.search import backtrack
from cluesmith.engine.solver.solvability import SolvabilityCheck
from cluesmith.errors import Unmet
from cluesmith.grid import Grid, Place, Table

P = TypeVar("P", bound=Puzzle)

# Work is counted, never timed, so that an attempt ends alike on every machine.
CONFLICTS = 20_000
_RESTARTS, _NODES = 6, 300


@dataclass
class Attempt:
    """One try at a board of this size that the `rungs` finish. Use no randomness but `random`."""

    grid: Grid
    dials: Mapping[str, Any]
    rungs: Sequence[Rung]
    least: Rung  # The lowest grade that would do.
    random: Random
    budget: Budget
    rejected: Counter[str] = field(default_factory=Counter)

    def reject(self, why: str) -> None:
        """Note what became of a try, to report if the request cannot be met."""
        self.rejected[why] += 1

    def answered(self, layout: P, times: int = 1, *, only_layout: bool = False) -> Iterator[P]:
        """The layout with random answers, each with all its clues.

        Args:
            layout: A board with no clues.
            times: How many answers to draw.
            only_layout: There is no other layout, so if it has no answer the request is refused.
        """
        model = Model(layout) if layout.clues() else Model.blank(layout)
        for _ in range(times):
            answer = random_answer(model, self.random, self.budget)
            if not answer:
                if only_layout and answer is not None:
                    raise Unmet("a search proves that no board of this shape has an answer")
                self.reject("no answer was found for the layout")
                return
            yield layout.with_clues(layout.clues_for(answer), answer=answer)

    def moved_border(
        self, regions: Table[int], allowed: Callable[[int, int], bool] = lambda giver, taker: True
    ) -> Table[int] | None:
        """The regions with one random cell given to a neighbour, for a sampler's `reshape`.

        Args:
            regions: A label for each cell. Every region stays connected, and none vanishes.
            allowed: Whether a region of the first size may give a cell to one of the second.
        """
        grid = self.grid
        labels = grid.by_cell(regions)
        sizes = Counter(labels.values())
        borders = [gap for gap in grid.gaps if labels[gap.first] != labels[gap.second]]
        for gap in self.random.sample(borders, len(borders)):
            cell, neighbour = self.random.sample(gap, 2)
            if sizes[labels[cell]] > 1 and allowed(sizes[labels[cell]], sizes[labels[neighbour]]):
                rest = [c for c in grid.cells if labels[c] == labels[cell] and c != cell]
                if len(list(grid.flood(rest[0], rest))) == len(rest):
                    labels[cell] = labels[neighbour]
                    return grid.areas(lambda gap: labels[gap.first] == labels[gap.second])
        return None

    def stuck(self, board: Puzzle) -> list[Place]:
        """Where the rungs fail to finish a board that has an answer."""
        return SolvabilityCheck(Model(board), self.budget, conflicts=CONFLICTS).stuck(self.rungs)


def random_answer(model: Model, random: Random, budget: Budget) -> Answer | None:
    """An answer by random search with restarts: () if there is none, None if that is unknown."""
    filling = random_filling(model, random, budget)
    if filling is None:
        return None
    return model.answer(filling) if filling else ()


def random_filling(model: Model, random: Random, budget: Budget) -> Filling | None:
    """The same, as a search gives it."""
    every_rule = [rung for rung in model.rungs if isinstance(rung, Rule)]
    # The laws alone are quickest, though a large board may take many tries.
    on_laws_alone = _RESTARTS + len(model.places) // 10
    node_limit = _NODES + len(model.places)
    for restart in range(on_laws_alone + _RESTARTS):
        rules = None if restart < on_laws_alone else every_rule
        found = backtrack(Position(model, budget), 1, node_limit, random.getrandbits(63), rules)
        budget.check()
        if found.count:
            return found.fillings[0]
        if not found.gave_up:
            return b""
    return None
