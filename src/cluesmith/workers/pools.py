"""Feeding a pool of workers in chunks, and doing again the work of one that dies."""

import operator
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial
from itertools import islice
from queue import SimpleQueue
from time import perf_counter
from typing import Any, Protocol, TypeVar

from cluesmith.errors import WorkersLost
from cluesmith.workers.processes import Worker, WorkerDied

T = TypeVar("T")
R = TypeVar("R")

# Items are sent in chunks of about this much work, so that sending them costs little beside it.
_CHUNK_SECONDS, _LARGEST_CHUNK = 0.05, 200
_CHUNKS_PER_WORKER = 8
_CRASHES_IN_A_ROW = 3


class _Pool(Protocol):
    """Local processes, or a cluster."""

    size: int

    def submit(self, call: Callable[[], R]) -> Future[R]: ...

    def check(self) -> None:
        """Raise if the work that was submitted will never be done."""


def with_retries(
    task: Callable[[T], R],
    items: Iterator[T],
    make_pool: Callable[[], AbstractContextManager[_Pool]],
    while_waiting: Callable[[], object],
) -> Iterator[R]:
    """When a process dies, a new pool takes over the unfinished chunks."""
    unfinished: deque[list[T]] = deque()
    crashes = 0
    while crashes < _CRASHES_IN_A_ROW:
        try:
            with make_pool() as pool:
                for results in _in_chunks(pool, task, items, unfinished, while_waiting):
                    crashes = 0
                    yield from results
                return
        except WorkerDied:
            crashes += 1
    raise WorkersLost(f"the worker processes died {crashes} times in a row; is memory short?")


def _in_chunks(
    pool: _Pool,
    task: Callable[[T], R],
    items: Iterator[T],
    unfinished: deque[list[T]],
    while_waiting: Callable[[], object],
) -> Iterator[list[R]]:
    """The results of each chunk. A chunk stays in `unfinished` until its results are back."""
    futures = deque(pool.submit(partial(_timed_map, task, chunk)) for chunk in unfinished)
    size = 1
    while True:
        has_room = len(unfinished) < pool.size * _CHUNKS_PER_WORKER
        has_result = futures and futures[0].done()
        if has_room and not has_result and (chunk := list(islice(items, size))):
            unfinished.append(chunk)
            futures.append(pool.submit(partial(_timed_map, task, chunk)))
            continue
        if not futures:
            return
        while not wait([futures[0]], timeout=0.1).done:
            while_waiting()
            pool.check()
        results, seconds = futures.popleft().result()
        fitting = int(_CHUNK_SECONDS * len(unfinished.popleft()) / (seconds + 1e-9))
        size = max(1, min(fitting, 2 * size, _LARGEST_CHUNK))
        yield results


def _timed_map(task: Callable[[T], R], chunk: list[T]) -> tuple[list[R], float]:
    start = perf_counter()
    return [task(item) for item in chunk], perf_counter() - start


class _Processes:
    """Local workers. A thread for each hands it the calls, and waits for their results."""

    def __init__(self, size: int, cleanup: ExitStack) -> None:
        self.size = size
        self._threads = ThreadPoolExecutor(size, "cluesmith-worker")
        cleanup.callback(self._threads.shutdown, cancel_futures=True)
        self._idle: SimpleQueue[Worker[Any]] = SimpleQueue()
        for _ in range(size):  # All before the first thread, which a fork must not copy.
            worker = Worker(operator.call)
            cleanup.callback(worker.kill)
            self._idle.put(worker)

    def submit(self, call: Callable[[], R]) -> Future[R]:
        return self._threads.submit(self._run, call)

    def _run(self, call: Callable[[], R]) -> R:
        worker: Worker[R] = self._idle.get()
        try:
            return worker.call(call)
        finally:
            self._idle.put(worker)

    def check(self) -> None:
        """The future of a worker that dies fails by itself."""


@contextmanager
def processes(jobs: int) -> Iterator[_Pool]:
    with ExitStack() as cleanup:
        yield _Processes(jobs, cleanup)
