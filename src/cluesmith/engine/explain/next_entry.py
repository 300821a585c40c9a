"""The choice of a hint: the next entry, with the least that leads to it."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from cluesmith.engine.explain.dependencies import Dependencies
from cluesmith.engine.explain.planner import Option, Planner
from cluesmith.engine.explain.player import Player, distance, middle
from cluesmith.engine.explain.solve import Solve
from cluesmith.engine.explain.steps import Step
from cluesmith.engine.rules.rungs import LABELS, Rung
from cluesmith.engine.solver.ceiling import rungs_needed
from cluesmith.grid import Place

# People take a slightly harder move nearby over an easier one far off. These are in cells: what one
# more step costs, and what so many more words do.
STEP, WORDS_IN_A_CELL = 1.0, 10
COMPARED = 6  # The moves of a rung that are compared for nearness.


class NextEntry:
    """Finds the route of a hint for marks that fit an answer."""

    def __init__(self, solve: Solve, near: Place | None) -> None:
        self._solve, self._model = solve, solve.model
        self._player = Player(solve.position, (), near)
        self._told = Dependencies(self._player.narrator.start)

    def route(self) -> list[Step]:
        """The step to write down, after those that it needs. Empty if the ladder has none."""
        laws = self._model.genre.laws
        plain = takewhile(lambda r: r in laws and _rank(r) <= _MEDIUM, self._model.ladder)
        free = max(tuple(plain), self._model.easy, key=len)
        needed = rungs_needed(self._solve.position.copy(), free)
        # The easy rungs go first, so that they give the reason wherever they can.
        stages = dict.fromkeys([needed[: len(self._model.easy)], needed])
        routes = [route for rungs in stages for route in self._on_offer(rungs)]
        if routes:
            return min(routes, key=lambda route: route[0])[1]
        return self._planned(needed)

    def _on_offer(self, rungs: Sequence[Rung]) -> Iterator[tuple[tuple[float, float], list[Step]]]:
        """Routes to the entries that these rungs offer, each cheaper than the one before."""
        player = self._player
        player.use(rungs)
        self._told.extend(player.notice())
        entries = [(player, entry) for entry in player.entries()]
        if any(not entry.places for _, entry in entries):
            ahead = player.ahead()
            entries += ((ahead, entry) for entry in ahead.entries() if entry.places)
        best, easy = None, [rung.name for rung in self._model.easy]
        for by, entry in sorted(entries, key=lambda pair: player.rank(pair[1])):
            ease, far = player.rank(entry)
            if best is not None and best <= (ease, far):
                return
            step = by.preview(entry)
            route = [*self._told.lead_up(step), step]
            harder = sum(each.rung not in easy for each in route)
            cost = ease, far + STEP * max(len(route) - 1, harder)
            if best is None or cost < best:
                best = cost
                yield cost, route

    def _planned(self, free: Sequence[Rung]) -> list[Step]:
        """The route through harder steps, of which at most one is `hard` or above."""
        position = self._solve.position
        planner = Planner(position.copy(explaining=True), free)
        above = self._model.ladder[len(free) :]
        medium = [rung for rung in above if _rank(rung) <= _MEDIUM]
        hard = None
        if not self._reaches_entry(planner, medium):
            hard = self._hard_step(planner, above[len(medium) :])
            if hard is None:
                return []
            planner.take(hard)
            if not (hard.is_productive or self._reaches_entry(planner, medium)):
                planner.stop_at(hard)
        last = None
        for planned in planner.route(next_entry=True):
            if last is not None:
                self._told.extend([last, *self._player.notice()])
            last = self._player.follow(planned)
        assert last is not None
        route = [*self._told.lead_up(last), last]
        if any(map(self._solve.is_entry, last.placed)):
            return route
        self._told.extend([last])
        return min(self._on_offer(free), key=lambda found: found[0], default=(0, route))[1]

    def _reaches_entry(self, planner: Planner, rungs: Sequence[Rung]) -> bool:
        """Take steps of these rungs until one leads to an entry, or they stall."""
        while True:
            options: list[Option] = []
            for rung in rungs:
                options += planner.options(rung, next_entry=True, most=COMPARED)
                if any(option.is_productive for option in options):
                    break
            if not options:
                return False
            planner.take(option := min(options, key=self._cost))
            if option.is_productive:
                return True

    def _hard_step(self, planner: Planner, rungs: Sequence[Rung]) -> Option | None:
        """A move of the lowest rung that has one, or of a rung as hard that the board needs."""
        for at, rung in enumerate(rungs):
            if options := planner.options(rung, next_entry=True):
                alike = [
                    other for other in rungs[at + 1 :] if other.label == rung.label != "expert"
                ]
                if alike:
                    top = self._model.ladder.index(alike[-1])
                    needed = rungs_needed(
                        self._solve.position.copy(), self._model.ladder[: top + 1]
                    )
                    for other in filter(needed.__contains__, alike):
                        options += planner.options(other, next_entry=True)
                return min(options, key=self._cost)
        return None

    def _cost(self, option: Option) -> tuple[int, float]:
        removed = option.told.finding.removed
        if option.is_productive:
            far = min(distance(middle(place), self._player.near) for place, _ in removed)
            return 0, far + option.words / WORDS_IN_A_CELL
        # A note that a player can write is better than one about values that share a face.
        puzzle = self._model.puzzle
        is_visible = any(puzzle.face_of(value) == puzzle.name_of(value) for _, value in removed)
        return (1 if is_visible else 2), option.price


_MEDIUM = LABELS.index("medium")


def _rank(rung: Rung) -> int:
    return LABELS.index(rung.label)
