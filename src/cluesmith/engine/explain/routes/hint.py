"""The choice of a hint: the next entry, with the least that leads to it."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import takewhile
from math import inf

from cluesmith.engine.board.values import values_of
from cluesmith.engine.explain.planner import Option, Planner
from cluesmith.engine.explain.player import Player, distance, middle
from cluesmith.engine.explain.start import Start
from cluesmith.engine.explain.trace import Stage
from cluesmith.engine.rules.rungs import LABELS, Rung
from cluesmith.engine.solver.ceiling import rungs_needed
from cluesmith.grid import Place

# People take a slightly harder move nearby over an easier one far off. So one more step, or one
# more thing to hold in mind, costs as much as this many cells.
DETOUR = 2
COMPARED = 4  # The moves of a rung that are compared for nearness.


Route = list[Stage]


class NextEntry:
    """Finds the route of a hint, for marks that fit an answer."""

    def __init__(self, start: Start, near: Place | None) -> None:
        self._position, self._model = start.position, start.model
        self._player = Player(start.position, near)

    def route(self) -> Route:
        """The move to write down, after those that it needs. Empty if the ladder has none."""
        model = self._model
        laws = takewhile(lambda r: r in model.genre.laws and _is_below_hard(r), model.ladder)
        free = rungs_needed(self._position.copy(), max(tuple(laws), model.easy, key=len))
        # The easy rungs go first, so that they give the reason wherever they can.
        stages = dict.fromkeys([free[: len(model.easy)], free])
        return self._cheapest(stages) or self._planned(free)

    def _cheapest(self, stages: Iterable[Sequence[Rung]]) -> Route:
        """The best route to an entry that some of these sets of rungs offer."""
        player, easy = self._player, len(self._model.easy)
        best: Callable[[], Route] = list
        lowest = inf, inf
        for rungs in stages:
            if lowest[1] <= DETOUR:
                break
            player.use(rungs)
            player.notice()
            for entry, by in player.entries():
                ease, far = player.rank(entry)
                if (ease, far) >= lowest:
                    break
                move = entry, by.preview(entry), len(by.trace)
                cost = ease, far + DETOUR * (len(by.trace.lead_up(*move)) + (entry.rung >= easy))
                if cost < lowest:
                    lowest, best = cost, partial(by.trace.route_to, *move)
        return best()

    def _planned(self, free: Sequence[Rung]) -> Route:
        """The route through harder moves, of which at most one is `hard` or above."""
        planner = Planner(self._position.copy(explaining=True), free)
        above = self._model.ladder[len(free) :]
        medium = list(takewhile(_is_below_hard, above))
        if not self._reaches_entry(planner, medium):
            hard = self._best(planner, above[len(medium) :])
            if hard is None:
                return []
            planner.take(hard)
            if not (hard.is_productive or self._reaches_entry(planner, medium)):
                planner.stop_at(hard)
        trace = self._player.trace
        for planned in planner.route(next_entry=True):
            self._player.notice()
            self._player.follow(planned)
        last = len(trace) - 1
        # A step may make an entry itself, or lead to one, or else end in notes.
        if self._model.makes_entry(trace.left(last), trace.description(last).finding.removed):
            return self._ending_with(last)
        return self._cheapest([free]) or self._ending_with(last)

    def _ending_with(self, last: int) -> Route:
        trace = self._player.trace
        return trace.route_to(trace.moves[last], trace.description(last), last)

    def _reaches_entry(self, planner: Planner, rungs: Sequence[Rung]) -> bool:
        """Take moves of these rungs until one leads to an entry, or they stall."""
        while option := self._best(planner, rungs):
            planner.take(option)
            if option.is_productive:
                return True
        return False

    def _best(self, planner: Planner, rungs: Sequence[Rung]) -> Option | None:
        """A move of the lowest rung that has one. If none of those leads to an entry, a rung that
        is no harder may do better, so long as the board needs that rung anyway."""
        options: list[Option] = []
        for rung in rungs:
            if options and not (rung.label == options[0].rung.label and self._needs(rung)):
                break
            options += planner.options(rung, next_entry=True, most=COMPARED)
            if any(option.is_productive for option in options):
                break
        return min(options, key=self._cost, default=None)

    def _needs(self, rung: Rung) -> bool:
        if rung.label == "expert":  # To find out could take as long as to grade the board.
            return False
        position, ladder = self._position.copy(), self._model.ladder
        return position.settle(ladder[: ladder.index(rung)]) and not position.solved

    def _cost(self, option: Option) -> tuple[int, float]:
        places, puzzle = self._model.places, self._model.puzzle
        removed, length = option.step.removed, option.step.length
        if option.is_productive:
            far = min(distance(middle(places[at]), self._player.near) for at, _ in removed)
            return 0, far + DETOUR * length
        # A note that a player can write is better than one about values that share a face.
        values = (value for _, mask in removed for value in values_of(mask))
        is_visible = any(puzzle.face_of(value) == puzzle.name_of(value) for value in values)
        return (1 if is_visible else 2), (1 + length) ** 2 / option.gain.worth


def _is_below_hard(rung: Rung) -> bool:
    return LABELS.index(rung.label) < LABELS.index("hard")
