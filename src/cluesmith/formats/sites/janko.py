"""The data of a janko.at puzzle page, bare or inside the saved page."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from cluesmith.engine.board.coerce import number_in
from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.errors import InputError, quoted
from cluesmith.formats.reading.cells import words
from cluesmith.formats.reading.entry import ReadResult, RecordBuilder
from cluesmith.formats.reading.lines import TextLine, sections
from cluesmith.formats.sites.answers import answer_in

# For each genre of the site: our name, the field that `depth` sets, and the field of each block.
_GENRES = {
    "kojun": ("kojun", None, {"problem": "givens", "areas": "regions"}),
    "stitches": (
        "stitches",
        "stitches",
        {"areas": "regions", "rlabels": "row_holes", "clabels": "col_holes"},
    ),
    "numbermaze": ("snail", "digits", {"problem": "givens", "lines": "path"}),
}
_SCRIPT = re.compile(r"<script[^<>]*application/x-janko[^<>]*>", re.I)
_BEGIN = re.compile(r"[\s\[]*+begin[\s\],;]*+$", re.I)
_END = re.compile(r"(?:^\s*+|(?<=[\d-]) ?|(?<=\b[nsew]) ?)\[?end\]?[\s,;]*+$|</script", re.I)
_BLOCK = re.compile(r"\[?([a-z]{3,}+)\]?[\s,;]*+$", re.I)
_PROPERTY = re.compile(r"([a-z]{3,}+)[\s,;]++(.+)", re.I)


def read(lines: Iterable[TextLine], genre: str | None) -> Iterator[ReadResult]:
    is_found = False
    for section in sections(_unwrapped(lines), lambda line, _: _BEGIN.match(line.text)):
        if _BEGIN.match(section[0].text) and any(line.text for line in section[1:]):
            is_found = True
            yield RecordBuilder(section[0].number).entry(partial(_fill, section[1:]))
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


def _fill(lines: Sequence[TextLine], draft: RecordBuilder) -> Puzzle:
    properties, blocks = _parts(lines)
    name = properties.get("puzzle", "")
    if name.lower() not in _GENRES:
        cause = f"janko.at's genre {quoted(name)} is not read, only {', '.join(_GENRES)}"
        raise InputError(cause if name else "the line that names the puzzle's genre is missing")
    genre, depth, fields = _GENRES[name.lower()]
    draft.record["genre"] = genre
    draft.record |= {
        k: html.unescape(properties[k]) for k in ("author", "source") if k in properties
    }
    if depth and "depth" in properties:
        draft.record[depth] = number_in(properties["depth"])
    height = number_in(properties.get("rows", properties.get("size", "")))
    for block, field in fields.items():
        is_grid = not field.endswith("holes")
        if block not in blocks and (block, genre) != ("problem", "kojun"):
            raise InputError(f"the block {block!r} is missing")
        if rows := _once(blocks.get(block, []), height if is_grid else 1, block):
            table = [words(row.text) for row in rows]
            numbers = [list(map(number_in, row)) for row in table]
            draft.put(
                field, table if block == "areas" else numbers if is_grid else numbers[0], rows
            )
        elif block in blocks:
            raise InputError(f"the block {block!r} is empty")
    if rows := _once(blocks.get("solution", []), height, "solution"):
        draft.put("answer", answer_in(rows, genre), rows)
    return draft.puzzle()


def _parts(lines: Iterable[TextLine]) -> tuple[dict[str, str], dict[str, list[TextLine]]]:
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
