"""The words that come with counts, `Connected` and `Loop`."""

import pytest
from msgspec.structs import replace
from support.constraints import cases
from support.toy import Toy, stated, supposing

import cluesmith
from cluesmith.engine import (
    AtLeast,
    AtMost,
    Cell,
    Connected,
    CountWords,
    Exactly,
    Loop,
    Touch,
    rule,
)

A, B, C, D, E = CELLS = [Cell(0, at) for at in range(5)]


def board(constraints, left, unknowns=None):
    """A board whose constraints keep their own words."""
    toy = Toy.of(unknowns or dict.fromkeys(CELLS, (0, 1)), [], left)
    toy.extra["stated"].extend(constraints)
    return toy


def told(constraint, left):
    explained = cluesmith.explain(board([constraint], left), ladder=[stated])
    return (explained.contradiction or explained.steps[0]).text


def ones(*cells):
    return [(cell, 1) for cell in cells]


@pytest.mark.parametrize(
    ("kind", "left", "text"),
    [
        (AtMost, {A: [1]}, "Row 1 may have only 1 star, and has r1c1. So r1c2 is 0."),
        (AtMost, {A: [1], B: [1]}, "Row 1 may have only 1 star, but has 2: r1c1 and r1c2."),
        (AtLeast, {A: [0]}, "Row 1 needs at least 1 star, and only r1c2 is left. So r1c2 is 1."),
        (Exactly, {A: [0], B: [0]}, "Row 1 needs 1 star, but no place is left."),
    ],
)
def test_a_count(kind, left, text):
    assert told(kind(1, ones(A, B), about=CountWords("row 1", "star")), left) == text


@pytest.mark.parametrize(
    ("left", "text"),
    [
        ({A: [1], C: [1]}, "If r1c2 were 0, r1c1 would be cut off from r1c3. So r1c2 is 1."),
        ({A: [1], B: [0]}, "No way is left to join r1c3 to r1c1. So r1c3 is 0."),
        ({A: [1], B: [0], C: [1]}, "r1c1 is cut off from r1c3, but the area must be connected."),
    ],
)
def test_an_area(left, text):
    assert told(Connected(ones(A, B, C), [(A, B), (B, C)]), left) == text


def test_a_loop_that_would_close_too_soon():
    p, q, r, s = (Cell(1, at) for at in range(4))
    edges = [((A, 1), p, q), ((B, 1), p, q), ((C, 1), r, s), ((D, 1), q, r), ((E, 1), s, p)]
    steps = cluesmith.moves(board([Loop(edges)], {A: [1], C: [1]})).moves
    assert "r1c2 would close a loop that leaves out r1c3. So r1c2 is 0." in [s.text for s in steps]


@pytest.mark.parametrize("kind", ["at_most", "at_least", "count", "connected", "loop"])
def test_every_deduction_has_words_that_name_what_it_changes(kind):
    steps = []
    for case in cases(kind, 150, together=2):
        constraints = case.constraints
        if kind not in ("connected", "loop"):
            constraints = [replace(c, about=CountWords("row 1", "star")) for c in constraints]
        toy = board(constraints, case.left, case.unknowns)
        explained = cluesmith.explain(toy, ladder=[stated, supposing])
        steps += filter(None, [*explained.steps, explained.contradiction])
    for step in (*steps, *(link for each in steps for link in each.proof)):
        assert step.text.endswith(".") and all(name in step.text for name, _ in step.removed)
    assert len(steps) > 50


def test_touch_reads_an_at_most_one_as_conflicts():
    @rule("medium", reads=[stated])
    def touch(board):
        yield Touch()

    toy = board([Exactly(1, ones(A, B)), AtMost(1, ones(A, B, C)), AtMost(2, ones(A, B, D))], {})
    explained = cluesmith.explain(toy, ladder=[stated, touch])
    assert [step.removed for step in explained.steps] == [(("r1c3", "1"),)]
