"""Writing files so that nothing is lost."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TypeAlias
from zlib import crc32

from cluesmith.errors import InputError

PathLike: TypeAlias = str | os.PathLike[str]


@contextmanager
def atomically(path: PathLike) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is whole."""
    with writing(path):
        if Path(path).exists() and not Path(path).is_file():  # Such as /dev/stdout.
            with Path(path).open("wb") as file:
                yield file
            return
        target = Path(path).resolve()
        draft = target.with_name(f".{target.name[:64]}.{os.urandom(4).hex()}.part")
        try:
            with draft.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()


def write_whole(path: PathLike, content: bytes) -> None:
    """Write a file, all of it or none."""
    with atomically(path) as file:
        file.write(content)


@contextmanager
def locked(path: PathLike) -> Iterator[None]:
    """Keeps other runs from a file that is written bit by bit. The lock dies with its process."""
    from filelock import FileLock, Timeout

    if Path(path).exists() and not Path(path).is_file():  # Such as /dev/null.
        yield
        return
    target = Path(path).resolve()
    # The checksum tells apart long names that start alike.
    lock_file = target.with_name(f".{target.name[:48]}.{crc32(os.fsencode(target.name)):08x}.lock")
    try:
        lock = FileLock(lock_file, timeout=0, thread_local=False).acquire()
    except Timeout:
        cause = "another run is writing this file; wait for it, or write to another file"
        raise InputError(cause).at(str(path)) from None
    with lock:
        try:
            yield
        finally:
            with suppress(OSError):  # On Windows the library removes it, once it is unlocked.
                lock_file.unlink()


@contextmanager
def writing(path: PathLike) -> Iterator[None]:
    """Turns the system's refusal to write `path` into an error that names it."""
    try:
        yield
    except (BrokenPipeError, TimeoutError):
        raise
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror}").at(str(path)) from error


def refuse_to_overwrite(output: PathLike, inputs: Iterable[PathLike]) -> None:
    """Raise if `output` is one of the `inputs`, under any name. "-" is standard input."""
    for source in inputs:
        try:
            same = os.path.samestat(
                Path(output).stat(), os.fstat(0) if source == "-" else Path(source).stat()
            )
        except (OSError, ValueError):  # A URL or a line of digits is no file.
            continue
        if same and Path(output).is_file():
            raise InputError("this is an input; write to another file").at(str(output))
