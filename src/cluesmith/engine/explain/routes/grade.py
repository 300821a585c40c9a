"""The route that grading takes: always an easy move of the cheapest rung that has one."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from cluesmith.engine import kernel
from cluesmith.engine.explain.describe import looked_up
from cluesmith.engine.rules.finding import Finding
from cluesmith.engine.rules.rungs import SEARCH, FunctionRung, Rung
from cluesmith.engine.solver.ceiling import rungs_needed
from cluesmith.engine.solver.position import Position


@dataclass
class Route:
    """What a solve took. The easy rungs have no `effort`: their work is in `scan`."""

    uses: Counter[Rung] = field(default_factory=Counter)
    effort: dict[Rung, float] = field(default_factory=lambda: defaultdict(float))
    scan: float = 0.0


def walk(position: Position) -> Route:
    """Solve a position that knows its one answer. No move is put in words."""
    model, route, work = position.model, Route(), kernel.Work()
    easy = rungs_needed(position.copy(), model.easy)
    player = position.player(easy)
    player.fill(work)
    while not position.solved:
        moves = ((rung, _take_move(position, rung)) for rung in model.ladder[len(easy) :])
        rung, move = next((rung, move) for rung, move in moves if move)
        route.uses[rung] += 1
        # A step costs the length of its proof, and up to twice that where few moves were on offer.
        route.effort[rung] += move.length * (1 + 1 / move.on_offer)
        player.fill(work)
    route.uses += Counter(dict(zip(easy, work.steps, strict=False)))
    route.scan = work.scan
    return route


def _take_move(position: Position, rung: Rung) -> kernel.Step | Finding | None:
    if isinstance(rung, FunctionRung):
        return position.try_technique(rung)
    if rung is not SEARCH:
        return position.native.step(position.number(rung))
    finding = looked_up(position, position.answers[0])
    position.apply(finding)
    return finding
