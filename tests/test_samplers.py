"""The public samplers."""

from collections import Counter
from random import Random

import pytest
from support.boards import all_answers, blank_snail, stitches

import cluesmith
from cluesmith import samplers


@pytest.mark.parametrize(
    "sampler", [samplers.stitches_cut, samplers.kojun_partition, samplers.uniform_snail]
)
def test_a_seed_gives_one_board(sampler):
    assert sampler(6, seed=1) == sampler(6, seed=Random(1)) != sampler(6, seed=2)


def test_the_dials_are_obeyed():
    cut = samplers.stitches_cut((5, 7), blocks=4, stitches=2, seed=0)
    assert (cut.grid.size, len(cut.blocks), cut.stitches, cut.clues()) == ((5, 7), 4, 2, {})
    upright = samplers.kojun_partition(4, region_sizes=(4, 4), vbias=1, seed=0)
    assert upright.regions == ((1, 2, 3, 4),) * 4
    assert samplers.uniform_snail(4, digits=2, seed=0).digits == 2


def assert_uniform(draw, answers):
    random = Random(0)
    drawn = Counter(draw(random).answer for _ in range(60 * len(answers)))
    assert drawn.keys() == set(answers) and min(drawn.values()) > 35 and max(drawn.values()) < 85


def test_snails_are_uniform():
    answers = all_answers(blank_snail(5))
    assert_uniform(lambda random: samplers.uniform_snail(5, seed=random), answers)


def test_double_stitches_are_sewn_uniformly():
    layout = stitches("AAB/ABB/ABB", k=2)
    assert_uniform(lambda random: samplers.sewn(layout, seed=random), all_answers(layout))


def test_a_layout_with_no_answer_gives_none():
    layout = stitches("AACC/AADC/AADB/AADB")
    assert samplers.sewn(layout) is None and samplers.answered(layout) is None


def test_a_minimal_board_needs_every_clue():
    board = samplers.minimal(samplers.answered(blank_snail(6), seed=1), seed=1)
    assert cluesmith.solve(board).answer == board.answer
    assert {cluesmith.solve(board.without([clue])).status for clue in board.clues()} == {"multiple"}


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: samplers.uniform_snail(8), "a side from 2 to 7"),
        (lambda: samplers.uniform_snail(4), "no 4x4 Snail can be filled"),
        (lambda: samplers.stitches_cut(3, blocks=10), "no room"),
        (lambda: samplers.kojun_partition(6, vbias=2), "from 0 to 1"),
        (lambda: samplers.kojun_partition(6, seed="a"), "seed: expected a whole number"),
        (lambda: samplers.sewn(blank_snail(5)), "only Stitches"),
        (lambda: samplers.minimal(blank_snail(5)), "more than one answer"),
    ],
)
def test_a_bad_request(call, words):
    with pytest.raises(cluesmith.Error, match=words):
        call()
