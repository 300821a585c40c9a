"""The text format's syntax: `key: value` lines, and the rows that stand under them."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from msgspec import Struct, field

from cluesmith.errors import InputError, quoted
from cluesmith.formats.reading.cells import fields, separator_in, trimmed
from cluesmith.formats.reading.json_values import leading_value
from cluesmith.formats.reading.lines import TextLine

GENRE_LINE = re.compile(r'[\s,;"]*+genre\s*+[:：]', re.I)
GRID_LINE = re.compile(r'^[\s,;"]*+((regions|givens)\s*+:[\s,;"]*+$|regions\s*+=)', re.I)
_KEY = re.compile(  # Or a program's `name =`, but not the r1c1=2 of a mark.
    r'\s*+(?:([^\W\d_][\w \t-]{0,60})|("(?:[^"\\]|\\.)*+"))(?:[:：](?!//)|=(?=[\s\[(]|np\.))'
)
_MARGIN = re.compile(r'(?:(?:"")?[,;\t])*+')  # The columns that a sheet leaves free.
# In running text, the # of "No. #3" or of a link's fragment starts no comment.
_COMMENT = re.compile(r"(?:^|(?<=\s))#(?!\d).*")


class Block(Struct):
    """A key, with what follows it on its line and on the lines below."""

    key: str
    is_quoted: bool  # Such a key is taken to the letter, and is never one of ours.
    head: TextLine  # The rest of the key's line.
    text: str  # The same, as running text.
    below: list[TextLine] = field(default_factory=list)

    @property
    def lines(self) -> list[TextLine]:
        """All that the key holds, without comments."""
        head = self.head._replace(text=self.head.text.partition("#")[0])
        return [head, *self.below] if self.text.partition("#")[0].strip() else self.below

    @property
    def rows(self) -> list[TextLine]:
        """The lines below that are not empty."""
        return [line for line in self.below if not line.is_remark]

    def value(self, starts: str) -> Any:
        """The JSON on the key's line if it `starts` with one of these, or else its plain text."""
        if self.text.startswith(tuple(starts)):
            with suppress(json.JSONDecodeError):
                value, rest = leading_value(self.text)
                if not _COMMENT.sub("", rest).strip():
                    return value
        return _COMMENT.sub("", self.text).strip()


def blocks_in(lines: Iterable[TextLine]) -> Iterator[Block]:
    """The keys of one puzzle. Lines above the first are passed over."""
    block, separator, key_has_cell, margin = None, None, False, ""
    for line in lines:
        if GENRE_LINE.match(line.text):
            # How this line was saved tells whether a spreadsheet saved the others.
            named = line.text.partition("#")[0].strip(" ")
            separator = separator_in(named) or ("," if named.startswith('"') else None)
            key_has_cell = len(list(filter(None, fields(named)))) > 1
            margin = _MARGIN.findall(named)[0]
        line = line._replace(text=line.text.removeprefix(margin))
        try:
            found = _block_at(line, separator, key_has_cell)
        except InputError as error:
            raise error.at(line=line.number) from None
        if found:
            if block:
                yield block
            block = found
        elif block and not (line.is_remark and "#" in line.text):
            block.below.append(line._replace(text=line.text.partition("#")[0]))
    if block:
        yield block


def _block_at(line: TextLine, separator: str | None, key_has_cell: bool) -> Block | None:
    text = line.text
    if separator and not _KEY.match(text):  # The sheet quoted the key, or left a column free.
        row = fields(text, separator)
        text = separator.join(trimmed(row[::-1])[::-1])
    if not (match := _KEY.match(text)):
        return None
    rest = text[match.end() :]
    if key_has_cell or rest[:1] in ("\t", ",", ";"):
        rest = re.sub(r"^ *[\t,;]", "", rest)
    running = rest.strip()
    if separator:
        running = rest.strip(separator + " \t")
        if key_has_cell and text is line.text and running.startswith('"'):
            running = separator.join(trimmed(fields(running, separator)))
    try:
        key = match[1].strip() if match[1] else leading_value(match[2])[0]
    except json.JSONDecodeError:
        raise InputError(f"the key {quoted(match[2])} is badly quoted") from None
    return Block(key, not match[1], line._replace(text=rest), running)
