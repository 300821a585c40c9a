"""Reading and writing puzzles. `registry` says what a format is, and `detect` finds a text's."""

import io
import os
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, closing
from functools import partial
from time import monotonic
from typing import Annotated, BinaryIO

from msgspec.structs import replace

from cluesmith.arguments import PuzzleOrVariant, Seconds, checked
from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.engine.genre import find_genre
from cluesmith.errors import InputError, not_one_of
from cluesmith.files import PathLike
from cluesmith.files.inputs import STANDARD_INPUT, opened
from cluesmith.files.signatures import picture_format
from cluesmith.formats import catalogue, detect, native, reading  # noqa: F401 (the first registers)
from cluesmith.formats.reading.entry import ReadResult, failed
from cluesmith.formats.reading.lines import (
    LARGEST_RECORD,
    TextLine,
    lines_in,
    lines_of,
    peekable,
    text_lines,
    too_large,
    uncut,
)
from cluesmith.formats.reading.pipes import Pipe
from cluesmith.formats.registry import WRITABLE

__all__ = ["WRITABLE", "ReadResult", "Reader", "Writer", "parse", "read", "stream", "write"]

Reader = Callable[[Iterable[TextLine], str | None], Iterator[ReadResult]]
_FormatName = Annotated[str, "the name of a format", "the text is returned, for you to save"]

_BURST_SECONDS = 0.002

# An argument that names no file is a puzzle if it looks like a link or a long row of cells.
_INLINE = re.compile(
    r"://|\?.*/|^www\.|[?&]bd=|[\d.*_xX+-]{40}|^[\d_.,/]+;[\d,]+$|^pzprv3\S*/|^\s*\{|\n"
    r"|^\d\w*[:#]\w{12}|^\dx\d\w*[:#]|^\w{162,165}$|^[\d.*_xX+-]{16,}$|^[\w.*+-]{144,}$"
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
        found = _entries(partial(reader, lines_in(name)), genre, short, lenient, notes)
        return found if "\n" in name else map(_without_line, found)
    path = None if source == "-" else name
    read = partial(_in_file, opened(path), path, reader, encoding, notes)
    return _entries(read, genre, STANDARD_INPUT if path is None else path, lenient, notes)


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
        source: A file's path, a puzzle's URL, a Sudoku line, or "-" for standard input. A picture
            is read as by `scan`, and refused if anything in it is doubtful.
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
        text: What a file would hold. Bytes may be a picture.
        genre: The genre, where the text does not say.
        encoding: The encoding of bytes, where it is not UTF-8, UTF-16 or Windows-1252.
        lenient: As for `read`.
    """
    if isinstance(text, str):
        return _puzzles(entries_in(text, genre, encoding, lenient))
    notes: list[str] = []
    read = partial(_in_file, io.BytesIO(text), None, detect.read, encoding, notes)
    return _puzzles(_entries(read, genre, "", lenient, notes))


def entries_in(
    text: str | bytes, genre: str | None = None, encoding: str | None = None, lenient: bool = False
) -> Iterator[ReadResult]:
    """As `stream`, for a text at hand. It refuses a picture, so it needs no Pillow."""
    notes: list[str] = []
    return _entries(
        partial(detect.read, lines_in(text, encoding, notes)), genre, "", lenient, notes
    )


def text_of(path: PathLike, encoding: str | None = None) -> str:
    """The whole of a small text file that holds no puzzle, decoded as a file of puzzles is."""
    name, text, notes = os.fspath(path), "", list[str]()
    try:
        with opened(name) as file:
            for line in uncut(lines_of(file, encoding, notes)):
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
    without_answers: bool = False,
) -> str:
    """The puzzles as text. Raises `InputError` if the format cannot hold one of them.

    Args:
        puzzles: One puzzle, or several.
        format: json, text, link, puzzlekit, url, pzprv3, line, pencilmarks or penpa.
        timeout: The seconds allowed for each Penpa+ link, whose board is solved for its answer
            check. After that, `OutOfTime` is raised.
        site: The address of the workbench that a `link` opens.
        without_answers: Leave out the stored answer, any other field that holds it, and the answer
            check of a Penpa+ link.
    """
    writer, texts = Writer(format, timeout, site, without_answers), []
    for puzzle in [puzzles] if isinstance(puzzles, Puzzle) else puzzles:
        texts.append(writer(puzzle))
        if caveat := writer.caveat(puzzle):
            warnings.warn(caveat, stacklevel=3)
    return "".join(texts)


class Writer:
    """Called with one puzzle after another, it gives the text that each adds to a file."""

    def __init__(
        self,
        format: str,
        timeout: float | None = None,
        site: str | None = None,
        without_answers: bool = False,
    ) -> None:
        if format.lower() not in WRITABLE:
            raise not_one_of(format, "format", WRITABLE)
        self._format = WRITABLE[format.lower()]
        module = self._format.module()
        self._write: Callable[[Puzzle], str] = module.write
        # Whether a puzzle's marks will all be in its text.
        self.keeps_marks: Callable[[Puzzle], bool] = getattr(module, "keeps_marks", _has_no_marks)
        # Anything else that the user should be told of a puzzle's text.
        self.caveat: Callable[[Puzzle], str | None] = getattr(module, "caveat", lambda puzzle: None)
        if self._format.solves and without_answers:
            self._write, self.caveat = module.write_unsolved, lambda puzzle: None
        elif self._format.solves:
            self._write = partial(module.write, timeout=timeout)
            self.caveat = partial(module.caveat, timeout=timeout)
        if self._format.has_site:
            self._write = partial(module.write, site=module.checked_site(site))
        self._without_answers = without_answers
        self._gap = ""

    def __call__(self, puzzle: Puzzle) -> str:
        if self._without_answers:
            puzzle = native.withheld.without_answer(puzzle)
        text = self._write(puzzle if self._format.keeps_variant else puzzle.require_plain_rules())
        gap, self._gap = self._gap, "\n" if "\n" in text else ""
        return f"{gap}{text}\n"


def _has_no_marks(puzzle: Puzzle) -> bool:
    return not puzzle.marks


def _in_file(
    source: AbstractContextManager[BinaryIO],
    path: str | None,
    reader: Reader,
    encoding: str | None,
    notes: list[str],
    genre: str | None,
) -> Iterator[ReadResult]:
    """The board of a picture, or the entries of a text."""
    with source as file, peekable(file) as buffered:
        if picture_format(buffered.peek()):
            yield reading.picture.entry_in(buffered, genre, path)
        else:
            with closing(text_lines(buffered, encoding, notes)) as lines:
                entries = reader(lines, genre)
                yield from entries if isinstance(buffered.raw, Pipe) else _in_bursts(entries)


def _in_bursts(entries: Iterator[ReadResult]) -> Iterator[ReadResult]:
    """The same, read a little ahead. Small boards go a sixth faster than if work and reading
    alternate. It will not do for a pipe, whose next puzzle may wait for our reply."""
    burst: list[ReadResult] = []
    due = 0.0
    try:
        for entry in entries:
            burst.append(entry)
            if monotonic() >= due:
                yield from burst
                burst, due = [], monotonic() + _BURST_SECONDS
    except InputError:
        yield from burst
        raise
    yield from burst


def _entries(
    read: Callable[[str | None], Iterator[ReadResult]],
    genre: str | None,
    source: str,
    lenient: bool,
    notes: list[str],
) -> Iterator[ReadResult]:
    """The judged entries, and last of all the fault that stopped the reading, if one did."""
    entry = None
    try:
        for found in read(None if genre is None else find_genre(genre).name):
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
