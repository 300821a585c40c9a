"""A size line and bare grids, as puzzlekit and many small solvers have them; puzzlekit's datasets.

Nothing in such a text names its genre or its grids, so each layout of each genre is tried.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice, pairwise
from typing import Any, NamedTuple

from cluesmith.engine import DigitGrid, Genre, Margins, Number, Puzzle, RegionGrid, find_genre
from cluesmith.engine.board.coerce import BLANKS, number_in
from cluesmith.engine.codecs import Puzzlekit
from cluesmith.errors import InputError, quoted
from cluesmith.formats.reading.cells import cells, separator_in, trimmed, words
from cluesmith.formats.reading.entry import Reading, ReadResult, RecordBuilder, cannot_hold, failed
from cluesmith.formats.reading.lines import TextLine, lines_in, sections
from cluesmith.formats.sites.answers import answer_in
from cluesmith.formats.sites.genres import codec_for, declaring
from cluesmith.formats.sites.openings import SIZE_LINE
from cluesmith.grid import MAX_SIDE, grid_of

_HEADER = re.compile(SIZE_LINE)


class _Size(NamedTuple):
    height: int
    width: int
    is_side: bool  # Whether one number gave it. puzzlekit itself always writes two.


class _Layout(NamedTuple):
    genre: Genre
    fields: Sequence[str | None]
    size: _Size

    def blocks(self) -> Iterator[tuple[str | None, list[int]]]:
        """Each field, with the length of each of its rows."""
        height, width, _ = self.size
        for field in self.fields:
            kind = self.genre.puzzle.kinds().get(field or "")
            if isinstance(kind, Margins):
                yield field, [height if kind.of_rows else width]
            else:
                yield field, [width] * height

    def lengths(self) -> list[int]:
        return [length for _, lengths in self.blocks() for length in lengths]


def _size_in(line: TextLine) -> _Size | None:
    if not (match := _HEADER.match(line.text)):
        return None
    height, width, side = match.groups()
    return _Size(int(side or height), int(side or width), bool(side))


def _layouts(size: _Size, asked: str | None) -> list[_Layout]:
    """The layouts of the genre that was asked for, or else of all that have any."""
    genre = find_genre(asked) if asked else None
    codec = genre.codec(Puzzlekit) if genre else None
    found = [(genre, codec)] if genre and codec else declaring(Puzzlekit)
    layouts = (_Layout(genre, fields, size) for genre, codec in found for fields in codec.layouts)
    # After a lone number, one grid is a text that was cut short.
    return [layout for layout in layouts if len(layout.fields) > 1 or not size.is_side]


def opens(lines: Iterator[TextLine]) -> bool:
    """Whether the first line is a size. In a sheet, or as one number, it must be above labels."""
    size = _size_in(first := next(lines))
    if size is None or not (size.is_side or "" in cells(first.text)):
        return True
    said = (line for line in islice(lines, 5 * MAX_SIDE) if not line.is_remark)
    rows = [_cells(line, size.width) for line in islice(said, 2 * size.height)]
    full = (row for row in rows if len(row) == size.width and not {*BLANKS, "0"} & {*row})
    return any(a == b and len(a) < 4 for row in full for a, b in pairwise(row))


def read(lines: Iterable[TextLine], genre: str | None) -> Reading:
    for header, *below in sections(lines, _starts):
        size = _size_in(header)
        rows = [line for line in below if not line.is_remark]
        if size and (rows or not size.is_side):
            yield _entry(header, size, rows, genre)
        else:
            yield from (header, *rows)


def _starts(line: TextLine, held: list[TextLine]) -> bool:
    """Whether a line is the next puzzle's size, and not a row that is as short as one."""
    if not (own := _size_in(line)):
        return False
    if not (size := _size_in(held[0])):
        return True
    lengths = {2}  # Those of the rows that it could be.
    if own.is_side:
        lengths = {size.width} if separator_in(line.text) else {1, len(line.text.strip())}
    if lengths.isdisjoint([size.height, size.width]):
        return True
    rows = [row for row in held[1:] if not row.is_remark]
    layouts = [layout.lengths() for layout in _layouts(size, None)]
    if not any(len(rows) < len(each) and each[len(rows)] in lengths for each in layouts):
        return True
    lacks_labels = len(rows) == size.height and any("-" in row.text for row in rows)
    return held[-1].is_remark and len(rows) in map(len, layouts) and not lacks_labels


