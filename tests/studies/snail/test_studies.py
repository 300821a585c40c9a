"""Each study on a few samples: its exact figures, and the sampled ones that cost little."""

import pytest
from support.studies import column, near, run

pytestmark = pytest.mark.usefixtures("smaller")


def test_snail_ladder():
    rows = run("snail-ladder", 15)
    for row, share in zip(rows[1:15:5], (0.23, 0.36, 0.5), strict=True):
        assert row["rung"] == "path" and near(row, "finished", share)
    assert all(row["finished_with_four_values"] <= row["finished"] for row in rows[:15])


def test_snail_brute():
    *counted, estimated = run("snail-brute", 3, sizes=range(3, 8))[:5]
    assert column(counted, "filled_boards") == [0, 0, 9, 401]
    assert not any("filled_boards_estimated" in row for row in counted)
    assert estimated["filled_boards_estimated"] and 5_000 < estimated["filled_boards"] < 100_000


def test_sizes_that_cannot_be_filled_have_no_puzzles():
    rows = run("snail-brute", 1, sizes=[3, 4])
    assert [(row["table"], row["filled_boards"]) for row in rows] == [("empty", 0)] * 2
