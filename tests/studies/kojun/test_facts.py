"""The facts that the studies stand on, and the instruments that they measure with."""

from collections import Counter
from functools import partial
from itertools import permutations
from random import Random

import pytest
from support.boards import all_answers, kojun
from support.studies import connected

from cluesmith.builtin.kojun.certificates import swap
from cluesmith.builtin.kojun.partition import grown
from cluesmith.engine import Position
from cluesmith.engine.solver.model import Model
from cluesmith.grid import grid_of
from cluesmith.studies.kojun import studies as kojun_studies


@pytest.mark.parametrize("vbias", [0, 0.5, 1])
def test_a_region_starts_at_the_first_free_cell_and_is_small_only_if_stuck(vbias):
    grid, random = grid_of(6, 6), Random(0)
    for _ in range(30):
        free = set(grid.cells)
        for area in grown(grid, (4, 7), vbias, random):
            assert area[0] == min(free) and free.issuperset(area) and connected(grid, area)
            free -= set(area)
            stuck = not any(n in free for cell in area for n in grid.neighbours[cell])
            assert len(area) <= 7 and (len(area) >= 4 or stuck)
        assert not free


def test_vbias_steers_growth():
    grid = grid_of(4, 4)
    assert grown(grid, (4, 4), 1, Random(0)) == [list(col.cells) for col in grid.cols]
    assert grown(grid, (4, 4), 0, Random(0)) == [list(row.cells) for row in grid.rows]


def test_a_swap_is_found_just_when_two_answers_differ_in_two_cells():
    grid, random, found = grid_of(3, 4), Random(0), Counter()
    layouts = partial(kojun_studies.partition, grid, sizes=(4, 7), vbias=0.5)
    for kind in (kojun_studies.MINIMAL, kojun_studies.ONE_SHORT) * 40:
        board = kojun_studies.three_boards(layouts, random)[kind]
        answers, digits = all_answers(board), grid.by_cell(board.answer).items()
        near = [a for a in answers if len(digits - grid.by_cell(a).items()) == 2]
        certificate = swap(board, board.answer)
        assert certificate.other in near if certificate else not near
        assert len(answers) == 1 or kind != kojun_studies.MINIMAL
        found[len(answers) > 1, bool(certificate)] += 1
    assert set(found) == {(False, False), (True, False), (True, True)}


def test_a_swap_does_not_explain_every_second_answer():
    board = kojun("AAAB/ABBB/AABB/CCCC", "65../.45./..../4.3.")
    assert [swap(board, answer) for answer in all_answers(board)] == [None, None]


def test_a_region_alone_keeps_what_its_own_fillings_use():
    random = Random(0)
    for board in (kojun_studies.partition(grid_of(4, 4), random, (2, 5), 0.5) for _ in range(15)):
        position = Position(Model(board, [kojun_studies.alone]))
        position.settle([kojun_studies.alone])
        for area in board.areas:
            stacks = [gap for gap in board.grid.upright_gaps if {*gap} <= {*area}]
            dealt = (dict(zip(area, p, strict=True)) for p in permutations(range(1, len(area) + 1)))
            fillings = [f for f in dealt if all(f[upper] > f[lower] for upper, lower in stacks)]
            for cell in area:
                assert set(position.candidates[cell]) == {filling[cell] for filling in fillings}
