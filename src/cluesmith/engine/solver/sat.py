"""CaDiCaL, run so that a deadline or Ctrl-C can stop it.

python-sat's CaDiCaL cannot be interrupted, and on the main thread it installs a signal handler that
leaves Ctrl-C broken afterwards. So it runs on a thread of its own, a slice of conflicts at a time.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from threading import Event

from msgspec.structs import replace
from pysat.solvers import Cadical195

from cluesmith.engine.solver.clauses import TRUE, Formula
from cluesmith.engine.solver.position import Position
from cluesmith.engine.solver.result import SearchResult
from cluesmith.errors import OutOfTime

# A conflict costs more in a large formula, so its slices are shorter. They never depend on the
# clock, so that the answer found does not.
_SLICE, _SHORTEST_SLICE, _CLAUSES_TIMES_CONFLICTS = 2_000, 20, 20_000_000
_BATCH = 20_000
_CUT = 20  # A round of cuts counts as so many conflicts.


def search(position: Position, limit: int, conflicts: int, keep: int = 2) -> SearchResult:
    found, abandoned = SearchResult(), Event()

    def check() -> None:
        position.budget.check()
        if abandoned.is_set():
            raise OutOfTime

    def run() -> None:
        # Kept in the future, the error would hold the thread until some later garbage collection.
        # Freeing a thread runs a callback, which would swallow a Ctrl-C pressed just then.
        try:
            _enumerate(position, found, limit, conflicts, keep, check)
        except OutOfTime:
            found.gave_up = True

    pool = ThreadPoolExecutor(1, "cluesmith-sat")
    try:
        work = pool.submit(run)
        while not wait([work], timeout=0.05).done:
            position.budget.check()
        work.result()
    except OutOfTime:
        # The thread may yet add an answer to the list.
        return replace(found, fillings=found.fillings[:], gave_up=True)
    finally:
        abandoned.set()
        pool.shutdown(wait=False)
    return found


def _enumerate(
    position: Position,
    found: SearchResult,
    limit: int,
    conflicts: int,
    keep: int,
    check: Callable[[], None],
) -> None:
    formula = Formula(position.candidates, check)
    for constraint in position.model.constraints(*position.model.genre.laws):
        formula.add(constraint)
    clauses = formula.clauses
    slice_ = max(_SHORTEST_SLICE, min(_SLICE, _CLAUSES_TIMES_CONFLICTS // len(clauses)))
    spent = 0
    with Cadical195() as solver:
        for first in range(0, len(clauses), _BATCH):
            check()
            solver.append_formula(clauses[first : first + _BATCH])
        while not (found.gave_up or 0 < limit <= found.count):
            check()
            solver.conf_budget(slice_)
            satisfied = solver.solve_limited()
            if satisfied is None:
                spent += slice_
                found.gave_up = 0 < conflicts <= spent
            elif satisfied:
                filling = formula.filling(solver.get_model())
                if cuts := formula.cuts(filling):
                    solver.append_formula(cuts)
                    spent += _CUT
                    found.gave_up = 0 < conflicts <= spent
                    continue
                if found.count < keep:
                    found.fillings.append([value for _, value in filling])
                found.count += 1
                numbers = {formula.number(literal) for literal in filling} | {TRUE}
                solver.add_clause([-number for number in sorted(numbers)])
            else:
                return
