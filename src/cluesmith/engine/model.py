"""A puzzle as the kernel holds it. A rung's constraints are built only when first asked for."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from cluesmith.engine import kernel
from cluesmith.engine.constraints import Constraint
from cluesmith.engine.genre import genre_of
from cluesmith.engine.puzzle import Puzzle
from cluesmith.engine.rungs import Probe, Rule, Rung
from cluesmith.engine.values import EVERYTHING, mask_of
from cluesmith.grid import Place


class Model:
    """One board under one ladder. Its clues can be switched off and on without building again."""

    def __init__(self, puzzle: Puzzle, ladder: Sequence[Rung] | None = None) -> None:
        self.puzzle = puzzle
        self.genre = genre_of(puzzle)
        self.ladder = tuple(self.genre.rungs() if ladder is None else ladder)
        self.unknowns = puzzle.unknowns()
        self.places = tuple(self.unknowns)
        self.posted: list[Constraint] = []  # In the kernel's order.
        self.rungs = tuple(dict.fromkeys((*self.ladder, *self.genre.laws, *self.genre.aids)))
        self._built: dict[Rule, range] = {}
        self._probes: set[Probe] = set()
        self._off: set[str] = set()
        self._resting: list[int] = []  # The constraints that rest on clues.

        masks = {values: mask_of(values) for values in set(self.unknowns.values())}
        self.native = kernel.Model({place: masks[v] for place, v in self.unknowns.items()})
        self._given = {place: mask_of(values) for place, values in puzzle.given().items()}
        for place, mask in self._given.items():
            self.native.start_with(place, mask)

    def ready(self, rungs: Iterable[Rung]) -> int:
        """Build those of these rungs that the kernel runs, and return them as its set of bits."""
        bits = 0
        for rung in rungs:
            if isinstance(rung, Rule | Probe):
                number = self.rungs.index(rung)
                bits |= 1 << number
                if isinstance(rung, Rule) and rung not in self._built:
                    self._build(rung, number)
                elif isinstance(rung, Probe) and rung not in self._probes:
                    self._probes.add(rung)
                    runs = (rule for rule in rung.runs if rule in self.ladder)
                    self.native.probe(number, self.ready(runs))
        return bits

    def _build(self, rule: Rule, number: int) -> None:
        first, native = len(self.posted), self.native
        for at, constraint in enumerate(rule.constraints(self.puzzle), first):
            constraint.post(native, number)
            self.posted.append(constraint)
            if constraint.rests_on:
                self._resting.append(at)
                if self._off:
                    native.switch(at, self._in_force(constraint))
        self._built[rule] = range(first, len(self.posted))

    def constraints(self, *rules: Rule) -> list[Constraint]:
        """The constraints in force of these rules, which need not be on the ladder."""
        found: list[Constraint] = []
        for rule in rules:
            built = self._built.get(rule)
            found += (
                rule.constraints(self.puzzle)
                if built is None
                else self.posted[built.start : built.stop]
            )
        return list(filter(self._in_force, found)) if self._off else found

    def by_place(self, filling: Sequence[int]) -> dict[Place, int]:
        """An answer as a search gives it, with each value under its place."""
        return dict(zip(self.places, filling, strict=True))

    def switch(self, clues: Iterable[str], on: bool) -> None:
        """Take some of the puzzle's clues off the board, or put them back, for new positions."""
        for clue in clues:
            (self._off.discard if on else self._off.add)(clue)
            if place := self._given_at.get(clue):
                self.native.start_with(place, self._given[place] if on else EVERYTHING)
        for at in self._resting:
            self.native.switch(at, self._in_force(self.posted[at]))

    @cached_property
    def _given_at(self) -> dict[str, Place]:
        return {str(place): place for place in self._given}

    def _in_force(self, constraint: Constraint) -> bool:
        return not constraint.rests_on or any(map(self._off.isdisjoint, constraint.rests_on))
