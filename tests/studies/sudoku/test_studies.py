"""Each study on a few samples: its exact figures, and the sampled ones that cost little."""

import pytest
from support.corpus import shared
from support.studies import column, near, run

import cluesmith

pytestmark = pytest.mark.usefixtures("smaller")


def test_sudoku_fish():
    summary, *rows = run("sudoku-fish", 8)
    assert summary["stalled_puzzles"] == 8
    for table in ("bases", "fin_sectors"):
        assert sum(column(rows, "eliminations", table=table)) == summary["by_fish_count"] > 0


def test_fish_in_hard_puzzles():
    puzzles = cluesmith.read(shared("corpus/sudoku-hard.txt"))
    summary, two, *_ = run("sudoku-fish", 25, puzzles)
    assert near(summary, "by_fish", 0.993) and near(two, "share", 0.66)


def test_fish_where_nothing_stalls():
    [summary, *_] = run("sudoku-fish", None, cluesmith.generate("sudoku", grade="single", seed=0))
    assert (summary["stalled_puzzles"], summary["by_fish"]) == (0, None)


def test_sudoku_ladder():
    rows = run("sudoku-ladder", 12)
    assert {"single", "chain", "als", "probe"} <= set(column(rows, "rung"))
    finished = column(rows, "finished")
    assert finished == sorted(finished) and finished[0] < finished[-1] == 1
