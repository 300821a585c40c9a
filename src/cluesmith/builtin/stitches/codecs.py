"""Stitches in other people's formats."""

from collections.abc import Mapping, Sequence
from typing import Any

from cluesmith.builtin.stitches.board import Stitches
from cluesmith.engine import Gap, InputError, codecs, grid_of, number_in, quoted


def read_level(lines: Sequence[str], attributes: Mapping[str, str]) -> codecs.Fields | None:
    """A board of Join Me. Cell (r, c) is character 2c+1 of line 2r+1, with its borders around it.

     - -
    |   | 2     A margin takes two characters, to the right of its row or under its column.
     - -
    |   | 0
     - -
     1 1
    """
    if not any("|" in line for line in lines):
        return None
    if len(lines) % 2 or len(lines) < 4:
        raise InputError(f"a Join Me board of N rows has 2N+2 lines, not {len(lines)}", row=0)
    side = len(lines) // 2 - 1
    grid = grid_of(side, side)
    _check_drawing(lines, side)

    def is_open(gap: Gap) -> bool:
        return lines[gap.first.row + gap.second.row + 1][gap.first.col + gap.second.col + 1] == " "

    return {
        "regions": grid.areas(is_open),
        "row_holes": [number_in(line[-2:].strip()) for line in lines[1:-1:2]],
        "col_holes": [number_in(lines[-1][2 * c : 2 * c + 2].strip()) for c in range(side)],
        "stitches": number_in(attributes.get("stitches", "").strip()),
    }


def _check_drawing(lines: Sequence[str], side: int) -> None:
    for row, line in enumerate(lines):
        if len(line) != 2 * side + 3:
            raise InputError(f"this line has {len(line)} characters, not {2 * side + 3}", row=row)
    for row, line in enumerate(lines[:-1]):
        border = "|" if row % 2 else "-"
        for at, mark in enumerate(line[:-2]):
            if mark != " " and (mark != border or at % 2 == row % 2):
                cause = f"character {at + 1}, {quoted(mark)}, is not part of a border"
                raise InputError(cause, row=row)


def read_task(
    columns: Sequence[Any], rows: Sequence[Any], labels: Sequence[Sequence[str]]
) -> codecs.Fields:
    """Only the margins tell the number of stitches between neighbours."""
    fields = {"regions": labels, "col_holes": columns, "row_holes": rows}
    board = Stitches.from_record(fields)
    ends = 2 * len(board.seams)
    for margins in (board.row_holes, board.col_holes):
        holes = sum(filter(None, margins))
        if None not in margins and (not ends or (holes and holes % ends == 0)):
            return {**fields, "stitches": holes // ends if ends else 1}
    raise InputError(
        f"the margins do not tell how many stitches join each of the {ends // 2} pairs of blocks; "
        "type the board in the text format, with a stitches: line"
    )


CODECS = (
    codecs.Puzzlekit(
        layouts=(("col_holes", "row_holes", "regions"), ("col_holes", "row_holes", None, "regions"))
    ),
    codecs.Janko(
        names=("stitches",),
        blocks={"areas": "regions", "rlabels": "row_holes", "clabels": "col_holes"},
        depth="stitches",
    ),
    codecs.Level(read=read_level),
    codecs.Task(read=read_task),
)
