"""A step is data, and its sentences are made last."""

import pickle

import pytest
from support.hints import followed

import cluesmith
from cluesmith.engine import Cell, are, grid_of
from cluesmith.engine.wording import Phrase, Subjects, Technique, sentences, things_in, wording

GENRES = ["kojun", "snail", "stitches", "sudoku"]


@wording
def holds(line, cells, digit, *, is_last):
    return f"{line} has its {digit} in {len(cells)} cells{' at last' if is_last else ''}"


def test_a_phrase_counts_the_things_that_it_names_and_not_its_context():
    phrase = holds(grid_of(3, 3).rows[0], [Cell(0, 0), Cell(0, 1)], 2, is_last=True)
    assert things_in(phrase) == 4
    assert things_in([phrase, None, "a word", {Cell(0, 0): (1, 2)}]) == 7
    assert str(phrase) == "row 1 has its 2 in 2 cells at last"


@wording
def beside(cell, others):
    return f"{cell} is beside {' and '.join(others)}."


def test_one_argument_is_said_once_for_all_its_subjects():
    parts = [beside(*pair) for pair in (("a", Subjects("x")), ("b", Subjects("y")))]
    told = sentences(*parts, "so on.", beside("a", Subjects("zx")))
    assert str(told) == "a is beside x and z. B is beside y. So on."


def test_a_plural():
    assert are("ab", "not a hole") == "a and b are not holes"
    assert are("ab", "a star") == "a and b are stars"
    assert are("ab", "sewn") == "a and b are sewn"


def one_of_each_grade(genre):
    return {board.grade: board for board in cluesmith.bank(genre) if board.grade != "search"}


def route(steps):
    return [(step.technique_id, step.removed, step.trivial, route(step.proof)) for step in steps]


@pytest.mark.parametrize("genre", GENRES)
def test_no_route_depends_on_its_sentences(genre, monkeypatch):
    boards = list(one_of_each_grade(genre).values())
    smallest = min(boards[-4:], key=lambda board: len(board.unknowns()))

    def steps():
        hinted = [step for hint in followed(smallest) for step in (*hint.lead_up, hint.step)]
        return [*hinted, *(step for board in boards for step in cluesmith.explain(board).steps)]

    in_english = steps()
    monkeypatch.setattr(Phrase, "__str__", lambda phrase: "…")
    replaced = steps()
    assert route(replaced) == route(in_english)
    assert {each.text for step in replaced for each in (step, *step.proof)} == {"…"}


def test_a_technique_of_a_plug_in_gets_an_id_from_its_name():
    assert Technique.of("2-String Kite") == Technique("2-string-kite", "2-String Kite")


def test_an_explanation_can_go_to_another_process():
    explanation = cluesmith.explain(cluesmith.bank("kojun")[0])
    assert pickle.loads(pickle.dumps(explanation)) == explanation
