"""Taking clues off a board for as long as it still comes out."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import chain, compress, filterfalse
from operator import not_
from random import Random

from cluesmith.engine.dials import Symmetry
from cluesmith.engine.rules.rungs import Rung
from cluesmith.engine.solver.solvability import SolvabilityCheck
from cluesmith.grid import Grid

Bundle = Sequence[str]


class ClueRemover:
    """The bundles of clues that may go, of which some are `kept` and the others `dropped`."""

    def __init__(self, check: SolvabilityCheck, bundles: Iterable[Bundle]) -> None:
        self.check = check
        self.kept = list(bundles)
        self.dropped: list[Bundle] = []

    def remove_spare(self, rungs: Sequence[Rung], random: Random, floor: int = 0) -> None:
        """As `remove_in_order`, with the bundles shuffled."""
        random.shuffle(self.kept)
        self.kept.reverse()
        self.remove_in_order(rungs, floor)

    def remove_in_order(self, rungs: Sequence[Rung], floor: int = 0) -> None:
        """Drop each bundle that the rungs can do without, but keep `floor` clues.

        Fewer clues never help, so what is needed once stays needed, and one pass is enough.
        """
        waiting, self.kept = self.kept, []
        spare = self.check.spare(waiting, rungs) if floor <= 0 else None
        if spare is None:
            self._remove_in_chunks(waiting[::-1], rungs, floor)
            return
        self.dropped += compress(waiting, spare)
        self.kept += compress(waiting, map(not_, spare))
        self._switch(self.dropped, on=False)

    def _remove_in_chunks(self, waiting: list[Bundle], rungs: Sequence[Rung], floor: int) -> None:
        """Try several bundles at a time, and half as many after each failure.

        Of a to h, say that only e is needed: gh go together, ef fail, f goes alone, and e stays.
        That drops the same bundles as trying each in turn, from the last, with fewer solves.
        """
        chunk = len(waiting) // 4
        spare = sum(map(len, waiting)) - floor
        while waiting and spare > 0:
            taken = waiting[-max(1, min(chunk, spare)) :]
            clues = sum(map(len, taken))
            if clues <= spare and self._try_without(taken, rungs):
                self.dropped += reversed(taken)
                spare -= clues
            else:
                chunk //= 2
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
        return clues_in(self.dropped)

    def _try_without(self, bundles: Sequence[Bundle], rungs: Sequence[Rung]) -> bool:
        """Whether the rungs finish without these bundles. If they do, the bundles stay off."""
        self._switch(bundles, on=False)
        finishes = self.check.finishes(rungs)
        if not finishes:
            self._switch(bundles, on=True)
        return finishes

    def _switch(self, bundles: Iterable[Bundle], on: bool) -> None:
        self.check.switch(list(chain.from_iterable(bundles)), on)


def clues_in(bundles: Iterable[Bundle]) -> set[str]:
    return set(chain.from_iterable(bundles))


def symmetric_bundles(
    clues: Collection[str], grid: Grid, symmetry: str
) -> tuple[list[Bundle], Collection[str]]:
    """The clues in the groups that a symmetry keeps together, and the givens with no partner."""
    orbits, in_cells = _orbits(symmetry, grid)
    whole: list[Bundle] = list(filter(set(clues).issuperset, orbits))
    lone = in_cells - clues_in(whole)
    others = [(clue,) for clue in filterfalse(in_cells.__contains__, clues)]
    return [*whole, *others], list(filter(lone.__contains__, clues))


@lru_cache(maxsize=8)
def _orbits(symmetry: str, grid: Grid) -> tuple[list[Bundle], set[str]]:
    orbits: list[Bundle] = [tuple(map(str, orbit)) for orbit in Symmetry.orbits(symmetry, grid)]
    return orbits, clues_in(orbits)
