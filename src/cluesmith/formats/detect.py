"""Which format a text is in: the first line that can open a puzzle decides."""

import re
from collections.abc import Iterable, Iterator
from importlib import import_module
from itertools import chain

from cluesmith.errors import InputError, quoted
from cluesmith.formats.cells import plain
from cluesmith.formats.entry import Entry
from cluesmith.formats.lines import LARGEST_RECORD, Line, uncut

MOST_TITLE_LINES = 1000

# Each reader's module, and how its first line starts. A module is imported only when it is needed.
_OPENINGS = {
    "json_lines": r'[\s\x1e]*+(\[\s*+)?(\{\s*+(["\'“}]|\w++\s*+:|$)|(?<=\[)\s*+\]?$)|\s*+\[\s*+$',
    "text": r'[\s,;"]*+(genre\s*+[:：]|(regions|givens)\s*+:[\s,;"]*+$)',
}
_FENCE = re.compile(r"\s*+(?:(?:`{3,}+|~{3,}+)[\w +-]*+|\[/?code\]\s*+)$", re.I)


def read(lines: Iterable[Line], genre: str | None) -> Iterator[Entry]:
    """The entries of a text in any format. A fault that ends the reading is raised."""
    lines = _unfenced(lines)
    head: list[Line] = []
    module, size = None, 0
    for line in lines:
        if "\0" in line.text:
            raise InputError("this is not a text file")
        if head or line.text.strip(" "):
            head.append(line)
        size += len(line.text) + 1
        module = _opened_by(line)
        if module or len(head) > MOST_TITLE_LINES or size > LARGEST_RECORD:
            break
    if module is None:
        raise _unknown(head)
    if module == "json_lines":
        lines = chain(head[-1:], lines)
    else:
        lines = uncut(chain(head, lines))
    yield from import_module(f"cluesmith.formats.{module}").read(lines, genre)


def _opened_by(line: Line) -> str | None:
    if line.is_remark:
        return None
    text = plain(line.text[:4000])
    return next((name for name, start in _OPENINGS.items() if re.match(start, text, re.I)), None)


def _unknown(head: list[Line]) -> InputError:
    for line in head:
        if not line.is_remark:
            hint = 'a typed board starts with a line such as "genre: kojun"'
            return line.fault(f"no format that we read starts {quoted(line.text.strip())}; {hint}")
    return InputError("there is no puzzle here")


def _unfenced(lines: Iterable[Line]) -> Iterator[Line]:
    """The lines with Markdown and forum fences blanked, and without the chat that follows one."""
    is_inside = is_chat = False
    for line in lines:
        if _FENCE.match(line.text):
            is_inside, is_chat = not is_inside, is_inside
            yield Line(line.number, "", "")
        elif not is_chat or _opened_by(line):
            is_chat = False
            yield line
