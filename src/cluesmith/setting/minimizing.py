"""A board with as few of its clues as will do."""

from collections.abc import Iterable
from random import Random

from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.engine.budget import Budget
from cluesmith.engine.solver.model import Model
from cluesmith.engine.solver.position import Position
from cluesmith.engine.solver.search import search
from cluesmith.engine.solver.solvability import SolvabilityCheck
from cluesmith.errors import InputError, NotUnique, Unmet, quoted
from cluesmith.setting.clue_removal import ClueRemover
from cluesmith.setting.drafts import rungs_within
from cluesmith.setting.provenance import successor


def minimize(
    puzzle: Puzzle,
    *,
    grade: str | None = None,
    keep: str | Iterable[str] = (),
    seed: int = 0,
    use_marks: bool = False,
    timeout: float | None = None,
) -> Puzzle:
    """Drop clues while the board stays unique, and no harder than `grade`, a rung or a label.

    No clue of the result can go, but for those named in `keep`. Another seed drops other clues.
    """
    budget, model = Budget(timeout), Model(puzzle)
    clues, rungs = puzzle.clues(), rungs_within(puzzle, grade)
    keep = {name.lower() for name in ([keep] if isinstance(keep, str) else keep)}
    if strangers := sorted(keep - clues.keys()):
        raise InputError(f"this board has no clue {quoted(strangers[0])} to keep")
    marks = puzzle.marked() if use_marks else None
    status = search(Position(model, budget, marks)).status
    budget.check()
    if status != "unique":
        raise NotUnique.being(status)
    trial = SolvabilityCheck(model, budget, marks)
    if not trial.finishes(rungs):
        raise Unmet(f"this board is already harder than {grade}: its grade is {trial.grade().name}")
    remover = ClueRemover(trial, ([name] for name in clues if name not in keep))
    remover.remove_spare(rungs, Random(seed))
    sparse = puzzle.without(remover.gone(), grade=puzzle.grade and trial.grade().name)
    return successor(puzzle, sparse)
