"""From the lines of a typed or pasted grid to rows of cells.

A spreadsheet pads every row to the width of the sheet, and writes an empty row of the board
just like a gap between two grids. Only the board's size tells them apart.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from cluesmith.engine.board.coerce import BLANKS
from cluesmith.formats.reading.cells import cells, trimmed
from cluesmith.formats.reading.lines import TextLine

Size: TypeAlias = tuple[int, int]


class CellRow(NamedTuple):
    line: TextLine
    cells: list[str]


def rows_of(lines: Sequence[TextLine], size: Size | None, *, has_blanks: bool) -> list[CellRow]:
    """The rows of a grid, on a board whose size may be known. They may still be ragged."""
    rows = [CellRow(line, cells(line.text)) for line in lines if line.text.strip(" ")]
    filled = [CellRow(line, [cell for cell in row if cell]) for line, row in rows if any(row)]
    if _is_packed(rows, filled, size):
        return [CellRow(line, list(row[0]) if len(row) == 1 else row) for line, row in filled]
    if not has_blanks or _is_spelled_out(rows, filled, size):
        indent = min((row.index(next(filter(None, row))) for _, row in rows if any(row)), default=0)
        return [CellRow(line, trimmed(row)[indent:]) for line, row in rows if any(row)]
    height, width = size or _square(rows)
    while len(rows) > height and not any(rows[-1].cells):
        rows.pop()
    if len(rows) > height == len(filled):
        rows = [row for row in rows if any(row.cells)]
    return [CellRow(line, trimmed(row, keep=width)) for line, row in rows]


def ungrouped(row: CellRow) -> CellRow:
    """A row of digits that was typed in groups, as in `53. .7. ...`, cell by cell."""
    is_grouped = all(len(cell) > 2 for cell in row.cells) and "." in "".join(row.cells)
    is_full = len(row.cells) > 1 and all(len(cell) == 3 and cell.isdigit() for cell in row.cells)
    return CellRow(row.line, list("".join(row.cells))) if is_grouped or is_full else row


def is_open_ended(rows: Sequence[CellRow]) -> bool:
    """Whether the last row and column are empty fields, and so may be the sheet's padding."""
    return bool(rows) and not any(rows[-1].cells) and not any(any(row[-1:]) for _, row in rows)


def _is_packed(rows: Sequence[CellRow], filled: Sequence[CellRow], size: Size | None) -> bool:
    """Whether the cells are single characters with nothing between them."""
    if size and size[1] == 1:
        return False
    if all(len(row) == 1 for _, row in rows):
        return True
    packed = all(len(row) == 1 and len(row[0]) > 1 for _, row in filled)
    is_whole = bool(filled) and (not size or (len(filled), len(filled[0].cells[0])) == size)
    return is_whole and (packed or any(len(row) == 1 and len(row[0]) > 2 for _, row in rows))


def _is_spelled_out(rows: Sequence[CellRow], filled: Sequence[CellRow], size: Size | None) -> bool:
    """Whether every cell is written, so that an empty field can only be padding."""
    if size:
        return len(filled) == size[0] and all(len(row) == size[1] for _, row in filled)
    has_dots = any(cell in BLANKS for _, row in filled for cell in row)
    used = {tuple(map(bool, trimmed(row))) for _, row in rows if any(row)}
    is_block = len(filled) > 1 and len(used) == 1 and all(list(u) == sorted(u) for u in used)
    return has_dots and is_block and len(filled[0].cells) > 1


def _square(rows: Sequence[CellRow]) -> Size:
    """The size of a board that only a grid with empty fields gives: square, if that loses none."""
    height, width = len(rows), max((len(row) for _, row in rows), default=0)
    side = min(height, width)
    beyond = (cell for r, (_, row) in enumerate(rows) for cell in (row[side:] if r < side else row))
    return (height, width) if any(beyond) else (side, side)
