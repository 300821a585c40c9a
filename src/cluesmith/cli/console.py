"""What the command prints and how it ends. Results go to standard output, the rest to error."""

import errno
import io
import json
import os
import re
import sys
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from enum import IntEnum
from shutil import get_terminal_size
from typing import Any, TextIO

import msgspec
import typer

from cluesmith.drawing.terminal import ASCII
from cluesmith.errors import Error, InputError, NotUnique

# Control characters, line breaks, the marks and overrides of direction, and lone surrogates.
_UNSAFE = r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u206f\ud800-\udfff]"
_STDOUT = "standard output"


class Exit(IntEnum):
    """The exit status. The highest that applies is the one given."""

    FINE = 0
    FAULTY_PUZZLE = 1
    BAD_INPUT = 2
    UNMET = 3


def exit_for(error: Error) -> Exit:
    if isinstance(error, NotUnique):
        return Exit.FAULTY_PUZZLE
    return Exit.BAD_INPUT if isinstance(error, InputError) else Exit.UNMET


_columns: ContextVar[int] = ContextVar("columns")


def terminal_columns() -> int:
    """The width of the terminal that the output is for; 0 if there is none."""
    width = _columns.get(None)
    return get_terminal_size((0, 0)).columns if width is None else width


@contextmanager
def laid_out_for(columns: int) -> Iterator[None]:
    """In a worker, whose own terminal is not the one on which its text will be shown."""
    before = _columns.set(columns)
    try:
        yield
    finally:
        _columns.reset(before)


def one_line(text: str) -> str:
    """A user's text with nothing in it that could move the cursor, restyle or reorder text."""
    if text.isprintable():
        return text
    return re.sub(_UNSAFE, lambda found: found[0].encode("unicode_escape").decode(), text)


def buffer_stdout() -> None:
    """With PYTHONUNBUFFERED, Python drops in silence the part of a write that does not fit."""
    out = sys.stdout
    if isinstance(out, io.TextIOWrapper) and isinstance(out.buffer, io.RawIOBase):
        sys.stdout = io.TextIOWrapper(io.BufferedWriter(out.buffer), out.encoding, out.errors)


def utf8_if_redirected() -> None:
    """For output that is the content of a file, whatever the locale."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")


def say(text: str = "") -> None:
    """Print a result."""
    say_as_is("\n".join(map(one_line, text.split("\n"))))


def say_as_is(text: str) -> None:
    """Print what is known to be printable. If the pipe is closed, the command ends quietly."""
    try:
        _write(sys.stdout, text)
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows gives the second.
            error.filename = _STDOUT
            raise
        # The reader has all that it wants. Python would flush again, and complain, on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise typer.Exit from None


def say_json(record: Mapping[str, Any]) -> None:
    say_as_is(json_line(record))


def json_line(record: Mapping[str, Any]) -> str:
    """A record in printable ASCII. msgspec takes a quarter of the time, but cannot escape text."""
    try:
        line = msgspec.json.format(msgspec.json.encode(record), indent=0)
        if line.isascii() and b"\x7f" not in line:
            return line.decode()
    except (UnicodeEncodeError, TypeError):  # Half a character; a subclass, such as NumPy's float.
        pass
    return json.dumps(record)


def complain_of(error: OSError) -> None:
    """Tell of a refusal by the system that nothing nearer to it has put into words."""
    try:
        sys.stdout.flush()  # It fails again if help, which typer prints, was what failed.
    except OSError:
        error.filename = error.filename or _STDOUT
    complain(": ".join(map(str, filter(None, [error.filename, error.strerror or error]))))


def complain(text: str) -> None:
    _write(sys.stderr, f"cluesmith: {one_line(text)}")


@contextmanager
def warnings_told() -> Iterator[None]:
    """Turns the library's warnings into plain messages."""
    try:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", UserWarning)
            yield
    finally:
        for warning in caught:
            complain(str(warning.message))


def _write(stream: TextIO, text: str) -> None:
    encoding = stream.encoding or "utf-8"
    try:
        text.encode(encoding)
    except UnicodeEncodeError:
        text = text.translate(ASCII).encode(encoding, "backslashreplace").decode(encoding)
    stream.write(text + "\n")
    stream.flush()
