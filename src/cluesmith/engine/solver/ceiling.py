"""How far up a ladder a board makes one go."""

from collections.abc import Iterator, Sequence

from cluesmith.engine.rules.rungs import Rung
from cluesmith.engine.solver.position import Position


def climb(position: Position, rungs: Sequence[Rung]) -> Iterator[int]:
    """Add one rung at a time, and yield the rank of the next whenever those so far stall.

    It ends once they solve or refute the position. The last rung is never run.
    """
    for rank in range(1, len(rungs)):
        if not position.settle(rungs[:rank]) or position.solved:
            return
        yield rank


def rungs_needed(position: Position, rungs: Sequence[Rung]) -> tuple[Rung, ...]:
    """The shortest prefix of the rungs that solves or refutes a position; or else all of them.

    The position is used up.
    """
    return tuple(rungs[: max(climb(position, rungs), default=0) + 1])
