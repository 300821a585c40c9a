"""Deadlines for long calls."""

from math import inf
from time import monotonic

from cluesmith.errors import InputError, OutOfTime


class Budget:
    """The time allowed for one piece of work. Every loop that can run long calls `check`."""

    def __init__(self, seconds: float | None = None) -> None:
        if seconds is not None and not seconds >= 0:
            raise InputError(f"a timeout is a number of seconds from 0, not {seconds}")
        self._deadline = inf if seconds is None else monotonic() + seconds

    @property
    def left(self) -> float:
        """The seconds that remain; infinity if there is no deadline."""
        return max(0.0, self._deadline - monotonic())

    def check(self) -> None:
        """Raise `OutOfTime` once the time is up."""
        if monotonic() >= self._deadline:
            raise OutOfTime
