"""Finding and counting answers: native backtracking first, and a SAT solver where that bogs down.

Each search looks for up to `limit` answers that fit a position, or for all of them if that is 0.
When time runs out it gives up, and returns what it has.
"""

from collections.abc import Sequence

from cluesmith.engine import kernel
from cluesmith.engine.rules.rungs import Rule
from cluesmith.engine.solver.position import Position
from cluesmith.engine.solver.result import SearchResult
from cluesmith.errors import OutOfTime

# Nodes that backtracking may spend on each answer before CaDiCaL takes over.
NODE_LIMIT = 2_000
FIRST_TRY = 50
_MOST = 2**63


def search(position: Position, limit: int = 2, conflicts: int = 0) -> SearchResult:
    """Backtrack, then hand over. It gives up past `conflicts` in CaDiCaL, if that is not 0."""
    genre = position.model.genre
    # Most boards fall to the laws alone, sooner than their aids could be built.
    found = backtrack(position, limit, FIRST_TRY, rules=genre.laws) if genre.aids else None
    if found is None or (found.gave_up and position.budget.left):
        found = backtrack(position, limit, NODE_LIMIT)
    if not found.gave_up or not position.budget.left:
        return found
    again = by_sat(position, limit, conflicts)
    return found if again.gave_up and again.count < found.count else again


def backtrack(
    position: Position,
    limit: int,
    node_limit: int = 0,
    seed: int | None = None,
    rules: Sequence[Rule] | None = None,
    keep: int = 2,
) -> SearchResult:
    """The kernel's search. It gives up past `patience` nodes an answer, if that is not 0.

    With a `seed` it tries values in a random order. It propagates the laws and their aids, or else
    these `rules`, which must include the laws. It keeps the first `keep` answers.
    """
    if position.broken:
        return SearchResult()
    model, found = position.model, kernel.SearchStats()
    try:
        rungs = model.ready(rules or (*model.genre.laws, *model.genre.aids))
        position.budget.check()
        position.native.search(found, rungs, min(limit, _MOST), node_limit, seed, keep)
    except OutOfTime:
        return SearchResult(found.count, found.answers, found.nodes, gave_up=True)
    return SearchResult(found.count, found.answers, found.nodes, found.gave_up)


def by_sat(position: Position, limit: int, conflicts: int = 0) -> SearchResult:
    """CaDiCaL, on clauses derived from the laws."""
    from cluesmith.engine.solver import sat

    return SearchResult() if position.broken else sat.search(position, limit, conflicts)
