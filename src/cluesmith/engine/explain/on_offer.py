"""All that a rung has to offer in a position, with no move taken."""

from collections.abc import Iterable, Iterator

from cluesmith.engine.explain.player import Player
from cluesmith.engine.explain.solve import Solve
from cluesmith.engine.explain.steps import Step
from cluesmith.engine.explain.telling import Told
from cluesmith.engine.rules.rungs import SEARCH, Rung, Technique


class OnOffer:
    """The position of a solve, with just what is seen at a glance."""

    def __init__(self, solve: Solve) -> None:
        self._model = solve.model
        self._player = Player(solve.position, solve.model.easy, listing=True)
        self._notes = self._player.glance()
        self._ahead = self._player.ahead()

    def first_of(self, rungs: Iterable[Rung]) -> list[Step]:
        """The moves of the first of these rungs that has any, easiest first."""
        for rung in rungs:
            simplest: dict[object, Step] = {}
            for step in self._moves(rung):
                self._player.position.budget.check()
                simplest.setdefault((step.technique, frozenset(step.removed)), step)
            if simplest:
                return list(simplest.values())
        return []

    def _moves(self, rung: Rung) -> Iterator[Step]:
        player, ahead, position = self._player, self._ahead, self._ahead.position
        if rung in self._model.easy:
            entries = [(player, entry) for entry in player.entries()]
            entries += ((ahead, entry) for entry in ahead.entries() if entry.places)
            entries.sort(key=lambda pair: player.rank(pair[1]))
            for by, move in (*entries, *((player, note) for note in self._notes)):
                if move.rung == self._model.number(rung):
                    yield by.preview(move)
        elif position.broken or rung is SEARCH:
            return
        elif isinstance(rung, Technique):
            yield from (ahead.narrator.preview(Told(rung, f)) for f in position.findings(rung))
        else:
            moves = position.lookahead().moves(self._model.number(rung), True)
            moves.sort(key=lambda move: (move.length, move.clutter))
            yield from map(ahead.narrator.preview, moves)
