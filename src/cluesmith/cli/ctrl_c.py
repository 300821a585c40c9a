"""Ctrl-C ends the command quietly, with its clean-up done, wherever it lands.

Python raises `KeyboardInterrupt` at whatever line is running. An import may then turn it into
another fault, so any fault after a press counts as the press. An import may also swallow it, and a
finalizer always does, so one that is dropped before it reaches the top is raised again.
"""

import signal
import sys
from _thread import interrupt_main
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Timer

_SECONDS_TO_RETRY = 0.01  # Time enough to leave the code that dropped it.


class _Pressed(KeyboardInterrupt):
    """Python dies by the signal if the plain kind has passed through `exec`, even when caught."""

    def __del__(self) -> None:
        is_still_running = signal.getsignal(signal.SIGINT) is not signal.SIG_DFL
        if is_still_running:
            Timer(_SECONDS_TO_RETRY, interrupt_main).start()


@contextmanager
def ended_by_ctrl_c(status: int) -> Iterator[None]:
    """For the whole of a process's work: Python's own handler is not put back."""
    if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:  # As in a shell's background job.
        yield
        return
    pressed = False

    def on_press(number: int, frame: object) -> None:
        nonlocal pressed
        pressed = True
        raise _Pressed

    try:
        sys.unraisablehook = _report_unless_pressed
        signal.signal(signal.SIGINT, on_press)
        yield
    except BaseException:
        if pressed:
            sys.exit(status)
        raise
    finally:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # Nothing is left to clean up.


def _report_unless_pressed(report: "sys.UnraisableHookArgs") -> None:
    if report.exc_type is not _Pressed:
        sys.__unraisablehook__(report)
