"""A board's answers, one by one."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from cluesmith.drawing import Drawing
from cluesmith.engine.board.coerce import as_lists
from cluesmith.engine.board.puzzle import Answer, Puzzle
from cluesmith.engine.solver.result import Status
from cluesmith.engine.solver.search import search
from cluesmith.errors import InputError, quoted
from cluesmith.solving.answers import differences, starting_position
from cluesmith.solving.pictured import Pictured, highlighted

MOST_LISTED = 200_000  # They are all held in memory.
_CHECKED_LATE = 500  # Checking takes time too, so no more than these are listed once it is up.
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
        listed = [as_lists(answer) for answer in self.answers]
        return {"status": self.status, "count": self.count, "exact": self.exact, "answers": listed}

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


def answers(
    puzzle: Puzzle, *, limit: int = 500, use_marks: bool = False, timeout: float | None = None
) -> Answers:
    """List the answers, each held against the genre's checker.

    Args:
        puzzle: The board.
        limit: Stop at this many; 0 for as many as can be listed, which is 200,000.
        use_marks: Hold the solver's marks as true.
        timeout: The seconds allowed. Past them the status is `unknown`.
    """
    if not 0 <= limit <= MOST_LISTED:
        cause = f"a limit is a number from 0 to {MOST_LISTED:,}, not {quoted(limit)}"
        raise InputError(cause, tip="count goes further")
    limit = limit or MOST_LISTED
    position = starting_position(puzzle, use_marks, timeout)
    # A second answer is always looked for, so that the status is known.
    found = search(position, max(limit, 2), keep=limit)
    listed: list[Answer] = []
    for filling in found.fillings:
        if len(listed) >= _CHECKED_LATE and not position.budget.left:
            break
        listed.append(position.model.answer(filling))
    if found.gave_up or len(listed) < len(found.fillings):
        return Answers(puzzle, "unknown", tuple(listed), exact=False)
    return Answers(puzzle, found.status, tuple(listed), exact=found.count < limit)
