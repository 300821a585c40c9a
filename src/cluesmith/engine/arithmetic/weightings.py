"""The primal program: weights from 0 to 1 on the literals, such that every count is met."""

from collections.abc import Sequence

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

    def strike(self, literal: int) -> None:
        """Hold the weight of this `literal` at 0 from now on."""
        at, flipped = self._columns[literal]
        value = 1 if flipped else 0
        self._program.set_column(at, value, value)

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
        return [1 - solution[at] if flipped else solution[at] for at, flipped in self._columns]

    def reduced_costs(self) -> list[float]:
        """What the literal last maximised would lose, at least, for each 1 given to another."""
        costs = self._program.reduced_costs()
        return [-costs[at] if flipped else costs[at] for at, flipped in self._columns]
