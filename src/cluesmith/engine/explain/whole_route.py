"""The route of an explanation: every move from a solve's start to its end."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cluesmith.engine.explain.planner import Option, Planner
from cluesmith.engine.explain.player import Player
from cluesmith.engine.explain.solve import Solve
from cluesmith.engine.explain.telling import Told
from cluesmith.engine.rules.rungs import SEARCH
from cluesmith.engine.rules.wording import Finding
from cluesmith.engine.solver.ceiling import rungs_needed
from cluesmith.errors import OutOfTime


class WholeRoute(NamedTuple):
    """If there is no answer from the start, the last of the `moves` is the contradiction."""

    moves: Sequence[Told]
    idle: frozenset[int] = frozenset()  # The numbers of the easy notes that lead to nothing.
    is_late: bool = False  # Time ran out before the end.


def whole_route(solve: Solve) -> WholeRoute:
    """Play the solve, whose position is left where the route ends."""
    position, model = solve.position, solve.model
    if solve.status == "unknown":
        return WholeRoute([], is_late=True)
    if position.broken:
        return WholeRoute([Told(model.genre.ladder[0], _overmarked(solve))])
    player = Player(position, solve.last_entry())
    moves: list[Told] = []
    try:
        for _ in _play(solve, player):
            for at in range(len(moves), len(player.log)):
                position.budget.check()
                moves.append(player.log.told(at))
    except OutOfTime:
        return WholeRoute(moves, is_late=True)
    if not solve.from_marks.count and not position.broken and SEARCH in model.ladder:
        text = "No rule finds the fault, but trying every possibility shows that none works."
        moves.append(Told(SEARCH, Finding((), text)))
    return WholeRoute(moves, _idle(player))


def harder_steps(solve: Solve) -> list[Option]:
    """The steps of the rungs above the easy ones, from where the solve stands."""
    ladder = [rung for rung in solve.model.ladder if rung is not SEARCH]
    needed = rungs_needed(solve.position.copy(), ladder)
    free = needed[: len(solve.model.easy)]
    return Planner(solve.position.copy(explaining=True), free).to_the_end(needed)


def _play(solve: Solve, player: Player) -> Iterator[None]:
    """Yields after each stretch of moves."""
    position = solve.position
    player.use(rungs_needed(position.copy(), solve.model.easy))
    player.fill()
    yield
    if not position.broken and not position.solved:
        for planned in harder_steps(solve):
            if not position.broken:
                player.follow(planned)
                player.fill()
                yield


def _idle(player: Player) -> frozenset[int]:
    """Where the solve stalls there are none, since every note is part of its outcome."""
    position, log = player.position, player.log
    if not (position.broken or position.solved):
        return frozenset()
    kept = [
        at
        for at, move in enumerate(log.moves)
        if at in player.entry_moves or move.rung >= len(position.model.easy) or not move.removed
    ]
    return frozenset(range(len(log))) - log.with_their_needs(kept)


def _overmarked(solve: Solve) -> Finding:
    start = {**solve.model.unknowns, **solve.puzzle.given()}
    marked = solve.puzzle.marked().items()
    place = next(p for p, values in marked if not {*values} & {*start[p]})
    text = f"The marks leave {place} no value that it can have."
    return Finding((), text, str(place), [place])
