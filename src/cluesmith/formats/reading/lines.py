"""From bytes to clean, numbered lines: what every file suffers, undone in one place."""

import codecs
import io
import re
from collections.abc import Callable, Iterable, Iterator
from typing import BinaryIO, NamedTuple

from cluesmith.errors import InputError

LONGEST_LINE = 2**20  # In characters. JSON alone may have longer lines.
LARGEST_RECORD = 2**23  # The characters of one puzzle, one dataset or one XML file.

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_NOT_TEXT = {
    (b"PK\3\4", b"\xd0\xcf\x11\xe0"): "this is a workbook or an archive; save the sheet as CSV",
    (b"\x1f\x8b",): "this file is compressed; unpack it, or pipe it through zcat",
    (b"%PDF-", b"\x89PNG", b"\xff\xd8\xff", b"GIF8"): "this is a picture or a PDF; type it as text",
}
_SPACES = "\xa0\u2002\u2003\u2007\u2009\u202f\u3000\f"
_INVISIBLE = "\ufeff\u200b\u200e\u200f\u2060\x1a"
PLAIN_SPACES = dict.fromkeys(map(ord, _SPACES), " ") | dict.fromkeys(map(ord, _INVISIBLE), "")
_DATA = re.compile(r"[{}]|[\d.]{9}|\?[\w-]++/(v:|\d)|^\W*+(genre\s*+:|pzprv3)", re.I)
_DATE = re.compile(r'[\s"]*+(\d\d\.\d\d\.20\d\d|20\d\d-\d\d-\d\d)(?![\d.-]|.*[\d.]{40})')
_SURROGATE = re.compile("[\ud800-\udfff]")


class TextLine(NamedTuple):
    number: int
    text: str  # With plain spaces, and without the line end.
    raw: str  # As it was written.
    is_cut: bool = False  # A very long line comes in pieces, and all but the last are cut.

    def fault(self, cause: str, field: str | None = None) -> InputError:
        return InputError(cause, field=field).at(line=self.number)

    @property
    def is_remark(self) -> bool:
        """Whether it is blank, a spreadsheet's empty row, or a comment."""
        return self.text.lstrip(' \t,;"')[:1] in ("", "#")

    @property
    def is_date(self) -> bool:
        """Whether it is a date, whose digits and dots are no row of a grid."""
        return bool(_DATE.match(self.text))

    @property
    def is_title(self) -> bool:
        """Whether it is words for a reader, and not a puzzle in some other format."""
        has_words = re.search(r"[^\W\d_]{3}", self.text)
        return self.is_date or bool(has_words and not _DATA.search(self.text))


def lines_of(file: BinaryIO) -> Iterator[TextLine]:
    """The lines of a file in any usual encoding, each as soon as it has arrived."""
    buffered = file if isinstance(file, io.BufferedReader) else io.BufferedReader(file)  # type: ignore[type-var]
    encoding = _encoding(buffered.peek(4)[:8])
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    text = io.TextIOWrapper(buffered, encoding, errors)
    try:
        yield from _numbered(text)
    finally:
        if not file.closed:  # It is the caller's to close.
            text.detach()
            if buffered is not file:
                buffered.detach()


def lines_in(text: str | bytes) -> Iterator[TextLine]:
    if isinstance(text, str):
        return _numbered(io.StringIO(text, newline=None))
    return lines_of(io.BytesIO(text))


def _encoding(start: bytes) -> str:
    for signatures, cause in _NOT_TEXT.items():
        if start.startswith(signatures):
            raise InputError(cause)
    for bom, encoding in _BOMS:
        if start.startswith(bom):
            return encoding
    if (0 in start[::2]) != (0 in start[1::2]):
        return "utf-16-be" if 0 in start[::2] else "utf-16-le"
    return "utf-8"


def _numbered(text: io.TextIOBase) -> Iterator[TextLine]:
    number = 1
    while piece := text.readline(LONGEST_LINE):
        raw = piece.removesuffix("\n")
        if _SURROGATE.search(raw):
            raw = _from_windows(raw)
        line = TextLine(number, raw.translate(PLAIN_SPACES), raw, len(raw) == LONGEST_LINE)
        yield line
        number += not line.is_cut


def _from_windows(text: str) -> str:
    """A line that is not UTF-8, read as Windows-1252."""
    try:
        return text.encode(errors="surrogateescape").decode("cp1252", "replace")
    except UnicodeEncodeError:
        return _SURROGATE.sub("\ufffd", text)


def uncut(lines: Iterable[TextLine]) -> Iterator[TextLine]:
    for line in lines:
        if line.is_cut:
            raise line.fault(f"this line is past the limit of {LONGEST_LINE:,} characters")
        yield line


def too_large(line: int, what: str = "this puzzle") -> InputError:
    return InputError(f"{what} is past the limit of {LARGEST_RECORD:,} characters").at(line=line)


def sections(
    lines: Iterable[TextLine], starts: Callable[[TextLine, list[TextLine]], object]
) -> Iterator[list[TextLine]]:
    """The lines, cut before each one that `starts` a puzzle after those held so far."""
    held: list[TextLine] = []
    size = 0
    for line in lines:
        if held and starts(line, held):
            yield held
            held, size = [], 0
        held.append(line)
        size += len(line.text) + 100  # A line costs memory even when it is empty.
        if size > LARGEST_RECORD:
            raise too_large(held[0].number)
    if held:
        yield held
