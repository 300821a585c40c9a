"""A linear or integer program in HiGHS, kept warm between solves. The only importer of highspy."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate
from math import inf
from threading import Event
from typing import TypeAlias

import highspy

from cluesmith.engine.budget import Budget
from cluesmith.errors import OutOfTime

# At least; the coefficients, by column; at most.
LinearRow: TypeAlias = tuple[float, Mapping[int, float], float]

_STATUS = highspy.HighsModelStatus
_NO_SOLUTION = (_STATUS.kInfeasible, _STATUS.kUnboundedOrInfeasible, _STATUS.kObjectiveBound)
_PRIMAL_SIMPLEX = 4
# So many simplex iterations pass in a moment on any board. Most solves need far fewer.
_BRIEF = 1_000


class Program:
    """Minimise a cost over columns that each lie between 0 and their upper bound."""

    def __init__(
        self,
        costs: Sequence[float],
        uppers: Sequence[float],
        rows: Sequence[LinearRow],
        budget: Budget,
        *,
        whole: bool = False,
    ) -> None:
        self.cost = inf  # Of the last solution.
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
        """The best solution; None if there is none, or if it is plain that none costs less."""
        self._budget.check()
        highs = self._highs
        highs.setOptionValue("objective_bound", below)
        if self._whole or not self._run_briefly():
            self._run_interruptibly()
        status = highs.getModelStatus()
        if status in (_STATUS.kOptimal, _STATUS.kModelEmpty):
            self.cost = highs.getObjectiveValue()
            return list(highs.getSolution().col_value)
        if status in _NO_SOLUTION:
            return None
        if status == _STATUS.kInterrupt:
            raise OutOfTime
        raise RuntimeError(f"HiGHS gave {status}")

    def reduced_costs(self) -> list[float]:
        """For the last solution: the least that a rise of 1 in each column adds to the cost."""
        return list(self._highs.getSolution().col_dual)

    def _run_briefly(self) -> bool:
        """Run on the caller's thread for a moment at most. Returns whether that was enough.

        A thread's first run fixes its number of `threads`, and HiGHS refuses any other until the
        scheduler is reset. So ours is neither bound by the caller's own use of HiGHS nor binds it.
        """
        self._highs.setOptionValue("simplex_iteration_limit", _BRIEF)
        highspy.Highs.resetGlobalScheduler(True)
        try:
            self._highs.run()
        finally:
            highspy.Highs.resetGlobalScheduler(True)
        return self._highs.getModelStatus() != _STATUS.kIterationLimit

    def _run_interruptibly(self) -> None:
        """Run with a callback that stops HiGHS at the deadline, or once the caller has left.

        It runs on a thread of its own: on the main one, Ctrl-C would be raised inside the
        callback, where HiGHS swallows it.
        """
        self._highs.setOptionValue("simplex_iteration_limit", highspy.kHighsIInf)
        abandoned = Event()

        def poll(event: highspy.HighsCallbackEvent) -> None:
            event.interrupt(abandoned.is_set() or not self._budget.left)

        hooks = (self._highs.cbSimplexInterrupt, self._highs.cbMipInterrupt)
        for hook in hooks:
            hook.subscribe(poll)
        pool = ThreadPoolExecutor(1, "cluesmith-highs")
        try:
            pool.submit(self._highs.run).result()
        finally:
            abandoned.set()
            pool.shutdown()
            for hook in hooks:
                hook.unsubscribe(poll)
