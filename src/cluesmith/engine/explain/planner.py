"""Which harder steps to take where the easy rungs stall: few, and short to read.

At a stall the planner sets the size of each move, which is the number of things that it names,
against how much the easy rungs then finish. One long step is harder to follow than two short ones,
so the size counts squared:

    move                              size   progress   price
    an X-Wing that strikes two 5s       12       0.2    144 / 0.2 = 720
    an XY-Wing that leads to 6 digits   14      13.5    196 / 13.5 = 15, so this is taken

Progress is the number of places decided. If the genre names a rule to measure it by, it is the fall
in the sum, over that rule's counts, of log2 C(open, owed): leaving 3 of 12 gaps for one stitch
makes 2 bits. That also values a step which decides little yet.

A named pattern among a rung's `views` is taken over a move that is no shorter, and an exotic
technique only where there is no other. At the end it drops each step that the rest can do without.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import islice

from cluesmith.engine import kernel
from cluesmith.engine.board.values import Values, mask_of
from cluesmith.engine.explain.describe import Describer, Description, looked_up
from cluesmith.engine.rules.finding import Finding
from cluesmith.engine.rules.rungs import SEARCH, FunctionRung, Probe, Rung
from cluesmith.engine.solver.position import Position
from cluesmith.grid import Place

DESCRIBED = 3  # The moves of a rung that are described, of those that promise most.
LONG = 100  # Past this size, or with a table, a rung that may stand in for a step is asked.


@dataclass(frozen=True, eq=False)
class Option:
    """A move on offer at a stall. It is described only if that is asked for."""

    rung: Rung
    step: kernel.Step
    gain: kernel.Gain
    describe: Callable[[], Description]

    @cached_property
    def description(self) -> Description:
        return self.describe()

    @cached_property
    def size(self) -> int:
        return self.description.size

    @property
    def price(self) -> float:
        return self.size**2 / self.gain.worth

    @property
    def rough_price(self) -> float:
        return (1 + self.step.length) ** 2 / self.gain.worth

    @property
    def is_productive(self) -> bool:
        return self.gain.entries > 0 or self.gain.contradiction

    @property
    def is_exotic(self) -> bool:
        return (
            any(t.is_exotic for t in self.rung.techniques) and self.description.technique.is_exotic
        )

    def beats(self, other: "Option") -> bool:
        """Whether it is no longer, and leads as far."""
        return self.step.length <= other.step.length and self.gain.worth >= other.gain.worth


class Planner:
    """Plans from a position, which it uses up. The `free` rungs run after every step."""

    def __init__(self, position: Position, free: Sequence[Rung]) -> None:
        self._position, self._free = position, free
        self._model, self._describer = position.model, Describer(position.model)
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
            option = self._best(within) or self.lowest(beyond)
            if option is None:
                break
            self.take(self._shorter(option))
        return self.route(next_entry=False)

    def lowest(self, rungs: Sequence[Rung]) -> Option | None:
        """The cheapest move of the first of these rungs that has any."""
        return next(filter(None, (self._best([rung]) for rung in rungs)), None)

    def by_way_of(self, outline: Sequence[Option], between: Sequence[Rung]) -> list[Option]:
        """Those steps, which were planned with the rungs `between` free, and theirs spelt out."""
        self._exhaust(between)
        for planned in outline:
            if not self._position.broken and (step := self._lookahead.again(planned.step, True)):
                self.take(replace(planned, step=step))
                self._exhaust(between)
        return self.route(next_entry=False)

    def _exhaust(self, rungs: Sequence[Rung]) -> None:
        while not self._position.broken and (option := self._best(rungs)):
            self.take(option)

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
        """The cheapest move. Harder rungs are asked only while no easier one leads to an entry."""
        options: list[Option] = []
        for rung in rungs:
            if any(option.is_productive and not option.is_exotic for option in options):
                label = options[-1].rung.label
                if label != rung.label or label == "expert":
                    break
            if not (options and _is_last_resort(rung)):
                options += self.options(rung)
        return min(options, key=self._preference, default=None)

    def _preference(self, option: Option) -> tuple[bool, float]:
        return option.is_exotic, option.price

    def _shorter(self, option: Option) -> Option:
        """The option, or one of a rung that may stand in for it and is shorter to read."""
        for rung in self._model.ladder:
            stands_in = isinstance(rung, Probe) and rung.stands_in_for is option.rung
            if stands_in and (option.size > LONG or option.description.finding.table):
                for probe in filter(self._model.ladder.__contains__, (*_inner_probes(rung), rung)):
                    if shorter := [each for each in self.options(probe) if each.size < option.size]:
                        return min(shorter, key=lambda other: other.price)
        return option

    def options(
        self, rung: Rung, *, next_entry: bool = False, most: int = DESCRIBED
    ) -> list[Option]:
        """The few moves of a rung that promise most."""
        self._position.budget.check()
        if isinstance(rung, FunctionRung) or rung is SEARCH:
            return self._first_known(rung, self._findings(rung), most)
        ranked = self._lookahead.best(self._position.number(rung), most, next_entry)
        if not ranked:
            return []
        describe = partial(self._describer.describe, left=self._position.candidates)
        own = [Option(rung, step, gain, partial(describe, step)) for step, gain in ranked]
        if not isinstance(rung, Probe):
            own = self._familiar(rung, own, describe)
        findings = map(self._position.findings, rung.views)
        views = [option for some in findings for option in self._first_known(rung, some, most)]
        return views + [each for each in own if not any(view.beats(each) for view in views)]

    def removing(self, rung: Rung, place: Place, values: Values) -> Option | None:
        """The shortest move of a rung that takes all these candidates from a place."""
        position, wanted = self._position, {(place, value) for value in values}
        position.budget.check()
        options = []
        for find in (rung,) if isinstance(rung, FunctionRung) else rung.views:
            fitting = (each for each in position.findings(find) if wanted <= {*each.removed})
            options += self._first_known(rung, fitting, 1)
        if not isinstance(rung, FunctionRung):
            unknown = self._model.numbers[place]
            if step := self._lookahead.making(position.number(rung), unknown, mask_of(values)):
                describe = partial(self._describer.describe, step, position.candidates)
                options.append(Option(rung, step, self._lookahead.gain(step), describe))
        return min(options, key=lambda option: option.step.length, default=None)

    def _familiar(
        self, rung: Rung, best: list[Option], describe: Callable[[kernel.Step], Description]
    ) -> list[Option]:
        """The best moves but for those left out, and but for exotic ones if there are others."""
        left_out = self._model.left_out
        if not left_out and not any(technique.is_exotic for technique in rung.techniques):
            return best

        def known(options: Iterable[Option]) -> Iterator[Option]:
            return (each for each in options if each.description.technique not in left_out)

        found = [option for option in known(best) if not option.is_exotic]
        if not found:
            moves = self._lookahead.moves(self._position.number(rung), True)
            every = [Option(rung, s, self._lookahead.gain(s), partial(describe, s)) for s in moves]
            every.sort(key=lambda each: each.rough_price)
            familiar = (option for option in known(every) if not option.is_exotic)
            found = list(islice(familiar, len(best))) or list(islice(known(every), len(best)))
        # Told anew once other steps have been dropped, a move could go by another name.
        return (
            [self._stated(rung, each.description.finding) for each in found] if left_out else found
        )

    def _first_known(self, rung: Rung, findings: Iterable[Finding], most: int) -> list[Option]:
        known = (f for f in findings if rung.technique(f.technique) not in self._model.left_out)
        return [self._stated(rung, finding) for finding in islice(known, most)]

    def _findings(self, rung: Rung) -> Iterator[Finding]:
        position = self._position
        if isinstance(rung, FunctionRung):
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
        return Option(rung, step, gain, partial(Description, rung, finding))


class RoughPlanner(Planner):
    """Goes by the length of a move's proof, which needs no description and is far quicker.

    Its route has about as many steps of each rung as the real one.
    """

    def options(self, rung: Rung, *, next_entry: bool = False, most: int = 1) -> list[Option]:
        return super().options(rung, next_entry=next_entry, most=most)

    def _preference(self, option: Option) -> tuple[bool, float]:
        return False, option.rough_price

    def _shorter(self, option: Option) -> Option:
        return option


def _is_last_resort(rung: Rung) -> bool:
    """A search gives no reason, and a probe within a probe is slow to find and long to read."""
    return bool(_inner_probes(rung)) or rung is SEARCH


def _inner_probes(rung: Rung) -> list[Probe]:
    return (
        [each for each in rung.runs if isinstance(each, Probe)] if isinstance(rung, Probe) else []
    )
