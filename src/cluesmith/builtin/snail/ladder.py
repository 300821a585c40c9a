"""Snail's rungs."""

from functools import cache
from itertools import pairwise

from cluesmith.builtin.snail.board import DOT, Snail, due_after, due_at, values_up_to
from cluesmith.builtin.snail.explain.line_step import WINDOW
from cluesmith.builtin.snail.explain.path import PATH_TECHNIQUES, Link
from cluesmith.builtin.snail.explain.weave import WEAVE, Weave
from cluesmith.builtin.snail.explain.window import POINTING, Window
from cluesmith.engine import (
    AllRelated,
    Automaton,
    Constraints,
    Exactly,
    Law,
    Line,
    OnceEach,
    Pairs,
    Transitions,
    probe,
    rule,
)
from cluesmith.engine.wording import HIDDEN_SINGLE, NAKED_SINGLE


@rule("easy", techniques=(HIDDEN_SINGLE, NAKED_SINGLE))
def line(board: Snail) -> Constraints:
    """Each row and column holds each digit once."""
    for each in board.grid.lines:
        yield OnceEach(each, values_up_to(board.digits)[: board.digits])


@rule("easy", techniques=PATH_TECHNIQUES)
def path(board: Snail) -> Constraints:
    """Along the path the digits count up from 1, start again, and end on the largest."""
    first, last, values = board.route[0], board.route[-1], values_up_to(board.digits)
    yield Exactly(0, [(first, v) for v in values if due_at(v) != 1], about=Link(None, first))
    unfinished = [(last, v) for v in values if due_after(v, board.digits) != 1]
    yield Exactly(0, unfinished, about=Link(last, None))
    yield AllRelated(list(pairwise(board.route)), _follows(board.digits), lambda two: Link(*two))


@cache
def _follows(digits: int) -> Pairs:
    return Pairs(lambda this, then: due_after(this, digits) == due_at(then), values_up_to(digits))


@rule("medium", techniques=(WINDOW, POINTING))
def window(board: Snail) -> Constraints:
    """A line holds a digit exactly once. Wherever that is, the count along the path must fit it."""
    for each in board.grid.lines:
        for digit in range(1, board.digits + 1):
            yield _reading(board, each, (digit,), Window(each, digit))


@rule("hard", techniques=(WEAVE, WINDOW, POINTING))
def weave(board: Snail) -> Constraints:
    """A line holds all the digits once. However they lie, the count along the path must fit."""
    for each in board.grid.lines:
        yield _reading(board, each, tuple(range(1, board.digits + 1)), Weave(each))


def _reading(
    board: Snail, crossed: Line, watched: tuple[int, ...], about: Weave | Window
) -> Automaton:
    """The whole path, read so that each watched digit falls in the line exactly once."""
    outside, inside = _tables(board.digits, watched)
    tables = [outside] * len(board.route)
    for cell in crossed.cells:
        tables[board.number_of[cell] - 1] = inside
    all_seen = board.digits * (2 ** len(watched) - 1)
    return Automaton(board.route, tables, [all_seen], about=about)


@cache
def _tables(digits: int, watched: tuple[int, ...]) -> tuple[Transitions, Transitions]:
    """The arrows outside the line and inside it. A state is the digits seen and the digit due.

    With three digits and the 2 watched, states 0 to 2 are "no 2 yet, and 1, 2 or 3 due", and states
    3 to 5 are the same once the 2 is seen. Reading a 2 in state 1 leads to state 2 outside the line
    and to state 5 inside it. In state 4 the line has no arrow for a second 2.
    """
    outside, inside = [], []
    for seen in range(2 ** len(watched)):
        for value in values_up_to(digits):
            state, due = digits * seen + due_at(value) - 1, due_after(value, digits) - 1
            sighting = 1 << watched.index(value) if value in watched else 0
            outside.append((state, value, digits * seen + due))
            if not seen & sighting:
                inside.append((state, value, digits * (seen | sighting) + due))
    states = digits * 2 ** len(watched)
    return Transitions(states, outside), Transitions(states, inside)


LADDER = (line, path, window, weave, probe("expert", line, path))
LAWS = (line, path)


@rule("easy")
def one_dot(board: Snail) -> Constraints:
    """With no count along the path to carry, there is just one way for a cell to be empty."""
    spare = [value for value in values_up_to(board.digits) if value > DOT + 1]
    yield Exactly(0, [(cell, value) for cell in board.grid.cells for value in spare])


# The laws one at a time, for a count that leaves some out.
SEPARATE_LAWS = (Law("line", (line,)), Law("path", (path,), instead=(one_dot,)))
