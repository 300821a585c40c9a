"""A Dask cluster as a pool of workers. Whatever befalls it ends in an error, never in a hang."""

import logging
import pickle
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from functools import partial
from time import monotonic, sleep
from typing import Any, TypeVar

from distributed import Client, KilledWorker, get_worker
from distributed.comm.core import CommClosedError

from cluesmith import __version__
from cluesmith.budget import Budget
from cluesmith.errors import InputError, WorkersLost

R = TypeVar("R")

# In seconds. Dask restarts a worker that dies, and a queue may be slow to grant one.
WAIT_FOR_SCHEDULER, WAIT_FOR_WORKER = 10.0, 20.0
_BETWEEN_CHECKS = 1.0
_WAIT_TO_CLOSE = 2.0


@contextmanager
def connected(address: str) -> Iterator["Cluster"]:
    """The cluster whose scheduler is at this address, once it has a worker."""
    try:
        client = Client(address, timeout=WAIT_FOR_SCHEDULER, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {address}") from error
    with _unlogged("distributed.client"), _unlogged("distributed.batched"):
        try:
            yield Cluster(client, address)
        finally:
            with suppress(OSError):  # A scheduler that has gone cannot be told.
                client.close(timeout=_WAIT_TO_CLOSE)


@contextmanager
def _unlogged(name: str) -> Iterator[None]:
    """Dask logs tracebacks when its scheduler goes. Our own error says all that they do."""
    log = logging.getLogger(name)
    was_disabled, log.disabled = log.disabled, True
    try:
        yield
    finally:
        log.disabled = was_disabled


class Cluster:
    """Dask waits for ever for a worker, so `check` is to be called while a result is late."""

    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self._run = _runner(__version__)
        self._checked_at = monotonic()
        self._empty_since: float | None = None
        self.size = self._threads()
        while not self.size:
            if monotonic() - self._checked_at > WAIT_FOR_WORKER:
                raise InputError(f"the Dask scheduler at {address} has no workers")
            sleep(0.1)
            self.size = self._threads()

    def submit(self, call: Callable[[], R]) -> "Future[R]":
        try:
            pickled = pickle.dumps(partial(_until_cancelled, call))
            remote = self._client.submit(self._run, pickled, pure=False)
        except Exception as error:  # A closed client raises nothing narrower in older Dasks.
            if self._client.status == "running":
                raise
            raise self._scheduler_lost() from error
        future: Future[R] = Future()
        remote.add_done_callback(partial(self._pass_on, future))
        return future

    def check(self) -> None:
        """Raise if the scheduler has gone, or has been without workers for too long."""
        if monotonic() - self._checked_at < _BETWEEN_CHECKS:
            return
        threads = self._threads()
        self._checked_at = now = monotonic()
        if threads:
            self.size, self._empty_since = threads, None
        elif self._empty_since is None:
            self._empty_since = now
        elif now - self._empty_since > WAIT_FOR_WORKER:
            raise WorkersLost(
                f"the Dask scheduler at {self._address} lost its last worker, "
                f"and none came in {WAIT_FOR_WORKER:g} seconds"
            )

    def _threads(self) -> int:
        """Those of all the workers."""
        if self._client.status != "running":
            raise self._scheduler_lost()
        try:
            return sum(self._client.nthreads(callback_timeout=WAIT_FOR_SCHEDULER).values())
        except (OSError, CancelledError) as error:
            raise self._scheduler_lost() from error

    def _pass_on(self, future: "Future[Any]", remote: Any) -> None:
        try:
            future.set_result(self._result_of(remote))
        except Exception as error:
            future.set_exception(error)

    def _result_of(self, remote: Any) -> Any:
        if remote.cancelled() or self._client.status != "running":
            raise self._scheduler_lost()
        try:
            result, refusal = remote.result()
        except KilledWorker as error:
            cause = "one piece of work killed several Dask workers; is memory short?"
            raise WorkersLost(cause) from error
        except (CommClosedError, CancelledError) as error:
            raise self._scheduler_lost() from error
        if refusal:
            raise WorkersLost(refusal)
        return pickle.loads(result)

    def _scheduler_lost(self) -> WorkersLost:
        return WorkersLost(f"the Dask scheduler at {self._address} no longer answers")


class _TaskBudget(Budget):
    """Runs out when the task that is running is cancelled. Dask itself cannot stop a thread."""

    def __init__(self) -> None:
        super().__init__()
        worker = get_worker()
        self._task = worker.state.tasks[worker.get_current_task()]

    @property
    def left(self) -> float:
        return 0.0 if self._task.state == "cancelled" else super().left


def _until_cancelled(call: Callable[[], R]) -> R:
    with _TaskBudget().enclosing():
        return call()


def _runner(our_version: str) -> Callable[[bytes], tuple[bytes, str]]:
    """What a worker runs: a pickled call in; its pickled result, or the reason for refusing, out.

    It is a local function so that Dask sends its code and not its name. A worker without cluesmith
    can then run it, and say so. Each call is checked, since workers may join at any time.
    """

    def run(pickled: bytes) -> tuple[bytes, str]:
        worker = f"the Dask worker at {get_worker().address}"
        try:
            import cluesmith  # noqa: PLC0415 (the worker's own, if it has one)

            its_version = cluesmith.__version__
            if its_version != our_version:
                cause = f"has cluesmith {its_version}, whose results may differ"
                return b"", f"{worker} {cause}; install {our_version} there"
            call = pickle.loads(pickled)
        except ImportError as error:
            return b"", f"{worker} lacks {error.name}; install it there"
        except AttributeError as error:  # Two checkouts may state the same version.
            return b"", f"{worker} has other code than ours: {error}"
        return pickle.dumps(call()), ""

    return run
