"""Up the ladder one move at a time, going back to the cheapest rung after each."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeAlias

from cluesmith.engine import kernel
from cluesmith.engine.rules.rungs import SEARCH, Rung, Technique
from cluesmith.engine.rules.wording import Finding
from cluesmith.engine.solver.position import Position
from cluesmith.grid import Place

Inference: TypeAlias = kernel.Step | Finding
_NO_LIMIT = 2**62


def walk(
    position: Position, ladder: Sequence[Rung], answer: Mapping[Place, int] | None
) -> Iterator[tuple[Rung, Inference]]:
    """Every move from here, until the board is solved, is refuted, or stalls.

    `answer` is the only answer that fits the position, if there is just one. It is used for nothing
    but the `search` rung.
    """
    model = position.model
    rank, highest = 0, -1
    while rank < len(ladder) and not position.broken:
        rung, below = ladder[rank], ladder[:rank]
        in_python = isinstance(rung, Technique) or rung is SEARCH
        # A board that is already solved must not reach for a harder rung.
        if rank and (rank > highest or in_python) and _is_solved(position, below):
            return
        highest = max(highest, rank)
        if in_python:
            finding = _find(position, rung, answer)
            if finding:
                yield rung, finding
            stalled = finding is None
        else:
            # The kernel cannot go back to a technique by itself.
            one_by_one = position.explaining or any(isinstance(r, Technique) for r in below)
            limit = 1 if one_by_one else _NO_LIMIT
            steps = position.native.walk(model.ready((*below, rung)), limit, position.explaining)
            for step in steps:
                yield model.rungs[step.rung], step
            stalled = len(steps) < limit
        rank = rank + 1 if stalled else 0


def _is_solved(position: Position, settled: Sequence[Rung]) -> bool:
    # Once the laws have had their say, a finished board is a pinned one, which is quick to see.
    if all(law in settled for law in position.model.genre.laws):
        return position.pinned
    return position.answer() is not None


def _find(position: Position, rung: Rung, answer: Mapping[Place, int] | None) -> Finding | None:
    if isinstance(rung, Technique):
        return position.try_technique(rung)
    undecided = position.undecided()
    if answer is None or not undecided:
        return None
    # A rare value, such as a sewn gap among unsewn ones, gives the ladder most to go on with.
    left = position.candidates
    how_common = Counter(answer[place] for place in undecided)
    place = min(undecided, key=lambda place: (how_common[answer[place]], len(left[place])))
    verdict = f"{place} is {position.model.puzzle.describe(place, answer[place])}"
    finding = Finding(
        removed=[(place, value) for value in left[place] if value != answer[place]],
        text=f"No rule applies here. Trying every possibility shows that {verdict}.",
        where=str(place),
        focus=[place],
    )
    position.apply(finding)
    return finding
