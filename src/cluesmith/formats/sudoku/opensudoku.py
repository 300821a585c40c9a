"""The XML of the OpenSudoku app: its collections, and its exports with the player's work."""

import re
from collections.abc import Iterable

from cluesmith.errors import InputError, quoted
from cluesmith.formats.reading.entry import Reading, ReadResult, failed
from cluesmith.formats.reading.lines import TextLine
from cluesmith.formats.reading.xml import Element, elements
from cluesmith.formats.sudoku.board import Board, candidates_in

# By the version of a game's data. A cell's value and notes come first, and `editable` last.
_FIELDS_PER_CELL = {"1": 3, "2": 3, "3": 3, "4": 4, "5": 5}


def read(lines: Iterable[TextLine], genre: str | None) -> Reading:
    for found in elements(lines, "game"):
        yield _game(found) if isinstance(found, Element) else found


def _game(game: Element) -> ReadResult:
    data = game.attributes.get("data", game.attributes.get("cells_data", "")).strip()
    try:
        return Board.of(_cells(data), [TextLine(game.line, data, data)]).result()
    except InputError as error:
        return failed(error.at(line=game.line))


def _cells(data: str) -> str | list[str]:
    if not (header := re.match(r"version: *(\d+)\s", data)):
        if len(data) != 81:
            raise InputError(f"a game's data has 81 cells, but this has {len(data)}")
        return data
    version = header[1]
    if version not in _FIELDS_PER_CELL:
        raise InputError(f"OpenSudoku's data is read up to version 5, not {quoted(version)}")
    count = _FIELDS_PER_CELL[version]
    fields = [field for field in data[header.end() :].split("|") if field]
    if len(fields) != 81 * count:
        raise InputError(f"this game's data has {len(fields)} fields, not {81 * count}")
    return [_cell(fields[at : at + count], version) for at in range(0, len(fields), count)]


def _cell(fields: list[str], version: str) -> str:
    value, notes, *_, editable = fields
    notes_are = r"-|[1-9,]{1,18}" if version == "1" else "[0-9]{1,3}"
    if not re.fullmatch(f"[0-9] ({notes_are}) [01]", f"{value} {notes} {editable}"):
        raise InputError(f"{quoted('|'.join(fields))} is not a cell's value, notes and lock")
    if value != "0":
        return value if editable == "0" else f"+{value}"
    if version == "1":
        return candidates_in(sum(1 << (int(digit) - 1) for digit in set(notes) - {",", "-"}))
    # The app has two kinds of note, in a cell's corners and in its centre. Both are candidates.
    second = fields[2] if len(fields) > 3 and re.fullmatch("[0-9]{1,3}", fields[2]) else "0"
    return candidates_in(int(notes) | int(second))
