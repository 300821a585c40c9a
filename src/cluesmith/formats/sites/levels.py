"""The level XML of 100 Logic Games: Snail, and Stitches under the name Join Me."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import dropwhile
from xml.parsers import expat

from cluesmith.engine.board.coerce import number_in
from cluesmith.errors import InputError, quoted
from cluesmith.formats.reading.entry import ReadResult, RecordBuilder
from cluesmith.formats.reading.lines import LARGEST_RECORD, TextLine, too_large
from cluesmith.formats.sites.borders import regions_within
from cluesmith.grid import grid_of


@dataclass
class _Level:
    line: int
    attributes: Mapping[str, str]
    text: dict[int, str] = field(default_factory=dict)  # By the number of its line.


class _Parser:
    """Collects the levels of a document that it is fed a line at a time."""

    def __init__(self) -> None:
        self.level: _Level | None = None
        self.finished: list[_Level] = []
        self.expat = expat.ParserCreate("utf-8")
        self.expat.StartElementHandler = self._start
        self.expat.EndElementHandler = self._end
        self.expat.CharacterDataHandler = self._text
        self.expat.StartDoctypeDeclHandler = self._refuse_definitions
        self.first = 0

    def feed(self, line: TextLine, is_last: bool = False) -> list[_Level]:
        self.first = self.first or line.number
        text = line.text.lstrip() if line.number == self.first else line.text
        try:
            self.expat.Parse(text + "\n" * (not is_last), is_last)
        except expat.ExpatError as error:
            raise line.fault(f"this is not valid XML: {expat.ErrorString(error.code)}") from None
        finished, self.finished = self.finished, []
        return finished

    @property
    def _line(self) -> int:
        return self.first + self.expat.CurrentLineNumber - 1

    def _start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if tag.lower() == "level":
            self.level = _Level(self._line, {key.lower(): v for key, v in attributes.items()})

    def _end(self, tag: str) -> None:
        if tag.lower() == "level" and self.level:
            self.finished.append(self.level)
            self.level = None

    def _text(self, text: str) -> None:
        if self.level:
            self.level.text[self._line] = self.level.text.get(self._line, "") + text

    def _refuse_definitions(self, name: str, system: object, public: object, inline: bool) -> None:
        if inline or system:
            raise InputError("XML that defines entities or a DTD is not read").at(line=self._line)


def read(lines: Iterable[TextLine], genre: str | None) -> Iterator[ReadResult]:
    parser, size, line = _Parser(), 0, TextLine(1, "", "")
    for line in dropwhile(lambda line: not line.text.lstrip().startswith("<"), lines):
        size += len(line.text) + 1
        if size > LARGEST_RECORD:
            raise too_large(line.number, "this XML file")
        for level in parser.feed(line):
            yield RecordBuilder(level.line, {"id": level.attributes.get("id")}).entry(
                partial(_fill, level)
            )
    parser.feed(line._replace(text=""), is_last=True)


def _fill(level: _Level, draft: RecordBuilder) -> None:
    lines = [TextLine(number, text.rstrip(), text) for number, text in level.text.items()]
    rows = [line._replace(text=line.text[:-1]) for line in lines if line.text.endswith("`")]
    if not rows:
        raise InputError("this level has no board: each of its lines must end with a backtick")
    for row in rows:
        if "\t" in row.text:
            raise row.fault("a board is read by position, so it cannot hold tabs; use spaces")
    if any("|" in row.text for row in rows):
        _stitches(rows, draft)
        draft.record["stitches"] = number_in(level.attributes.get("stitches", "").strip())
    else:
        givens = [[number_in(letter.strip()) for letter in row.text] for row in rows]
        largest = max((n for row in givens for n in row if isinstance(n, int)), default=0)
        draft.put("givens", givens, rows)
        draft.record |= {"genre": "snail", "digits": max(3, largest)}


def _stitches(rows: Sequence[TextLine], draft: RecordBuilder) -> None:
    if len(rows) % 2 or len(rows) < 4:
        raise rows[0].fault(f"a Join Me board of N rows has 2N+2 lines, not {len(rows)}")
    side = len(rows) // 2 - 1
    grid = grid_of(side, side)
    for number, row in enumerate(rows):
        if len(row.text) != 2 * side + 3:
            raise row.fault(f"this line has {len(row.text)} characters, not {2 * side + 3}")
        for at, mark in enumerate(row.text[: 2 * side + 1] if row is not rows[-1] else ""):
            if mark != " " and (mark, at % 2) != ("-|"[number % 2], 1 - number % 2):
                raise row.fault(f"character {at + 1}, {quoted(mark)}, is not part of a border")
    drawn = {
        g for g in grid.gaps if rows[g[0].row + g[1].row + 1].text[g[0].col + g[1].col + 1] != " "
    }
    beside, below = rows[1:-1:2], rows[-1].text
    draft.record["genre"] = "stitches"
    draft.put("regions", regions_within(grid, drawn), beside)
    draft.put("row_holes", [number_in(row.text[-2:].strip()) for row in beside], beside)
    margins = [number_in(below[2 * c : 2 * c + 2].strip()) for c in range(side)]
    draft.put("col_holes", margins, rows[-1:])
