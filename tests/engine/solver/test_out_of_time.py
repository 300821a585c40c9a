"""A position that runs out of time in the middle of a supposition keeps none of it."""

import pytest

import cluesmith
from cluesmith.engine import Budget, find_genre
from cluesmith.engine.solver.model import Model
from cluesmith.engine.solver.position import Position


def test_a_probe_that_is_stopped_leaves_no_assumption_behind():
    [board] = cluesmith.generate("sudoku", size=12, grade="easy", seed=1)
    model, genre = Model(board.with_clues({})), find_genre("sudoku")
    rungs = [genre.rung(name) for name in ("single", "probe", "split")]
    model.ready(rungs, Budget())
    position = Position(model, Budget(0))
    with pytest.raises(cluesmith.OutOfTime):
        position.settle(rungs)
    assert position.candidates == model.unknowns
