"""One attempt at a board. It depends on its order, its seed and its number, and on nothing else."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.engine.budget import Budget
from cluesmith.engine.genre import find_genre
from cluesmith.engine.rules.rungs import Rung
from cluesmith.engine.sampler import CONFLICTS, Attempt
from cluesmith.engine.solver.model import Model
from cluesmith.engine.solver.solvability import SolvabilityCheck
from cluesmith.errors import Unmet
from cluesmith.grid import grid_of
from cluesmith.setting.clue_removal import ClueRemover
from cluesmith.setting.orders import Order

# At most half the cells are given, except where the first rung must finish the board alone.
MOST_GIVEN = 0.9


@dataclass(frozen=True)
class Outcome:
    puzzle: Puzzle | None
    rejected: Counter[str]
    hopeless: str | None = None  # Why no attempt can succeed, if that has been proved.


def attempt(order: Order, seed: int, number: int, budget: Budget) -> Outcome:
    genre, wanted = find_genre(order.genre), order.grades()
    rungs = genre.rungs(up_to=wanted[-1].name)
    too_easy = genre.rungs(up_to=wanted[0].name)[:-1] if order.grade else ()
    # Seeding with text goes through SHA-512, so it is the same on every machine.
    random = Random(json.dumps([order.genre, order.to_record(), seed, number], sort_keys=True))
    this = Attempt(grid_of(*order.size), order.dials, rungs, wanted[0], random, budget)
    try:
        for board in order.sampler.draw(this):
            if puzzle := _thin(order, this, board, too_easy):
                genre.verified(puzzle, puzzle.answer or ())
                return Outcome(puzzle.replace(id=puzzle.fingerprint()), this.rejected)
    except Unmet as proof:
        return Outcome(None, this.rejected, str(proof))
    return Outcome(None, this.rejected)


def _thin(order: Order, this: Attempt, board: Puzzle, too_easy: Sequence[Rung]) -> Puzzle | None:
    """The board with few enough clues that `too_easy` does not finish it, if that can be had."""
    trial = SolvabilityCheck(Model(board), this.budget, conflicts=CONFLICTS)
    if not trial.finishes(this.rungs):
        this.reject("too hard or ambiguous with every clue")
        return None
    remover = ClueRemover(trial, order.sampler.bundles(board, order.dials))
    exactly = order.sampler.clues_kept(this.grid, order.dials)
    for _ in range(order.sampler.carvings):
        remover.remove_spare(this.rungs, this.random, floor=exactly or 0)
        if too_easy and trial.finishes(too_easy):
            this.reject("too easy")
        elif exactly is not None and len(remover.kept) != exactly:
            this.reject(f"needed more than {exactly} clues")
        elif _share_given(board, remover) > (0.5 if len(this.rungs) > 1 else MOST_GIVEN):
            this.reject("mostly given")
        else:
            grade = this.rungs[-1] if len(this.rungs) == len(too_easy) + 1 else trial.grade()
            return board.without(remover.gone(), grade=grade.name)
        if not remover.dropped:
            break
        remover.restore()
    return None


def _share_given(board: Puzzle, remover: ClueRemover) -> float:
    gone = remover.gone()
    return sum(str(cell) not in gone for cell in board.given()) / len(board.grid.cells)
