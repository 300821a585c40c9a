from collections import Counter

import pytest

import cluesmith
from cluesmith.engine import find_genre

SIZES = {"kojun": {4, 6, 8}, "snail": {6, 8, 11}, "stitches": {8, 10, 12}, "sudoku": {9}}


@pytest.mark.parametrize("genre", SIZES)
def test_each_board_is_unique_and_of_its_grade(genre):
    boards = cluesmith.bank(genre)
    for board in boards:
        assert cluesmith.count(board, engine="sat", limit=2).count == 1
        assert cluesmith.check(board).valid
        assert cluesmith.grade(board).grade == board.grade
    assert len({board.answer for board in boards}) == len(boards)
    assert {board.grid.width for board in boards} == SIZES[genre]
    grades = {rung.name for rung in find_genre(genre).sampler.grades}
    assert {board.grade for board in boards} == grades - {"search"}  # A search gives no reason.


def test_kojun_has_every_grade_at_every_size():
    assert len({(board.grid.width, board.grade) for board in cluesmith.bank("kojun")}) == 18


@pytest.mark.parametrize("genre", SIZES)
def test_the_first_board_is_easy_and_leaves_most_of_the_work(genre):
    first = cluesmith.bank(genre)[0]
    assert cluesmith.grade(first).label == "easy"
    assert first.grid.width >= 6
    assert 2 * len(first.given()) < len(first.grid.cells)


def test_stitches_runs_from_all_margins_to_few():
    boards = cluesmith.bank("stitches")
    assert len(boards) >= 36
    assert Counter(board.stitches for board in boards)[2] >= 4
    assert any(len(board.clues()) == len(board.grid.lines) for board in boards)
    assert any(2 * len(board.clues()) < len(board.grid.lines) for board in boards)


def test_choosing_by_rung_and_by_label():
    assert {board.grade for board in cluesmith.bank("stitches", "Medium")} == {
        "hall",
        "quota",
        "band",
    }
    assert {board.genre for board in cluesmith.bank(grade="weave")} == {"snail"}
    with pytest.raises(cluesmith.InputError, match="no grade 'weave'"):
        cluesmith.bank("kojun", "weave")
