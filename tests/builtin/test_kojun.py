"""What is known about Kojun."""

from itertools import product
from math import factorial

import pytest
from support.boards import all_answers, digits, kojun, random_boards, settled

import cluesmith
from cluesmith.builtin.kojun.board import Kojun
from cluesmith.builtin.kojun.ladder import neigh, once, order, region


@pytest.fixture(scope="module")
def boards():
    return random_boards("kojun", 10)


def test_region_alone_reaches_the_fixed_point_of_all_four(boards):
    for board in (*boards, *(board.with_clues({}) for board in boards)):
        assert settled(board, region) == settled(board, neigh, once, order, region), board


def test_region_sees_a_shortage_of_homes_in_a_large_region():
    board = Kojun(regions=[[1] * 20])
    for column, digit in product(range(4, 21), (1, 2, 3, 4)):
        board = board.strike(f"r1c{column}", digit)
    assert settled(board, region) is None


def test_order_pins_a_vertical_domino_and_once_does_nothing():
    domino = kojun("A/A")
    assert settled(domino, order) == {"r1c1": "2", "r2c1": "1"}
    assert settled(domino, once) == settled(domino)


def test_once_prunes_a_horizontal_triomino_and_order_does_nothing():
    triomino = kojun("AAA", "1..")
    assert settled(triomino, once) == {"r1c1": "1", "r1c2": "2 3", "r1c3": "2 3"}
    assert settled(triomino, order) == settled(triomino)


@pytest.mark.parametrize("height", [1, 2, 7, 32])
def test_a_column_reads_downward(height):
    told = cluesmith.explain(Kojun(regions=[[1]] * height), up_to="order")
    assert told.answer == tuple((digit,) for digit in range(height, 0, -1))


@pytest.mark.parametrize(
    ("regions", "answers"),
    [("AB/AB", 0), ("CC/AC/AB/AB", 0), ("AB/AB/AC/CC", 2), ("AC/AB/AB/DB/DD", 2)],
)
def test_columns_side_by_side(regions, answers):
    assert cluesmith.count(kojun(regions)).count == answers


def test_two_columns_clash_just_when_their_bottom_cells_are_level():
    spans = [(top, bottom) for top in range(4) for bottom in range(top + 1, 4)]
    for left, right in product(spans, repeat=2):
        # Each column is fenced in by a region with room to give way.
        rows = [
            [
                *[3] * 3,
                1 if left[0] <= r <= left[1] else 3,
                2 if right[0] <= r <= right[1] else 4,
                *[4] * 3,
            ]
            for r in range(4)
        ]
        assert (cluesmith.solve(Kojun(regions=rows)).status == "none") == (left[1] == right[1])


@pytest.mark.parametrize(("regions", "status"), [("A", "unique"), ("AB", "none"), ("A/B", "none")])
def test_single_cells(regions, status):
    assert cluesmith.solve(kojun(regions)).status == status


def test_the_cells_of_a_digit_are_an_independent_set_with_one_in_each_large_region(boards):
    for board in boards:
        for answer in all_answers(board, 5):
            at = board.grid.by_cell(answer)
            assert all(at[first] != at[second] for first, second in board.grid.gaps)
            for area, digit in product(board.areas, set(at.values())):
                assert [at[cell] for cell in area].count(digit) == (len(area) >= digit)


CENSUS = {(2, 2): 6, (2, 3): 90, (3, 2): 20, (2, 4): 2520, (4, 2): 70, (3, 3): 1680}
CENSUS |= {(2, 5): 113_400, (5, 2): 252}


@pytest.mark.parametrize(("high", "wide", "answers"), [(*size, n) for size, n in CENSUS.items()])
def test_census_of_a_lone_region(high, wide, answers):
    assert answers == factorial(high * wide) // factorial(high) ** wide
    board = Kojun(regions=[[1] * wide] * high)
    for engine in ("auto", "plain") if answers < 10_000 else ("auto",):
        assert cluesmith.count(board, limit=0, engine=engine).count == answers


def test_no_single_cell_of_an_answer_can_change(boards):
    for board in (board.with_clues({}) for board in boards[::3]):
        answer = board.grid.by_cell(cluesmith.solve(board).answer)
        for cell, digit in product(board.grid.cells, range(1, 10)):
            changed = board.grid.table(answer | {cell: digit})
            assert cluesmith.check(board, changed).valid == (digit == answer[cell])


def test_two_answers_that_no_swap_connects():
    board = kojun("AAAB/ABBB/AABB/CCCC", "65../.45./..../4.3.")
    assert cluesmith.count(board).count == 2
    assert len(cluesmith.solve(board).differ) > 2


def test_a_board_that_the_ladder_finishes_is_unique(boards):
    for board in boards:
        assert cluesmith.explain(board, up_to="probe").solved == (len(all_answers(board, 2)) == 1)


def test_a_unique_board_on_which_the_probe_stalls():
    board = Kojun(
        regions=[[3 * r + c // 3 for c in range(9)] for r in range(9)],
        givens=digits(
            ".3.....3./...3...../.......1./.1......./........./..2....../....3..../.1......2/.....1.2."
        ),
    )
    assert cluesmith.grade(board).grade == "search"
    assert not cluesmith.explain(board, up_to="probe").solved
    told = cluesmith.explain(board)
    rungs = [step.rung for step in told.steps]
    assert told.solved and "search" in rungs and rungs[-1] != "search"


def test_labels():
    labels = {rung.name: rung.label for rung in cluesmith.engine.find_genre("kojun").rungs()}
    assert labels == {
        "neigh": "easy",
        "once": "easy",
        "order": "medium",
        "region": "hard",
        "touch": "hard",
        "probe": "expert",
        "search": "expert",
    }
