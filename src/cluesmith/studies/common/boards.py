"""What the studies do to a board of any genre: answer it, count its answers, thin its clues."""

from collections.abc import Callable
from random import Random
from typing import TypeVar

from cluesmith.budget import Budget
from cluesmith.engine.attempt import random_answer
from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.engine.rules.rungs import SEARCH
from cluesmith.engine.solver.model import Model
from cluesmith.engine.solver.position import Position
from cluesmith.engine.solver.result import SearchResult
from cluesmith.engine.solver.search import search
from cluesmith.engine.solver.solvability import SolvabilityCheck
from cluesmith.errors import OutOfTime, Unmet
from cluesmith.setting.clue_removal import ClueRemover
from cluesmith.studies.common.figures import Tally

P = TypeVar("P", bound=Puzzle)

MOST_ANSWERS, MOST_NODES = 500, 400_000
MOST_DRAWS = 5_000
DRAWN = "Answers are drawn by randomised search with restarts, which is not uniform."


def has_answer(board: Puzzle) -> bool:
    return search(Position(Model(board)), 1).count > 0


def is_unique(board: Puzzle) -> bool:
    return search(Position(Model(board))).status == "unique"


def answers(board: Puzzle) -> Tally:
    return capped(search(Position(Model(board)), MOST_ANSWERS, MOST_NODES))


def capped(found: SearchResult) -> Tally:
    """The answers that a search for `MOST_ANSWERS` has found."""
    return Tally(found.count, found.gave_up or found.count >= MOST_ANSWERS)


def first(draw: Callable[[], P | None], wanted: str) -> P:
    """The first draw that gives a board. Under some settings none ever would."""
    budget = Budget()
    for _ in range(MOST_DRAWS):
        if board := draw():
            return board
        budget.check()
    raise Unmet(f"none of {MOST_DRAWS:,} draws gave {wanted}; try other settings")


def with_an_answer(layout: P, random: Random) -> P | None:
    """The layout with a random answer and all its clues, if it has an answer."""
    answer = random_answer(Model(layout), random, Budget())
    return layout.with_clues(layout.clues_for(answer), answer=answer) if answer else None


def answered(layouts: Callable[[Random], P], random: Random) -> P:
    """The first of these layouts that has an answer, with a random one and all its clues."""
    return first(lambda: with_an_answer(layouts(random), random), "a layout with an answer")


def minimal(board: P, random: Random) -> P:
    """A unique board, less each clue that it can do without when they are tried in random order."""
    remover = ClueRemover(
        SolvabilityCheck(Model(board), Budget()), ([clue] for clue in board.clues())
    )
    remover.remove_spare([SEARCH], random)
    return board.without(remover.gone())


class Nodes(Budget):
    """A budget for a plain engine, which checks it once a node. It counts, and so ends alike."""

    def __init__(self, most: int) -> None:
        super().__init__()
        self.most, self.spent = most, 0

    def check(self) -> None:
        if self.spent == self.most:
            raise OutOfTime
        self.spent += 1
        super().check()
