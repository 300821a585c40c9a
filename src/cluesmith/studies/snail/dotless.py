"""Snail with one value for an empty cell, in place of a dot for each digit that may be due.

Every constraint is the genre's own, with its dots made one. That shows what the dots buy.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, partial

from cluesmith.builtin.snail import ladder
from cluesmith.builtin.snail.board import DOT, Snail
from cluesmith.engine import (
    Automaton,
    Candidates,
    Constraint,
    Exactly,
    Pairs,
    Related,
    Rung,
    Transitions,
)
from cluesmith.engine.rules.constraint import one_by_one
from cluesmith.engine.rules.rungs import Probe, Rule

EMPTY = DOT + 1


@dataclass(frozen=True, kw_only=True)
class Dotless(Snail):
    """Only `LADDER` below can be run on it, and no search: the genre's laws need the dots."""

    def unknowns(self) -> Candidates:
        return dict.fromkeys(self.grid.cells, (*range(1, self.digits + 1), EMPTY))


def _plain(value: int) -> int:
    return min(value, EMPTY)


def _merged(rule: Rule, board: Snail) -> Iterator[Constraint]:
    for each in one_by_one(rule.constraints(board)):
        if isinstance(each, Related):
            yield Related(each.first, each.second, _pairs(each.pairs))
        elif isinstance(each, Automaton):
            yield Automaton(each.sequence, list(map(_table, each.tables)), each.accepting)
        else:
            # Only the ends of the path name dots, and they forbid some but never all.
            assert isinstance(each, Exactly)
            yield Exactly(each.total, [(cell, v) for cell, v in each.literals if v < DOT])


@cache
def _pairs(pairs: Pairs) -> Pairs:
    allowed = {(_plain(this), _plain(then)) for this, then in pairs.allowed}
    return Pairs(lambda this, then: (this, then) in allowed, {this for this, _ in allowed})


@cache
def _table(table: Transitions) -> Transitions:
    return Transitions(table.states, ((a, _plain(value), b) for a, value, b in table.arrows))


@cache
def _dotless(rung: Rung) -> Rung:
    if isinstance(rung, Probe):
        return replace(rung, runs=tuple(map(_dotless, rung.runs)))  # type: ignore[arg-type]
    assert isinstance(rung, Rule)
    return replace(rung, constraints=partial(_merged, rung))


LADDER = tuple(map(_dotless, ladder.LADDER))
