"""The file that a batch of new boards streams into. However it ends, it holds whole lines."""

import json
import os
import weakref
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from cluesmith import formats
from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.errors import InputError
from cluesmith.files import Outputs, draft_of, has_content, locked, replace_with, writing


class BatchFile:
    """Nothing is touched until the first board is added, so a refused request loses nothing.

    No other run may use the file until this one is closed or dropped. A batch that is to replace
    a file streams into a `draft` beside it, which stays if the batch is not finished.
    """

    def __init__(self, name: str, *, resume: bool, force: bool, inputs: Sequence[str] = ()) -> None:
        self.name, self.path = name, Path(name)
        self.draft: Path | None = None
        self.kept = 0  # The boards that are there already.
        self._length = 0  # The bytes that hold them.
        self._unended = False  # The last of them lacks its line end.
        self._descriptor: int | None = None
        self._force = force
        Outputs(force=True, inputs=inputs).check(name)
        with writing(name), ExitStack() as held:
            held.enter_context(locked(name))
            self._resume = resume and has_content(name)
            self._is_replacing()
            self._locks = held.pop_all()
            self._unlock = weakref.finalize(self, self._locks.close)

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
        try:
            with writing(self.name):
                if finished or self._descriptor is not None:
                    descriptor = self._open()
                    if finished and self.draft:
                        os.fsync(descriptor)
                    os.close(descriptor)
                if finished and self.draft:
                    replace_with(self.path, self.draft)
                elif self.draft and not self._length:
                    self.draft.unlink(missing_ok=True)
        finally:
            self._unlock()

    @property
    def advice(self) -> str:
        """How to go on with a batch that stopped short."""
        if self.draft and self._length:
            return f"{self.name} is as it was; -o {self.draft} --resume goes on with the new boards"
        if self._resume or self._length or not has_content(self.path):
            return "--resume goes on from there"
        return f"{self.name} is as it was"

    def _is_replacing(self) -> bool:
        """Whether what the file holds must go. If that is not allowed, this raises."""
        if self._resume or not has_content(self.path):
            return False
        if not self._force:
            cause = "this file exists; --resume finishes it, --force replaces it"
            raise InputError(cause).at(self.name)
        return True

    def _open(self) -> int:
        if self._descriptor is None:
            if self._is_replacing():
                self.draft = draft_of(self.path)
                self._locks.enter_context(locked(self.draft))
            flags = os.O_WRONLY | os.O_CREAT | os.O_APPEND | getattr(os, "O_BINARY", 0)
            self._descriptor = os.open(self.draft or self.path, flags, 0o666)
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
