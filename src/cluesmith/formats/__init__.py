"""Reading and writing puzzles. `registry` says what a format is, and `detect` finds a text's."""

import os
import re
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace

from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.engine.genre import find_genre
from cluesmith.errors import InputError, not_one_of
from cluesmith.files import PathLike
from cluesmith.formats import detect, native, penpa, sites, sudoku  # noqa: F401 (they register)
from cluesmith.formats.reading.entry import ReadResult, failed
from cluesmith.formats.reading.lines import (
    LARGEST_RECORD,
    TextLine,
    lines_in,
    lines_of,
    too_large,
    uncut,
)
from cluesmith.formats.registry import WRITABLE

__all__ = ["WRITABLE", "ReadResult", "Reader", "Writer", "parse", "read", "stream", "write"]

Reader = Callable[[Iterable[TextLine], str | None], Iterator[ReadResult]]

# An argument that names no file is a puzzle if it looks like a link or a long row of cells.
_INLINE = re.compile(
    r"://|\?.*/|^www\.|[?&]bd=|[\d.*_xX+-]{40}|^[\d_.,/]+;[\d,]+$|^pzprv3\S*/|^\s*\{|\n"
    r"|^\d\w*[:#]\w{12}"
)


def stream(
    source: PathLike,
    genre: str | None = None,
    reader: Reader = detect.read,
    encoding: str | None = None,
) -> Iterator[ReadResult]:
    """Each puzzle of a source, as it is read. The arguments are those of `read`.

    Bad input raises nothing: it gives an entry with an `error`, and the reading goes on.
    """
    name = os.fspath(source)
    if source == "-":
        return _entries(_standard_input(encoding), genre, "standard input", reader)
    if isinstance(source, str) and _INLINE.search(name) and not os.path.lexists(name):
        short = name if len(name) <= 50 else name[:47] + "..."
        found = _entries(lines_in(name), genre, short, reader)
        return found if "\n" in name else map(_without_line, found)
    return _entries(_file(name, encoding), genre, name, reader)


def read(
    source: PathLike, *, genre: str | None = None, encoding: str | None = None
) -> list[Puzzle]:
    """The puzzles of a file or a link, in any format. The first fault raises `InputError`.

    Args:
        source: A file's path, a puzzle's URL, a Sudoku line, or "-" for standard input.
        genre: The genre, where the text does not say.
        encoding: The file's encoding, such as "shift_jis". UTF-8, UTF-16 and Windows-1252 are
            detected.
    """
    return _puzzles(stream(source, genre, encoding=encoding))


def parse(
    text: str | bytes, *, genre: str | None = None, encoding: str | None = None
) -> list[Puzzle]:
    """The puzzles in a text of any format, as `read` finds them in a file. It opens no file.

    Args:
        text: What a file would hold.
        genre: The genre, where the text does not say.
        encoding: The encoding of bytes, where it is not UTF-8, UTF-16 or Windows-1252.
    """
    return _puzzles(entries_in(text, genre, encoding))


def entries_in(
    text: str | bytes, genre: str | None = None, encoding: str | None = None
) -> Iterator[ReadResult]:
    """As `stream`, for a text at hand."""
    return _entries(lines_in(text, encoding), genre, "", detect.read)


def text_of(path: PathLike, encoding: str | None = None) -> str:
    """The whole of a small text file that holds no puzzle, decoded as a file of puzzles is."""
    name, text = os.fspath(path), ""
    try:
        for line in uncut(_file(name, encoding)):
            text += f"{line.raw}\n"
            if len(text) > LARGEST_RECORD:
                raise too_large(1, "this file")
    except InputError as error:
        raise error.at(name) from None
    return text.removeprefix("\ufeff")


def write(puzzles: Puzzle | Iterable[Puzzle], format: str = "json") -> str:
    """The puzzles as text. Raises `InputError` if the format cannot hold one of them.

    Args:
        puzzles: One puzzle, or several.
        format: json, text, puzzlekit, url, pzprv3, line, pencilmarks or penpa.
    """
    writer, texts = Writer(format), []
    for puzzle in [puzzles] if isinstance(puzzles, Puzzle) else puzzles:
        texts.append(writer(puzzle))
        if caveat := writer.caveat(puzzle):
            warnings.warn(caveat, stacklevel=2)
    return "".join(texts)


class Writer:
    """Called with one puzzle after another, it gives the text that each adds to a file."""

    def __init__(self, format: str) -> None:
        if format.lower() not in WRITABLE:
            raise not_one_of(format, "format", WRITABLE)
        module = WRITABLE[format.lower()].module
        self._write: Callable[[Puzzle], str] = module.write
        # Whether a puzzle's marks will all be in its text.
        self.keeps_marks: Callable[[Puzzle], bool] = getattr(module, "keeps_marks", _has_no_marks)
        # Anything else that the user should be told of a puzzle's text.
        self.caveat: Callable[[Puzzle], str | None] = getattr(module, "caveat", lambda puzzle: None)
        self._gap = ""

    def __call__(self, puzzle: Puzzle) -> str:
        text = self._write(puzzle)
        gap, self._gap = self._gap, "\n" if "\n" in text else ""
        return f"{gap}{text}\n"


def _has_no_marks(puzzle: Puzzle) -> bool:
    return not puzzle.marks


def _file(path: str, encoding: str | None) -> Iterator[TextLine]:
    if "\0" in path or not path:
        raise InputError("this is not the name of a file")
    with _reading():
        if Path(path).is_dir():
            inside = Path(path) / "*"
            raise InputError(f"this is a directory; name the files in it, as in {inside}")
        with Path(path).open("rb") as file:
            yield from lines_of(file, encoding)


def _standard_input(encoding: str | None) -> Iterator[TextLine]:
    if sys.stdin is None:
        raise InputError("it is closed")
    with _reading():
        yield from lines_of(sys.stdin.buffer, encoding)


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise InputError("there is no such file") from None
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from None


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


def _without_line(entry: ReadResult) -> ReadResult:
    if entry.error:
        entry.error.line = None
    return replace(entry, line=None)


def _puzzles(entries: Iterable[ReadResult]) -> list[Puzzle]:
    return [entry.puzzle_or_raise() for entry in entries]
