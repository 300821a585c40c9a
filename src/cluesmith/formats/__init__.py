"""Reading and writing puzzles. Each format has a module, with a `read` and perhaps a `write`."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.engine.genre import find_genre
from cluesmith.errors import InputError, not_one_of
from cluesmith.files import PathLike
from cluesmith.formats import detect, native, sites, sudoku  # noqa: F401 (they register)
from cluesmith.formats.reading.entry import ReadResult, failed
from cluesmith.formats.reading.lines import TextLine, lines_in, lines_of
from cluesmith.formats.registry import WRITABLE

__all__ = ["WRITABLE", "ReadResult", "Reader", "Writer", "parse", "read", "stream", "write"]

Reader = Callable[[Iterable[TextLine], str | None], Iterator[ReadResult]]

# An argument that names no file is a puzzle if it looks like a link or a long row of cells.
_INLINE = re.compile(r"://|\?.*/|^www\.|[\d.*_xX+-]{40}|^[\d_.,/]+;[\d,]+$|^pzprv3\S*/|^\s*\{|\n")


def stream(
    source: PathLike, genre: str | None = None, reader: Reader = detect.read
) -> Iterator[ReadResult]:
    """Each puzzle of a file, a URL, a Sudoku line or "-" (standard input), as it is read.

    Bad input raises nothing: it gives an entry with an `error`, and the reading goes on.
    """
    name = os.fspath(source)
    if source == "-":
        return _entries(_standard_input(), genre, "standard input", reader)
    if isinstance(source, str) and _INLINE.search(name) and not os.path.lexists(name):
        short = name if len(name) <= 50 else name[:47] + "..."
        found = _entries(lines_in(name), genre, short, reader)
        return found if "\n" in name else map(_without_line, found)
    return _entries(_file(name), genre, name, reader)


def read(source: PathLike, *, genre: str | None = None) -> list[Puzzle]:
    """The puzzles of a file, a puzzle URL or a Sudoku line. The format is detected.

    `genre` settles the genre where the text does not say. The first fault raises `InputError`.
    """
    return _puzzles(stream(source, genre))


def parse(text: str | bytes, *, genre: str | None = None) -> list[Puzzle]:
    """The puzzles in a text of any format, as `read` finds them in a file. It opens no file."""
    return _puzzles(entries_in(text, genre))


def entries_in(text: str | bytes, genre: str | None = None) -> Iterator[ReadResult]:
    """As `stream`, for a text at hand."""
    return _entries(lines_in(text), genre, "", detect.read)


def write(puzzles: Puzzle | Iterable[Puzzle], format: str = "json") -> str:
    """The puzzles as json, text, puzzlekit, url, pzprv3, line or pencilmarks.

    Raises `InputError` if the format cannot hold one of them.
    """
    return "".join(map(Writer(format), [puzzles] if isinstance(puzzles, Puzzle) else puzzles))


class Writer:
    """Called with one puzzle after another, it gives the text that each adds to a file."""

    def __init__(self, format: str) -> None:
        if format.lower() not in WRITABLE:
            raise not_one_of(format, "format", WRITABLE)
        module = WRITABLE[format.lower()].module
        self._write: Callable[[Puzzle], str] = module.write
        # Whether a puzzle's marks will all be in its text.
        self.keeps_marks: Callable[[Puzzle], bool] = getattr(module, "keeps_marks", _has_no_marks)
        self._gap = ""

    def __call__(self, puzzle: Puzzle) -> str:
        text = self._write(puzzle)
        gap, self._gap = self._gap, "\n" if "\n" in text else ""
        return f"{gap}{text}\n"


def _has_no_marks(puzzle: Puzzle) -> bool:
    return not puzzle.marks


def _file(path: str) -> Iterator[TextLine]:
    if "\0" in path or not path:
        raise InputError("this is not the name of a file")
    if Path(path).is_dir():
        raise InputError(f"this is a directory; name the files in it, as in {Path(path) / '*'}")
    with Path(path).open("rb") as file:
        yield from lines_of(file)


def _standard_input() -> Iterator[TextLine]:
    if sys.stdin is None:
        raise InputError("it is closed")
    yield from lines_of(sys.stdin.buffer)


def _entries(
    lines: Iterable[TextLine], genre: str | None, source: str, reader: Reader
) -> Iterator[ReadResult]:
    for entry in _to_the_end(lines, genre, reader):
        if entry.error:
            entry.error.at(source, entry.line)
        yield replace(entry, source=source)


def _to_the_end(
    lines: Iterable[TextLine], genre: str | None, reader: Reader
) -> Iterator[ReadResult]:
    """The entries, and last of all the fault that stopped the reading, if one did."""
    try:
        entry = None
        for entry in reader(lines, None if genre is None else find_genre(genre).name):
            yield entry
        if entry is None:
            raise InputError("there is no puzzle here")
    except InputError as error:
        yield failed(error)
    except FileNotFoundError:
        yield failed(InputError("there is no such file"))
    except OSError as error:
        yield failed(InputError(f"cannot be read: {error.strerror}"))


def _without_line(entry: ReadResult) -> ReadResult:
    if entry.error:
        entry.error.line = None
    return replace(entry, line=None)


def _puzzles(entries: Iterable[ReadResult]) -> list[Puzzle]:
    return [entry.puzzle_or_raise() for entry in entries]
