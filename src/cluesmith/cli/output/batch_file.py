"""The file that a batch of new boards streams into. However it ends, it holds whole lines."""

import json
import os
import weakref
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path

from cluesmith import formats
from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.errors import InputError
from cluesmith.files import locked, writing


class BatchFile:
    """Nothing is touched until the first board is added, so a refused request loses nothing.

    No other run may use the file until this one is closed or dropped.
    """

    def __init__(self, name: str, *, resume: bool, force: bool) -> None:
        self.name, self.path = name, Path(name)
        self.kept = 0  # The boards that are there already.
        self._length = 0  # The bytes that hold them.
        self._unended = False  # The last of them lacks its line end.
        self._descriptor: int | None = None
        with writing(name), ExitStack() as held:
            if self.path.is_dir() or not self.path.resolve().parent.is_dir():
                cause = "cannot be written: there is a directory of this name, or none around it"
                raise InputError(cause).at(name)
            held.enter_context(locked(name))
            self._resume = resume and self.path.is_file()
            if self.path.is_file() and self.path.stat().st_size and not (resume or force):
                cause = "this file exists; --resume finishes it, --force replaces it"
                raise InputError(cause).at(name)
            self._unlock = weakref.finalize(self, held.pop_all().close)

    def earlier(self) -> Iterator[Puzzle]:
        """The boards of the run being resumed. A last line that was cut short is dropped."""
        if not self._resume:
            return
        with writing(self.name), self.path.open("rb") as file:
            for number, line in enumerate(file, 1):
                is_ours = line.startswith(b'{"format"'[: len(line)])
                if is_ours and _is_cut_short(line):
                    return
                try:
                    if not is_ours:
                        raise InputError("cannot resume: this line was not written by `generate`")
                    yield from formats.parse(line)
                except InputError as error:
                    error.line = None
                    raise error.at(self.name, number) from None
                self.kept, self._length = number, self._length + len(line)
                self._unended = not line.endswith(b"\n")

    def add(self, puzzle: Puzzle) -> None:
        line = formats.write(puzzle).encode()
        with writing(self.name):
            descriptor = self._open()
            try:
                # One call, so that a kill falls between lines. It is short only on a full disk.
                done = os.write(descriptor, line)
                while done < len(line):
                    done += os.write(descriptor, line[done:])
            except OSError:
                self._trim(descriptor)
                raise
            self._length += len(line)

    def close(self, finished: bool) -> None:
        """A batch that ran to its end leaves a file, even an empty one."""
        with writing(self.name):
            if finished or self._descriptor is not None:
                os.close(self._open())
        self._unlock()

    def _open(self) -> int:
        if self._descriptor is None:
            flags = os.O_WRONLY | os.O_CREAT | os.O_APPEND | getattr(os, "O_BINARY", 0)
            self._descriptor = os.open(self.path, flags, 0o666)
            self._trim(self._descriptor)
            if self._unended:
                self._length += os.write(self._descriptor, b"\n")
        return self._descriptor

    def _trim(self, descriptor: int) -> None:
        with suppress(OSError):  # A pipe or a terminal has no length.
            os.ftruncate(descriptor, self._length)


def _is_cut_short(line: bytes) -> bool:
    """A missing line end is not enough: many editors save a whole puzzle without one."""
    if line.endswith(b"\n"):
        return False
    try:
        json.loads(line)
    except (ValueError, RecursionError):
        return True
    return False
