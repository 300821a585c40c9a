"""Taking clues off a board for as long as it still comes out."""

from collections.abc import Iterable, Sequence
from itertools import chain, compress
from operator import not_
from random import Random

from cluesmith.engine.rules.rungs import Rung
from cluesmith.engine.solver.solvability import SolvabilityCheck

Bundle = Sequence[str]


class ClueRemover:
    """The bundles of clues that may go, of which some are `kept` and the others `dropped`."""

    def __init__(self, check: SolvabilityCheck, bundles: Iterable[Bundle]) -> None:
        self.check = check
        self.kept = list(bundles)
        self.dropped: list[Bundle] = []

    def remove_spare(self, rungs: Sequence[Rung], random: Random, floor: int = 0) -> None:
        """Drop each bundle that the rungs can do without, but keep `floor` clues.

        Fewer clues never help, so what is needed once stays needed, and one pass is enough.
        """
        waiting, self.kept = self.kept, []
        random.shuffle(waiting)
        spare = self.check.spare(waiting[::-1], rungs) if floor <= 0 else None
        if spare is None:
            self._remove_by_handfuls(waiting, rungs, floor)
            return
        self.dropped += compress(reversed(waiting), spare)
        self.kept += compress(reversed(waiting), map(not_, spare))
        self._switch(self.dropped, on=False)

    def _remove_by_handfuls(self, waiting: list[Bundle], rungs: Sequence[Rung], floor: int) -> None:
        """From the last. While most can go, several go at once, which drops the same ones."""
        handful = len(waiting) // 4
        spare = sum(map(len, waiting)) - floor
        while waiting and spare > 0:
            taken = waiting[-max(1, min(handful, spare)) :]
            clues = sum(map(len, taken))
            if clues <= spare and self._try_without(taken, rungs):
                self.dropped += reversed(taken)
                spare -= clues
            else:
                handful //= 2
                if len(taken) > 1:
                    continue
                self.kept += taken
            del waiting[-len(taken) :]
        self.kept += waiting

    def restore(self) -> None:
        """Put every bundle back."""
        self._switch(self.dropped, on=True)
        self.kept, self.dropped = self.kept + self.dropped, []

    def gone(self) -> set[str]:
        return set(chain.from_iterable(self.dropped))

    def _try_without(self, bundles: Sequence[Bundle], rungs: Sequence[Rung]) -> bool:
        """Whether the rungs finish without these bundles. If they do, the bundles stay off."""
        self._switch(bundles, on=False)
        finishes = self.check.finishes(rungs)
        if not finishes:
            self._switch(bundles, on=True)
        return finishes

    def _switch(self, bundles: Iterable[Bundle], on: bool) -> None:
        self.check.switch(list(chain.from_iterable(bundles)), on)
