"""Resampling the answers of a layout gives real boards of the grade, and spares other work."""

from collections import Counter

import pytest

import cluesmith
from cluesmith.engine import Budget
from cluesmith.setting.generate import attempt, resampling
from cluesmith.setting.generate.request import orders_for

NO_WISHES = dict.fromkeys(["needs", "score", "clues", "pattern"])


def outcomes(genre, size, grade, number, **dials):
    [order] = orders_for(genre, size, grade, None, NO_WISHES, dials)
    return [attempt.attempt(order, 1, at, Budget()) for at in range(number)]


@pytest.fixture
def resampled(monkeypatch):
    """Counts the layouts that are resampled, and those of them that give a board."""
    counts = Counter()

    def counting(trial, search):
        found = resampling.resample(trial, search)
        counts.update(layouts=1, boards=found is not trial)
        return found

    monkeypatch.setattr(attempt, "resample", counting)
    return counts


@pytest.mark.parametrize(
    ("genre", "size", "grade", "dials"),
    [
        ("kojun", 8, "region", {}),
        ("kojun", 8, "touch", {}),
        ("snail", 7, "weave", {}),
        ("snail", 7, "weave", {"empties": True}),
    ],
)
def test_a_resampled_board_is_unique_of_its_grade_and_minimal(genre, size, grade, dials, resampled):
    boards = [each.puzzle for each in outcomes(genre, size, grade, 10, **dials) if each.puzzle]
    assert resampled["boards"] >= 2
    for board in boards:
        assert cluesmith.count(board, engine="sat").count == 1
        assert cluesmith.grade(board).grade == board.grade == grade
        assert cluesmith.minimize(board, grade=grade).clues() == board.clues()


def test_each_answer_that_is_resampled_counts_as_a_trial(resampled):
    """Or an order that cannot be met would take forty times as long to be given up."""
    failed = [each for each in outcomes("kojun", 12, "region", 10) if not each.puzzle]
    assert failed
    assert all(
        each.effort == each.rejected["too easy"] == 1 + resampling.ANSWERS for each in failed
    )


@pytest.mark.parametrize(
    ("genre", "grade", "dials"),
    [("stitches", "hall", {}), ("kojun", "region", {"symmetry": "rotational"})],
)
def test_margins_and_symmetric_givens_are_not_resampled(genre, grade, dials, resampled):
    tried = outcomes(genre, 8, grade, 5, **dials)
    assert any(each.rejected["too easy"] for each in tried)
    assert not resampled


def test_a_small_layout_is_left_once_an_answer_comes_again():
    assert max(each.effort for each in outcomes("kojun", 3, "region", 20)) < resampling.ANSWERS


def test_a_genre_with_no_givens_is_not_resampled(resampled):
    pytest.importorskip("starbattle")
    assert list(cluesmith.generate("starbattle", size=5, grade="probe", seed=5, count=3))
    assert not resampled
