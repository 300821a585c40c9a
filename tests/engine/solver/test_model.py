"""A model that serves board after board gives what a fresh one would."""

from dataclasses import replace
from itertools import chain, pairwise

import pytest
from support.boards import blank_snail

import cluesmith
from cluesmith.engine import Exactly, OnceEach, find_genre, rule
from cluesmith.engine.solver.model import Model


def results(boards):
    return [(cluesmith.solve(board), cluesmith.grade(board)) for board in boards]


def test_snails_share_a_model_only_if_they_share_their_digits_and_their_path(monkeypatch):
    dials = [{}, {"digits": 2}, {"path": "top-right-anticlockwise"}, {"empties": True}, {}]
    batches = (cluesmith.generate("snail", size=6, count=3, seed=1, **each) for each in dials)
    boards = [*chain.from_iterable(batches), blank_snail(6)]
    Model.borrowed(boards[0])
    assert Model.borrowed(boards[1]) is Model.borrowed(boards[2])
    shared = results(boards)
    monkeypatch.setattr(Model, "borrowed", Model)
    assert results(boards) == shared


@rule("easy")
def beside_a_given(board):
    """The cell after a given holds no 1."""
    given = board.grid.by_cell(board.givens)
    yield Exactly(0, [(after, 1) for cell, after in pairwise(given) if given[cell]])


def test_a_rule_that_reads_the_givens_gets_no_model_of_another_board(monkeypatch):
    futoshiki = find_genre("futoshiki")
    laws = (*futoshiki.laws, beside_a_given)
    genre = replace(futoshiki, laws=laws, ladder=laws)
    monkeypatch.setattr("cluesmith.engine.solver.model.genre_of", lambda puzzle: genre)
    blank = futoshiki.puzzle(givens=[[None] * 3] * 3)
    boards = [blank, blank, *(blank.with_clues({"r1c1": digit}) for digit in (1, 2, 3, 1)), blank]
    assert [cluesmith.count(board).count for board in boards] == [12, 12, 4, 2, 2, 4, 12]


def test_a_model_whose_building_was_interrupted_is_not_used_again(monkeypatch):
    def interrupt(self, model, rung):
        raise KeyboardInterrupt

    cluesmith.solve(blank_snail(4))
    cluesmith.solve(blank_snail(5))
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(OnceEach, "post", interrupt)
        cluesmith.solve(blank_snail(5))
    assert cluesmith.count(blank_snail(5)).count == 9
