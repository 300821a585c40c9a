"""The grid text of puzzlekit, for Kojun and Stitches, and the JSON of its datasets."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from cluesmith.engine.board.coerce import BLANKS, number_in
from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.engine.genre import find_genre
from cluesmith.errors import InputError, quoted
from cluesmith.formats.reading.cells import cells, trimmed, words
from cluesmith.formats.reading.entry import ReadResult, RecordBuilder, cannot_hold, failed
from cluesmith.formats.reading.lines import TextLine, lines_in, sections
from cluesmith.formats.sites.answers import answer_in
from cluesmith.grid import grid_of

_HEADER = re.compile(r'[\s"]*+([0-9]{1,4})[\s,;"]++([0-9]{1,4})[\s,;"]*+$')


def read(lines: Iterable[TextLine], genre: str | None) -> Iterator[ReadResult]:
    for section in sections(lines, _starts):
        if _HEADER.match(section[0].text):
            yield _entry(section, genre)


def _starts(line: TextLine, held: list[TextLine]) -> bool:
    """Whether a line is the next puzzle's header, and not a row that is two cells long."""
    if not _HEADER.match(line.text):
        return False
    if not (header := _HEADER.match(held[0].text)):
        return True
    height, width = map(int, header.groups())
    if 2 not in (height, width):
        return True
    rows = [row for row in held[1:] if not row.is_remark]
    if width != 2:
        return len(rows) != 1  # That is the place of a Stitches' row margins.
    is_whole = len(rows) in (2 * height, height + 2) or (
        len(rows) == height and not any("-" in row.text for row in rows)
    )
    return len(rows) >= 2 * height + 2 or (is_whole and held[-1].is_remark)


def _entry(lines: Sequence[TextLine], genre: str | None, **known: object) -> ReadResult:
    """The one puzzle that these lines can be. Nothing but their shape tells the genre."""
    header = lines[0]
    height, width = map(int, words(header.text))
    rows = [line for line in lines[1:] if not line.is_remark]
    counts = {"kojun": (2 * height, height), "stitches": (height + 2, 2 * height + 2)}
    if genre in counts:
        counts = {genre: counts[genre]}
    tried = [
        RecordBuilder(header.number, {"genre": name, **known}).entry(
            partial(_fill, rows, height, width)
        )
        for name in counts
        if len(rows) in counts[name]
    ]
    sound = [entry for entry in tried if entry.puzzle]
    if len(sound) > 1:
        cause = "this text is both a Kojun and a Stitches; give --genre kojun or --genre stitches"
    elif tried:
        return (sound or tried)[0]
    else:
        wanted = " and ".join(f"a {name.title()} {count[0]}" for name, count in counts.items())
        cause = f"{len(rows)} rows follow the size {height}x{width}, but puzzlekit gives {wanted}"
    return failed(header.fault(cause), header.number, known)


def _fill(rows: Sequence[TextLine], height: int, width: int, draft: RecordBuilder) -> None:
    grid_of(height, width)
    labelled = rows[-height:]
    if draft.record["genre"] == "stitches":
        draft.put("col_holes", list(map(number_in, _row(rows[0], width))), rows[:1])
        draft.put("row_holes", list(map(number_in, _row(rows[1], height))), rows[1:2])
    elif given := rows[:-height]:
        draft.put("givens", [list(map(number_in, _row(row, width))) for row in given], given)
    draft.put("regions", labels := [_row(row, width) for row in labelled], labelled)
    for line, row in zip(labelled, labels, strict=True):
        if any(label in BLANKS for label in row):
            raise line.fault("this row should have a region's label in every cell", "regions")


def _row(line: TextLine, width: int) -> list[str]:
    row = trimmed(cells(line.text), keep=width)
    if len(row) != width:
        raise line.fault(f"this row has {len(row)} items, not {width}")
    return row


def read_dataset(dataset: Mapping[str, Any], text: str, line: int) -> Iterator[ReadResult]:
    """The puzzles of a dataset, whose JSON `text` starts on this `line`."""
    try:
        genre = find_genre(dataset["name"]).name
        if genre not in ("kojun", "stitches"):
            raise InputError(f"puzzlekit datasets of {genre} are not read")
    except InputError as error:
        yield failed(error.at(line=line))
        return
    at = 0
    for name, item in dataset["data"].items():
        found = max(at, text.find(f'"{name}"', at, at + 2**17))
        line, at = line + text.count("\n", at, found), found
        yield RecordBuilder(line, {"id": name}).entry(partial(_from_dataset, item, genre))


def _from_dataset(item: object, genre: str, draft: RecordBuilder) -> Puzzle:
    if not isinstance(item, dict):
        raise InputError(f"expected an object with a problem, not {quoted(item)}")
    problem = _sized(item, "problem", draft.line)
    known = {**draft.record, "source": item.get("source") or None}
    if item.get("solution"):
        known["answer"] = answer_in(_sized(item, "solution", draft.line)[1:], genre)
    return _entry(problem, genre, **known).puzzle_or_raise()


def _sized(item: Mapping[str, Any], key: str, number: int) -> list[TextLine]:
    text = item.get(key)
    lines = lines_in(text if isinstance(text, str) else "")
    rows = [line._replace(number=number) for line in lines if not line.is_remark]
    if not rows or not _HEADER.match(rows[0].text):
        raise InputError(f"expected text that starts with a size, not {quoted(text)}", field=key)
    return rows


def write(puzzle: Puzzle) -> str:
    record = puzzle.to_record()
    if puzzle.genre == "kojun":
        clues = record["givens"]
    elif puzzle.genre != "stitches":
        raise cannot_hold("puzzlekit", f"a {puzzle.genre} puzzle")
    elif record["stitches"] != 1:
        raise cannot_hold("puzzlekit", f"{record['stitches']} stitches between neighbours, only 1")
    else:
        clues = [record["col_holes"], record["row_holes"]]
    rows = [puzzle.grid.size, *clues, *record["regions"]]
    return "\n".join(" ".join("-" if n is None else str(n) for n in row) for row in rows)
