"""The level XML of 100 Logic Games. Each level is a drawing, and only that tells its genre."""

from collections.abc import Iterable
from functools import partial

from cluesmith.engine.codecs import Level
from cluesmith.errors import InputError
from cluesmith.formats.reading.entry import Reading, RecordBuilder
from cluesmith.formats.reading.lines import TextLine
from cluesmith.formats.reading.xml import Element, elements
from cluesmith.formats.sites.genres import declaring


def read(lines: Iterable[TextLine], genre: str | None) -> Reading:
    for found in elements(lines, "level"):
        if isinstance(found, Element):
            draft = RecordBuilder(found.line, {"id": found.attributes.get("id")})
            yield draft.entry(partial(_fill, found, genre))
        else:
            yield found


def _fill(level: Element, asked: str | None, draft: RecordBuilder) -> None:
    lines = [TextLine(number, text.rstrip(), text) for number, text in level.text.items()]
    rows = [line._replace(text=line.text[:-1]) for line in lines if line.text.endswith("`")]
    if not rows:
        raise InputError("this level has no board: each of its lines must end with a backtick")
    for row in rows:
        if "\t" in row.text:
            raise row.fault("a board is read by position, so it cannot hold tabs; use spaces")
    for genre, codec in declaring(Level, asked):
        try:
            fields = codec.read([row.text for row in rows], level.attributes)
        except InputError as error:
            raise error.at(line=None if error.row is None else rows[error.row].number) from None
        if fields is not None:
            draft.record["genre"] = genre.name
            for name, value in fields.items():
                # Where borders are drawn, the board's rows are on every second line.
                is_plain = isinstance(value, list | tuple) and len(value) == len(rows)
                draft.put(name, value, rows if is_plain else rows[1::2])
            return
    raise InputError("this level is not drawn as any genre that we read")
