"""All that a rung has to offer in a position, with no move taken."""

from collections.abc import Iterable, Iterator

from cluesmith.engine.explain.narrator import Narrator
from cluesmith.engine.explain.player import Player
from cluesmith.engine.explain.solve import Solve
from cluesmith.engine.explain.steps import Step
from cluesmith.engine.explain.telling import Told
from cluesmith.engine.rules.rungs import SEARCH, Rung, Technique


class OnOffer:
    """The position of a solve, with just what is seen at a glance."""

    def __init__(self, solve: Solve) -> None:
        self._model = solve.model
        self._forced = solve.forced()
        self._player = Player(solve.position, listing=True)
        self._player.log = self._player.log.fork([solve.place(s.where) for s in self._forced])
        self._player.use(solve.model.easy)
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
        player, ahead, puzzle = self._player, self._ahead, self._model.puzzle
        yield from (step for step in self._forced if step.rung == rung.name)
        if rung in self._model.easy:
            narrators: dict[Player, Narrator] = {}
            for move, by in (*player.entries(), *((note, player) for note in self._notes)):
                if move.rung == self._model.number(rung):
                    if by not in narrators:
                        narrators[by] = Narrator(puzzle, by.log.left())
                    yield narrators[by].preview(by.preview(move))
        elif not ahead.position.broken and rung is not SEARCH:
            yield from map(Narrator(puzzle, ahead.log.left()).preview, self._harder(rung))

    def _harder(self, rung: Rung) -> Iterator[Told]:
        position = self._ahead.position
        if isinstance(rung, Technique):
            return (Told(rung, finding) for finding in position.findings(rung))
        moves = position.lookahead().moves(self._model.number(rung), True)
        return map(self._ahead.log.preview, sorted(moves, key=lambda m: (m.length, m.clutter)))
