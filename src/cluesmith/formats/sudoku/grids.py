"""A file of Sudokus: lines, grids of nine rows and pencil marks, in any mix."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from cluesmith.errors import InputError, quoted
from cluesmith.formats.reading.cells import fields, plain, separator_in, trimmed
from cluesmith.formats.reading.entry import ReadResult, RecordBuilder, failed
from cluesmith.formats.reading.lines import TextLine
from cluesmith.formats.reading.tables import CellRow
from cluesmith.formats.sudoku import cells as sudoku_cells
from cluesmith.formats.sudoku import one_line as sudoku_line
from cluesmith.formats.sudoku.cells import ALL, BLANKS

_BARS = re.compile(r"[|!:'\u2500-\u257f]")
_RULE = re.compile(r"[^\w,;]*+")
_DRAWN = re.compile(r"--|==|[\u2500\u2501\u2550]|\*{12}|^\W*\+")
_COMMENT = re.compile(r'[\s"]*+(//|#(?!(\d++\W++){8}\d))')  # In pencil marks, #367 is a cell.
_GROUP = re.compile(r"[^\d\s]{0,3}\d\S{0,20}")
_LONGEST_RUN = 9 * 100  # Rows held while grids follow one another with nothing between them.


def read(lines: Iterable[TextLine], genre: str | None) -> Iterator[ReadResult]:
    grids, is_list, has_begun = _Grids(), False, False
    for line in lines:
        if _COMMENT.match(line.text) or line.is_date:
            continue
        try:
            reader = sudoku_line.reader_of(line)
            row = None if reader else _row_in(line.text)
        except InputError as error:
            yield failed(error.at(line=line.number))
            continue
        if row is not None:
            is_list, has_begun = False, True
            yield from grids.add(CellRow(line, row))
        elif not reader and line.is_remark:
            yield from grids.pause()
        elif reader or not _is_rule(line.text):
            yield from grids.end()
            if reader:
                is_list = True
                yield RecordBuilder(line.number).entry(reader)
            elif cause := sudoku_line.fault_in(line):
                yield failed(line.fault(cause))
            elif is_list or (has_begun and not line.is_title and len(line.text) > 6):
                wanted = "expected a Sudoku, or # before a comment"
                yield failed(line.fault(f"{wanted}; not {quoted(line.text.strip())}"))
    yield from grids.end()


def _is_rule(text: str) -> bool:
    text = text.rstrip(",; \t")
    is_spaced_row = len(text.replace("|", " ").split()) == 9 and "--" not in text
    return bool(_RULE.fullmatch(text) and _DRAWN.search(text)) and not is_spaced_row


def _row_in(text: str) -> list[str] | None:
    """The cells of a line that is, or is nearly, a row of a grid."""
    text = plain(text)
    if _is_rule(text) or "E+" in text:
        return None
    if text.count("|") == 10:  # A Markdown table, whose cells may be empty.
        row = [cell.strip() for cell in text.split("|")[1:-1]]
    elif (
        _BARS.search(text)
        or not separator_in(text)
        or len(row := trimmed(fields(text), keep=9)) < 7
    ):
        row = re.findall(r'[^\s,;"]+', _BARS.sub(" ", text))
        groups = [word for word in row if not _RULE.fullmatch(word)]
        if len(groups) == 9 and len(row) > 9:
            row = groups  # The rest is frame.
        elif len(row) < 7 and 7 <= len(packed := re.findall(r"\+?.", "".join(row))) <= 11:
            row = packed
    odd = [cell for cell in row if cell not in BLANKS and not _GROUP.fullmatch(cell)]
    return row if 7 <= len(row) <= 11 and len("".join(odd)) <= 1 else None  # One may be a typo.


class _Grids:
    """Rows on their way to becoming grids. A blank line may stand between grids, or inside one."""

    def __init__(self) -> None:
        self.earlier: list[CellRow] = []  # Fewer than nine rows, from before a blank line.
        self.run: list[CellRow] = []

    def add(self, row: CellRow) -> Iterator[ReadResult]:
        self.run.append(row)
        if len(self.run) == _LONGEST_RUN:
            yield from self.pause()

    def pause(self) -> Iterator[ReadResult]:
        run, self.run = _without_gaps(self.run), []
        if self.earlier and len(self.earlier) + len(run) > 9:
            yield from self.end()
        self.earlier += run
        if len(self.earlier) >= 9:
            yield from self.end()

    def end(self) -> Iterator[ReadResult]:
        if self.run:
            yield from self.pause()
        rows, self.earlier = self.earlier, []
        if len(rows) % 9:
            yield failed(rows[0].line.fault(f"a Sudoku has 9 rows, but this grid has {len(rows)}"))
            return
        for start in range(0, len(rows), 9):
            yield RecordBuilder(rows[start].line.number).entry(
                partial(_fill, rows[start : start + 9])
            )


def _without_gaps(rows: list[CellRow]) -> list[CellRow]:
    """A spreadsheet's rows, less the empty ones that can only be gaps around the grids."""
    filled = [row for row in rows if any(row.cells)]
    if not any("" in row.cells[:9] for row in filled):
        return filled
    if len(rows) % 9 == 0:
        return rows
    if len(rows) % 10 in (0, 9) and not any(any(row.cells) for row in rows[9::10]):
        return [row for at, row in enumerate(rows) if at % 10 != 9]
    used = rows[rows.index(filled[0]) : rows.index(filled[-1]) + 1]
    return used if len(used) % 9 == 0 else rows


def _fill(rows: Sequence[CellRow], draft: RecordBuilder) -> None:
    for number, (line, row) in enumerate(rows, 1):
        if len(row) != 9:
            raise line.fault(f"row {number} has {len(row)} cells, not 9")
    cells = [cell for row in rows for cell in row.cells]
    written = "".join(cells)
    if len(digits := set(written) & set(ALL)) == 1 and (
        len(written) > 81 or any(row.cells.count(*digits) > 1 for row in rows)
    ):
        raise InputError("this diagram shows one digit alone; give it to `cluesmith fish`")
    sudoku_cells.fill(cells, [row.line for row in rows], draft)