def _entry(
    header: TextLine, size: _Size, rows: Sequence[TextLine], genre: str | None, **known: object
) -> ReadResult:
    """The one puzzle that these rows can be."""
    layouts = _layouts(size, genre)
    fitting = [layout for layout in layouts if len(layout.lengths()) == len(rows)]
    # If no reading is sound, the fault is that of the likeliest.
    fitting.sort(key=lambda layout: _blank_labels(layout, rows))
    tried = [
        RecordBuilder(header.number, dict(known)).entry(partial(_fill, layout, rows))
        for layout in fitting
    ]
    sound = list(dict.fromkeys(entry.puzzle for entry in tried if entry.puzzle))
    names = list(dict.fromkeys(puzzle.genre for puzzle in sound))
    is_puzzlekit = not size.is_side and not any("0" in words(row.text) for row in rows)
    tip = ""
    if len(names) > 1:
        both = " and ".join(f"a {name.title()}" for name in names)
        cause = f"this text is both {both}"
        tip = "give " + " or ".join(f"--genre {name}" for name in names)
    elif len(sound) > 1 and not is_puzzlekit:  # That has one order.
        cause = (
            "either grid could be the regions; say which, by putting the lines "
            f'"genre: {names[0]}", "regions:" and "givens:" in place of the size'
        )
    elif tried:
        return next((entry for entry in tried if entry.puzzle), tried[0])
    else:
        counts = {layout.genre.name: len(layout.lengths()) for layout in reversed(layouts)}
        wanted = " and ".join(f"a {name.title()} {n}" for name, n in sorted(counts.items()))
        shown = f"{size.height}x{size.width}"
        cause = f"{len(rows)} rows follow the size {shown}, but puzzlekit gives {wanted}"
    return failed(header.fault(cause, tip=tip), header.number, known)


def _blank_labels(layout: _Layout, rows: Iterable[TextLine]) -> int:
    """How many of the cells that this layout takes for regions' labels look like blanks."""
    kinds = layout.genre.puzzle.kinds()
    fields = (field for field, lengths in layout.blocks() for _ in lengths)
    labelled = (
        r for r, f in zip(rows, fields, strict=True) if type(kinds.get(f or "")) is RegionGrid
    )
    return sum(word in (*BLANKS, "0") for row in labelled for word in words(row.text))


def _fill(layout: _Layout, rows: Iterable[TextLine], draft: RecordBuilder) -> None:
    grid_of(layout.size.height, layout.size.width)
    draft.record["genre"] = layout.genre.name
    rest = iter(rows)
    for field, lengths in layout.blocks():
        lines = list(islice(rest, len(lengths)))
        if field is None:
            continue
        kind, table = layout.genre.puzzle.kinds()[field], list(map(_row, lines, lengths))
        if isinstance(kind, RegionGrid):
            for line, row in zip(lines, table, strict=True):
                if any(label in BLANKS for label in row):
                    raise line.fault("this row should have a region's label in every cell", field)
            draft.put(field, table, lines)
        elif isinstance(kind, DigitGrid) and not kind.empties:
            draft.put(field, [[number_in(word) or None for word in row] for row in table], lines)
        else:
            draft.put(field, kind.parse(table), lines)


def _cells(line: TextLine, width: int) -> list[str]:
    """The cells of a row, which may have nothing between them."""
    row = trimmed(cells(line.text), keep=width)
    return list(row[0]) if len(row) == 1 and len(row[0]) == width else row


def _row(line: TextLine, width: int) -> list[str]:
    row = _cells(line, width)
    if len(row) != width:
        raise line.fault(f"this row has {len(row)} items, not {width}")
    return row


def read_dataset(dataset: Mapping[str, Any], text: str, line: int) -> Iterator[ReadResult]:
    """The puzzles of a dataset, whose JSON `text` starts on this `line`."""
    try:
        genre = find_genre(dataset["name"])
        if not genre.codec(Puzzlekit):
            raise InputError(f"puzzlekit datasets of {genre.name} are not read")
    except InputError as error:
        yield failed(error.at(line=line))
        return
    at = 0
    for name, item in dataset["data"].items():
        found = max(at, text.find(f'"{name}"', at, at + 2**17))
        line, at = line + text.count("\n", at, found), found
        yield RecordBuilder(line, {"id": name}).entry(partial(_from_dataset, item, genre))


def _from_dataset(item: object, genre: Genre, draft: RecordBuilder) -> Puzzle:
    if not isinstance(item, dict):
        raise InputError(f"expected an object with a problem, not {quoted(item)}")
    header, size, rows = _sized(item, "problem", draft.line)
    known = {**draft.record, "source": item.get("source") or None}
    if item.get("solution"):
        known["answer"] = answer_in(_sized(item, "solution", draft.line)[2], genre)
    return _entry(header, size, rows, genre.name, **known).puzzle_or_raise()


def _sized(item: Mapping[str, Any], key: str, at: int) -> tuple[TextLine, _Size, list[TextLine]]:
    text = item.get(key)
    lines = lines_in(text if isinstance(text, str) else "")
    rows = [line._replace(number=at) for line in lines if not line.is_remark]
    if not rows or not (size := _size_in(rows[0])):
        raise InputError(f"expected text that starts with a size, not {quoted(text)}", field=key)
    return rows[0], size, rows[1:]


def write(puzzle: Puzzle) -> str:
    fields = codec_for(puzzle, Puzzlekit, "puzzlekit").layouts[0]
    rows = [puzzle.grid.size]
    for name, kind in puzzle.kinds().items():
        if isinstance(kind, Number) and (number := getattr(puzzle, name)) != kind.default:
            raise cannot_hold("puzzlekit", f"{number} {name}, only {kind.default}")
    for name in filter(None, fields):
        value = getattr(puzzle, name)
        rows += value if puzzle.kinds()[name].is_grid else [value]
    return "\n".join(" ".join("-" if n is None else str(n) for n in row) for row in rows)
