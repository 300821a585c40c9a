"""The route of an explanation: every move from a solve's start to its end."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from cluesmith.engine.explain.describe import Description
from cluesmith.engine.explain.planner import Option, Planner
from cluesmith.engine.explain.player import Player
from cluesmith.engine.explain.start import Start
from cluesmith.engine.rules.finding import Finding
from cluesmith.engine.rules.rungs import SEARCH, Rule, Rung
from cluesmith.engine.solver.ceiling import rungs_needed
from cluesmith.engine.solver.position import Position
from cluesmith.engine.wording import wording
from cluesmith.errors import OutOfTime
from cluesmith.grid import Place


class WholeRoute(NamedTuple):
    """If there is no answer from the start, the last of the `moves` is the contradiction."""

    moves: Sequence[Description]
    is_late: bool = False  # Time ran out before the end.


def whole_route(start: Start) -> WholeRoute:
    """Play the solve, whose position is left where the route ends."""
    position, model = start.position, start.model
    if start.status == "unknown":
        return WholeRoute([], is_late=True)
    if position.broken:
        return WholeRoute([overmarked(start)])
    player = Player(position, start.last_entry())
    moves = start.describe_forced(start.forced())
    described = 0
    try:
        for _ in play(start, player):
            for at in range(described, described := len(player.trace)):
                position.budget.check()
                moves.append(player.trace.description(at))
    except OutOfTime:
        return WholeRoute(moves, is_late=True)
    if not start.from_marks.count and not position.broken and SEARCH in model.ladder:
        moves.append(NO_WAY)
    return WholeRoute(moves)


def rungs_to_the_end(position: Position) -> tuple[Rung, ...]:
    """The rungs that solve or refute the position, or else all but `search`."""
    ladder = [rung for rung in position.model.ladder if rung is not SEARCH]
    return rungs_needed(position.copy(), ladder)


def harder_steps(position: Position, planner: type[Planner] = Planner) -> list[Option]:
    """The steps of the rungs above the easy ones, from where the solve stands."""
    model, needed = position.model, rungs_to_the_end(position)
    free = needed[: len(model.easy)]
    plan = planner(position.copy(explaining=True), free)
    medium = tuple(takewhile(_is_medium, needed[len(free) :]))
    is_outlined = model.genre.progress and not model.left_out
    if not is_outlined or not medium or medium[-1] is needed[-1]:
        return plan.to_the_end(needed)
    # The hard steps are chosen first, each for all that the medium rules then make of it.
    outline = planner(position.copy(explaining=True), free + medium).to_the_end(needed)
    return plan.by_way_of(outline, medium)


def _is_medium(rung: Rung) -> bool:
    return isinstance(rung, Rule) and rung.label == "medium"


def play(start: Start, player: Player) -> Iterator[None]:
    """Go to the answer, a contradiction or a stall. Yields after each stretch of moves."""
    position = start.position
    easy = start.model.easy
    player.use(easy if player.is_restricted else rungs_needed(position.copy(), easy))
    player.fill()
    yield
    if not position.broken and not position.solved:
        for planned in _one_by_one(start) if player.is_restricted else harder_steps(position):
            if not position.broken:
                player.follow(planned)
                player.fill()
                yield


def _one_by_one(start: Start) -> Iterator[Option]:
    """Harder steps with no plan, since a plan counts on every easy technique."""
    position, model = start.position, start.model
    while not position.broken and not position.solved:
        planner = Planner(position.copy(explaining=True), ())
        if not (option := planner.lowest(model.ladder[len(model.easy) :])):
            return
        yield option


def overmarked(start: Start) -> Description:
    """The contradiction of a solve whose marks leave some place with no value at all."""
    allowed = {**start.model.unknowns, **start.puzzle.given()}
    marked = start.puzzle.marked().items()
    place = next(p for p, values in marked if not {*values} & {*allowed[p]})
    return Description(start.model.genre.ladder[0], Finding((), _no_value(place), place, [place]))


@wording
def _no_value(place: Place) -> str:
    return f"the marks leave {place} no value that it can have."


@wording
def _no_way() -> str:
    return "no rule finds the fault, but trying every possibility shows that none works."


NO_WAY = Description(SEARCH, Finding((), _no_way(), technique=SEARCH.techniques[0]))
