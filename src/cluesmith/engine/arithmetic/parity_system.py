"""Whether parity decides anything, kept up cheaply as a solve goes on."""

from collections.abc import Iterable
from functools import reduce
from operator import or_

from cluesmith.engine.board.values import Candidates
from cluesmith.engine.budget import Budget
from cluesmith.engine.rules.constraints import Exactly


class ParitySystem:
    """All the ways to meet some counts modulo 2: one way, and the sets of unknowns that can flip.

    A way is a mask with a bit for each two-valued unknown, set if it takes its second value.
    """

    def __init__(self, counts: Iterable[Exactly], left: Candidates, budget: Budget) -> None:
        self._open = {p: (1 << at, v[1]) for at, (p, v) in enumerate(left.items()) if len(v) == 2}
        self._way, self._flips = 0, [bit for bit, _ in self._open.values()]
        self._absurd = False
        for count in counts:
            budget.check()
            unknowns, odd = 0, count.total
            for place, value in count.literals:
                bit, second = self._open[place]
                unknowns, odd = unknowns ^ bit, odd + (value != second)
            self._require(unknowns, odd)

    def decides(self, left: Candidates) -> bool:
        """Whether, with only these candidates left, an open unknown is fixed or there is no way."""
        for place in [place for place in self._open if len(left[place]) == 1]:
            bit, second = self._open.pop(place)
            self._require(bit, left[place] == (second,))
        return self._absurd or reduce(or_, self._flips, 0).bit_count() < len(self._open)

    def _require(self, unknowns: int, odd: int) -> None:
        is_off = ((self._way & unknowns).bit_count() + odd) & 1
        touching = [at for at, flip in enumerate(self._flips) if flip & unknowns]
        upsetting = [at for at in touching if (self._flips[at] & unknowns).bit_count() & 1]
        if not upsetting:
            self._absurd |= bool(is_off)
            return
        # One of the flips that upset the sum is spent on putting the others right.
        spent = self._flips.pop(upsetting.pop())
        self._way ^= spent * is_off
        for at in upsetting:
            self._flips[at] ^= spent
