"""All that a rung has to offer in a position, with no move taken."""

from collections.abc import Iterable, Iterator
from functools import cache

from cluesmith.engine.explain.describe import Description
from cluesmith.engine.explain.player import Player
from cluesmith.engine.explain.start import Start
from cluesmith.engine.explain.step import Step
from cluesmith.engine.explain.step_builder import StepBuilder
from cluesmith.engine.rules.rungs import SEARCH, FunctionRung, Rung


class OnOffer:
    """The position of a solve, with just what is seen at a glance."""

    def __init__(self, start: Start) -> None:
        self._start, self._model = start, start.model
        self._forced = start.forced()
        self._player = Player(start.position, listing=True)
        self._player.trace = self._player.trace.fork([place for place, _ in self._forced])
        self._player.use(start.model.easy)
        self._notes = self._player.glance()
        self._ahead = self._player.ahead()

    def first_of(self, rungs: Iterable[Rung]) -> list[Step]:
        """The moves of the first of these rungs that has any, easiest first."""
        for rung in rungs:
            simplest: dict[object, Step] = {}
            for step in self._moves(rung):
                self._player.position.budget.check()
                simplest.setdefault((step.technique, frozenset(step.removed), step.placed), step)
            if simplest:
                return list(simplest.values())
        return []

    def _moves(self, rung: Rung) -> Iterator[Step]:
        player, ahead = self._player, self._ahead
        builder = cache(
            lambda by: StepBuilder(self._model.puzzle, by.trace.left(), by.trace.unwritten)
        )
        for entry in self._forced:
            [forced] = self._start.describe_forced([entry])
            if forced.rung is rung:
                yield builder(player).preview(forced)
        if rung in self._model.easy:
            for move, by in (*player.entries(), *((note, player) for note in self._notes)):
                if move.rung == player.position.number(rung):
                    yield builder(by).preview(by.preview(move))
        elif not ahead.position.broken and rung is not SEARCH:
            yield from map(builder(ahead).preview, self._harder(rung))

    def _harder(self, rung: Rung) -> Iterator[Description]:
        position = self._ahead.position
        if isinstance(rung, FunctionRung):
            return (Description(rung, finding) for finding in position.findings(rung))
        moves = position.lookahead().moves(position.number(rung), True)
        return map(self._ahead.trace.preview, sorted(moves, key=lambda m: (m.length, m.clutter)))
