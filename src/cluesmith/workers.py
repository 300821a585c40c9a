"""One function over many items, on one core, many cores or a cluster, with the results in order."""

from __future__ import annotations

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from itertools import chain, islice
from time import perf_counter
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from cluesmith.errors import InputError, WorkersLost

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

T = TypeVar("T")
R = TypeVar("R")

# Items are sent in chunks of about this much work, so that sending them costs little beside it.
_CHUNK_SECONDS, _LARGEST_CHUNK = 0.05, 200
_CHUNKS_PER_WORKER = 8
_CRASHES_IN_A_ROW = 3
_MOST_PROCESSES_ON_WINDOWS = 61  # ProcessPoolExecutor refuses more.


class _Pool(Protocol):
    """Local processes, or a cluster."""

    size: int

    def submit(self, call: Callable[[], R]) -> Future[R]: ...

    def check(self) -> None:
        """Raise if the work that was submitted will never be done."""


def all_cores() -> int:
    """The number of cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_order(
    task: Callable[[T], R],
    items: Iterable[T],
    jobs: int = 1,
    cluster: str | None = None,
    while_waiting: Callable[[], object] = lambda: None,
) -> Generator[R, None, None]:
    """`map(task, items)`, in parallel. Close the iterator to stop the workers at once.

    The work of a process that dies is done again.

    Args:
        task: A function that pickles.
        items: Only a bounded window of them is read ahead, so they may be endless.
        jobs: The number of local processes.
        cluster: The address of a Dask scheduler, to use in their place.
        while_waiting: Called ten times a second while a result is late. It may raise, to give up.

    Raises:
        WorkersLost: The workers keep dying, or the cluster cannot go on.
    """
    if jobs < 1:
        raise InputError(f"the number of jobs is at least 1, not {jobs}")
    rest = iter(items)
    first = list(islice(rest, 2 if jobs > 1 else 0))
    everything = chain(first, rest)
    if cluster:
        from cluesmith.cluster import connected

        yield from _with_retries(task, everything, partial(connected, cluster), while_waiting)
    elif len(first) > 1:
        yield from _with_retries(task, everything, partial(_processes, jobs), while_waiting)
    else:
        yield from map(task, everything)


def _with_retries(
    task: Callable[[T], R],
    items: Iterator[T],
    make_pool: Callable[[], AbstractContextManager[_Pool]],
    while_waiting: Callable[[], object],
) -> Iterator[R]:
    """One dead process breaks a whole pool, so a new pool takes over the unfinished chunks."""
    from concurrent.futures import BrokenExecutor

    unfinished: deque[list[T]] = deque()
    crashes = 0
    while crashes < _CRASHES_IN_A_ROW:
        try:
            with make_pool() as pool:
                for results in _in_chunks(pool, task, items, unfinished, while_waiting):
                    crashes = 0
                    yield from results
                return
        except BrokenExecutor:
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
    from concurrent.futures import wait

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
    def __init__(self, executor: Executor, size: int) -> None:
        self._executor, self.size = executor, size

    def submit(self, call: Callable[[], R]) -> Future[R]:
        return self._executor.submit(call)

    def check(self) -> None:
        """The executor itself fails every future once a process has died."""


@contextmanager
def _processes(jobs: int) -> Iterator[_Pool]:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import Pipe

    if sys.platform == "win32":
        jobs = min(jobs, _MOST_PROCESSES_ON_WINDOWS)
    # An executor's own shutdown waits for the work in hand, which may never end.
    stop_reader, stop_writer = Pipe(duplex=False)
    executor = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(stop_reader,))
    with stop_reader, stop_writer, executor:
        try:
            with ctrl_c_held():
                for _ in range(jobs):
                    executor.submit(int)  # It starts its processes only when it has work.
            yield _Processes(executor, jobs)
        finally:
            stop_writer.send(None)


@contextmanager
def ctrl_c_held() -> Iterator[None]:
    """Blocks SIGINT, so that a process started meanwhile has the time to ignore it."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(stop_reader: Any) -> None:
    """Leave Ctrl-C to the parent, and exit the moment that it says to stop, or dies."""
    from multiprocessing import connection, parent_process
    from threading import Thread

    def watch(parent: Any) -> None:
        connection.wait([stop_reader, parent.sentinel])
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=watch, args=(parent_process(),), daemon=True).start()
