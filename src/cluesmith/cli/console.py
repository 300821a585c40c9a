"""What the command prints and how it ends. Results go to standard output, the rest to error."""

import errno
import json
import os
import sys
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from enum import IntEnum
from shutil import get_terminal_size
from time import monotonic
from typing import Any, TextIO

import typer

from cluesmith.drawing.terminal import ASCII
from cluesmith.errors import Error, InputError, NotUnique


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
    """A user's text with nothing in it that could move the cursor or restyle the terminal."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def say(text: str = "") -> None:
    """Print a result."""
    say_as_is("\n".join(map(one_line, text.split("\n"))))


def say_as_is(text: str) -> None:
    """Print what is known to be printable. If the pipe is closed, the command ends quietly."""
    try:
        _write(sys.stdout, text)
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows gives the second.
            raise
        # The reader has all that it wants. Python would flush again, and complain, on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise typer.Exit from None


def say_json(record: Mapping[str, Any]) -> None:
    say_as_is(json.dumps(record))


def complain(text: str) -> None:
    _write(sys.stderr, f"cluesmith: {one_line(text)}")


@contextmanager
def warnings_told() -> Iterator[None]:
    """Turns the library's warnings into plain messages."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        yield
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


@contextmanager
def progress(what: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """A bar on standard error, if that is a terminal. Call the result with the number done."""
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich import progress as bars
    from rich.console import Console

    # No refresh thread, because workers are forked while the bar is up.
    bar = bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeElapsedColumn(),
        bars.TimeRemainingColumn(),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    )
    task, drawn = bar.add_task(one_line(what), total=total), 0.0

    def advance(done: int) -> None:
        nonlocal drawn
        if monotonic() - drawn > 0.1:
            bar.update(task, completed=done, refresh=True)
            drawn = monotonic()

    with bar:
        yield advance
