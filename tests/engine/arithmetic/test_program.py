"""How HiGHS is run: beside the caller's own use of it, and on a thread only for a long solve."""

from math import inf
from unittest.mock import patch

import highspy
import pytest

import cluesmith
from cluesmith.engine import Budget
from cluesmith.engine.arithmetic import highs
from cluesmith.engine.arithmetic.backend import use_backend


def run_with_two_threads():
    theirs = highspy.Highs()
    theirs.setOptionValue("output_flag", False)
    theirs.setOptionValue("threads", 2)
    theirs.addVar(0, 1)
    return theirs.run()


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
    cover = highs.HighsProgram([1] * points, [1] * points, links, Budget())
    with patch.object(highs, "run_interruptibly", wraps=highs.run_interruptibly) as long_runs:
        assert cover.solve() == pytest.approx([at % 2 for at in range(points)])
        assert long_runs.call_count == 1
        cover.set_column(0, 1, 1)
        assert sum(cover.solve()) == pytest.approx(points // 2 + 1)
        assert long_runs.call_count == 1


class ColdProgram:
    """Keeps the model as data and solves it from nothing each time, as npm's `highs` must."""

    solves = 0

    def __init__(self, costs, uppers, rows, budget, *, whole=False):
        self.costs, self.bounds = list(costs), [(0, upper) for upper in uppers]
        self.rows = [[least, dict(terms), most] for least, terms, most in rows]
        self.budget, self.whole = budget, whole

    def set_cost(self, column, cost):
        self.costs[column] = cost

    def set_column(self, column, least, most):
        self.bounds[column] = least, most

    def set_row(self, row, least, most):
        self.rows[row][::2] = least, most

    def set_coefficient(self, row, column, value):
        self.rows[row][1][column] = value

    def solve(self, below=inf):
        ColdProgram.solves += 1
        uppers = [inf] * len(self.costs)
        once = highs.HighsProgram(self.costs, uppers, self.rows, self.budget, whole=self.whole)
        for column, bounds in enumerate(self.bounds):
            once.set_column(column, *bounds)
        solution = once.solve()
        self.cost, self.duals = once.cost, once.duals
        return solution


def test_a_backend_that_is_never_warm_can_take_over():
    board, *_ = cluesmith.bank("stitches", "tally")
    use_backend(ColdProgram)
    try:
        assert cluesmith.grade(board).grade == "tally"
        assert cluesmith.explain(board).solved
    finally:
        use_backend(None)
    assert ColdProgram.solves
