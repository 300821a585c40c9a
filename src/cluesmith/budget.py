"""Deadlines for long calls."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf
from time import monotonic

from cluesmith.errors import InputError, OutOfTime

_enclosing: ContextVar["Budget | None"] = ContextVar("budget", default=None)


class Budget:
    """The time allowed for one piece of work. Every loop that can run long calls `check`."""

    def __init__(self, seconds: float | None = None) -> None:
        if seconds is not None and not seconds >= 0:
            raise InputError(f"a timeout is a number of seconds from 0, not {seconds}")
        self._deadline = inf if seconds is None else monotonic() + seconds
        self._outer = _enclosing.get()

    @property
    def left(self) -> float:
        """The seconds that remain; infinity if there is no deadline."""
        own = max(0.0, self._deadline - monotonic())
        return min(own, self._outer.left) if self._outer else own

    def check(self) -> None:
        """Raise `OutOfTime` once the time is up."""
        if monotonic() >= self._deadline or (self._outer and not self._outer.left):
            raise OutOfTime

    @contextmanager
    def enclosing(self) -> Iterator[None]:
        """Makes every budget that is begun inside it end, at the latest, with this one.

        A search that is cut short looks like one that met a limit of its own. So once the time is
        up, whatever the work returns or raises is replaced by `OutOfTime`.
        """
        before = _enclosing.set(self)
        try:
            yield
        except Exception:
            self.check()
            raise
        else:
            self.check()
        finally:
            _enclosing.reset(before)
