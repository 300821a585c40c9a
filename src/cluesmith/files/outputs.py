"""Every file that cluesmith writes is checked here."""

import errno
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from stat import S_ISREG
from typing import BinaryIO, Self, TypeAlias
from zlib import crc32

from cluesmith import files
from cluesmith.errors import InputError

PathLike: TypeAlias = str | os.PathLike[str]

# The kinds of file that may replace their like without being forced, and how each starts.
_PROLOGUE = rb"(?:\xef\xbb\xbf)?(?:\s|<\?xml.*?\?>|<!--.*?-->)*+"
_OPENINGS = {
    "png": rb"\x89PNG\r\n\x1a\n",
    "pdf": rb"%PDF-",
    "svg": _PROLOGUE + rb"<(?:!doctype\s+)?svg\b",
    "html": _PROLOGUE + rb"<(?:!doctype\s+)?html\b",
}
_OPENING_BYTES = 4096


class Outputs:
    """The files that one run writes. As a context, it commits unless an exception ends it.

    Each is written to a hidden draft. Where nothing can be lost, the draft takes its name as soon
    as it is whole. Any other waits for `commit`, so a run that fails replaces nothing.

    Args:
        force: Replace a file that has something in it, whatever its kind.
        inputs: What the run reads, which it never replaces. "-" is standard input.
    """

    def __init__(self, *, force: bool = False, inputs: Iterable[PathLike] = ()) -> None:
        self._force = force
        self._inputs = set(_identities(inputs))
        self._drafts: dict[Path, tuple[PathLike, str | None]] = {}  # The path and kind of each.

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *details: object) -> None:
        try:
            if failure is None:
                self.commit()
        finally:
            for draft in list(self._drafts):
                self._discard(draft)

    @property
    def waiting(self) -> list[PathLike]:
        """The files that `commit` would replace."""
        return [path for path, _ in self._drafts.values()]

    def check(self, path: PathLike, kind: str | None = None) -> None:
        """Raise if `path` may not be written. Call this before any long work.

        Args:
            path: The file.
            kind: What will be written, if that is an svg, png, pdf or html.
        """
        with writing(path):
            _check_place(path)
            if _lock_file(path).exists():
                with locked(path):
                    pass
            self.check_content(path, kind)

    def check_content(self, path: PathLike, kind: str | None = None) -> None:
        """The part of `check` that is left for one who holds the lock."""
        if not self._inputs.isdisjoint(_identities([Path(path)])):
            raise InputError("this is an input; write to another file").at(str(path))
        if self._force or not has_content(path) or (kind and _is_of_kind(path, kind)):
            return
        cause = f"this file exists, and is no {kind.upper()}" if kind else "this file exists"
        raise InputError(cause, tip="--force replaces it, or force=True in Python").at(str(path))

    @contextmanager
    def open(self, path: PathLike, kind: str | None = None) -> Iterator[BinaryIO]:
        """A file to write in the place of `path`. The arguments are those of `check`."""
        self.check(path, kind)
        with writing(path):
            if _is_device(path):
                with Path(path).open("wb") as file:
                    yield file
                return
            draft = draft_of(path, prefix=".")
            self._drafts[draft] = path, kind
            try:
                with draft.open("xb") as file:
                    yield file
                    file.flush()
                    os.fsync(file.fileno())
                with locked(path):
                    if not has_content(path):
                        self._put_in_place(draft)
            except BaseException:
                self._discard(draft)
                raise

    def write(self, path: PathLike, content: bytes, kind: str | None = None) -> None:
        with self.open(path, kind) as file:
            file.write(content)

    def commit(self) -> None:
        """Replace the files that are `waiting`, unless one of them may no longer be replaced."""
        for path, kind in self._drafts.values():
            self.check(path, kind)
        for draft, (path, _) in list(self._drafts.items()):
            with writing(path), locked(path):
                self._put_in_place(draft)

    def _put_in_place(self, draft: Path) -> None:
        path, kind = self._drafts[draft]
        self.check_content(path, kind)
        replace_with(path, draft)
        del self._drafts[draft]

    def _discard(self, draft: Path) -> None:
        self._drafts.pop(draft, None)
        with suppress(OSError):
            draft.unlink()


def has_content(path: PathLike) -> bool:
    return Path(path).is_file() and Path(path).stat().st_size > 0


def draft_of(path: PathLike, prefix: str = "") -> Path:
    """A new name beside the file that `path` leads to."""
    target = _target(path)
    return target.with_name(f"{prefix}{target.name[:48]}.{os.urandom(4).hex()}.part")


def replace_with(path: PathLike, draft: Path) -> None:
    """In one step. The file keeps its permissions, and a symbolic link stays one."""
    target = _target(path)
    if target.exists():
        draft.chmod(target.stat().st_mode)
    draft.replace(target)


def make_folder(path: PathLike) -> None:
    with writing(path):
        Path(path).mkdir(parents=True, exist_ok=True)


@contextmanager
def locked(path: PathLike) -> Iterator[None]:
    """Keeps other runs from writing a file. The lock dies with its process."""
    if _is_device(path):
        yield
        return
    _check_place(path)  # Or filelock would make the missing folders.
    with files.lock.held(_lock_file(path), str(path)):
        yield


@contextmanager
def writing(path: PathLike) -> Iterator[None]:
    """Turns the system's refusal to write `path` into an error that names it."""
    try:
        yield
    except (BrokenPipeError, TimeoutError):
        raise
    except OSError as error:
        raise InputError(f"cannot be written: {error.strerror}").at(str(path)) from error


def _target(path: PathLike) -> Path:
    return Path(os.path.realpath(path))  # `resolve` raises no OSError for a circle of links.


def _lock_file(path: PathLike) -> Path:
    target = _target(path)
    # The checksum tells apart long names that start alike. Some disks ignore letter case.
    checksum = crc32(os.fsencode(target.name.lower()))
    return target.with_name(f".{target.name[:48]}.{checksum:08x}.lock")


def _is_device(path: PathLike) -> bool:
    """Whether this is a pipe, /dev/null or the like, which is written to and not replaced."""
    return Path(path).exists() and not Path(path).is_file() and not Path(path).is_dir()


def _check_place(path: PathLike) -> None:
    """Raise what the system would, if no file can have this name."""
    name = os.fspath(path)
    if "\0" in name or not name or name.endswith(("/", os.sep)):
        raise InputError("cannot be written: this is not the name of a file").at(str(path))
    with suppress(FileNotFoundError):
        Path(path).stat()
    folder = _target(path).parent
    if Path(path).is_dir():
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
    if not _is_device(path) and not os.access(folder, os.W_OK):
        number = errno.EACCES if folder.exists() else errno.ENOENT
        raise OSError(number, os.strerror(number))


def _identities(sources: Iterable[PathLike]) -> Iterator[tuple[int, int]]:
    """What tells each file from others, under any of its names."""
    for source in sources:
        with suppress(OSError, ValueError):  # A URL or a line of digits is no file.
            status = os.fstat(0) if source == "-" else Path(source).stat()
            if S_ISREG(status.st_mode):
                yield status.st_dev, status.st_ino


def _is_of_kind(path: PathLike, kind: str) -> bool:
    with Path(path).open("rb") as file:
        opening = file.read(_OPENING_BYTES)
    return re.match(_OPENINGS[kind], opening, re.IGNORECASE | re.DOTALL) is not None
