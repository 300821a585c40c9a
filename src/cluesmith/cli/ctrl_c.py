"""Ctrl-C ends the command quietly, with its clean-up done, wherever it lands.

Python raises `KeyboardInterrupt` at whatever line is running. An import may then hide it or turn it
into another fault, and a finalizer drops it. There it is put off.
"""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

INTERRUPTED = 130


class _Pressed(KeyboardInterrupt):
    """Python dies by the signal if the plain kind has passed through `exec`, even when caught."""


@contextmanager
def ended_by_ctrl_c() -> Iterator[None]:
    """For the whole of a process's work: Python's own handler is not put back."""
    if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:  # As in a shell's background job.
        yield
        return
    try:
        sys.unraisablehook = _on_dropped
        signal.signal(signal.SIGINT, _on_press)
        yield
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    finally:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # Nothing is left to clean up.


def _on_press(number: int, frame: FrameType | None) -> None:
    importing = _outermost_import(frame)
    if importing is None or sys.getprofile():  # A second press does not wait.
        sys.setprofile(None)
        raise _Pressed
    _interrupt_when(lambda running, event: running is importing and event == "return")


def _on_dropped(report: "sys.UnraisableHookArgs") -> None:
    if report.exc_type is _Pressed:
        _interrupt_when(lambda running, event: running.f_globals is not globals())
    else:
        sys.__unraisablehook__(report)


def _outermost_import(frame: FrameType | None) -> FrameType | None:
    found = None
    while frame:
        if frame.f_code.co_filename == "<frozen importlib._bootstrap>":
            found = frame
        frame = frame.f_back
    return found


def _interrupt_when(safe: Callable[[FrameType, str], bool]) -> None:
    """Python shows a profiler every call and return, and lets what it raises go on from there."""

    def watch(running: FrameType, event: str, argument: object) -> None:
        if safe(running, event):
            raise _Pressed

    sys.setprofile(watch)
