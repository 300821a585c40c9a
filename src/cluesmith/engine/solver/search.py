"""Finding and counting answers: the kernel's searches first, and a SAT solver where they bog down.

Each search looks for up to `limit` answers that fit a position, or for all of them if that is 0.
When time runs out it gives up, and returns what it has.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from cluesmith.engine import kernel, solver
from cluesmith.engine.genre import Genre
from cluesmith.engine.rules.rungs import Rule
from cluesmith.engine.solver.position import Position
from cluesmith.engine.solver.result import SearchResult
from cluesmith.errors import OutOfTime

# Nodes that a search in the kernel may spend on each answer before the next search takes over.
NODE_LIMIT = 2_000
FIRST_TRY = 50
_MOST = 2**63


def search(position: Position, limit: int = 2, conflicts: int = 0, keep: int = 2) -> SearchResult:
    """Try each search in turn, the quickest first, until one comes to its end.

    Args:
        position: Where to start. It is left as it was.
        limit: Stop at this many answers; 0 for all of them.
        conflicts: Give up past this many in CaDiCaL; 0 for never.
        keep: How many of the answers to keep.
    """
    furthest = by_counts(position, limit, NODE_LIMIT, keep)
    if not furthest.gave_up:
        return furthest
    for attempt in _later_attempts(position.model.genre, conflicts):
        if not position.budget.left:
            break
        found = attempt(position, limit, keep=keep)
        if not found.gave_up:
            return found
        if found.count >= furthest.count:
            furthest = found
    return furthest


def _later_attempts(genre: Genre, conflicts: int) -> Iterator[Callable[..., SearchResult]]:
    if genre.aids:  # Most boards fall to the laws alone, sooner than their aids could be built.
        yield partial(backtrack, node_limit=FIRST_TRY, rules=genre.laws)
    yield partial(backtrack, node_limit=NODE_LIMIT)
    yield partial(by_sat, conflicts=conflicts)


def backtrack(
    position: Position,
    limit: int,
    node_limit: int = 0,
    seed: int | None = None,
    rules: Sequence[Rule] | None = None,
    keep: int = 2,
) -> SearchResult:
    """The kernel's search for laws of any kind.

    Args:
        position: Where to start. It is left as it was.
        limit: Stop at this many answers; 0 for all of them.
        node_limit: Give up past this many nodes an answer; 0 for never.
        seed: If given, values are tried in a random order.
        rules: What to propagate, which must include the laws; by default, they and their aids.
        keep: How many of the answers to keep.
    """
    genre = position.model.genre
    run, rules = partial(position.native.search, seed=seed), rules or (*genre.laws, *genre.aids)
    return _in_kernel(run, position, rules, limit, node_limit, keep)


def by_counts(position: Position, limit: int, node_limit: int = 0, keep: int = 2) -> SearchResult:
    """The kernel's searches for laws that are all counts. For other laws it gives up at once.

    Counts of one are an exact cover. Other counts are searched by learning nogoods, but only for
    one answer or two. The arguments are those of `backtrack`.
    """
    laws = position.model.genre.laws
    return _in_kernel(position.native.search_counts, position, laws, limit, node_limit, keep)


def _in_kernel(
    run: Callable[[kernel.SearchStats, int, int, int, int], None],
    position: Position,
    rules: Sequence[Rule],
    limit: int,
    node_limit: int,
    keep: int,
) -> SearchResult:
    if position.broken:
        return SearchResult()
    found = kernel.SearchStats()
    try:
        rungs = position.ready(rules)
        position.budget.check()
        run(found, rungs, min(limit, _MOST), node_limit, keep)
    except OutOfTime:
        return SearchResult(found.count, found.answers, found.nodes, gave_up=True)
    return SearchResult(found.count, found.answers, found.nodes, found.gave_up)


def by_sat(position: Position, limit: int, conflicts: int = 0, keep: int = 2) -> SearchResult:
    """CaDiCaL, on clauses derived from the laws. The arguments are those of `search`."""
    return (
        SearchResult() if position.broken else solver.sat.search(position, limit, conflicts, keep)
    )
