"""A model that serves board after board gives what a fresh one would."""

from itertools import chain

import pytest
from support.boards import blank_snail

import cluesmith
from cluesmith.engine import OnceEach, find_genre
from cluesmith.engine.solver.model import Model


def results(boards):
    return [(cluesmith.solve(board), cluesmith.grade(board)) for board in boards]


def test_snails_share_a_model_only_if_they_share_their_digits_and_their_path(monkeypatch):
    dials = [{}, {"digits": 2}, {"path": "top-right-anticlockwise"}, {"empties": True}, {}]
    batches = (cluesmith.generate("snail", size=6, count=3, seed=1, **each) for each in dials)
    boards = [*chain.from_iterable(batches), blank_snail(6)]
    assert Model.borrowed(boards[0]) is Model.borrowed(boards[1])
    shared = results(boards)
    monkeypatch.setitem(vars(find_genre("snail")), "layout_of", None)
    assert Model.borrowed(boards[0]) is not Model.borrowed(boards[1])
    assert results(boards) == shared


def test_a_model_whose_building_was_interrupted_is_not_used_again(monkeypatch):
    def interrupt(self, model, rung):
        raise KeyboardInterrupt

    cluesmith.solve(blank_snail(4))
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(OnceEach, "post", interrupt)
        cluesmith.solve(blank_snail(5))
    assert cluesmith.count(blank_snail(5)).count == 9
