"""A forum's diagram of one digit's candidates. Only the fish commands read it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from cluesmith.builtin.sudoku.board import GRID, SECTORS, Sudoku
from cluesmith.builtin.sudoku.diagram import Diagram
from cluesmith.errors import InputError, quoted
from cluesmith.formats import detect
from cluesmith.formats.reading.entry import Reading, ReadResult, failed
from cluesmith.formats.reading.lines import TextLine, lines_in, uncut
from cluesmith.formats.skipped import accounted

_CELL = re.compile(r"[*#-]{0,2}[1-9]|[./]")
_ROW = re.compile(rf"[\s|!:]*+(?:(?:{_CELL.pattern})[\s|!:]*+){{5,13}}")
_LOOKED_AT = 40  # The lines in which a diagram must show itself.
_FEWEST_CANDIDATES = 4


@dataclass(frozen=True, kw_only=True)
class Diagrammed(Sudoku):
    """A blank board that carries a diagram through a batch of puzzles."""

    diagram: Diagram


def read(lines: Iterable[TextLine], genre: str | None) -> Iterator[ReadResult]:
    """The diagrams of a text that holds them; else its puzzles, in any other format."""
    lines = iter(lines)
    head = list(islice(lines, _LOOKED_AT))
    digits = re.findall("[1-9]", "".join(row.text for row in islice(_rows(head), 9)))
    if len(set(digits)) != 1 or len(digits) < _FEWEST_CANDIDATES:
        yield from detect.read(chain(head, lines), genre)
        return
    yield from accounted(_diagrams(uncut(chain(head, lines))))


def _diagrams(lines: Iterable[TextLine]) -> Reading:
    rows: list[TextLine] = []
    for line in lines:
        if not _ROW.fullmatch(line.text):
            yield line
            continue
        rows.append(line)
        if len(rows) == 9:
            yield _entry(rows)
            rows = []
    if rows:
        yield _entry(rows)


def _entry(rows: Sequence[TextLine]) -> ReadResult:
    try:
        board = Diagrammed(givens=GRID.table(dict.fromkeys(GRID.cells)), diagram=_diagram(rows))
    except InputError as error:
        return failed(error)
    return ReadResult(board, None, line=rows[0].number)


def parse_diagram(text: str) -> Diagram:
    """A forum's diagram of where one digit may go.

    Args:
        text: Nine rows of the digit or a dot, perhaps with bars, rules and the marks * # -.
    """
    return _diagram(list(_rows(lines_in(text))))


def _rows(lines: Iterable[TextLine]) -> Iterator[TextLine]:
    return (line for line in lines if _ROW.fullmatch(line.text))


def _diagram(rows: Sequence[TextLine]) -> Diagram:
    if len(rows) != 9:
        fault = f"a one-digit diagram has 9 rows of digits and dots, not {len(rows)}"
        raise InputError(fault).at(line=rows[0].number if rows else None)
    digit, cells = None, set()
    for row, line in zip(GRID.rows, rows, strict=True):
        words = _CELL.findall(line.text)
        if len(words) != 9:
            raise line.fault(f"{row} of the diagram has {len(words)} cells, not 9")
        for cell, word in zip(row.cells, words, strict=True):
            if word[-1].isdigit():
                digit = digit or word[-1]
                if word[-1] != digit:
                    raise line.fault(f"{cell} holds {quoted(word)} in a diagram of the {digit}s")
                cells.add(cell)
    if digit is None:
        raise rows[0].fault("this diagram has no candidate")
    solved = frozenset(sector for sector in SECTORS if cells.isdisjoint(sector.cells))
    return Diagram(int(digit), frozenset(cells), solved)
