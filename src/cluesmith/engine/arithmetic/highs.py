"""A `Program` in HiGHS, kept warm between solves. The only importer of highspy."""

from collections.abc import Sequence
from itertools import accumulate
from math import inf

import highspy

from cluesmith.budget import Budget
from cluesmith.engine.arithmetic.program import LinearRow, Program
from cluesmith.engine.interruptible import run_interruptibly
from cluesmith.errors import OutOfTime

_STATUS = highspy.HighsModelStatus
_NO_SOLUTION = (_STATUS.kInfeasible, _STATUS.kUnboundedOrInfeasible, _STATUS.kObjectiveBound)
_PRIMAL_SIMPLEX = 4
# So many simplex iterations pass in a moment on any board. Most solves need far fewer.
_BRIEF = 1_000


class HighsProgram(Program):
    def __init__(
        self,
        costs: Sequence[float],
        uppers: Sequence[float],
        rows: Sequence[LinearRow],
        budget: Budget,
        *,
        whole: bool = False,
    ) -> None:
        self.cost = inf
        self._budget = budget
        self._whole = whole
        self._highs = highs = highspy.Highs()
        highs.setOptionValue("output_flag", False)
        highs.setOptionValue("threads", 1)
        highs.setOptionValue("mip_rel_gap", 0.0)
        highs.setOptionValue("presolve", "on" if whole else "off")
        lp = highspy.HighsLp()
        lp.num_col_, lp.num_row_ = len(costs), len(rows)
        lp.col_cost_, lp.col_lower_, lp.col_upper_ = costs, [0.0] * len(costs), uppers  # type: ignore[assignment]
        lp.row_lower_, lp.row_upper_ = [row[0] for row in rows], [row[2] for row in rows]
        lp.a_matrix_.format_ = highspy.MatrixFormat.kRowwise
        lp.a_matrix_.start_ = [0, *accumulate(len(row[1]) for row in rows)]
        lp.a_matrix_.index_ = [column for row in rows for column in row[1]]
        lp.a_matrix_.value_ = [value for row in rows for value in row[1].values()]
        if whole:
            lp.integrality_ = [highspy.HighsVarType.kInteger] * len(costs)
        highs.passModel(lp)

    def set_cost(self, column: int, cost: float) -> None:
        """A new cost leaves the last solution feasible, so the primal method starts from it."""
        self._highs.setOptionValue("simplex_strategy", _PRIMAL_SIMPLEX)
        self._highs.changeColCost(column, cost)

    def set_column(self, column: int, least: float, most: float) -> None:
        self._highs.changeColBounds(column, least, most)

    def set_row(self, row: int, least: float, most: float) -> None:
        self._highs.changeRowBounds(row, least, most)

    def set_coefficient(self, row: int, column: int, value: float) -> None:
        self._highs.changeCoeff(row, column, value)

    def solve(self, below: float = inf) -> list[float] | None:
        self._budget.check()
        highs = self._highs
        highs.setOptionValue("objective_bound", below)
        if self._whole or self._run(_BRIEF) == _STATUS.kIterationLimit:
            run_interruptibly(self._run_to_the_end, self._budget, join=True)
        status = highs.getModelStatus()
        if status in (_STATUS.kOptimal, _STATUS.kModelEmpty):
            self.cost = highs.getObjectiveValue()
            return list(highs.getSolution().col_value)
        if status in _NO_SOLUTION:
            return None
        raise RuntimeError(f"HiGHS gave {status}")

    def duals(self) -> list[float]:
        return list(self._highs.getSolution().row_dual)

    def _run(self, iterations: int) -> highspy.HighsModelStatus:
        self._highs.setOptionValue("simplex_iteration_limit", iterations)
        # A thread's first run fixes its number of `threads`, and HiGHS refuses any other until the
        # scheduler is reset. So ours is neither bound by the caller's use of HiGHS nor binds it.
        highspy.Highs.resetGlobalScheduler(True)
        try:
            self._highs.run()
        finally:
            highspy.Highs.resetGlobalScheduler(True)
        return self._highs.getModelStatus()

    def _run_to_the_end(self, budget: Budget) -> None:
        def poll(event: highspy.HighsCallbackEvent) -> None:
            event.interrupt(not budget.left)

        hooks = (self._highs.cbSimplexInterrupt, self._highs.cbMipInterrupt)
        for hook in hooks:
            hook.subscribe(poll)
        try:
            if self._run(highspy.kHighsIInf) == _STATUS.kInterrupt:
                raise OutOfTime
        finally:
            for hook in hooks:
                hook.unsubscribe(poll)
