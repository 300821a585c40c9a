"""A board with as few of its clues as will do."""

from collections.abc import Iterable
from random import Random

from cluesmith.arguments import Seconds, checked
from cluesmith.budget import Budget
from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.engine.dials import Symmetry
from cluesmith.engine.phrases import listed
from cluesmith.engine.solver.model import Model
from cluesmith.engine.solver.position import Position
from cluesmith.engine.solver.search import search
from cluesmith.engine.solver.solvability import SolvabilityCheck
from cluesmith.errors import InputError, NotUnique, Unmet, quoted
from cluesmith.setting.clue_removal import ClueRemover, symmetric_bundles
from cluesmith.setting.grades import rungs_within
from cluesmith.setting.provenance import successor


@checked
def minimize(
    puzzle: Puzzle,
    *,
    grade: str | None = None,
    keep: str | Iterable[str] = (),
    symmetry: str | None = None,
    seed: int = 0,
    use_marks: bool = False,
    timeout: Seconds | None = None,
) -> Puzzle:
    """Drop clues while the board stays unique, until no more can go.

    Args:
        puzzle: A board with one answer; any other raises `NotUnique`.
        grade: A rung or a label that the board must not get harder than.
        keep: Clues that must stay, by name: "r3c4", "row3".
        symmetry: "rotational", "quarter-turn", "mirror" or "diagonal". Givens then go together with
            their partners. `Unmet` is raised if one that has no partner cannot go.
        seed: Another seed drops other clues.
        use_marks: Hold the puzzle's marks as true.
        timeout: In seconds, before `OutOfTime` is raised.
    """
    budget, model = Budget(timeout), Model(puzzle)
    rungs = rungs_within(puzzle, grade)
    keep = {name.lower() for name in ([keep] if isinstance(keep, str) else keep)}
    if strangers := sorted(keep - puzzle.clues().keys()):
        raise InputError(f"this board has no clue {quoted(strangers[0])} to keep")
    symmetry = Symmetry().read(symmetry)
    if symmetry != "none" and puzzle.clues() and not puzzle.given():
        raise InputError("this board has no givens in its cells", field="symmetry")
    bundles, unmatched = symmetric_bundles(puzzle.clues(), puzzle.grid, symmetry)
    marks = puzzle.marked() if use_marks else None
    status = search(Position(model, budget, marks)).status
    budget.check()
    if status != "unique":
        raise NotUnique.being(status)
    check = SolvabilityCheck(model, budget, marks)
    if not check.finishes(rungs):
        raise Unmet(f"this board is already harder than {grade}: its grade is {check.grade().name}")
    model.switch(unmatched, on=False)
    if unmatched and (keep.intersection(unmatched) or not check.finishes(rungs)):
        raise Unmet(
            f"for {symmetry} symmetry the givens that lack a partner must go, and they cannot: "
            f"{listed(unmatched)}"
        )
    remover = ClueRemover(check, filter(keep.isdisjoint, bundles))
    remover.remove_spare(rungs, Random(seed))
    gone = remover.gone().union(unmatched)
    return successor(puzzle, puzzle.without(gone, grade=puzzle.grade and check.grade().name))
