"""Our own genres pass the kit, on random small boards with no, one and many answers."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support.boards import family, random_boards

import cluesmith
from cluesmith import testing
from cluesmith.builtin.sudoku.board import Sudoku

GENRES = ["kojun", "snail", "stitches"]


@pytest.mark.parametrize("genre", GENRES)
def test_boards_of_every_status(genre):
    boards = random_boards(genre, 6)
    assert {cluesmith.solve(board).status for board in boards} == {"none", "unique", "multiple"}
    testing.assert_all(boards)


@pytest.mark.parametrize("genre", GENRES)
@settings(
    max_examples=15,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
@given(random=st.randoms(use_true_random=True))
def test_the_engines_count_alike_and_every_rung_is_sound(genre, random):
    for board in family(genre, random):
        testing.assert_engines_agree(board)
        testing.assert_sound(board)


def test_sudoku():
    def pattern(hidden):
        rows = [[(r * 3 + r // 3 + c) % 9 + 1 for c in range(9)] for r in range(9)]
        return [
            [None if hidden(r, c) else n for c, n in enumerate(row)] for r, row in enumerate(rows)
        ]

    one = Sudoku(givens=pattern(lambda r, c: (r + 2 * c) % 4 == 0))
    many = Sudoku(givens=pattern(lambda r, c: r < 2))
    none = one.with_clues(one.clues() | {"r1c1": 2})
    assert [cluesmith.solve(b).status for b in (one, many, none)] == ["unique", "multiple", "none"]
    testing.assert_all([one, many, none])
