"""What a reader hands over for each puzzle, and how a fault finds its line."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from msgspec import Struct, field
from msgspec.structs import replace

from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.engine.genre import find_genre
from cluesmith.errors import InputError
from cluesmith.formats.reading.lines import TextLine

_VARIANT = "the setter marked this board as a variant; it is read under the usual rules"


class ReadResult(Struct, frozen=True):
    """One puzzle of an input, or the error that stands in its place."""

    puzzle: Puzzle | None
    error: InputError | None
    id: str | int | None = None
    source: str = ""
    line: int | None = None
    warning: str | None = None  # Something that the reader of a sound puzzle should be told.

    def puzzle_or_raise(self) -> Puzzle:
        if self.puzzle is None:
            raise self.error or InputError("there is no puzzle here")
        return self.puzzle

    def warning_of(self, warning: str) -> "ReadResult":
        """The same, with one more warning."""
        return replace(self, warning="; also, ".join(filter(None, [self.warning, warning])))


# What a reader yields: a result for each puzzle, and each line that it skips.
Reading: TypeAlias = Iterator[ReadResult | TextLine]


class RecordBuilder(Struct):
    """A puzzle's JSON object as a reader gathers it, with the line of each field and row."""

    line: int
    record: dict[str, Any] = field(default_factory=dict)
    starts: dict[str, int] = field(default_factory=dict)
    rows: dict[str, Sequence[int]] = field(default_factory=dict)
    warning: str | None = None
    skipped: list[TextLine] = field(default_factory=list)  # Lines that follow the puzzle's end.

    def put(self, name: str, value: object, lines: Sequence[TextLine]) -> None:
        """Set a field whose rows stand on these lines."""
        self.record[name] = value
        self.rows[name] = [line.number for line in lines]
        if lines:
            self.starts.setdefault(name, lines[0].number)

    def puzzle(self) -> Puzzle:
        return find_genre(self.record.get("genre")).puzzle.from_record(self.record)

    def entry(self, fill: Callable[["RecordBuilder"], Puzzle | None] | None = None) -> ReadResult:
        """The puzzle or its located error, once `fill` has gathered the fields or made it."""
        try:
            puzzle = (fill(self) if fill else None) or self.puzzle()
        except InputError as error:
            return failed(error.at(line=self._line_of(error)), self.line, self.record)
        entry = ReadResult(puzzle, None, puzzle.id, line=self.line, warning=self.warning)
        return entry.warning_of(_VARIANT) if puzzle.extra.get("variant") else entry

    def _line_of(self, error: InputError) -> int:
        rows = self.rows.get(error.field or "", ())
        if error.row is not None and error.row < len(rows):
            return rows[error.row]
        return self.starts.get(error.field or "", self.line)


def failed(
    error: InputError, line: int | None = None, record: Mapping[str, Any] | None = None
) -> ReadResult:
    name = record.get("id") if record else None
    error = error.with_traceback(None)  # Or it would keep the reader's frames alive.
    return ReadResult(
        None, error, name if type(name) in (str, int) else None, line=line or error.line
    )


def cannot_hold(format: str, what: str) -> InputError:
    return InputError(f"the {format} format cannot hold {what}; json and text hold every puzzle")
