"""How hard a board is: the lowest rung that finishes it, and a score for the effort."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import log1p
from typing import Any

from cluesmith.arguments import Seconds, checked
from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.engine.board.records import record_of
from cluesmith.engine.explain.routes.grade import walk
from cluesmith.engine.rules.rungs import Difficulty
from cluesmith.engine.solver.result import Status
from cluesmith.engine.solver.search import search
from cluesmith.errors import OutOfTime
from cluesmith.solving.pictured import Pictured
from cluesmith.solving.solve import plain_clash, starting_position


@dataclass(frozen=True)
class Grade(Pictured):
    """Only a board whose status is `unique` has the other fields."""

    puzzle: Puzzle = field(repr=False)
    status: Status
    grade: str | None = None
    label: Difficulty | None = None
    score: float | None = None
    uses: Mapping[str, int] = field(default_factory=dict, hash=False)
    reason: str | None = None  # Why there is no answer, if the clues break a law as they stand.

    def to_record(self) -> dict[str, Any]:
        graded = ("grade", "label", "score", "uses") if self.status == "unique" else ()
        return record_of(self, "status", *graded, optional=["reason"])


@checked
def grade(puzzle: Puzzle, *, use_marks: bool = False, timeout: Seconds | None = None) -> Grade:
    """The lowest rung at which the ladder finishes a unique board, or `search`.

    Args:
        puzzle: The board.
        use_marks: Start from the solver's marks, and hold them as true.
        timeout: The seconds allowed. Past them the status is `unknown`.
    """
    position = starting_position(puzzle, use_marks, timeout)
    found = search(position)
    if found.status != "unique":
        reason = plain_clash(position) if found.status == "none" else None
        return Grade(puzzle, found.status, reason=reason)
    position.model.answer(found.fillings[0])  # The checker must agree.
    position.know(found.fillings)
    try:
        route = walk(position)
    except OutOfTime:
        return Grade(puzzle, "unknown")
    ladder = position.model.ladder
    hardest = max(route.uses, key=ladder.index, default=ladder[0])
    within = (log1p(route.scan) + log1p(route.effort[hardest])) / 2
    score = 10 * ladder.index(hardest) + min(within, 9.99)
    steps = {rung.name: route.uses[rung] for rung in ladder if rung in route.uses}
    return Grade(puzzle, "unique", hardest.name, hardest.label, round(score, 2), steps)
