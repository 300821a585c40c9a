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
from cluesmith.engine import Cell, find_genre

OUR_RUNGS = ("path", "window", "weave")


def steps_of(board, **options):
    """The steps that Snail words itself, with those inside proofs."""
    told = cluesmith.explain(board, **options)
    steps = filter(None, (*told.steps, told.contradiction))
    return [each for step in steps for each in (step, *step.proof) if each.rung in OUR_RUNGS]


@cache
def seeded_steps():
    """From boards with marks, right or wrong, and some with rungs left out."""
    random, steps = Random(0), []
    for board in random_boards("snail", 30):
        for share in (0, 0, 0.3, 0.6):
            without = [rung for rung in ("line", *OUR_RUNGS) if random.random() < share]
            steps += steps_of(
                scribbled(board, random, random.choice((0, 1, 2, 4))), without=without
            )
    return steps


def texts(board, **options):
    return {step.text: step for step in steps_of(board, **options)}


def test_no_claim_can_be_refuted():
    met = Counter()
    for step in seeded_steps():
        Reader(step, met).check()
    assert len(met) >= len(CLAIMS) - 3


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
        assert step.technique not in ("", step.rung)


def test_a_trivial_step_places_no_digit_and_strikes_one_only_beside_another_or_an_end():
    for step in seeded_steps():
        if step.trivial:
            assert not any(value.isdigit() for _, value in step.placed)
            if any(value.isdigit() for _, value in step.removed):
                assert re.match(r"Cell \d+ is \d,|The digits on the path", step.text), step.text
        elif step.removed and all(value.startswith(".") for _, value in step.removed):
            assert step.rung != "path" or step.technique in ("Path Single", "Filled Cell")


def test_a_strike_from_afar_gives_its_whole_reason():
    board = blank_snail(7).place("r2c7", 1)
    text = "No 2 can stand between cell 6 and the 1 in cell 8, so cell 6 holds no 1."
    step = texts(board, up_to="path")[text]
    assert (step.trivial, step.technique) == (False, "No Room")
    assert ("r1c7", "2") in step.needs
    assert "r2c7" in step.because


def test_a_digit_placed_by_the_count_gives_its_whole_reason():
    board = snail("-------/1-3----" + "/-------" * 5)
    text = (
        "The count needs a 2 between the 1 in cell 24 and the 3 in cell 26, "
        "and only cell 25 (r2c2) can hold it."
    )
    assert texts(board, up_to="path")[text].technique == "Path Single"


def test_a_supposed_dot_is_told_in_digits():
    assert blank_snail(5).describe(Cell(0, 1), 12) == "empty with 2 due next"


def test_a_player_writes_digits_and_a_cell_sees_its_row_and_column():
    genre, board = find_genre("snail"), blank_snail(3, digits=2)
    assert set(genre.entries(board).values()) == {(1, 2)}
    assert sorted(map(str, genre.peers(board, Cell(0, 1)))) == ["r1c1", "r1c3", "r2c2", "r3c2"]
