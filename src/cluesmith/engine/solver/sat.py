"""CaDiCaL, run so that a deadline or Ctrl-C can stop it.

python-sat's CaDiCaL cannot be interrupted, so it runs a slice of conflicts at a time.
"""

from functools import partial

from msgspec.structs import replace
from pysat.solvers import Cadical195

from cluesmith.budget import Budget
from cluesmith.engine.interruptible import run_interruptibly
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
    found = SearchResult()
    solve = partial(_enumerate, position, found, limit, conflicts, keep)
    try:
        run_interruptibly(solve, position.budget, join=False)
    except OutOfTime:
        # The thread may yet add an answer to the list.
        return replace(found, fillings=found.fillings[:], gave_up=True)
    return found


def _enumerate(
    position: Position, found: SearchResult, limit: int, conflicts: int, keep: int, budget: Budget
) -> None:
    formula = Formula(position.candidates, budget.check)
    for constraint in position.model.constraints(*position.model.genre.laws):
        formula.add(constraint)
    clauses = formula.clauses
    slice_ = max(_SHORTEST_SLICE, min(_SLICE, _CLAUSES_TIMES_CONFLICTS // len(clauses)))
    spent = 0
    with Cadical195() as solver:
        for first in range(0, len(clauses), _BATCH):
            budget.check()
            solver.append_formula(clauses[first : first + _BATCH])
        while not (found.gave_up or 0 < limit <= found.count):
            budget.check()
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
                    found.fillings.append(bytes(value for _, value in filling))
                found.count += 1
                numbers = {formula.number(literal) for literal in filling} | {TRUE}
                solver.add_clause([-number for number in sorted(numbers)])
            else:
                return
