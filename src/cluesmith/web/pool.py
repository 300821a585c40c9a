"""The processes that do the server's work.

Much of a solve is Python, which would hold up every other request if it ran on a thread. A process
can also be stopped: when its answer is no longer wanted, or when it overruns its budget.

`anyio.to_process` does the same, but starts a new interpreter in place of each worker that it
stops, and the page calls work off whenever the board changes. The next answer then took 340 ms of
CPU time, against 130 ms from a fork server that has the verbs loaded.
"""

import asyncio
import multiprocessing
import signal
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import resource_tracker
from typing import Any, TypeVar

from cluesmith.errors import Error, OutOfTime
from cluesmith.workers import ctrl_c_held

R = TypeVar("R")

WORKERS = 4


class WorkerPool:
    """Runs functions in a few lasting processes, which are started as they are needed."""

    def __init__(self, preload: str) -> None:
        self._context: Any = multiprocessing.get_context("spawn")
        if "forkserver" in multiprocessing.get_all_start_methods():
            self._context = multiprocessing.get_context("forkserver")
            self._context.set_forkserver_preload([preload])
            resource_tracker.ensure_running()  # Started later, it would undo `ctrl_c_held`.
        self._slots = asyncio.Semaphore(WORKERS)
        self._idle: list[_Worker] = []

    async def run(self, seconds: float, task: Callable[..., R], *arguments: object) -> R:
        """`task(*arguments)`. Its process is stopped after `seconds`, or if this is cancelled."""
        async with self._slots:
            # The one that worked last goes first, since it remembers the latest explanation.
            if self._idle:
                worker = self._idle.pop()
            else:
                worker = await asyncio.to_thread(_Worker, self._context)
            try:
                async with asyncio.timeout(seconds):
                    result = await asyncio.to_thread(worker.call, task, arguments)
            except BaseException as fault:
                worker.kill()
                if isinstance(fault, TimeoutError):
                    raise OutOfTime from None
                if isinstance(fault, EOFError | OSError):
                    raise Error("the work failed; the terminal may say why") from None
                raise
            self._idle.append(worker)
            return result

    def close(self) -> None:
        while self._idle:
            self._idle.pop().kill()


class _Worker:
    def __init__(self, context: Any) -> None:
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end,), daemon=True)
        with far_end, ctrl_c_held():
            self._process.start()

    def call(self, task: Callable[..., R], arguments: tuple[object, ...]) -> R:
        self._pipe.send((task, arguments))
        result: R = self._pipe.recv()
        return result

    def kill(self) -> None:
        self._process.kill()


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to answer.
    with suppress(EOFError, ConnectionError):
        while True:
            task, arguments = pipe.recv()
            pipe.send(task(*arguments))
