"""What the engine asks of a solver of linear and integer programs."""

from collections.abc import Mapping, Sequence
from math import inf
from typing import Protocol, TypeAlias

from cluesmith.budget import Budget

# At least; the coefficients, by column; at most.
LinearRow: TypeAlias = tuple[float, Mapping[int, float], float]


class Program(Protocol):
    """Minimise a cost over columns that each lie between 0 and their upper bound.

    A program is changed a little and solved again, many times. A backend may start from its last
    solution or from nothing. Whatever it finds is checked in whole numbers before it is used.

    Attributes:
        cost: That of the last solution.
    """

    cost: float

    def __init__(
        self,
        costs: Sequence[float],
        uppers: Sequence[float],
        rows: Sequence[LinearRow],
        budget: Budget,
        *,
        whole: bool = False,
    ) -> None:
        """`whole` makes every column an integer. The `rows` are the caller's, and not to change."""

    def set_cost(self, column: int, cost: float) -> None: ...

    def set_column(self, column: int, least: float, most: float) -> None: ...

    def set_row(self, row: int, least: float, most: float) -> None: ...

    def set_coefficient(self, row: int, column: int, value: float) -> None: ...

    def solve(self, below: float = inf) -> list[float] | None:
        """The best solution, or None if there is none. Raises `OutOfTime` when the budget ends.

        It may also give None once it is plain that no solution costs less than `below`.
        """

    def duals(self) -> list[float]:
        """For the last solution: what a rise of 1 in each row's total adds to the cost."""
