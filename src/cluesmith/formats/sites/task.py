"""The `task` string of a puzzle-stitches.com page: margins, a semicolon, and region numbers."""

import re
from collections.abc import Iterable
from functools import partial

from cluesmith.engine.board.coerce import number_in
from cluesmith.engine.codecs import Task
from cluesmith.errors import InputError, quoted
from cluesmith.formats.reading.entry import Reading, RecordBuilder
from cluesmith.formats.reading.lines import TextLine
from cluesmith.formats.sites.genres import declaring

_TASK = re.compile(r"""(?:^|task\s*+[=:])[\s'"]*+([\d_.,/]++);([\d,]++)(?:['"]|\s*+$)""")


def read(lines: Iterable[TextLine], genre: str | None) -> Reading:
    is_list = False
    for line in lines:
        if task := _TASK.search(line.text):
            is_list = "task" not in task[0]  # Or else the lines around it are the page's script.
        if task or (is_list and not line.is_remark):
            yield RecordBuilder(line.number).entry(partial(_fill, line, genre))
        else:
            yield line


def _fill(line: TextLine, asked: str | None, draft: RecordBuilder) -> None:
    if not (task := _TASK.search(line.text)):
        raise InputError(f"expected a task such as 1_1_2_0;1,2,1,2, not {quoted(line.text)}")
    margins = [number_in(word) for word in re.split("[_.,/]", task[1])]
    labels = task[2].rstrip(",").split(",")
    side = len(margins) // 2
    if len(margins) % 2 or len(labels) != side**2:
        raise InputError(f"{len(margins)} margins and {len(labels)} cells make no square board")
    regions = [labels[r * side : (r + 1) * side] for r in range(side)]
    genre, codec = next(declaring(Task, asked))
    draft.record |= {"genre": genre.name, **codec.read(margins[:side], margins[side:], regions)}
