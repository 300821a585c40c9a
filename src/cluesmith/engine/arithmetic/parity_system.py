"""Whether parity decides anything, kept up cheaply as a solve goes on.

The solutions of equations modulo 2 are one solution plus any sum of a basis of their null space.
With a + b = 1 over a, b and c, the solution may be {a}, and the basis {a, b} and {c}. Requiring
b + c = 0 leaves the basis {a, b, c}. An unknown that is in no vector of the basis is decided.
"""

from collections.abc import Iterable
from functools import reduce
from operator import or_

from cluesmith.budget import Budget
from cluesmith.engine.board.values import Candidates
from cluesmith.engine.rules.constraints import Exactly


class ParitySystem:
    """All the ways to meet some counts modulo 2.

    A vector is a mask with a bit for each two-valued unknown, set if it takes its second value.

    Args:
        counts: Counts over open unknowns only, as `still_open` gives them.
        left: The candidates.
        budget: Asked for each count.
    """

    def __init__(self, counts: Iterable[Exactly], left: Candidates, budget: Budget) -> None:
        self._open = {p: (1 << at, v[1]) for at, (p, v) in enumerate(left.items()) if len(v) == 2}
        self._solution = 0
        self._basis = [bit for bit, _ in self._open.values()]
        self._inconsistent = False
        for count in counts:
            budget.check()
            unknowns, total = 0, count.total
            for place, value in count.literals:
                bit, second = self._open[place]
                unknowns ^= bit
                if value != second:  # The literal is 1 less the bit.
                    total += 1
            self._require(unknowns, total)

    def decides(self, left: Candidates) -> bool:
        """Whether an open unknown is fixed, or there is no solution.

        Args:
            left: The candidates, which from call to call may only shrink.
        """
        for place in [place for place in self._open if len(left[place]) == 1]:
            bit, second = self._open.pop(place)
            self._require(bit, 1 if left[place] == (second,) else 0)
        return self._inconsistent or reduce(or_, self._basis, 0).bit_count() < len(self._open)

    def _require(self, unknowns: int, total: int) -> None:
        """Add the equation that these unknowns sum to the total."""
        is_met = (self._solution & unknowns).bit_count() % 2 == total % 2
        touching = [at for at, vector in enumerate(self._basis) if vector & unknowns]
        odd = [at for at in touching if (self._basis[at] & unknowns).bit_count() % 2]
        if not odd:
            self._inconsistent |= not is_met
            return
        # One of the vectors that change the sum is the pivot: it puts the others right, and goes.
        pivot = self._basis.pop(odd.pop())
        if not is_met:
            self._solution ^= pivot
        for at in odd:
            self._basis[at] ^= pivot
