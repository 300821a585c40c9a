"""The route that grading takes: always an easy move of the cheapest rung that has one."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from cluesmith.engine import kernel
from cluesmith.engine.rules.rungs import SEARCH, Rung, Technique
from cluesmith.engine.rules.wording import Finding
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
    if isinstance(rung, Technique):
        return position.try_technique(rung)
    if rung is not SEARCH:
        return position.native.step(position.model.number(rung))
    finding = looked_up(position, position.answers[0])
    position.apply(finding)
    return finding


def looked_up(position: Position, filling: Sequence[int]) -> Finding:
    """The move of the rung `search`: one value of the only answer."""
    answer = position.model.by_place(filling)
    undecided, left = position.undecided(), position.candidates
    # A rare value, such as a sewn gap among unsewn ones, gives the ladder most to go on with.
    how_common = Counter(answer[place] for place in undecided)
    place = min(undecided, key=lambda place: (how_common[answer[place]], len(left[place])))
    verdict = f"{place} is {position.model.puzzle.describe(place, answer[place])}"
    return Finding(
        removed=[(place, value) for value in left[place] if value != answer[place]],
        text=f"No rule applies here. Trying every possibility shows that {verdict}.",
        where=str(place),
        focus=[place],
    )
