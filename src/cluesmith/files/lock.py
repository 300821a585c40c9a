"""A lock file that leaves no trace."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from cluesmith.errors import InputError

_SECONDS = 0.25  # Time for another run to finish a mere check or a rename.


@contextmanager
def held(lock_file: Path, guarded: str) -> Iterator[None]:
    try:
        lock = FileLock(lock_file, timeout=_SECONDS, thread_local=False).acquire()
    except Timeout:
        cause = "another run is writing this file; wait for it, or write to another file"
        raise InputError(cause).at(guarded) from None
    with lock:
        try:
            yield
        finally:
            # Safe only while it is held: a rival that has it open then finds it unlinked, and
            # tries again. On Windows this fails, and filelock removes it after the release.
            with suppress(OSError):
                lock_file.unlink()
