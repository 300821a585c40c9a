"""The rungs `overlap` and `probe` of Stitches, against brute force and in words."""

from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st
from support.boards import all_answers, cut, settled

import cluesmith
from cluesmith import testing
from cluesmith.builtin.stitches.board import NO, YES, Stitches
from cluesmith.builtin.stitches.ladder import LADDER, LAWS, PROBE, band, overlap, pair
from cluesmith.engine import Position
from cluesmith.engine.solver.model import Model
from cluesmith.grid import grid_of

quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)
MEDIUM = LADDER[: LADDER.index(overlap)]


@st.composite
def boards(draw):
    """A small board with some margins, now and then a wrong one, and a source of more chance."""
    random = Random(draw(st.integers(0, 10**6)))
    grid, k = grid_of(random.randint(3, 4), 4), random.choice((1, 1, 2))
    while not (answers := all_answers(board := _layout(random, grid, k), 50)):
        continue
    clues = board.clues_for(random.choice(answers))
    shown = random.sample(sorted(clues), random.randint(2, len(clues)))
    return board.with_clues({n: abs(clues[n] - (random.random() < 0.03)) for n in shown}), random


def _layout(random, grid, k):
    return Stitches(regions=cut(random, grid, random.randint(3, 5) - k + 1), stitches=k)


def fixed_point(model, marks=None):
    position = Position(model, marks=marks)
    return position.candidates if position.settle(model.ladder) else None


@quick
@given(boards())
def test_overlap_keeps_every_answer_and_deduces_more_from_more(drawn):
    board, random = drawn
    model = Model(board, [overlap])
    marks = {place: (random.choice((NO, YES)),) for place in random.sample(board.gaps, 2)}
    before, after = fixed_point(model), fixed_point(model, marks)
    for values in map(board.values_in, all_answers(board)):
        assert all(value in before[place] for place, value in values.items())
        if all((values[place],) == marks[place] for place in marks):
            assert all(value in after[place] for place, value in values.items())
    assert after is None or all({*after[place]} <= {*before[place]} for place in after)


@quick
@given(boards())
def test_overlap_has_one_fixed_point(drawn):
    board, _ = drawn
    left = fixed_point(Model(board, [pair, overlap]))
    told = cluesmith.explain(board, ladder=[pair, overlap])
    assert (left is None) == (told.contradiction is not None)
    if left is not None:
        walked = {name: " ".join(values) for name, values in told.candidates.items()}
        assert walked == settled(board, pair, overlap)


@quick
@given(boards())
def test_overlap_follows_the_margins_as_they_are_switched_off_and_on(drawn):
    board, random = drawn
    model = Model(board, [pair, overlap])
    for _ in range(4):
        off = random.sample(list(board.clues()), random.randint(0, 2))
        model.switch(board.clues(), on=True)
        model.switch(off, on=False)
        if all_answers(board, 1):
            assert fixed_point(model) == fixed_point(Model(board.without(off), model.ladder))


@quick
@given(boards())
def test_a_reader_can_check_each_step_of_overlap(drawn):
    board, _ = drawn
    told = cluesmith.explain(board, ladder=[*LAWS, overlap])
    testing.audit_steps(board, [*told.shown, *filter(None, [told.contradiction])])


@quick
@given(boards())
def test_the_probe_removes_just_what_its_rules_refute(drawn):
    board, _ = drawn
    model = Model(board, [*LAWS[:1], band])
    left = fixed_point(model)
    while left and (
        false := [(p, v) for p in left for v in left[p] if not fixed_point(model, left | {p: (v,)})]
    ):
        left = fixed_point(
            model, {p: tuple(v for v in left[p] if (p, v) not in false) for p in left}
        )
    assert fixed_point(Model(board, [pair, band, PROBE])) == left
