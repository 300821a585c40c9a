"""A trial: a board with its answer and a choice of its clues, measured against the order."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from cluesmith.engine.attempt import Attempt
from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.setting.clue_removal import Bundle, ClueRemover, clues_in, symmetric_bundles
from cluesmith.setting.generate.objective import Distance, Evaluation, Objective


class FullBoard:
    """A board with its answer and every clue that it may show. The `bundles` may be hidden."""

    def __init__(self, board: Puzzle, attempt: Attempt, objective: Objective) -> None:
        self.attempt, self.objective, order = attempt, objective, objective.order
        self.offered = board.clues().keys()  # Whether or not the pattern or symmetry lets them be.
        self.bundles: list[Bundle] = []
        whole = board
        self.blanks = []  # The cells of the pattern that this answer has no clue for.
        if order.pattern:
            cells = order.pattern.cells
            self.blanks = [cell for cell in cells if str(cell) not in self.offered]
            board = board.without(self.offered - set(map(str, cells)))
        elif (symmetry := order.symmetry) == "none":
            self.bundles = list(order.sampler.bundles(board, order.dials))
        else:
            self.bundles, unmatched = symmetric_bundles(self.offered, board.grid, symmetry)
            board = board.without(unmatched) if unmatched else board
        self.board = board
        self.clues = len(self.offered if board is whole else board.clues())
        self._bundled = clues_in(self.bundles)
        self.check = objective.check_for(board, self.clues)

    def is_solvable(self, hidden: Iterable[Bundle] = ()) -> bool:
        """Hide just these bundles, and say whether the rungs finish the board."""
        self.check.switch(self._bundled, on=True)
        self.check.switch(clues_in(hidden), on=False)
        return self.check.finishes(self.attempt.rungs)

    def thinned(self, hidden: Sequence[Bundle], floor: int) -> list[Bundle]:
        """The bundles hidden now, and as many more as can be while `floor` clues stay."""
        gone = set(map(tuple, hidden))
        shown = [bundle for bundle in self.bundles if tuple(bundle) not in gone]
        always_shown = self.clues - len(self._bundled)
        remover = ClueRemover(self.check, shown)
        remover.remove_spare(self.attempt.rungs, self.attempt.random, floor - always_shown)
        return [*hidden, *remover.dropped]

    def unfinished(self) -> "Trial":
        """The trial of a board that does not come out, or does not fill the pattern."""
        if not self.blanks:
            return Trial(self, (), self.objective.unfinished(self.check))
        reached = f"no clue for {len(self.blanks)} of the pattern's cells"
        return Trial(self, (), Evaluation(Distance(len(self.blanks)), "off the pattern", reached))

    def finished(self, hidden: Sequence[Bundle]) -> "Trial":
        """The trial of the board as it now stands, with these bundles hidden."""
        gone = clues_in(hidden)
        clues, givens = self.clues - len(gone), len(self.check.givens.keys() - gone)
        board = cache(lambda: self.board.without(gone))
        return Trial(self, hidden, self.objective.finished(self.check, clues, givens, board))


@dataclass(frozen=True)
class Trial:
    full: FullBoard
    hidden: Sequence[Bundle]
    evaluation: Evaluation

    @property
    def distance(self) -> Distance:
        return self.evaluation.distance

    def puzzle(self) -> Puzzle:
        grade = self.evaluation.grade
        return self.full.board.without(clues_in(self.hidden), grade=grade and grade.name)
