"""How HiGHS is run: beside the caller's own use of it, and on a thread only for a long solve."""

from math import inf
from unittest.mock import patch

import highspy
import pytest

import cluesmith
from cluesmith.engine import Budget
from cluesmith.engine.arithmetic import program


def run_with_two_threads():
    highs = highspy.Highs()
    highs.setOptionValue("output_flag", False)
    highs.setOptionValue("threads", 2)
    highs.addVar(0, 1)
    return highs.run()


def test_neither_binds_the_other():
    board, *_ = cluesmith.bank("stitches", "tally")
    try:
        for _ in range(2):
            assert run_with_two_threads() == highspy.HighsStatus.kOk
            assert cluesmith.grade(board).grade == "tally"
    finally:
        highspy.Highs.resetGlobalScheduler(True)


def test_only_a_long_solve_starts_a_thread_and_it_still_finds_the_best():
    """To touch every link of a path, take every second point."""
    points = 4_001
    links = [(1, {at: 1, at + 1: 1}, inf) for at in range(points - 1)]
    cover = program.Program([1] * points, [1] * points, links, Budget())
    with patch.object(program, "ThreadPoolExecutor", wraps=program.ThreadPoolExecutor) as pools:
        assert cover.solve() == pytest.approx([at % 2 for at in range(points)])
        assert pools.call_count == 1
        cover.set_column(0, 1, 1)
        assert sum(cover.solve()) == pytest.approx(points // 2 + 1)
        assert pools.call_count == 1
