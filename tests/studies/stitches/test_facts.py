"""The facts that the studies stand on, and the instruments that they measure with."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest
from support.boards import all_answers, stitches
from support.studies import connected

import cluesmith
from cluesmith.builtin.stitches.board import Stitches
from cluesmith.builtin.stitches.faults import screen, twin
from cluesmith.builtin.stitches.layouts import cut
from cluesmith.engine import Cell
from cluesmith.grid import grid_of
from cluesmith.studies.common.figures import Tally
from cluesmith.studies.stitches import checkerboard, sewing
from cluesmith.studies.stitches.studies import by_margins_alone


def test_a_cut_is_so_many_connected_blocks():
    grid, random = grid_of(6, 7), Random(0)
    for blocks in (1, 2, 7, 20, 42):
        block_of = cut(grid, blocks, random)
        assert set(block_of) == set(grid.cells)
        for block in range(1, blocks + 1):
            assert connected(grid, [cell for cell in grid.cells if block_of[cell] == block])


def test_a_cut_picks_among_edges_and_not_among_cells():
    # Seeds on a diagonal give each free cell an edge from both; side by side, one each.
    grid, random = grid_of(2, 2), Random(0)
    lopsided = sum(3 in Counter(cut(grid, 2, random).values()).values() for _ in range(3000))
    assert lopsided / 3000 == pytest.approx(1 / 2, abs=0.03)


def test_the_screen_refuses_only_maps_with_no_answer():
    grid, random = grid_of(4, 5), Random(0)
    maps = [
        Stitches(regions=grid.table(cut(grid, blocks, random)), stitches=k)
        for blocks, k in [(5, 1), (3, 2)] * 40
    ]
    refused = [layout for layout in maps if screen(layout)]
    assert 0 < len(refused) < len(maps)
    assert not any(all_answers(layout, 1) for layout in refused)
    assert screen(stitches("AACC/AADC/AADB/AADB")) is None


@pytest.mark.parametrize(
    ("regions", "k"), [("AAA/ABA/AAC", 1), ("AAAAA/ABBAA/ABBAA/AAACC/AAACC", 2)]
)
def test_a_twin_is_named_just_when_its_square_is_sewn_and_is_an_answer(regions, k):
    layout = stitches(regions, k=k)
    ways = [{f"r{k + 1}c{k + 1}-r{k + 1}c{k + 2}", f"r{k + 2}c{k + 1}-r{k + 2}c{k + 2}"}]
    ways += [{f"r{k + 1}c{k + 1}-r{k + 2}c{k + 1}", f"r{k + 1}c{k + 2}-r{k + 2}c{k + 2}"}]
    named = 0
    for answer in all_answers(layout):
        board = layout.with_clues(layout.clues_for(answer))
        certificate = twin(board, answer)
        assert bool(certificate) == any(way.issubset(answer) for way in ways)
        if certificate:
            assert certificate.other != answer and cluesmith.check(board, certificate.other).valid
            named += 1
    assert named


def test_most_ambiguity_is_not_a_twin():
    board = stitches("BAC/BAC/BAC", "220", "121")
    assert [twin(board, answer) for answer in all_answers(board)] == [None, None]


@pytest.mark.parametrize("size", [(2, 2), (2, 4), (3, 3), (4, 3), (3, 4)])
def test_the_checkerboard_check_agrees_with_a_flood_of_each_split(size):
    grid = grid_of(*size)
    for a in checkerboard.corners(grid):
        b, c, d = Cell(a.row, a.col + 1), Cell(a.row + 1, a.col), Cell(a.row + 1, a.col + 1)
        rest = set(grid.cells) - {a, b, c, d}
        splits = [set(ours) for n in range(len(rest) + 1) for ours in combinations(rest, n)]
        joined = [ours for ours in splits if d in grid.flood(a, {d, *ours})]
        crossed = [ours for ours in joined if c in grid.flood(b, {c, *rest - ours})]
        assert checkerboard.splits((grid, a)) == (len(splits), len(joined), len(crossed))


def test_no_checkerboard_on_a_grid_of_twenty_cells():
    grid = grid_of(4, 5)
    counts = [checkerboard.splits((grid, corner)) for corner in checkerboard.corners(grid)]
    tried, joined, crossed = map(sum, zip(*counts, strict=True))
    assert (tried, crossed) == (12 * 2**16, 0) and joined > 0


def test_every_answer_of_a_map_is_drawn_as_often():
    layout, random = stitches("AAB/ACB/CCB"), Random(0)
    answers = all_answers(layout)
    drawn = Counter(sewing.uniform_answer(layout, random) for _ in range(100 * len(answers)))
    assert len(answers) > 2 and set(drawn) == set(answers)
    assert all(70 < times < 130 for times in drawn.values())
    assert sewing.uniform_answer(stitches("AACC/AADC/AADB/AADB"), random) is None


def test_margins_alone_count_every_sewing_that_meets_them():
    def sewings(gaps):
        for at, gap in enumerate(gaps):
            apart = [other for other in gaps[at + 1 :] if not set(other) & set(gap)]
            yield from ([gap, *more] for more in sewings(apart))
        yield []

    random, counts = Random(0), []
    for board in (sewing.PlainCut.of(grid_of(4, 4)).sewn(random) for _ in range(8)):
        holes = ({cell for gap in sewn for cell in gap} for sewn in sewings(board.gaps))
        margins = board.margins.items()
        counts += [sum(all(len(h & {*line.cells}) == n for line, n in margins) for h in holes)]
        assert by_margins_alone(board) == Tally(counts[-1])
    assert max(counts) > 1
