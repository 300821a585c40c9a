"""The primal program: weights from 0 to 1 on the literals, such that every count is met."""

from collections.abc import Sequence
from math import inf

import numpy as np
from numpy.typing import NDArray

from cluesmith.budget import Budget
from cluesmith.engine.arithmetic.backend import backend
from cluesmith.engine.arithmetic.program import LinearRow

# Multipliers are rounded to whole numbers of this unit, and clipped so that no sum can overflow.
_UNIT, _LARGEST_MULTIPLIER = 2**-28, 2**10


class Weightings:
    """One linear program, solved again and again with another literal as its objective.

    Args:
        counts: Each is a total and the numbers of its literals.
        literals: How many literals there are.
        budget: Asked before each solve.
    """

    def __init__(
        self, counts: Sequence[tuple[int, Sequence[int]]], literals: int, budget: Budget
    ) -> None:
        # Where one of two literals is true, the second is 1 less the first, and needs no column.
        opposite: dict[int, int] = {}
        paired: set[int] = set()
        for total, members in counts:
            if total == 1 and len(members) == len(set(members) - paired) == 2:
                opposite[members[1]] = members[0]
                paired.update(members)
        own = [literal for literal in range(literals) if literal not in opposite]
        column = {literal: at for at, literal in enumerate(own)}
        self._columns = [(column[opposite.get(n, n)], n in opposite) for n in range(literals)]

        rows: list[LinearRow] = []
        self._feasible = True
        for total, members in counts:
            row: dict[int, int] = {}
            for at, flipped in map(self._columns.__getitem__, members):
                row[at] = row.get(at, 0) + (-1 if flipped else 1)
                if flipped:
                    total -= 1
            if terms := {at: value for at, value in row.items() if value}:
                rows.append((total, terms, total))
            elif total:
                self._feasible = False
        self._rows, self._budget = rows, budget
        self._program = backend()([0] * len(own), [1] * len(own), rows, budget)
        terms_of = [(n, *term) for n, (_, row, _) in enumerate(rows) for term in row.items()]
        self._terms = np.array(terms_of, dtype=np.int64).reshape(-1, 3).T
        self._totals = np.array([total for total, _, _ in rows], dtype=np.int64)
        self._least, self._most = np.zeros(len(own), np.int64), np.ones(len(own), np.int64)
        self._is_solved = False  # Whether the last solve found a weighting.
        self._objective = 0
        self._own, self._flipped = np.array(self._columns, dtype=np.intp).reshape(-1, 2).T
        # Of each weighting found that still holds: the literals above 0, and those at 1.
        self._found: list[tuple[NDArray[np.bool_], NDArray[np.bool_]]] = []

    def strike(self, literal: int) -> None:
        """Hold the weight of this `literal` at 0 from now on."""
        at, flipped = self._columns[literal]
        value = 1 if flipped else 0
        self._program.set_column(at, value, value)
        self._least[at] = self._most[at] = value
        self._found = [(used, full) for used, full in self._found if not used[literal]]

    def cleared(self) -> list[bool]:
        """For each literal, whether a weighting that was found, and still holds, gives it 1."""
        cleared = np.zeros(len(self._columns), dtype=np.bool_)
        for _, full in self._found:
            cleared |= full
        return list(cleared.tolist())

    def maximising(self, literal: int | None) -> list[float] | None:
        """A weighting that gives this literal all that it can have; None if there is none."""
        if literal is None:
            solution = self._program.solve()
        else:
            self._program.set_cost(self._objective, 0)
            self._objective, flipped = self._columns[literal]
            self._program.set_cost(self._objective, 1 if flipped else -1)
            solution = self._program.solve()
        self._is_solved = solution is not None
        if solution is None or not self._feasible:
            return None
        own = np.array(solution)[self._own]
        weights = np.where(self._flipped, 1 - own, own)
        rounded = weights.round(7)
        self._found.append((rounded > 0, rounded == 1))
        return list(weights.tolist())

    def disproved(self) -> list[bool]:
        """For each literal, whether the last solve proves in whole numbers that it is false.

        HiGHS only suggests a multiplier for each count. Whatever those are, every answer meets the
        weighted sum of the counts. Its slack is its total less the least that its terms can make,
        and a literal that would add more than the slack is false. So an error in floating point can
        lose a deduction, but cannot make a wrong one (Neumaier and Shcherbina's safe bound).
        If the sum is 2a + d = 1, the slack is 1, and a is false since it would add 2.
        """
        if not self._feasible:
            return [True] * len(self._columns)
        duals = self._program.duals() if self._is_solved else self._elastic_duals()
        clipped = np.nan_to_num(duals).clip(-_LARGEST_MULTIPLIER, _LARGEST_MULTIPLIER)
        multipliers = np.rint(-clipped / _UNIT).astype(np.int64)
        row, column, coefficient = self._terms
        summed = np.zeros_like(self._least)
        np.add.at(summed, column, multipliers[row] * coefficient)
        least = np.minimum(summed * self._least, summed * self._most)
        slack = multipliers @ self._totals - least.sum()
        if_true = np.where(self._flipped, 0, summed[self._own])
        return list((np.maximum(if_true - least[self._own], 0) > slack).tolist())

    def _elastic_duals(self) -> list[float]:
        """Where no weighting exists: the duals of the one that misses the totals by least."""
        columns, misses = len(self._least), 2 * len(self._rows)
        rows: list[LinearRow] = [
            (total, {**terms, columns + 2 * n: 1, columns + 2 * n + 1: -1}, total)
            for n, (total, terms, _) in enumerate(self._rows)
        ]
        costs, uppers = [0] * columns + [1] * misses, [1] * columns + [inf] * misses
        program = backend()(costs, uppers, rows, self._budget)
        for at in np.flatnonzero(self._least == self._most).tolist():
            program.set_column(at, self._least[at], self._least[at])
        program.solve()
        return program.duals()
