"""The primal side: weights from 0 to 1 on the literals, such that every count is met."""

from collections.abc import Sequence

from cluesmith.engine.arithmetic.program import LinearRow, Program
from cluesmith.engine.budget import Budget


class Weightings:
    """Literals go by number. A count is its total and its literals."""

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
                total -= flipped
            if terms := {at: value for at, value in row.items() if value}:
                rows.append((total, terms, total))
            elif total:
                self._feasible = False
        self._program = Program([0] * len(own), [1] * len(own), rows, budget)
        self._favoured = 0

    def strike(self, literal: int) -> None:
        at, flipped = self._columns[literal]
        self._program.set_column(at, flipped, flipped)

    def favouring(self, literal: int | None) -> list[float] | None:
        """A weighting that gives this literal all that it can have; None if there is none."""
        if literal is None:
            solution = self._program.solve()
        else:
            self._program.set_cost(self._favoured, 0)
            self._favoured, flipped = self._columns[literal]
            self._program.set_cost(self._favoured, 1 if flipped else -1)
            solution = self._program.solve()
        if solution is None or not self._feasible:
            return None
        return [1 - solution[at] if flipped else solution[at] for at, flipped in self._columns]

    def reduced_costs(self) -> list[float]:
        """What the literal last favoured would lose, at least, for each 1 given to another."""
        costs = self._program.reduced_costs()
        return [-costs[at] if flipped else costs[at] for at, flipped in self._columns]
