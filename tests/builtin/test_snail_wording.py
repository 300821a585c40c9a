"""Snail's steps: each fact is true, they tell all that a player would see, and they read well."""

import re
from collections import Counter
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from random import Random

import pytest
from support.boards import blank_snail, random_boards, scribbled, snail
from support.corpus import exhaustive, in_parts, puzzle_of
from support.hints import followed
from support.snail_claims import Reader

import cluesmith
from cluesmith.builtin.snail.explain.line_step import OnLine
from cluesmith.builtin.snail.explain.path import Link
from cluesmith.drawing import Strike
from cluesmith.engine import Cell, find_genre
from cluesmith.engine.wording import Phrase, outcome, supposition

OUR_RUNGS = ("path", "window", "weave")


def ours(steps):
    """The steps that Snail words itself, with those inside proofs."""
    return [each for step in steps for each in (step, *step.proof) if each.rung in OUR_RUNGS]


def steps_of(board, **options):
    told = cluesmith.explain(board, **options)
    return ours(filter(None, (*told.steps, told.contradiction)))


@contextmanager
def findings():
    """Collects each finding that Snail makes meanwhile, with its deduction."""
    found = []

    def noting(tell):
        def noted(about, deduction):
            found.append(
                (replace(deduction, before=dict(deduction.before)), tell(about, deduction))
            )
            return found[-1][1]

        return noted

    with pytest.MonkeyPatch.context() as patch:
        for about in (Link, OnLine):
            patch.setattr(about, "tell", noting(about.tell))
        yield found


@cache
def seeded():
    with findings() as found:
        return some_steps(), found


def seeded_steps():
    return seeded()[0]


def some_steps():
    """From boards with marks, right or wrong: with rungs left out, and moves that no plan takes."""
    random, steps = Random(0), []
    for board in random_boards("snail", 10):
        for share in (0, 0.4):
            marked = scribbled(board, random, random.choice((0, 1, 2, 4)))
            without = [rung for rung in ("line", *OUR_RUNGS) if random.random() < share]
            steps += steps_of(marked, without=without)
        stalled = board.replace(marks=cluesmith.explain(board, up_to="path").candidates)
        for rung in ("window", "weave", "probe"):
            steps += ours(cluesmith.moves(stalled, rung=rung).moves[:6])
    for hint in followed(snail("-----/--2--/-----/-----/-----")):
        steps += ours([*hint.lead_up, hint.step])
    return steps


def texts(board, **options):
    return {step.text: step for step in steps_of(board, **options)}


def test_no_fact_can_be_refuted():
    met = Counter()
    for deduction, finding in seeded()[1]:
        Reader(deduction, finding, met).check()
    assert len(met) >= 25


@exhaustive
@in_parts(snail=2)
def test_nor_can_any_on_a_published_board(part):
    for record in part():
        with findings() as found:
            cluesmith.explain(puzzle_of(record))
        for deduction, finding in found:
            Reader(deduction, finding).check()


def test_a_step_that_leaves_out_what_it_rests_on_is_caught():
    board = blank_snail(7).place("r2c7", 1).strike("r1c5", 2).strike("r1c6", 2)
    with findings() as found:
        cluesmith.explain(board, up_to="path")
    deduction, finding = next(pair for pair in found if not pair[1].trivial)
    Reader(deduction, finding).check()
    for wrong in (replace(finding, needs=()), replace(finding, trivial=True)):
        with pytest.raises(AssertionError):
            Reader(deduction, wrong).check()


def test_every_word_comes_from_a_phrase():
    for _, finding in seeded()[1]:
        parts = finding.text, finding.where, *(cell for row in finding.table for cell in row)
        assert all(isinstance(part, Phrase) for part in parts)


def test_no_step_names_a_dotted_value_or_a_place_on_the_path_and_each_has_its_name():
    for step in seeded_steps():
        assert not re.search(r"\.\d|\bdue\b|cells? \d", step.text + str(step.table)), step.text
        assert step.technique in {
            each.name for each in find_genre("snail").rung(step.rung).techniques
        }


def test_what_is_seen_at_a_glance_from_a_placed_digit_is_trivial():
    steps = texts(blank_snail(7, digits=4).place("r7c7", 1), up_to="path")
    assert steps["After the 1 in r7c7 comes a 2, so r7c6 holds no 3 or 4."].trivial
    assert steps["After the 1 in r7c7 come 2 and 3, so r7c5 holds no 4."].trivial


