"""What a genre supplies so that its boards can be generated."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, TypeVar

from cluesmith.engine.board.puzzle import Answer, Puzzle
from cluesmith.engine.budget import Budget
from cluesmith.engine.dials import Dial
from cluesmith.engine.rules.rungs import Rule, Rung
from cluesmith.engine.solver.model import Model
from cluesmith.engine.solver.position import Position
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
    """One try at a board of this size that the `rungs` finish. All its luck is in `random`."""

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
        model = Model(layout)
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
    return filling and model.answer(filling)


def random_filling(model: Model, random: Random, budget: Budget) -> tuple[int, ...] | None:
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
            return tuple(found.fillings[0])
        if not found.gave_up:
            return ()
    return None


def _one_by_one(board: Puzzle, dials: Mapping[str, Any]) -> Iterable[Sequence[str]]:
    return [(clue,) for clue in board.clues()]


@dataclass(frozen=True, kw_only=True)
class Sampler:
    """How a genre's boards are drawn, and how they may be changed to come nearer to an order."""

    # Yields a few boards, each with its `answer` and every clue that the generator may keep.
    draw: Callable[[Attempt], Iterable[Puzzle]]
    grades: tuple[Rung, ...]  # Those on offer, cheapest first.
    size: tuple[int, int]
    example_size: tuple[int, int]  # Small enough to stand beside the rules in a booklet.
    dials: tuple[Dial, ...] = ()
    carvings: int = 1  # The tries at taking clues off each board: more, if boards are dear to draw.
    # Raises `InputError` for a size and dials that make no sense, or `Unmet` if they cannot be had.
    vet: Callable[[Grid, Mapping[str, Any]], None] = lambda grid, dials: None
    # The clues in the groups that stay or go together.
    bundles: Callable[[Any, Mapping[str, Any]], Iterable[Sequence[str]]] = _one_by_one
    # How many clues a board must keep, or None for as few as its grade allows.
    clues_kept: Callable[[Grid, Mapping[str, Any]], int | None] = lambda grid, dials: None
    # How many clues to keep, needed or not, if this label (or None) is all that was asked for.
    usual_clues: Callable[[Grid, Mapping[str, Any], str | None], int] = lambda grid, dials, label: 0
    fewest_clues: int = 0  # No board with fewer is unique, so an order for one is refused at once.
    # The hardest grade to try at this size when none was asked for, or None for any.
    ceiling: Callable[[Grid], Rung | None] = lambda grid: None
    rare: tuple[Rung, ...] = ()  # Grades that are quicker to steer toward than to draw by chance.
    # Whether a clue of this value may be shown. Given this or `reshape`, the generator also tries
    # answers that `draw` did not yield.
    showable: Callable[[Any, Mapping[str, Any]], bool] | None = None
    # The layout with one small random change, such as `Attempt.moved_border`; or None if there is
    # none. The board comes with its answer and no clues. The generator finds the new answer.
    reshape: Callable[[Any, Attempt], Puzzle | None] | None = None
