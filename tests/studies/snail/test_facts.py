"""The facts that the studies stand on, and the instruments that they measure with."""

from itertools import product
from random import Random

import pytest

from cluesmith.builtin.snail import ladder as snail_ladder
from cluesmith.builtin.snail import laws as snail_laws
from cluesmith.engine import Position
from cluesmith.engine.solver.model import Model
from cluesmith.studies.common import tree_size
from cluesmith.studies.common.boards import Nodes
from cluesmith.studies.common.context import StudyContext
from cluesmith.studies.snail import dotless
from cluesmith.studies.snail import studies as snail


def test_four_values_are_sound_and_never_know_more_than_six():
    def faces(board, rungs):
        position = Position(Model(board, rungs))
        assert position.settle(rungs)
        return [set(map(board.face_of, values)) for values in position.candidates.values()]

    weaker = 0
    for seed, rungs in product(range(6), range(1, 6)):
        board = snail._by_search(6, Random(seed))
        four = faces(dotless.Dotless(givens=board.givens), dotless.LADDER[:rungs])
        six = faces(board, snail_ladder.LADDER[:rungs])
        assert all(map(set.issuperset, four, six))
        assert four == six or rungs > 1
        weaker += four != six
    assert weaker


def test_filled_boards_counted_in_parts():
    assert snail.filled_boards(StudyContext("snail-brute", 1, 0), 7) == 26_425


def test_an_estimate_of_a_tree_comes_near_its_true_size():
    board, nodes = snail.blank(5), Nodes(10**6)
    leaves = sum(1 for _ in snail_laws.answers(board, nodes))
    estimate = tree_size.estimate(25, snail_laws.choices(board, {}), 3000, Random(0))
    assert estimate == pytest.approx((leaves, nodes.spent), rel=0.15)
