"""The `task` string of a puzzle-stitches.com page: margins, a semicolon, and region numbers."""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from cluesmith.builtin.stitches.board import Stitches
from cluesmith.engine.board.coerce import number_in
from cluesmith.errors import InputError, quoted
from cluesmith.formats.reading.entry import ReadResult, RecordBuilder
from cluesmith.formats.reading.lines import TextLine

_TASK = re.compile(r"""(?:^|task\s*+[=:])[\s'"]*+([\d_.,/]++);([\d,]++)(?:['"]|\s*+$)""")


def read(lines: Iterable[TextLine], genre: str | None) -> Iterator[ReadResult]:
    is_list = False
    for line in lines:
        if task := _TASK.search(line.text):
            is_list = "task" not in task[0]  # Or else the lines around it are the page's script.
        if task or (is_list and not line.is_remark):
            yield RecordBuilder(line.number).entry(partial(_puzzle, line))


def _puzzle(line: TextLine, draft: RecordBuilder) -> Stitches:
    if not (task := _TASK.search(line.text)):
        raise InputError(f"expected a task such as 1_1_2_0;1,2,1,2, not {quoted(line.text)}")
    margins = [number_in(word) for word in re.split("[_.,/]", task[1])]
    labels = task[2].rstrip(",").split(",")
    side = len(margins) // 2
    if len(margins) % 2 or len(labels) != side**2:
        raise InputError(f"{len(margins)} margins and {len(labels)} cells make no square board")
    regions = [labels[r * side : (r + 1) * side] for r in range(side)]
    fields = {"regions": regions, "col_holes": margins[:side], "row_holes": margins[side:]}
    puzzle = Stitches.from_record(fields)
    return puzzle.replace(stitches=_stitches_of(puzzle))


def _stitches_of(puzzle: Stitches) -> int:
    """The number of stitches between neighbours, which only the margins tell."""
    ends = 2 * len(puzzle.seams)
    for margins in (puzzle.row_holes, puzzle.col_holes):
        holes = sum(filter(None, margins))
        if None not in margins and (not ends or (holes and holes % ends == 0)):
            return holes // ends if ends else 1
    raise InputError(
        f"the margins do not tell how many stitches join each of the {ends // 2} pairs of blocks; "
        "type the board in the text format, with a stitches: line"
    )
