"""Links that open a board in the workbench: `ADDRESS#open=TEXT`. None is ever visited.

TEXT is anything that we read, percent-encoded. What we write is packed: `z1.`, and then the
puzzle's JSON, compressed by zlib, in the base 64 of URLs. The checksum shows any damage.
"""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterable, Iterator
from urllib.parse import unquote_to_bytes

from msgspec import json
from msgspec.structs import replace

from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.errors import InputError, quoted
from cluesmith.formats import detect
from cluesmith.formats.native import json_lines
from cluesmith.formats.native.openings import OPEN
from cluesmith.formats.reading.entry import Reading, ReadResult, cannot_hold, failed
from cluesmith.formats.reading.lines import TextLine, lines_in, sections
from cluesmith.formats.registry import READABLE
from cluesmith.formats.skipped import opened_by

LARGEST_UNPACKED = 2**19  # In bytes. A 64x64 board with nine pencil marks a cell is smaller.

_PACKED = "z1."
_BASE_64 = re.compile(r"[\w-]*+", re.A)
_TEXT = re.compile(rf'{OPEN}([^\s"<>]*?)(?:&(?:amp;)?embed\b|[\s"<>]|$)')
_WRAPPED = re.compile(r"[\w-]++(&embed)?[.>)]?", re.A)
_SITE = re.compile(r"https?://[^\s/?#]++[^\s#]*+", re.I)


class _CutShort(InputError):
    """The link may go on in the next line."""


def keeps_marks(puzzle: Puzzle) -> bool:
    return True


def checked_site(site: str | None) -> str:
    example = "such as https://example.org/puzzles/"
    if site is None:
        raise InputError(f"a link needs the workbench's address, {example}", tip="give --site")
    if not _SITE.fullmatch(site):
        raise InputError(f"a site is an address with no #, {example}, not {quoted(site)}")
    return site


def write(puzzle: Puzzle, site: str) -> str:
    """A link is for a solver. So it has no answer, and no unknown field, which might hold one."""
    kept = {"date": puzzle.extra.get("date"), "variant": puzzle.variant}
    public = puzzle.replace(answer=None, extra={name: v for name, v in kept.items() if v})
    text = json.format(json_lines.write(public).encode(), indent=-1)
    if len(text) > LARGEST_UNPACKED:
        raise cannot_hold("link", f"more than {LARGEST_UNPACKED:,} bytes")
    return f"{site}{OPEN}{_PACKED}{urlsafe_b64encode(zlib.compress(text, 9)).decode().rstrip('=')}"


def read(lines: Iterable[TextLine], genre: str | None) -> Reading:
    for first, *below in sections(lines, _ends_link):
        link = _link_in(first)
        if link is None:
            yield from (first, *below)
            continue
        try:
            try:
                text = _decoded(link[1])
            except _CutShort:  # Mail wraps a long line.
                wrapped, below = "".join(line.text.strip() for line in below), []
                text = _decoded(link[1] + wrapped)
            yield from _entries(text, genre, first.number)
        except InputError as error:
            error.line = first.number
            yield failed(error)
        yield from below


def _link_in(line: TextLine) -> re.Match[str] | None:
    is_other = line.is_remark or opened_by(line) not in (None, READABLE["link"])
    return None if is_other else _TEXT.search(line.text)


def _ends_link(line: TextLine, held: list[TextLine]) -> bool:
    """Whether this line cannot be the rest of a link that was wrapped."""
    return OPEN not in held[0].text or not _WRAPPED.fullmatch(line.text.strip())


def _decoded(text: str) -> bytes:
    if _PACKED.startswith(text) or re.search(r"%\w?$", text):
        raise _cut_short()
    if re.match(r"z\d++\.", text):
        return _unpacked(text)
    return unquote_to_bytes(text)


def _unpacked(text: str) -> bytes:
    if not text.startswith(_PACKED):
        raise InputError("this link was made by a later version of cluesmith")
    [digits, *_] = _BASE_64.findall(text, len(_PACKED))
    inflater = zlib.decompressobj()
    try:
        # A last digit that stands alone is less than a byte.
        packed = urlsafe_b64decode(f"{digits[:-1] if len(digits) % 4 == 1 else digits}==")
        unpacked = inflater.decompress(packed, LARGEST_UNPACKED + 1)
    except zlib.error:
        raise InputError("this link is damaged; copy it again") from None
    if len(unpacked) > LARGEST_UNPACKED:
        raise InputError(f"this link unpacks past the limit of {LARGEST_UNPACKED:,} bytes")
    if not inflater.eof:
        raise _cut_short()
    return unpacked


def _cut_short() -> _CutShort:
    return _CutShort("this link is cut short; copy all of it, to its last character")


def _entries(text: bytes, genre: str | None, number: int) -> Iterator[ReadResult]:
    """The puzzles of a link's text, each on the link's own line."""
    lines = list(lines_in(text))
    # Otherwise each could unpack to many more.
    if any(map(_link_in, detect.unwrapped(lines))):
        raise InputError("this link holds another link to the workbench; give that one")
    for entry in detect.read(lines, genre):
        if entry.error:
            entry.error.line = number
        yield replace(entry, line=number)
