"""A board's answer, and whether it is the only one."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from cluesmith.arguments import Seconds, checked
from cluesmith.budget import Budget
from cluesmith.drawing import Drawing
from cluesmith.engine import explain
from cluesmith.engine.board.puzzle import Answer, Puzzle
from cluesmith.engine.board.records import record_of
from cluesmith.engine.genre import genre_of
from cluesmith.engine.solver import search
from cluesmith.engine.solver.model import Model
from cluesmith.engine.solver.position import Position
from cluesmith.engine.solver.result import Status
from cluesmith.grid import Place
from cluesmith.solving.pictured import Pictured, highlighted

Engine: TypeAlias = Literal["auto", "search", "sat", "plain"]


@dataclass(frozen=True)
class Solution(Pictured):
    """An answer if there is one, and a second if there are more."""

    puzzle: Puzzle = field(repr=False)
    status: Status
    answer: Answer | None = None
    other_answer: Answer | None = None
    reason: str | None = None  # Why there is no answer, if the clues break a law as they stand.

    def to_record(self) -> dict[str, Any]:
        return record_of(self, "status", "answer", "other_answer", optional=["reason"])

    def drawing(self) -> Drawing:
        return self.puzzle.drawing(answer=self.answer)

    def drawings(self) -> list[Drawing]:
        """Each answer, with the cells in which the two differ highlighted."""
        answers = [answer for answer in (self.answer, self.other_answer) if answer is not None]
        cells = self.puzzle.grid.cells_at(self.differ)
        overlay = highlighted(self.puzzle, map(str, cells), "effect")
        return [self.puzzle.drawing(answer=answer, overlay=overlay) for answer in answers]

    def _pictures(self) -> Sequence[Drawing]:
        return self.drawings() or [self.drawing()]

    @property
    def differ(self) -> list[Place]:
        """The places in which a player would write the two answers differently."""
        if self.answer is None or self.other_answer is None:
            return []
        return differences(self.puzzle, self.answer, self.other_answer)


def differences(puzzle: Puzzle, first: Answer, second: Answer) -> list[Place]:
    """The places in which a player would write two answers differently."""
    face, one, other = puzzle.face_of, puzzle.values_in(first), puzzle.values_in(second)
    return [place for place in puzzle.deciding() if face(one[place]) != face(other[place])]


@checked
def solve(puzzle: Puzzle, *, use_marks: bool = False, timeout: Seconds | None = None) -> Solution:
    """Find the answer, and prove whether it is the only one.

    Args:
        puzzle: The board.
        use_marks: Hold the solver's marks as true.
        timeout: The seconds allowed. Past them the status is `unknown`.
    """
    position = starting_position(puzzle, use_marks, timeout)
    found = search.search(position)
    if (status := found.status) == "none":
        return Solution(puzzle, status, reason=plain_clash(position))
    answers = map(position.model.answer, found.fillings)
    return Solution(puzzle, status, next(answers, None), next(answers, None))


def plain_clash(position: Position) -> str | None:
    """The law that a position breaks with no deduction at all, in words, if there is one."""
    fresh = Position(position.model, marks=position.candidates)
    return next((step.text for step in explain.immediate_steps(fresh, clashes_only=True)), None)


def starting_position(
    puzzle: Puzzle, use_marks: bool, timeout: float | None, without: Sequence[str] = ()
) -> Position:
    budget = Budget(timeout)
    if without:
        model = Model(puzzle, genre=genre_of(puzzle).without(without))
    else:
        model = Model.borrowed(puzzle)
    return Position(model, budget, puzzle.marked() if use_marks else None)
