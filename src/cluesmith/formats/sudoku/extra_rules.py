"""A variant's rules beside a bare Sudoku, as in `cages = [...]`, or a grid under `Regions:`."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from cluesmith.engine.board.variants import is_about_rules
from cluesmith.formats.reading.lines import TextLine

_KEY = re.compile(r"\s*+(?:[\w\[\]]++ (?=\w)){,3}(\w{1,40}+)\s*+([:=])(.*)")
_MOST_LINES = 500


class ExtraRule(NamedTuple):
    line: TextLine  # Its first, with the pause after its last.
    key: str
    value: str


def rule_at(line: TextLine, below: Iterator[TextLine]) -> ExtraRule | None:
    """The rule that starts on this line. It takes the rest of its lines from those below."""
    if not (match := _KEY.match(line.text)) or not is_about_rules(key := match[1].lower()):
        return None
    value, is_shape = match[3].strip(), re.search("cage|region", key)
    is_list, is_flag = key.endswith(("s", "map")), value.isalnum() and len(value) < 6
    # Anything else is a heading, or a puzzle's name: `Killer:`, or `killer = [...]`.
    if not (is_shape or (match[2] == "=" and (is_list or is_flag))):
        return None
    lines, depth = [value], _depth(value)
    for more in islice(below, _MOST_LINES if depth > 0 or not value else 0):
        lines.append(more.text.strip())
        line, depth = line._replace(pause=more.pause), depth + _depth(more.text)
        if depth <= 0 and (_depth(more.text) or (any(lines) and not lines[-1])):
            break
    return ExtraRule(line, key, "\n".join(lines).strip())


def _depth(text: str) -> int:
    return sum(map(text.count, "[({")) - sum(map(text.count, "])}"))
