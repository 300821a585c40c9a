"""The route that shows why some marks are wrong: the fewest steps from them to a clash."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from cluesmith.engine.explain.player import Player
from cluesmith.engine.explain.routes.explanation import NO_WAY, overmarked, play, rungs_to_the_end
from cluesmith.engine.explain.start import Start
from cluesmith.engine.explain.trace import Stage
from cluesmith.engine.wording import wording
from cluesmith.grid import Place


def height(start: Start) -> int:
    """How many rungs it takes to refute the marks of a solve."""
    return len(rungs_to_the_end(start.position))


def refutation(start: Start, wrong: Sequence[Place]) -> list[Stage]:
    """For a solve whose marks fit no answer, because of those in the `wrong` places."""
    position = start.position
    if position.broken:
        return [Stage(overmarked(start), start.model.unknowns)]
    player = Player(position, wrong[-1])
    for _ in play(start, player):
        pass
    trace = player.trace
    if not position.broken:
        return [Stage(NO_WAY, trace.left(0))]
    last = len(trace) - 1
    *lead_up, clash = trace.route_to(trace.moves[last], trace.description(last), last)
    answer = start.model.by_place(start.of_board.fillings[0])
    return [*lead_up, _discreet(clash, {place: answer[place] for place in wrong}, start)]


def _discreet(clash: Stage, true: Mapping[Place, int], start: Start) -> Stage:
    """The clash, but without its words if they would name the value that belongs in a place."""
    finding = clash.description.finding
    for place, value in true.items():
        missed = [lost for other, lost in finding.needs if other == place]
        if missed == [value] and len(start.model.unknowns[place]) > 2:
            finding = replace(finding, text=_no_place_left(finding.where), table=())
    return clash._replace(description=replace(clash.description, finding=finding))


@wording
def _no_place_left(where: object) -> str:
    return f"that leaves no place in {where} for something that it must hold."
