"""Snail's sentences: each is true, they tell all that a player would see, and they are short."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

from support.boards import blank_snail, random_boards, scribbled, snail
from support.corpus import exhaustive, in_parts, puzzle_of
from support.snail_claims import CLAIMS, Reader

import cluesmith
from cluesmith.builtin.snail import weave
from cluesmith.engine import Cell, find_genre

OUR_RUNGS = ("path", "window", "weave")


def ours(steps):
    """The steps that Snail words itself, with those inside proofs."""
    return [each for step in steps for each in (step, *step.proof) if each.rung in OUR_RUNGS]


def steps_of(board, **options):
    told = cluesmith.explain(board, **options)
    return ours(filter(None, (*told.steps, told.contradiction)))


@cache
def seeded_steps():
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
    return steps


def texts(board, **options):
    return {step.text: step for step in steps_of(board, **options)}


def test_no_claim_can_be_refuted():
    met = Counter()
    for step in seeded_steps():
        Reader(step, met).check()
    assert len(met) > 0.75 * len(CLAIMS)  # A few kinds of claim are rare.


@exhaustive
@in_parts(snail=2)
def test_nor_can_any_on_a_published_board(part):
    for record in part():
        for step in steps_of(puzzle_of(record)):
            Reader(step).check()


def test_a_wrong_number_in_a_sentence_is_caught():
    random, caught = Random(0), []
    for step in random.sample([step for step in seeded_steps() if not step.trivial], 200):
        number = random.choice(list(re.finditer(r"\b\d+\b", step.text)))
        text = f"{step.text[: number.start()]}{int(number[0]) + 1}{step.text[number.end() :]}"
        try:
            Reader(replace(step, text=text)).check()
            caught.append(False)
        except (AssertionError, KeyError, ValueError):
            caught.append(True)
    # Some changes leave a sentence true, only weaker or beside the point.
    assert sum(caught) > 0.8 * len(caught)


def test_no_sentence_names_a_dotted_value_and_each_step_has_its_name():
    for step in seeded_steps():
        assert not re.search(r"\.\d", step.text + str(step.table)), step.text
        assert step.technique in find_genre("snail").rung(step.rung).techniques


def test_what_is_seen_at_a_glance_from_a_placed_digit_is_trivial():
    steps = texts(blank_snail(7, digits=4).place("r7c7", 1), up_to="path")
    assert steps["Cell 13 is 1, so cell 14 holds no 3 or 4."].trivial
    assert steps[
        "No 3 can stand between the 1 in cell 13 and cell 15, so cell 15 holds no 4."
    ].trivial


def test_a_path_step_that_strikes_only_dots_is_shown_just_when_it_strikes_the_last():
    dotted = [s for s in seeded_steps() if s.rung == "path" and s.removed]
    dotted = [s for s in dotted if all(value.startswith(".") for _, value in s.removed)]
    assert {(s.technique, s.trivial) for s in dotted if s.technique != "Filled Cell"} == {
        ("Next Digit", True),
        ("Path Single", False),
    }


def test_a_strike_from_afar_gives_its_whole_reason():
    board = blank_snail(7).place("r2c7", 1).strike("r1c5", 2).strike("r1c6", 2)
    text = "No 2 can stand between cell 4 and the 1 in cell 8, so cell 4 holds no 1."
    step = texts(board, up_to="path")[text]
    assert (step.trivial, step.technique) == (False, "No Room")
    assert {("r1c5", "2"), ("r1c6", "2")} <= set(step.needs)
    assert "r2c7" in step.because


def test_a_digit_placed_by_the_count_gives_its_whole_reason():
    board = snail("-------/1-3----" + "/-------" * 5)
    text = (
        "The count needs a 2 between the 1 in cell 24 and the 3 in cell 26, "
        "and only cell 25 (r2c2) can hold it."
    )
    assert texts(board, up_to="path")[text].technique == "Path Single"


def weaves():
    board = snail("-----/-----/-----/-2---/-----")
    stalled = board.replace(marks=cluesmith.explain(board, up_to="window").candidates)
    return cluesmith.moves(stalled, rung="weave").moves


def test_a_weave_shows_its_ways():
    assert weaves()
    for step in weaves():
        assert 2 <= len(step.table) - 1 <= 3 or "must have its" in step.text
        Reader(step).check()


def test_a_weave_with_too_many_ways_lists_the_homes_instead(monkeypatch):
    monkeypatch.setattr(weave, "MOST_WAYS", 0)
    step = weaves()[0]
    assert "In every way to place them" in step.text and not step.table
    Reader(step).check()


def test_a_supposed_dot_is_told_in_digits():
    assert blank_snail(5).describe(Cell(0, 1), 12) == "empty with 2 due next"


def test_a_player_writes_digits_and_a_cell_sees_its_row_and_column():
    genre, board = find_genre("snail"), blank_snail(3, digits=2)
    assert set(genre.entries(board).values()) == {(1, 2)}
    assert sorted(map(str, genre.peers(board, Cell(0, 1)))) == ["r1c1", "r1c3", "r2c2", "r3c2"]
