"""A board's answers: find them, count them, check one."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Literal, TypeAlias, get_args

from cluesmith.drawing import Drawing
from cluesmith.engine.board.coerce import as_lists
from cluesmith.engine.board.puzzle import Answer, Puzzle
from cluesmith.engine.budget import Budget
from cluesmith.engine.genre import Broken, genre_of
from cluesmith.engine.solver import search
from cluesmith.engine.solver.model import Model
from cluesmith.engine.solver.position import Position
from cluesmith.engine.solver.result import SearchResult, Status
from cluesmith.errors import InputError, OutOfTime, not_one_of, quoted
from cluesmith.grid import Place
from cluesmith.solving.pictured import Pictured, highlighted

Engine: TypeAlias = Literal["auto", "search", "sat", "plain"]
_SEARCHES: dict[str, Callable[[Position, int], SearchResult]] = {
    "auto": search.search,
    "search": search.backtrack,
    "sat": search.by_sat,
}


@dataclass(frozen=True)
class Solution(Pictured):
    """An answer if there is one, and a second if there are more."""

    puzzle: Puzzle = field(repr=False)
    status: Status
    answer: Answer | None = None
    other_answer: Answer | None = None
    reason: str | None = None  # Why there is no answer, if the clues break a law as they stand.

    def to_record(self) -> dict[str, Any]:
        answers = {"answer": as_lists(self.answer), "other_answer": as_lists(self.other_answer)}
        return {
            "status": self.status,
            **answers,
            **({"reason": self.reason} if self.reason else {}),
        }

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


def solve(puzzle: Puzzle, *, use_marks: bool = False, timeout: float | None = None) -> Solution:
    """Find the answer, and prove whether it is the only one.

    Args:
        puzzle: The board.
        use_marks: Hold the solver's marks as true.
        timeout: The seconds allowed. Past them the status is `unknown`.
    """
    position = starting_position(puzzle, use_marks, timeout)
    found = search.search(position)
    answers = map(position.model.answer, found.fillings)
    answer, other, *_ = *answers, None, None
    reason = plain_clash(position) if found.status == "none" else None
    return Solution(puzzle, found.status, answer, other, reason)


def plain_clash(position: Position) -> str | None:
    """The law that a position breaks with no deduction at all, in words, if there is one."""
    from cluesmith.engine.explain.narrator import immediate_steps  # Most solves need no words.

    fresh = Position(position.model, marks=position.candidates)
    return next((step.text for step in immediate_steps(fresh, clashes_only=True)), None)


def starting_position(
    puzzle: Puzzle, use_marks: bool, timeout: float | None, without: Sequence[str] = ()
) -> Position:
    budget = Budget(timeout)
    if without:
        model = Model(puzzle, genre=genre_of(puzzle).without(without))
    else:
        model = Model.borrowed(puzzle)
    return Position(model, budget, puzzle.marked() if use_marks else None)


@dataclass(frozen=True)
class Count(Pictured):
    """The number of answers. Unless it is `exact` there may be more."""

    puzzle: Puzzle = field(repr=False)
    status: Status
    count: int
    exact: bool
    without: tuple[str, ...] = ()  # The laws that were left out.

    def to_record(self) -> dict[str, Any]:
        record: dict[str, Any] = {"status": self.status, "count": self.count, "exact": self.exact}
        if self.without:
            record["without"] = list(self.without)
        return record


def count(
    puzzle: Puzzle,
    *,
    limit: int = 500,
    engine: Engine = "auto",
    without: str | Iterable[str] = (),
    use_marks: bool = False,
    timeout: float | None = None,
) -> Count:
    """Count the answers.

    Args:
        puzzle: The board.
        limit: Stop at this many; 0 for no limit.
        engine: `search` backtracks, `sat` runs CaDiCaL, and `auto` tries one and then the other.
            `plain` is the genre's slow counter, which shares no code with those.
        without: A law to leave out, or several. Stitches without `pair` is "margins only".
            The `plain` engine cannot leave one out.
        use_marks: Hold the solver's marks as true.
        timeout: The seconds allowed. Past them the status is `unknown`.
    """
    if limit < 0:
        raise InputError(f"a limit is a number from 0, not {quoted(limit)}")
    # A second answer is always looked for, so that the status is known.
    wanted = 2 if limit == 1 else limit
    left_out = tuple(dict.fromkeys([without] if isinstance(without, str) else without))
    if engine in _SEARCHES:
        position = starting_position(puzzle, use_marks, timeout, left_out)
        found = _SEARCHES[engine](position, wanted)
        for filling in found.fillings:
            position.model.answer(filling)  # The checker must agree.
    elif engine == "plain":
        if left_out:
            cause = "the plain engine has every law built in, so it cannot leave one out"
            raise InputError(cause, tip="use the engine search or sat")
        found = _count_plainly(puzzle, wanted, use_marks, Budget(timeout))
    else:
        raise not_one_of(engine, "engine", get_args(Engine))
    reached = 0 < limit <= found.count
    status = "unknown" if found.gave_up else found.status
    exact = not (reached or found.gave_up)
    return Count(puzzle, status, limit if reached else found.count, exact, left_out)


def _count_plainly(puzzle: Puzzle, limit: int, use_marks: bool, budget: Budget) -> SearchResult:
    answers: Iterator[Answer] = genre_of(puzzle).plain(puzzle, budget)
    if use_marks and puzzle.marks:
        marked = puzzle.marked().items()
        answers = (
            answer
            for answer in answers
            if (values := puzzle.values_in(answer)) and all(values[p] in v for p, v in marked)
        )
    found = SearchResult()
    try:
        for _ in islice(answers, min(limit, 2**62) or None):
            found.count += 1
    except OutOfTime:
        found.gave_up = True
    return found


@dataclass(frozen=True)
class Verdict(Pictured):
    """Whether an answer keeps every law."""

    puzzle: Puzzle = field(repr=False)
    broken: tuple[Broken, ...]

    @property
    def valid(self) -> bool:
        return not self.broken

    def to_record(self) -> dict[str, Any]:
        broken = [{"law": b.law, "cells": list(b.cells), "text": b.text} for b in self.broken]
        return {"valid": self.valid, "broken": broken}

    def drawing(self) -> Drawing:
        cells = (cell for broken in self.broken for cell in broken.cells)
        overlay = highlighted(self.puzzle, cells, "mistake")
        return self.puzzle.drawing(answer=self.puzzle.answer, annotated=True, overlay=overlay)

    def _caption(self) -> Sequence[str]:
        return [broken.text for broken in self.broken] or ["The answer keeps every law."]


def check(
    puzzle: Puzzle, answer: Sequence[Any] | None = None, *, use_marks: bool = False
) -> Verdict:
    """Hold an answer against the laws.

    Args:
        puzzle: The board.
        answer: The answer to check; by default, the one that the puzzle stores.
        use_marks: With no `answer`, check the entries in the solver's marks instead.
    """
    if answer is None and use_marks and puzzle.marks:
        answer = _entered(puzzle)
    if answer is not None:
        puzzle = puzzle.replace(answer=answer)
    if puzzle.answer is None:
        raise InputError("this puzzle has no `answer` to check")
    return Verdict(puzzle, tuple(genre_of(puzzle).check(puzzle, puzzle.answer)))


def _entered(puzzle: Puzzle) -> Answer:
    """The answer that the givens and the marks spell. A place with no entry counts as blank."""
    written = {**puzzle.given(), **puzzle.marked()}
    entries = {p: v[0] for p, v in written.items() if len(set(map(puzzle.face_of, v))) == 1}
    return puzzle.answer_from(dict.fromkeys(puzzle.unknowns(), 0) | entries)
