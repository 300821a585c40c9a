"""The file that puzz.link saves a Kojun in, with the player's entries as marks."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import compress, islice

from cluesmith.engine.board.coerce import number_in
from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.errors import InputError, quoted
from cluesmith.formats.reading.cells import words
from cluesmith.formats.reading.entry import ReadResult, RecordBuilder, cannot_hold
from cluesmith.formats.reading.json_values import leading_value
from cluesmith.formats.reading.lines import TextLine, sections
from cluesmith.formats.sites.borders import border_rows, gaps_by_row, regions_within
from cluesmith.grid import Cell, Gap, Grid, grid_of

_FIRST = re.compile(r'[\s"]*+(v:[^/]*+/)?pzprv3', re.I)
_VARIANT = re.compile(r"v:[\w-]*+")
_AFTER_GRIDS = re.compile(r"\s*+(info:|history:|TrialData|https?:)")
_ENTRY = re.compile(r"(?:([0-9]{1,4})|[.+=%c-])?(?:\[([0-9,]{0,40})\])?")
_SLOTS = 4  # The pencil marks that a cell has room for.


def read(lines: Iterable[TextLine], genre: str | None) -> Iterator[ReadResult]:
    for section in sections(lines, _starts):
        if any(_FIRST.match(line.text) for line in section[:2]):
            yield RecordBuilder(section[0].number).entry(partial(fill, section))


def _starts(line: TextLine, held: list[TextLine]) -> bool:
    follows_variant = len(held) == 1 and _VARIANT.fullmatch(held[0].text.strip())
    return bool(_VARIANT.match(line.text) or (_FIRST.match(line.text) and not follows_variant))


def variant_of(puzzle: Puzzle) -> list[str]:
    """The puzzle's mark as a variant, if it came with one."""
    word = puzzle.extra.get("variant")
    return [word] if isinstance(word, str) and _VARIANT.fullmatch(word) else []


def fill(lines: Sequence[TextLine], draft: RecordBuilder) -> Puzzle:
    rows = list(_before_the_end(lines))
    for row in rows[:3]:
        if _VARIANT.fullmatch(row.text):
            draft.record["variant"] = row.text
            rows.remove(row)
    head = [word for row in rows[1:4] for word in words(row.text)]
    if head and head[0].lower() not in ("cojun", "kojun"):
        raise rows[1].fault(f"pzprv3 files of the genre {quoted(head[0])} are not read, only cojun")
    match [number_in(word) for word in head[1:]]:
        case [int(height), int(width)]:
            grid, rest = grid_of(height, width), iter(rows[4:])
        case _:
            raise InputError("expected the genre, the rows and the columns, a line each")
    regions = regions_within(grid, set(_borders(grid, rest)))
    given = _block(rest, grid.height, grid.width, "givens")
    for row in given:
        if "#" in words(row.text):
            raise row.fault("blocked cells are a variant that we lack")
    draft.record |= {"genre": "kojun", "regions": regions} | _credits(lines)
    draft.put("givens", [list(map(number_in, words(row.text))) for row in given], given)
    if entered := list(rest):
        entered = _block(iter(entered), grid.height, grid.width, "entries")
        draft.put("marks", dict(_marks(entered)), entered)
    return draft.puzzle()


def _before_the_end(lines: Iterable[TextLine]) -> Iterator[TextLine]:
    for line in lines:
        for part in line.text.split("/"):
            if _AFTER_GRIDS.match(part):
                return
            if text := part.strip(' \t,;"'):
                yield line._replace(text=text)


def _tokens(row: TextLine) -> list[str]:
    return re.findall(r'(?:[^\s,;"\[]|\[[^\[\]]*+\]?)++', row.text)


def _block(rows: Iterator[TextLine], height: int, width: int, what: str) -> list[TextLine]:
    block = list(islice(rows, height if width else 0))
    for row in block:
        if (count := len(_tokens(row))) != width:
            raise row.fault(f"this row of {what} has {count} items, not {width}")
    if width and len(block) < height:
        raise InputError(f"there are {len(block)} rows of {what}, not {height}")
    return block


def _borders(grid: Grid, rows: Iterator[TextLine]) -> Iterator[Gap]:
    for upright in (False, True):
        gaps = gaps_by_row(grid, upright=upright)
        block = _block(rows, len(gaps), grid.width - (not upright), "borders")
        for row, its_gaps in zip(block, gaps, strict=False):
            if odd := set(bits := _tokens(row)) - {"0", "1"}:
                raise row.fault(f"a border is 0 or 1, not {quoted(min(odd))}")
            yield from compress(its_gaps, map(int, bits))


def _marks(rows: Sequence[TextLine]) -> Iterator[tuple[str, list[str]]]:
    for r, row in enumerate(rows):
        for c, token in enumerate(_tokens(row)):
            if not (match := _ENTRY.fullmatch(token)):
                raise row.fault(f"the entry at {Cell(r, c)} is {quoted(token)}, not a number")
            if values := re.findall("[0-9]+", match[1] or match[2] or ""):
                yield str(Cell(r, c)), values


def _credits(lines: Iterable[TextLine]) -> dict[str, str]:
    """The author and source in the file's `info`, which need not be there or be sound."""
    info = "\n".join(line.raw for line in lines).partition("info:")[2]
    with suppress(ValueError, LookupError, TypeError):
        metadata = leading_value(info)[0]["metadata"]
        named = (name for name in ("author", "source") if metadata.get(name))
        return {name: metadata[name] for name in named if isinstance(metadata[name], str)}
    return {}


def keeps_marks(puzzle: Puzzle) -> bool:
    return all(0 < len(values) <= _SLOTS for values in puzzle.marks.values())


def write(puzzle: Puzzle) -> str:
    if puzzle.genre != "kojun":
        raise cannot_hold("pzprv3", f"a {puzzle.genre} puzzle")
    record, grid = puzzle.to_record(), puzzle.grid
    borders = (border_rows(grid, record["regions"], upright=up) for up in (False, True))
    rows = [[str(int(bit)) for bit in row] for block in borders for row in block]
    rows += [[str(digit or ".") for digit in row] for row in record["givens"]]
    rows += [[_entry(puzzle.marks.get(str(c), ())) for c in row.cells] for row in grid.rows]
    lines = [*variant_of(puzzle), "pzprv3", "cojun", str(grid.height), str(grid.width)]
    lines += ["".join(f"{token} " for token in row) for row in rows]
    if credits := {name: record[name] for name in ("author", "source") if name in record}:
        lines.append(f"info:{json.dumps({'metadata': credits})}")
    return "\n".join(lines)


def _entry(values: Sequence[str]) -> str:
    if len(values) == 1:
        return values[0]
    slots = [*values, *[""] * (_SLOTS - len(values))]
    return f".[{','.join(slots)}]" if 0 < len(values) <= _SLOTS else "."
