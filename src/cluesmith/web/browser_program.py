"""A `Program` in HiGHS as it is built for JavaScript, kept warm between solves."""

from collections.abc import Sequence
from itertools import accumulate
from math import inf
from typing import Any, ClassVar
from weakref import finalize

from pyodide.ffi import to_js

from cluesmith.budget import Budget
from cluesmith.engine.arithmetic.program import LinearRow, Program

_PRIMAL_SIMPLEX = 4
_INFINITE = 1e300  # An option takes only a finite number.
_ITERATIONS, _FIRST_SECONDS = 1_000, 0.25  # Between two looks at the budget.


class BrowserProgram(Program):
    highs: ClassVar[Any]

    def __init__(
        self,
        costs: Sequence[float],
        uppers: Sequence[float],
        rows: Sequence[LinearRow],
        budget: Budget,
        *,
        whole: bool = False,
    ) -> None:
        self.cost, self._budget, self._whole = inf, budget, whole
        shape = {"numCols": len(costs), "numRows": len(rows)}
        matrix = {
            "format": "csr",
            "starts": [0, *accumulate(len(row[1]) for row in rows)],
            "indices": [column for row in rows for column in row[1]],
            "values": [value for row in rows for value in row[1].values()],
        }
        model = {
            "colCost": costs,
            "colLower": [0] * len(costs),
            "colUpper": uppers,
            "rowLower": [row[0] for row in rows],
            "rowUpper": [row[2] for row in rows],
            "matrix": shape | matrix,
        } | ({"integrality": [1] * len(costs)} if whole else {})
        self._model = self.highs.createModel()
        finalize(self, self._model.dispose)  # JavaScript's collector would not free it.
        self._set(output_flag=False, mip_rel_gap=0.0, presolve="on" if whole else "off")
        self._model.passModel(to_js(shape | model))

    def _set(self, **options: object) -> None:
        self._model.options.set(to_js(options))

    def set_cost(self, column: int, cost: float) -> None:
        self._set(simplex_strategy=_PRIMAL_SIMPLEX)
        self._model.changeColCost(column, cost)

    def set_column(self, column: int, least: float, most: float) -> None:
        self._model.changeColBounds(column, float(least), float(most))

    def set_row(self, row: int, least: float, most: float) -> None:
        self._model.changeRowBounds(row, least, most)

    def set_coefficient(self, row: int, column: int, value: float) -> None:
        self._model.changeCoefficient(row, column, value)

    def solve(self, below: float = inf) -> list[float] | None:
        codes, seconds = self.highs.constants.modelStatus, _FIRST_SECONDS
        self._set(objective_bound=min(below, _INFINITE))
        status = codes.iterationLimit
        while status in (codes.iterationLimit, codes.timeLimit):
            self._budget.check()
            # The simplex method goes on where it stopped. Branch and bound starts again.
            if self._whole:
                self._set(time_limit=seconds)
            else:
                self._set(simplex_iteration_limit=_ITERATIONS)
            self._model.zeroAllClocks()
            status, seconds = self._model.run().modelStatus, 2 * seconds
        if status in (codes.optimal, codes.empty):
            self.cost = self._model.getObjectiveValue()
            return list(self._model.getSolution().colValue.to_py())
        if status in (codes.infeasible, codes.unboundedOrInfeasible, codes.objectiveBound):
            return None
        raise RuntimeError(f"HiGHS gave the status {status}")

    def duals(self) -> list[float]:
        return list(self._model.getSolution().rowDual.to_py())
