"""Which format a text is in: the first line that can open a puzzle decides."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from cluesmith.engine.genre import find_genre
from cluesmith.errors import InputError, quoted
from cluesmith.formats.reading.entry import ReadResult
from cluesmith.formats.reading.headings import under_headings
from cluesmith.formats.reading.lines import LARGEST_RECORD, TextLine, uncut
from cluesmith.formats.registry import READABLE, Readable
from cluesmith.formats.skipped import accounted, looks_like_puzzle, opened_by, openers

MOST_TITLE_LINES = 1000

# In a web page, only the puzzle's own data counts: its links and scripts could look like anything.
_PAGE = re.compile(
    r"""\s*+<(!doctype\s++html|html|head|body)\b|.{,200}?(x-janko|task\s*+[=:]\s*+['"]\d)""", re.I
)
_CODE_TAG = re.compile(r"^\[code\]|\[/code\]$")
_KEY = re.compile(r'[\s,;"]*+[^\W\d][\w \t-]*+[:：=]')
_QUOTE = re.compile(r" *+>(?: ?>)*+ ?")
_SEVERAL = re.compile(  # Links side by side, or a list of Sudoku lines.
    r"""\s*+(?:(?:https?://\S++\s*+){2,}+|\[(?:\s*+["'][\d.]{81}["'],?){2,}+\s*+\]\s*+)"""
)
_FENCE = re.compile(r"\s*+(?:(?:`{3,}+|~{3,}+)[\w +-]*+|\[/?code\]\s*+)$", re.I)


def read(lines: Iterable[TextLine], genre: str | None) -> Iterator[ReadResult]:
    """The entries of a text in any format. A fault that ends the reading is raised."""
    format, lines, is_page = _detected(_Lookahead(unwrapped(lines)), genre)
    found = format.module().read(lines if format.has_long_lines else uncut(lines), genre)
    if is_page:
        found = (each for each in found if isinstance(each, ReadResult))
    yield from accounted(under_headings(found))


class _Lookahead:
    """Lines that can be looked at before they are taken."""

    def __init__(self, lines: Iterator[TextLine]) -> None:
        self._lines = lines
        self._seen: deque[TextLine] = deque()

    def __iter__(self) -> Iterator[TextLine]:
        return self

    def __next__(self) -> TextLine:
        return self._seen.popleft() if self._seen else next(self._lines)

    def ahead(self) -> Iterator[TextLine]:
        yield from list(self._seen)
        for line in self._lines:
            self._seen.append(line)
            yield line


def _detected(lines: _Lookahead, genre: str | None) -> tuple[Readable, Iterator[TextLine], bool]:
    """The format, the lines for its reader, and whether they are those of a web page."""
    head: list[TextLine] = []
    size, is_page = 0, False
    for line in lines:
        if "\0" in line.text:
            raise InputError("this is not a text file", tip="or name its --encoding")
        is_page = is_page or bool(_PAGE.match(line.text))
        if is_page:
            format = opened_by(line, is_page=True)
            if format:
                return format, chain([line], lines), True
        elif head or line.text.strip(" "):
            head.append(line)
            format = None if _starts_rows(line, lines) else opened_by(line)
            format = format or _weakly_opened_by(line, lines, genre)
            if format:
                if format is READABLE["text"] and genre and opened_by(line) is not format:
                    head = _under_a_key(head, genre)
                return format, chain(head, lines), False
        size += len(line.text) + 1
        if len(head) > MOST_TITLE_LINES or size > LARGEST_RECORD:
            break
    if is_page:
        raise InputError("this web page holds no puzzle of janko.at or puzzle-stitches.com")
    said = [line for line in head if not line.is_remark]
    if any("://" in line.text or "www." in line.text for line in said):
        # That reader joins a link that was wrapped, and explains one that we cannot read.
        return READABLE["url"], chain(head, lines), False
    if genre and len(said) > 1:
        return READABLE["text"], chain(_under_a_key(head, genre), lines), False
    for line in said:
        hint = 'a typed board starts with a line such as "genre: kojun"'
        cause = f"no format that we read starts {quoted(line.text.strip())}, and no puzzle follows"
        raise line.fault(f"{cause}; {hint}", tip="or give --genre")
    raise InputError("there is no puzzle here")


def _starts_rows(line: TextLine, below: _Lookahead) -> bool:
    """Whether the line is a lone bracket above rows, and so no start of a JSON record."""
    said = (each.text.lstrip() for each in islice(below.ahead(), 4) if each.text.strip())
    row = {"[": r"[^{\]]", "{": r"\{\s*+\d"}.get(line.text.strip())
    return bool(row and re.match(row, next(said, "")))


def _weakly_opened_by(line: TextLine, below: _Lookahead, genre: str | None) -> Readable | None:
    """The format that a line such as "12 25" opens, unless the lines below show it is a title."""
    for format in openers(line, weakly=True):
        opens = getattr(format.module(), "opens", None)
        if not opens or opens(chain([line], below.ahead())):
            others = filter(None, map(opened_by, islice(below.ahead(), 4)))
            if format.only_genre and genre not in (None, format.only_genre):
                return None if any(others) else READABLE["text"]  # A bare grid of that genre.
            return format if all(other is format for other in others) else None
    return None


def _under_a_key(head: list[TextLine], genre: str) -> list[TextLine]:
    """A bare grid, as the first grid of the genre that was asked for."""
    if any(_KEY.match(line.text) for line in head):
        return head
    key = next(name for name, kind in find_genre(genre).puzzle.kinds().items() if kind.is_grid)
    return [head[0]._replace(text=f"{key}:"), *head]


def unwrapped(lines: Iterable[TextLine]) -> Iterator[TextLine]:
    """The lines with Markdown and forum fences blanked, and with the chat after one as comments.

    A quoted reply loses its `>`, which only in XML may start a line for another reason.
    """
    is_inside = is_chat = is_xml = False
    for line in lines:
        is_xml = is_xml or ("<" in line.text and bool(re.match(r"\s*+<[?!a-z]", line.text)))
        if ">" in line.text and not is_xml and (quote := _QUOTE.match(line.text)):
            line = line._replace(text=line.text[quote.end() :], raw=line.raw[quote.end() :])
        if _FENCE.match(line.text):
            is_inside, is_chat = not is_inside, is_inside
            yield line._replace(text="", raw="")
        elif not is_chat or opened_by(line, weakly=True) or looks_like_puzzle(line):
            is_chat = False
            if "code]" in line.text and _CODE_TAG.search(line.text):
                text, raw = _CODE_TAG.sub("", line.text), _CODE_TAG.sub("", line.raw)
                line = line._replace(text=text, raw=raw)
            yield from _one_by_one(line) if _SEVERAL.fullmatch(line.text) else (line,)
        elif not is_xml and line.has_word:
            yield line.as_comment()


def _one_by_one(line: TextLine) -> list[TextLine]:
    """A line for each puzzle of a line that holds nothing else."""
    words = re.findall(r"""[^\s"'\[\]]{9,}""", line.text)
    parts = [line._replace(text=word, raw=word, pause=None) for word in words]
    if not all(map(opened_by, parts)):
        return [line]
    return [*parts[:-1], parts[-1]._replace(pause=line.pause)]
