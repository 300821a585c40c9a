"""One function over many items, on one core, many cores or a cluster, with the results in order."""

import os
from collections.abc import Callable, Generator, Iterable
from functools import partial
from itertools import chain, islice
from typing import TypeVar

from cluesmith import workers
from cluesmith.errors import InputError

T = TypeVar("T")
R = TypeVar("R")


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
        try:
            make_pool = partial(workers.cluster.connected, cluster)
        except ImportError:
            cause = "a cluster needs Dask: install cluesmith with the extra [cluster]"
            raise InputError(cause) from None
        yield from workers.pools.with_retries(task, everything, make_pool, while_waiting)
    elif len(first) > 1:
        local = partial(workers.pools.processes, jobs)
        yield from workers.pools.with_retries(task, everything, local, while_waiting)
    else:
        yield from map(task, everything)
