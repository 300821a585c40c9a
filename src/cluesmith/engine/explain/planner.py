"""Which harder steps to take where the easy rungs stall: few, and short to read.

At a stall the planner weighs the words of a move against how much the easy rungs then finish. At
the end it drops each step that the rest can do without.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice

from cluesmith.engine import kernel
from cluesmith.engine.explain.telling import Teller, Told
from cluesmith.engine.explain.walk import looked_up
from cluesmith.engine.rules.rungs import SEARCH, Probe, Rung, Technique
from cluesmith.engine.rules.wording import Finding
from cluesmith.engine.solver.position import Position

WORDED = 3  # The moves of a rung that are put in words, of those that promise most.
LONG = 200  # Past so many words, a rung that may stand in for a step is asked.


@dataclass(frozen=True, eq=False)
class Option:
    """A move on offer at a stall. It is put in words only if they are asked for."""

    rung: Rung
    step: kernel.Step
    gain: kernel.Gain
    tell: Callable[[], Told]

    @cached_property
    def told(self) -> Told:
        return self.tell()

    @cached_property
    def words(self) -> int:
        return self.told.words

    @property
    def price(self) -> float:
        return self.words**2 / self.gain.worth

    @property
    def is_productive(self) -> bool:
        return self.gain.entries > 0 or self.gain.contradiction


class Planner:
    """Plans from a position, which it uses up. The `free` rungs run after every step."""

    def __init__(self, position: Position, free: Sequence[Rung]) -> None:
        self._position, self._free = position, free
        self._model, self._teller = position.model, Teller(position.model)
        position.settle(free)
        self._lookahead = position.lookahead(free)
        self._route: list[Option] = []

    def to_the_end(self, needed: Sequence[Rung]) -> list[Option]:
        """The steps to the answer, to a contradiction, or to where the whole ladder stalls.

        They are of the rungs that are `needed`, as long as any of those has a move.
        """
        position, within = self._position, needed[len(self._free) :]
        beyond = self._model.ladder[len(needed) :]
        while not position.broken and not position.solved:
            option = self._best(within) or next(
                filter(None, (self._best([r]) for r in beyond)), None
            )
            if option is None:
                break
            self.take(self._shorter(option))
        return self.route(next_entry=False)

    def take(self, option: Option) -> None:
        self._route.append(option)
        self._position.native.take(option.step, False)
        self._position.settle(self._free)

    def stop_at(self, option: Option) -> None:
        """Make this step the last of the route."""
        del self._route[self._route.index(option) + 1 :]

    def route(self, *, next_entry: bool) -> list[Option]:
        """The steps taken that are needed to get here, or only to the next entry."""
        kept = self._lookahead.prune([option.step for option in self._route], next_entry)
        return [self._route[at] for at in kept]

    def _best(self, rungs: Sequence[Rung]) -> Option | None:
        """The best buy. Harder rungs are asked only while no easier one leads to an entry."""
        options: list[Option] = []
        for rung in rungs:
            if any(option.is_productive for option in options):
                label = options[-1].rung.label
                if label != rung.label or label == "expert":
                    break
            if not (options and _is_last_resort(rung)):
                options += self.options(rung)
        return min(options, key=lambda option: option.price, default=None)

    def _shorter(self, option: Option) -> Option:
        """The option, or one of a rung that may stand in for it and is shorter to read."""
        for rung in self._model.ladder if option.words > LONG else ():
            if isinstance(rung, Probe) and rung.stands_in_for is option.rung:
                shorter = (other for other in self.options(rung) if other.words < option.words)
                return min(shorter, key=lambda other: other.price, default=option)
        return option

    def options(self, rung: Rung, *, next_entry: bool = False, most: int = WORDED) -> list[Option]:
        """The few moves of a rung that promise most."""
        self._position.budget.check()
        if isinstance(rung, Technique) or rung is SEARCH:
            return [self._stated(rung, finding) for finding in islice(self._findings(rung), most)]
        ranked = self._lookahead.best(self._model.number(rung), most, next_entry)
        left = self._position.candidates if ranked else {}
        return [Option(rung, s, gain, partial(self._teller.tell, s, left)) for s, gain in ranked]

    def _findings(self, rung: Rung) -> Iterator[Finding]:
        position = self._position
        if isinstance(rung, Technique):
            yield from position.findings(rung)
        elif len(position.answers) == 1 and position.undecided():
            yield looked_up(position, position.answers[0])

    def _stated(self, rung: Rung, finding: Finding) -> Option:
        position = self._position
        # A finding that names no needs may rest on anything.
        needs = finding.needs or position.gone(self._model.places)
        step = position.native.stated(
            self._model.rungs.index(rung), finding.removed, needs, finding.length
        )
        gain = self._lookahead.gain(step)
        if not gain.removed and not gain.contradiction:
            raise RuntimeError(f"the rung {rung.name} removed nothing that was left")
        return Option(rung, step, gain, partial(Told, rung, finding))


def _is_last_resort(rung: Rung) -> bool:
    """A search gives no reason, and a probe within a probe is slow to find and long to read."""
    nests = isinstance(rung, Probe) and any(isinstance(each, Probe) for each in rung.runs)
    return nests or rung is SEARCH
