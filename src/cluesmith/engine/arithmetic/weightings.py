"""The primal program: weights from 0 to 1 on the literals, such that every count is met."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from cluesmith.engine.arithmetic.program import LinearRow, Program
from cluesmith.engine.budget import Budget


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
        self._program = Program([0] * len(own), [1] * len(own), rows, budget)
        self._objective = 0
        self._own, self._flipped = np.array(self._columns, dtype=np.intp).reshape(-1, 2).T
        # Of each weighting found that still holds: the literals above 0, and those at 1.
        self._found: list[tuple[NDArray[np.bool_], NDArray[np.bool_]]] = []

    def strike(self, literal: int) -> None:
        """Hold the weight of this `literal` at 0 from now on."""
        at, flipped = self._columns[literal]
        value = 1 if flipped else 0
        self._program.set_column(at, value, value)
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
        if solution is None or not self._feasible:
            return None
        own = np.array(solution)[self._own]
        weights = np.where(self._flipped, 1 - own, own)
        rounded = weights.round(7)
        self._found.append((rounded > 0, rounded == 1))
        return list(weights.tolist())

    def reduced_costs(self) -> list[float]:
        """What the literal last maximised would lose, at least, for each 1 given to another."""
        costs = self._program.reduced_costs()
        return [-costs[at] if flipped else costs[at] for at, flipped in self._columns]
