"""The processes that do the server's work.

Much of a solve is Python, which would hold up every other request if it ran on a thread. A process
can also be stopped: when its answer is no longer wanted, or when it overruns its budget.

`anyio.to_process` does the same, but starts a new interpreter in place of each worker that it
stops, and the page calls work off whenever the board changes. The next answer then took 340 ms of
CPU time, against 130 ms from a fork server that has the verbs loaded.
"""

import asyncio
import multiprocessing
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from cluesmith.errors import OutOfTime
from cluesmith.workers.processes import Worker

R = TypeVar("R")

WORKERS = 4


class WorkerPool(Generic[R]):
    """Runs a function in a few lasting processes, which are started as they are needed."""

    def __init__(self, task: Callable[..., R], preload: str) -> None:
        self._task = task
        self._context: Any = multiprocessing.get_context("spawn")
        if "forkserver" in multiprocessing.get_all_start_methods():
            self._context = multiprocessing.get_context("forkserver")
            self._context.set_forkserver_preload([preload])
        self._slots = asyncio.Semaphore(WORKERS)
        self._idle: list[Worker[R]] = []

    async def run(self, seconds: float, *arguments: object) -> R:
        """`task(*arguments)`. Its process is stopped after `seconds`, or if this is cancelled."""
        async with self._slots:
            # The one that worked last goes first, since it remembers the latest explanation.
            if self._idle:
                worker = self._idle.pop()
            else:
                worker = await asyncio.to_thread(Worker, self._task, self._context)
            try:
                async with asyncio.timeout(seconds):
                    result = await asyncio.to_thread(worker.call, *arguments)
            except BaseException as fault:
                worker.kill()
                if isinstance(fault, TimeoutError):
                    raise OutOfTime from None
                raise
            self._idle.append(worker)
            return result

    def close(self) -> None:
        while self._idle:
            self._idle.pop().kill()
