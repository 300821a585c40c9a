"""A board's answers, one by one."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from cluesmith.arguments import Seconds, checked
from cluesmith.drawing import Drawing
from cluesmith.engine.board.puzzle import Answer, Puzzle
from cluesmith.engine.board.records import record_of
from cluesmith.engine.solver.result import Status
from cluesmith.engine.solver.search import search
from cluesmith.errors import InputError, quoted
from cluesmith.solving.pictured import Pictured, highlighted
from cluesmith.solving.solve import differences, starting_position

# Answers are all held in memory, so a board with more unknowns than a Sudoku gets fewer.
MOST_LISTED, _UNKNOWNS = 200_000, 81
_CUT_WHEN_LATE = 400  # Checking takes time too: once it is up, so many times fewer are listed.
_PICTURED = 12  # In a notebook.


@dataclass(frozen=True)
class Answers(Pictured):
    """The answers that were found. Unless the list is `exact` there may be more."""

    puzzle: Puzzle = field(repr=False)
    status: Status
    answers: tuple[Answer, ...]
    exact: bool

    @property
    def count(self) -> int:
        return len(self.answers)

    def to_record(self) -> dict[str, Any]:
        return record_of(self, "status", "count", "exact", "answers")

    def drawings(self) -> list[Drawing]:
        """Each answer, with the cells in which it differs from the first highlighted."""
        return [self._drawing_of(answer) for answer in self.answers]

    def _drawing_of(self, answer: Answer) -> Drawing:
        differ = differences(self.puzzle, self.answers[0], answer)
        overlay = highlighted(self.puzzle, map(str, self.puzzle.grid.cells_at(differ)), "effect")
        return self.puzzle.drawing(answer=answer, overlay=overlay)

    def _pictures(self) -> Sequence[Drawing]:
        return [self._drawing_of(answer) for answer in self.answers[:_PICTURED]] or [self.drawing()]

    def _caption(self) -> Sequence[str]:
        return [f"status: {self.status}, count: {self.count}, exact: {self.exact}"]


@checked
def answers(
    puzzle: Puzzle, *, limit: int = 500, use_marks: bool = False, timeout: Seconds | None = None
) -> Answers:
    """List the answers, each held against the genre's checker.

    Args:
        puzzle: The board.
        limit: Stop at this many; 0 for as many as can be listed, which is 200,000 for
            a Sudoku, and fewer for a larger board.
        use_marks: Hold the solver's marks as true.
        timeout: The seconds allowed. Past them the status is `unknown`.
    """
    position = starting_position(puzzle, use_marks, timeout)
    most = MOST_LISTED * _UNKNOWNS // max(_UNKNOWNS, len(position.model.places))
    if not 0 <= limit <= most:
        cause = f"for this board a limit is a number from 0 to {most:,}, not {quoted(limit)}"
        raise InputError(cause, tip="count goes further")
    limit = limit or most
    # A second answer is always looked for, so that the status is known.
    found = search(position, max(limit, 2), keep=limit)
    listed: list[Answer] = []
    for filling in found.fillings:
        if len(listed) >= most // _CUT_WHEN_LATE and not position.budget.left:
            break
        listed.append(position.model.answer(filling))
    if found.gave_up or len(listed) < len(found.fillings):
        return Answers(puzzle, "unknown", tuple(listed), exact=False)
    return Answers(puzzle, found.status, tuple(listed), exact=found.count < limit)
