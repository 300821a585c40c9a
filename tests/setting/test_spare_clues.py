"""The kernel's clue removal drops just what trying the bundles in Python does."""

from random import Random

import pytest

import cluesmith
from cluesmith.engine import Budget, find_genre
from cluesmith.engine.solver.model import Model
from cluesmith.engine.solver.solvability import SolvabilityCheck
from cluesmith.setting.clue_removal import ClueRemover


class OneAtATime(SolvabilityCheck):
    def spare(self, bundles, rungs):
        return None


def with_every_clue(genre, seed):
    [board] = cluesmith.generate(genre, size=6, seed=seed)
    return board.with_clues(board.clues_for(cluesmith.solve(board).answer))


@pytest.mark.parametrize(
    ("genre", "grade"),
    [("kojun", "order"), ("kojun", "region"), ("kojun", "touch"), ("snail", "weave")],
)
@pytest.mark.parametrize("size", [1, 2])
def test_the_same_bundles_go(genre, grade, size):
    rungs = find_genre(genre).rungs(up_to=grade)
    for seed in range(4):
        board = with_every_clue(genre, seed)
        clues = list(board.clues())
        bundles = [clues[at : at + size] for at in range(0, len(clues), size)]
        native, plain = (
            ClueRemover(kind(Model(board), Budget()), bundles)
            for kind in (SolvabilityCheck, OneAtATime)
        )
        assert native.check.spare(bundles, rungs) is not None
        for remover in (native, plain):
            remover.remove_spare(rungs, Random(seed))
        assert (native.dropped, native.kept) == (plain.dropped, plain.kept)
        assert native.dropped
        assert native.check.finishes(rungs)
        assert cluesmith.count(board.without(native.gone()), engine="plain").count == 1


def test_margins_are_not_givens_and_are_left_to_python():
    board = with_every_clue("stitches", 1)
    check = SolvabilityCheck(Model(board), Budget())
    assert check.spare([[clue] for clue in board.clues()], find_genre("stitches").laws) is None
