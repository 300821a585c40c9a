"""The data of a janko.at puzzle page, bare or inside the saved page."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from cluesmith.engine import Margins, RegionGrid, number_in
from cluesmith.engine.codecs import Janko
from cluesmith.errors import InputError
from cluesmith.formats.reading.cells import words
from cluesmith.formats.reading.entry import Reading, RecordBuilder
from cluesmith.formats.reading.lines import TextLine, sections
from cluesmith.formats.sites.answers import answer_in
from cluesmith.formats.sites.genres import named
from cluesmith.formats.sites.openings import JANKO_BEGIN

_SCRIPT = re.compile(r"<script[^<>]*application/x-janko[^<>]*>", re.I)
_BEGIN = re.compile(JANKO_BEGIN, re.I)
_END = re.compile(r"(?:^\s*+|(?<=[\d-]) ?|(?<=\b[nsew]) ?)\[?end\]?[\s,;]*+$|</script", re.I)
_BLOCK = re.compile(r"\[?([a-z]{3,}+)\]?[\s,;]*+$", re.I)
_PROPERTY = re.compile(r"([a-z]{3,}+)[\s,;]++(.+)", re.I)


def read(lines: Iterable[TextLine], genre: str | None) -> Reading:
    is_found = False
    for section in sections(_unwrapped(lines), lambda line, _: _BEGIN.match(line.text)):
        if not _BEGIN.match(section[0].text):
            yield from section
        elif any(line.text for line in section[1:]):
            is_found = True
            draft = RecordBuilder(section[0].number)
            yield draft.entry(partial(_fill, section[1:]))
            yield from draft.skipped
    if not is_found:
        raise InputError("this page holds no janko.at puzzle; save the page of one puzzle as HTML")


def _unwrapped(lines: Iterable[TextLine]) -> Iterator[TextLine]:
    """The lines, with a `begin` in place of the tag that holds the data."""
    for line in lines:
        text = line.text
        if "x-janko" in text and (tag := _SCRIPT.search(text)):
            yield line._replace(text="begin")
            text = text[tag.end() :]
        yield line._replace(text=text.strip())


def _fill(lines: Sequence[TextLine], draft: RecordBuilder) -> None:
    rest = iter(lines)
    properties, blocks = _parts(rest)
    draft.skipped += rest
    if "puzzle" not in properties:
        raise InputError("the line that names the puzzle's genre is missing")
    genre, codec = named(Janko, properties["puzzle"], "janko.at's pages")
    draft.record["genre"] = genre.name
    for name in ("author", "source"):
        if name in properties:
            draft.record[name] = html.unescape(properties[name])
    if codec.depth and "depth" in properties:
        draft.record[codec.depth] = number_in(properties["depth"])
    height = number_in(properties.get("rows", properties.get("size", "")))
    for block, field in codec.blocks.items():
        if block not in blocks and block in codec.optional:
            continue
        if not blocks.get(block):
            raise InputError(f"the block {block!r} is {'empty' if block in blocks else 'missing'}")
        kind = genre.puzzle.kinds()[field]
        rows = _once(blocks[block], 1 if isinstance(kind, Margins) else height, block)
        table = [words(row.text) for row in rows]
        if isinstance(kind, RegionGrid):
            draft.put(field, table, rows)
        else:
            numbers = [list(map(number_in, row)) for row in table]
            draft.put(field, numbers[0] if isinstance(kind, Margins) else numbers, rows)
    if rows := _once(blocks.get("solution", []), height, "solution"):
        draft.put("answer", answer_in(rows, genre), rows)


def _parts(lines: Iterator[TextLine]) -> tuple[dict[str, str], dict[str, list[TextLine]]]:
    """The properties and the blocks. No line is taken past the `end`."""
    properties: dict[str, str] = {}
    blocks: dict[str, list[TextLine]] = {}
    rows: list[TextLine] = []
    for line in lines:
        end = _END.search(line.text)
        text = line.text[: end.start()] if end else line.text
        if match := _BLOCK.match(text):
            rows = blocks.setdefault(match[1].lower(), [])
        elif match := _PROPERTY.match(text):
            properties[match[1].lower()] = match[2].rstrip(",;")
        elif words(text):
            rows.append(line._replace(text=text))
        if end:
            break
    return properties, blocks


def _once(rows: list[TextLine], height: object, block: str) -> list[TextLine]:
    """The rows of a block, which some pages print twice."""
    if not rows or not isinstance(height, int):
        return rows
    first = [words(row.text) for row in rows[:height]]
    if not height or [words(row.text) for row in rows] != first * (len(rows) // height):
        raise rows[0].fault(f"the block {block!r} has {len(rows)} rows, not {height}")
    return rows[:height]
