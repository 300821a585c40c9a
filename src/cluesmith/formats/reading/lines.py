"""From bytes to clean, numbered lines: what every file suffers, undone in one place."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, BinaryIO, NamedTuple

from cluesmith.errors import InputError, quoted

LONGEST_LINE = 2**20  # In characters. JSON alone may have longer lines.
LARGEST_RECORD = 2**23  # The characters of one puzzle, one dataset or one XML file.

_SAMPLE = 2**20  # The bytes that tell a file's encoding, so that no file is held whole.
# Offered every encoding that it knows, the library takes a short board for Chinese or Arabic.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_NOT_TEXT = {
    (b"PK\3\4", b"\xd0\xcf\x11\xe0"): "this is a workbook or an archive; save the sheet as CSV",
    (b"\x1f\x8b",): "this file is compressed; unpack it, or pipe it through zcat",
    (b"%PDF-", b"\x89PNG", b"\xff\xd8\xff", b"GIF8"): "this is a picture or a PDF; type it as text",
}
_SPACES = "\xa0\u2002\u2003\u2007\u2009\u202f\u3000\f"
_INVISIBLE = "\ufeff\u200b\u200e\u200f\u2060\x1a"
PLAIN_SPACES = dict.fromkeys(map(ord, _SPACES), " ") | dict.fromkeys(map(ord, _INVISIBLE), "")
_DATE = re.compile(r'[\s"]*+(\d\d\.\d\d\.20\d\d|20\d\d-\d\d-\d\d)(?![\d.-]|.*[\d.]{40})')
_SURROGATE = re.compile("[\ud800-\udfff]")


class TextLine(NamedTuple):
    number: int
    text: str  # With plain spaces, and without the line end.
    raw: str  # As it was written.
    is_cut: bool = False  # A very long line comes in pieces, and all but the last are cut.
    is_awaited: bool = False  # Whether its sender, at a pipe, may be waiting for our reply.

    def fault(self, cause: str, field: str | None = None, tip: str = "") -> InputError:
        return InputError(cause, field=field, tip=tip).at(line=self.number)

    @property
    def is_remark(self) -> bool:
        """Whether it is blank, a spreadsheet's empty row, or a comment."""
        return self.text.lstrip(' \t,;"')[:1] in ("", "#")

    @property
    def is_date(self) -> bool:
        """Whether it is a date, whose digits and dots are no row of a grid."""
        return bool(_DATE.match(self.text))


def lines_of(file: BinaryIO, encoding: str | None = None) -> Iterator[TextLine]:
    """The lines of a file, each as soon as it has arrived."""
    if encoding is not None:
        check_encoding(encoding)
    source: Any = getattr(file, "raw", file)  # A second buffer would wait until it was full.
    buffered = io.BufferedReader(source, _SAMPLE)
    text = None
    try:
        sample = buffered.peek()
        text = io.TextIOWrapper(buffered, encoding or _encoding(sample), "surrogateescape")
        yield from _numbered(text, None if buffered.seekable() else sample.count(b"\n"))
    except UnicodeError:
        raise _undecodable() from None
    finally:
        if not file.closed:  # It is the caller's to close.
            (text.detach() if text else buffered).detach()


def lines_in(text: str | bytes, encoding: str | None = None) -> Iterator[TextLine]:
    if isinstance(text, str):
        return _numbered(io.StringIO(text, newline=None))
    return lines_of(io.BytesIO(text), encoding)


def check_encoding(name: str) -> None:
    try:
        io.TextIOWrapper(io.BytesIO(), name)
    except (LookupError, TypeError, ValueError):
        known = "utf-8, shift_jis, gbk or cp1251"
        raise InputError(f"there is no encoding {quoted(name)}; try one such as {known}") from None


def _encoding(sample: bytes) -> str:
    from charset_normalizer import from_bytes

    for signatures, cause in _NOT_TEXT.items():
        if sample.startswith(signatures):
            raise InputError(cause)
    if len(sample) >= 2**12:  # More may follow, so end the sample between two characters.
        ends = range(len(sample) // 2 * 2, 0, -2)
        sample = sample[: next((end for end in ends if sample[end - 2 : end].isascii()), None)]
    # The library judges by likeness to prose, which a board lacks. So none is rejected as noise,
    # and clean UTF-8 comes first even where the library finds its mojibake more like prose.
    matches = from_bytes(sample, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False)
    if not matches:
        raise _undecodable()
    return min(matches, key=lambda m: m.encoding != "utf_8" or "\0" in str(m)).encoding


def _undecodable() -> InputError:
    return InputError(
        "this text is in an encoding that we cannot tell", tip="name it with --encoding"
    )


def _numbered(text: io.TextIOBase, first_awaited: int | None = None) -> Iterator[TextLine]:
    number = 1
    while piece := text.readline(LONGEST_LINE):
        spaced = raw = piece.removesuffix("\n")
        if not raw.isascii() or not raw.isprintable():
            if _SURROGATE.search(raw):
                raise _undecodable().at(line=number)
            spaced = raw.translate(PLAIN_SPACES)
        is_cut = len(raw) == LONGEST_LINE
        is_awaited = first_awaited is not None and number >= first_awaited
        yield TextLine(number, spaced, raw, is_cut, is_awaited)
        if not is_cut:
            number += 1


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
