"""Reading and writing puzzles. `registry` says what a format is, and `detect` finds a text's."""

import os
import re
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Annotated

from msgspec.structs import replace

from cluesmith.arguments import PuzzleOrVariant, Seconds, checked
from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.engine.genre import find_genre
from cluesmith.errors import InputError, not_one_of
from cluesmith.files import PathLike
from cluesmith.formats import catalogue, detect  # noqa: F401 (the first registers)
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
_FormatName = Annotated[str, "the name of a format", "the text is returned, for you to save"]

# An argument that names no file is a puzzle if it looks like a link or a long row of cells.
_INLINE = re.compile(
    r"://|\?.*/|^www\.|[?&]bd=|[\d.*_xX+-]{40}|^[\d_.,/]+;[\d,]+$|^pzprv3\S*/|^\s*\{|\n"
    r"|^\d\w*[:#]\w{12}|^\w{162,165}$"
)


def stream(
    source: PathLike,
    genre: str | None = None,
    reader: Reader = detect.read,
    encoding: str | None = None,
    lenient: bool = False,
) -> Iterator[ReadResult]:
    """Each puzzle of a source, as it is read. The arguments are those of `read`.

    Bad input raises nothing: it gives an entry with an `error`, and the reading goes on.
    """
    name, notes = os.fspath(source), list[str]()
    if isinstance(source, str) and _INLINE.search(name) and not os.path.lexists(name):
        short = name if len(name) <= 50 else name[:47] + "..."
        found = _entries(lines_in(name), genre, short, reader, lenient, notes)
        return found if "\n" in name else map(_without_line, found)
    lines = _file(None if source == "-" else name, encoding, notes)
    return _entries(
        lines, genre, "standard input" if source == "-" else name, reader, lenient, notes
    )


@checked
def read(
    source: PathLike,
    *,
    genre: str | None = None,
    encoding: str | None = None,
    lenient: bool = False,
) -> list[Puzzle]:
    """The puzzles of a file or a link, in any format. The first fault raises `InputError`.

    Args:
        source: A file's path, a puzzle's URL, a Sudoku line, or "-" for standard input.
        genre: The genre, where the text does not say.
        encoding: The file's encoding, such as "shift_jis". UTF-8, UTF-16 and Windows-1252 are
            detected.
        lenient: Take, with a warning, what is otherwise refused as doubtful, and take a variant
            under the plain rules.
    """
    return _puzzles(stream(source, genre, encoding=encoding, lenient=lenient))


@checked
def parse(
    text: str | bytes,
    *,
    genre: str | None = None,
    encoding: str | None = None,
    lenient: bool = False,
) -> list[Puzzle]:
    """The puzzles in a text of any format, as `read` finds them in a file. It opens no file.

    Args:
        text: What a file would hold.
        genre: The genre, where the text does not say.
        encoding: The encoding of bytes, where it is not UTF-8, UTF-16 or Windows-1252.
        lenient: As for `read`.
    """
    return _puzzles(entries_in(text, genre, encoding, lenient))


def entries_in(
    text: str | bytes, genre: str | None = None, encoding: str | None = None, lenient: bool = False
) -> Iterator[ReadResult]:
    """As `stream`, for a text at hand."""
    notes: list[str] = []
    return _entries(lines_in(text, encoding, notes), genre, "", detect.read, lenient, notes)


def text_of(path: PathLike, encoding: str | None = None) -> str:
    """The whole of a small text file that holds no puzzle, decoded as a file of puzzles is."""
    name, text, notes = os.fspath(path), "", list[str]()
    try:
        for line in uncut(_file(name, encoding, notes)):
            text += f"{line.raw}\n"
            if len(text) > LARGEST_RECORD:
                raise too_large(1, "this file")
    except InputError as error:
        raise error.at(name) from None
    for note in notes:
        warnings.warn(f"{name}: {note}", stacklevel=2)
    return text.removeprefix("\ufeff")


