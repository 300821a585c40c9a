"""How far up a ladder a board makes one go."""

from collections.abc import Sequence

from cluesmith.engine.rules.rungs import Rung
from cluesmith.engine.solver.position import Position


def rungs_needed(position: Position, rungs: Sequence[Rung]) -> tuple[Rung, ...]:
    """The shortest prefix of the rungs that solves or refutes a position; or else all of them.

    The position is used up.
    """
    for size in range(1, len(rungs)):
        if not position.settle(rungs[:size]) or position.solved:
            return tuple(rungs[:size])
    return tuple(rungs)
