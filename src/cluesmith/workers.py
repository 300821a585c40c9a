"""One function over many items, on one core, many cores or a cluster, with the results in order."""

import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from itertools import chain, islice
from time import perf_counter
from typing import TYPE_CHECKING, Any, TypeVar

from cluesmith.errors import Error, InputError

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

T = TypeVar("T")
R = TypeVar("R")

# Items travel in parcels of about this much work, so that the post costs little beside it.
_CHUNK_SECONDS, _LARGEST_CHUNK = 0.05, 200
_CHUNKS_PER_WORKER = 8
_CRASHES_IN_A_ROW = 3


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_order(
    task: Callable[[T], R],
    items: Iterable[T],
    jobs: int = 1,
    cluster: str | None = None,
    while_waiting: Callable[[], object] = lambda: None,
) -> Generator[R, None, None]:
    """`map(task, items)`, on `jobs` processes or on the Dask scheduler at the address `cluster`.

    Only a bounded window of the items is read ahead, so they may be endless. The work of a process
    that dies is done again. Close the iterator to stop the workers at once, or raise from
    `while_waiting`, which is called ten times a second.
    """
    if jobs < 1:
        raise InputError(f"the number of jobs is at least 1, not {jobs}")
    rest = iter(items)
    first = list(islice(rest, 2 if jobs > 1 else 0))
    if cluster:
        yield from _post(task, chain(first, rest), partial(_cluster, cluster), while_waiting)
    elif len(first) > 1:
        yield from _post(task, chain(first, rest), partial(_processes, jobs), while_waiting)
    else:
        yield from map(task, chain(first, rest))


def _post(
    task: Callable[[T], R],
    items: Iterator[T],
    make_pool: Callable[[], AbstractContextManager[tuple["Executor", int]]],
    while_waiting: Callable[[], object],
) -> Iterator[R]:
    from concurrent.futures import BrokenExecutor, wait

    chunks: deque[list[T]] = deque()
    size, crashes = 1, 0
    while crashes < _CRASHES_IN_A_ROW:
        try:
            with make_pool() as (pool, workers):
                posted: deque[Future[tuple[list[R], float]]]
                posted = deque(pool.submit(_work, task, chunk) for chunk in chunks)
                while True:
                    room = len(chunks) < workers * _CHUNKS_PER_WORKER
                    if (
                        room
                        and not (posted and posted[0].done())
                        and (new := list(islice(items, size)))
                    ):
                        chunks.append(new)
                        posted.append(pool.submit(_work, task, new))
                    elif posted:
                        while not wait([posted[0]], timeout=0.1).done:
                            while_waiting()
                        results, seconds = posted.popleft().result()
                        fitting = int(_CHUNK_SECONDS * len(chunks.popleft()) / (seconds + 1e-9))
                        size, crashes = max(1, min(fitting, 2 * size, _LARGEST_CHUNK)), 0
                        yield from results
                    else:
                        return
        except BrokenExecutor:
            crashes += 1
    raise Error(f"the worker processes died {crashes} times in a row; is memory short?")


def _work(task: Callable[[T], R], chunk: list[T]) -> tuple[list[R], float]:
    start = perf_counter()
    return [task(item) for item in chunk], perf_counter() - start


@contextmanager
def _processes(jobs: int) -> Iterator[tuple["Executor", int]]:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import Pipe

    dismissal, dismiss = Pipe(duplex=False)
    pool = ProcessPoolExecutor(jobs, initializer=_stay_until, initargs=(dismissal,))
    with dismissal, dismiss, pool:
        try:
            with ctrl_c_held():
                for _ in range(jobs):
                    pool.submit(int)  # A pool starts its processes only when it has work.
            yield pool, jobs
        finally:
            dismiss.send(None)


@contextmanager
def ctrl_c_held() -> Iterator[None]:
    """Holds Ctrl-C back, so that a process started meanwhile has the time to turn deaf to it."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _stay_until(dismissal: Any) -> None:
    """In a worker: leave Ctrl-C to the parent, and end the moment that it says so, or dies."""
    from multiprocessing import connection, parent_process
    from threading import Thread

    def watch(parent: Any) -> None:
        connection.wait([dismissal, parent.sentinel])
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=watch, args=(parent_process(),), daemon=True).start()


@contextmanager
def _cluster(address: str) -> Iterator[tuple["Executor", int]]:
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            "a cluster needs Dask: install cluesmith with the extra [cluster]"
        ) from None
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {address}") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=30)
        except TimeoutError:
            raise InputError(f"the Dask scheduler at {address} has no workers") from None
        yield client.get_executor(pure=False), sum(client.nthreads().values())
