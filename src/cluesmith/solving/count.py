"""How many answers a board has."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, get_args

from cluesmith.arguments import Seconds, checked
from cluesmith.budget import Budget
from cluesmith.engine.board.puzzle import Answer, Puzzle
from cluesmith.engine.board.records import record_of
from cluesmith.engine.genre import genre_of
from cluesmith.engine.solver import search
from cluesmith.engine.solver.position import Position
from cluesmith.engine.solver.result import SearchResult, Status
from cluesmith.errors import InputError, OutOfTime, not_one_of, quoted
from cluesmith.solving.pictured import Pictured
from cluesmith.solving.solve import Engine, starting_position

_SEARCHES: dict[str, Callable[[Position, int], SearchResult]] = {
    "auto": search.search,
    "search": search.backtrack,
    "sat": search.by_sat,
}


@dataclass(frozen=True)
class Count(Pictured):
    """The number of answers. Unless it is `exact` there may be more."""

    puzzle: Puzzle = field(repr=False)
    status: Status
    count: int
    exact: bool
    without: tuple[str, ...] = ()  # The laws that were left out.

    def to_record(self) -> dict[str, Any]:
        return record_of(self, "status", "count", "exact", optional=["without"])


@checked
def count(
    puzzle: Puzzle,
    *,
    limit: int = 500,
    engine: Engine = "auto",
    without: str | Iterable[str] = (),
    use_marks: bool = False,
    timeout: Seconds | None = None,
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