def test_a_step_says_each_argument_that_it_recalls_once():
    board = snail("------/-3----/------/------/1-----/3-1---")
    wanted = (
        "Before the 1 in r6c3 comes a 3, and the blank cells after r5c6 see a 3, "
        "so r6c4, r6c5 and r6c6 hold no 2. The 2 of row 6 can only be in r6c2"
    )
    assert any(step.text.startswith(wanted) for step in cluesmith.explain(board).shown)


def test_a_path_step_that_strikes_only_dots_is_shown_just_when_it_strikes_the_last():
    dotted = [s for s in seeded_steps() if s.rung == "path" and s.removed]
    dotted = [s for s in dotted if all(value.startswith(".") for _, value in s.removed)]
    assert {(s.technique, s.trivial) for s in dotted if s.technique != "Filled Cell"} == {
        ("Next Digit", True),
        ("Path Single", False),
    }


def test_a_strike_from_afar_gives_its_whole_reason():
    board = blank_snail(7).place("r2c7", 1).strike("r1c5", 2).strike("r1c6", 2)
    text = (
        "Before the 1 in r2c7 comes a 3, so r1c7 holds no 2. No 2 can stand between r1c4 and the 1 "
        "in r2c7: 2 is already ruled out in r1c5, r1c6 and r1c7. So r1c4 holds no 1."
    )
    step = texts(board, up_to="path")[text]
    assert step.technique == "No Room"
    assert {("r1c5", "2"), ("r1c6", "2")} <= set(step.needs)
    assert "r2c7" in step.because


def test_a_digit_placed_by_the_count_gives_its_whole_reason():
    board = snail("-------/1-3----" + "/-------" * 5)
    text = "The path needs a 2 between the 1 in r2c1 and the 3 in r2c3, and only r2c2 can hold it."
    assert texts(board, up_to="path")[text].technique == "Path Single"


def test_a_weave_shows_its_ways_and_what_each_leaves_the_cells_of_its_conclusion():
    board = snail("-----/-----/-----/-2---/-----")
    stalled = board.replace(marks=cluesmith.explain(board, up_to="window").candidates)
    weaves = cluesmith.moves(stalled, rung="weave").moves
    assert weaves
    for step in weaves:
        assert {f"{cell} is" for cell, value in step.removed if value.isdigit()} <= {*step.table[0]}


def test_a_dotted_value_is_told_as_a_fact_about_digits():
    board, early, late = blank_snail(5), Cell(0, 1), Cell(2, 1)

    def supposed(cell, *left):
        return str(supposition(board, cell, left, 11))

    def struck(cell, *left):
        return str(outcome(board, {cell: left}, {cell: (11,)}))

    assert supposed(early, 1, 11) == "r1c2 is empty"
    assert supposed(early, 1, 11, 12) == "r1c2 is empty and the next digit after it is 1"
    assert supposed(late, 1, 11, 12) == "r3c2 is empty and the last digit before it is 3"
    assert struck(early, 1, 11) == "r1c2 is 1"
    assert struck(early, 1, 2, 11) == "r1c2 is not empty"
    assert struck(early, 1, 11, 12) == "if r1c2 is empty, the next digit after it is not 1"


def test_a_player_writes_digits_and_a_cell_sees_its_row_and_column():
    genre, board = find_genre("snail"), blank_snail(3, digits=2)
    assert set(genre.entries(board).values()) == {(1, 2)}
    assert sorted(map(str, genre.peers(board, Cell(0, 1)))) == ["r1c1", "r1c3", "r2c2", "r3c2"]


def test_a_picture_shows_the_dotted_values_of_a_cell_as_one_mark():
    board = snail("-----/--2--/-----/-----/-----")
    steps = [each for step in cluesmith.explain(board).shown for each in (step, *step.proof)]
    for drawing in (board.strike("r1c2", ".1").drawing(), *(step.drawing() for step in steps)):
        assert not re.search(r"\.\d", drawing.text())
    for step in steps:
        before = step.scene.candidates()
        left = {n: [v for v in before[n] if (n, v) not in step.removed] for n, _ in step.removed}
        filled = {n for n in left if "." in "".join(before[n]) and "." not in "".join(left[n])}
        assert {str(s.cell) for s in step.drawing().all(Strike) if s.value == "."} == filled
