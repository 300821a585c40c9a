"""Running a native solver so that a deadline or Ctrl-C stops it.

Python raises Ctrl-C on the main thread only, where both solvers mishandle it: python-sat installs a
signal handler that leaves Ctrl-C broken afterwards, and HiGHS swallows what its callbacks raise.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress

from cluesmith.budget import Budget
from cluesmith.errors import OutOfTime

_POLL_SECONDS = 0.05


class _Cancellable(Budget):
    """Runs out with another budget, or when it is cancelled."""

    def __init__(self, outer: Budget) -> None:
        super().__init__()
        self._outer = outer

    def cancel(self) -> None:
        self._deadline = float("-inf")


def run_interruptibly(solve: Callable[[Budget], None], budget: Budget, *, join: bool) -> None:
    """Run `solve` on a thread, or inline where none can be started, as in a browser.

    Args:
        solve: It must end soon after the budget that it is given, which Ctrl-C also ends.
        budget: The caller's.
        join: Whether to wait for a solver that was stopped, as one must to use it again.

    Raises:
        OutOfTime: The time ran out first.
    """
    inner = _Cancellable(budget)

    def finishes() -> bool:
        # Kept in the future, the error would hold the thread until some later garbage collection.
        # Freeing a thread runs a callback, which would swallow a Ctrl-C pressed just then.
        with suppress(OutOfTime):
            solve(inner)
            return True
        return False

    pool = ThreadPoolExecutor(1, "cluesmith-solver")
    try:
        try:
            work = pool.submit(finishes)
        except RuntimeError:  # "can't start new thread"
            return solve(budget)
        while not wait([work], timeout=_POLL_SECONDS).done:
            budget.check()
        if not work.result():
            raise OutOfTime
    finally:
        inner.cancel()
        pool.shutdown(wait=join)
