"""A process that does work on request, and can be killed at any moment.

`ProcessPoolExecutor` cannot stop work in hand. `pebble` can, but it takes 3 seconds to stop native
code, and its busy workers outlive a parent that is killed.
"""

import multiprocessing
import os
import signal
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from threading import Thread
from typing import Any, Generic, TypeVar

from cluesmith.errors import Error

R = TypeVar("R")


class WorkerDied(Error):
    def __init__(self) -> None:
        super().__init__("the work failed; the terminal may say why")


class Worker(Generic[R]):
    """Runs one function, as often as it is asked. It ignores Ctrl-C, and dies with its parent."""

    def __init__(self, task: Callable[..., R], context: Any = multiprocessing) -> None:
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(task, far_end), daemon=True)
        if os.name == "posix" and context.get_start_method() != "fork":
            resource_tracker.ensure_running()  # Started later, it would undo `_ctrl_c_held`.
        with far_end, _ctrl_c_held():
            self._process.start()

    def call(self, *arguments: object) -> R:
        """Return or raise what `task(*arguments)` does. One thread at a time may call."""
        result: R
        try:
            self._pipe.send(arguments)
            result, error = self._pipe.recv()
        except (EOFError, OSError):
            raise WorkerDied from None
        if error:
            raise error
        return result

    def kill(self) -> None:
        self._process.kill()
        self._process.join()


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """Blocks SIGINT, so that a process started meanwhile has the time to ignore it."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(task: Callable[..., object], pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_exit_with, args=(multiprocessing.parent_process(),), daemon=True).start()
    with suppress(EOFError, ConnectionError):
        while True:
            pipe.send(_outcome(task, pipe.recv()))


def _outcome(task: Callable[..., R], arguments: tuple[object, ...]) -> tuple[R | None, object]:
    try:
        return task(*arguments), None
    except Exception as error:
        if not isinstance(error, Error):  # A bug, whose traceback would not survive pickling.
            error.add_note(f"In a worker process:\n{traceback.format_exc()}")
        return None, error


def _exit_with(parent: Any) -> None:
    parent.join()
    os._exit(0)