@checked
def write(
    puzzles: PuzzleOrVariant | Iterable[PuzzleOrVariant],
    format: _FormatName = "json",
    *,
    timeout: Seconds | None = None,
    site: str | None = None,
) -> str:
    """The puzzles as text. Raises `InputError` if the format cannot hold one of them.

    Args:
        puzzles: One puzzle, or several.
        format: json, text, link, puzzlekit, url, pzprv3, line, pencilmarks or penpa.
        timeout: The seconds allowed for each Penpa+ link, whose board is solved for its answer
            check. After that, `OutOfTime` is raised.
        site: The address of the workbench that a `link` opens.
    """
    writer, texts = Writer(format, timeout, site), []
    for puzzle in [puzzles] if isinstance(puzzles, Puzzle) else puzzles:
        texts.append(writer(puzzle))
        if caveat := writer.caveat(puzzle):
            warnings.warn(caveat, stacklevel=3)
    return "".join(texts)


class Writer:
    """Called with one puzzle after another, it gives the text that each adds to a file."""

    def __init__(self, format: str, timeout: float | None = None, site: str | None = None) -> None:
        if format.lower() not in WRITABLE:
            raise not_one_of(format, "format", WRITABLE)
        self._format = WRITABLE[format.lower()]
        module = self._format.module()
        self._write: Callable[[Puzzle], str] = module.write
        # Whether a puzzle's marks will all be in its text.
        self.keeps_marks: Callable[[Puzzle], bool] = getattr(module, "keeps_marks", _has_no_marks)
        # Anything else that the user should be told of a puzzle's text.
        self.caveat: Callable[[Puzzle], str | None] = getattr(module, "caveat", lambda puzzle: None)
        if self._format.solves:
            self._write = partial(module.write, timeout=timeout)
            self.caveat = partial(module.caveat, timeout=timeout)
        if self._format.has_site:
            self._write = partial(module.write, site=module.checked_site(site))
        self._gap = ""

    def __call__(self, puzzle: Puzzle) -> str:
        text = self._write(puzzle if self._format.keeps_variant else puzzle.require_plain_rules())
        gap, self._gap = self._gap, "\n" if "\n" in text else ""
        return f"{gap}{text}\n"


def _has_no_marks(puzzle: Puzzle) -> bool:
    return not puzzle.marks


def _file(path: str | None, encoding: str | None, notes: list[str]) -> Iterator[TextLine]:
    """The lines of a file or, with no path, of standard input."""
    try:
        if path is None:
            if sys.stdin is None:
                raise InputError("it is closed")
            yield from lines_of(sys.stdin.buffer, encoding, notes)
        elif "\0" in path or not path:
            raise InputError("this is not the name of a file")
        elif Path(path).is_dir():
            raise InputError(f"this is a directory; name the files in it, as in {Path(path, '*')}")
        else:
            with Path(path).open("rb") as file:
                yield from lines_of(file, encoding, notes)
    except FileNotFoundError:
        raise InputError("there is no such file") from None
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from None


def _entries(
    lines: Iterable[TextLine],
    genre: str | None,
    source: str,
    reader: Reader,
    lenient: bool,
    notes: list[str],
) -> Iterator[ReadResult]:
    """The judged entries, and last of all the fault that stopped the reading, if one did."""
    entry = None
    try:
        for found in reader(lines, None if genre is None else find_genre(genre).name):
            entry = replace(found, source=source, warnings=tuple(notes)).judged(lenient)
            notes.clear()
            if entry.error:
                entry.error.at(source, entry.line)
            yield entry
        if entry is None:
            raise InputError("there is no puzzle here")
    except InputError as error:
        yield replace(failed(error.at(source)), source=source, warnings=tuple(notes))


def _without_line(entry: ReadResult) -> ReadResult:
    if entry.error:
        entry.error.line = None
    return replace(entry, line=None)


def _puzzles(entries: Iterable[ReadResult]) -> list[Puzzle]:
    puzzles = []
    for entry in entries:
        for warning in entry.told():
            warnings.warn(str(warning), stacklevel=4)
        puzzles.append(entry.puzzle_or_raise())
    return puzzles
