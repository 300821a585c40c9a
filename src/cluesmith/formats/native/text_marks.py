"""A solver's marks in the text format: a grid, lists such as `sewn:`, or `r1c1=1/2` by name."""

from collections.abc import Iterator, Sequence

from cluesmith.engine.board.coerce import BLANKS, Tokens, read_table
from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.errors import InputError, quoted
from cluesmith.formats.reading.cells import words
from cluesmith.formats.reading.lines import TextLine
from cluesmith.formats.reading.rectangle import rectangle
from cluesmith.formats.reading.tokenizer import rows_in
from cluesmith.grid import Cell, Place

_EMPTY = "."  # The face of an empty cell. A dot in a grid is an untouched cell, so it is typed x.


class Marker:
    """Gathers the marks of one puzzle."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.unknowns = puzzle.unknowns()
        self.marks: dict[str, list[str]] = {}

    def read(self, key: str, lines: Sequence[TextLine]) -> None:
        line = lines[0]
        try:
            for line, name, token in self._tokens(key, lines):  # noqa: B007 (the fault's line)
                place = self.puzzle.grid.place(name)
                if place not in self.unknowns:
                    raise InputError(f"there is nothing to decide at {place}")
                if str(place) in self.marks:
                    raise InputError(f"{place} is marked twice")
                self.marks[str(place)] = self._values(place, token)
        except InputError as error:
            error.field = key
            raise error.at(line=line.number) from None

    def _tokens(self, key: str, lines: Sequence[TextLine]) -> Iterator[tuple[TextLine, str, str]]:
        named = [(line, word) for line in lines for word in words(line.text)]
        if key in self.puzzle.mark_lists:
            yield from ((line, word, self.puzzle.mark_lists[key] + "/") for line, word in named)
        elif all("=" in word for _, word in named):
            yield from ((line, *word.partition("=")[::2]) for line, word in named)
        else:
            rows = rectangle(rows_in(lines), self.puzzle.grid.size, has_blanks=True)
            try:
                read_table([row.cells for row in rows], self.puzzle.grid)
            except InputError as error:
                raise error.at(line=rows[error.row or 0].line.number) from None
            for r, (line, row, _) in enumerate(rows):
                yield from (
                    (line, str(Cell(r, c)), t) for c, t in enumerate(row) if t not in BLANKS
                )

    def _values(self, place: Place, token: str) -> list[str]:
        alphabet = self.puzzle.alphabet
        letters = [self._value(letter) for letter in token]
        is_run = "." not in token and all(v in alphabet for v in letters)
        if "/" in token:
            values = [self._value(word) for word in token.split("/") if word]
        elif not is_run or len(set(letters)) < len(letters):
            values = [self._value(token)]
        elif len(token) > 1 and set(alphabet.get(token, ())) & set(self.unknowns[place]):
            either = f"{token}/ for the one value or {'/'.join(token)} for the candidates"
            raise InputError(f"{place} is marked {token}, which reads two ways; write {either}")
        else:
            values = letters
        for value in values:
            if value not in alphabet:
                known = " ".join(map(_typed, alphabet))
                raise InputError(f"{place} is marked {quoted(token)}, but the values are {known}")
        return values

    def _value(self, word: str) -> str:
        if word in self.puzzle.alphabet:
            return word
        return _EMPTY if word in ("x", "X", "×") else word.lower()


def spelled_marks(puzzle: Puzzle) -> Iterator[tuple[str, Tokens]]:
    """The keys that hold a puzzle's marks, each with its words."""
    left = dict(puzzle.marks)
    for key, value in puzzle.mark_lists.items():
        if names := [name for name, values in left.items() if values == (value,) and "-" in name]:
            yield key, [names]
            for name in names:
                del left[name]
    tokens = {name: _token(puzzle, left[name]) for name in puzzle.marks if name in left}
    if tokens and (puzzle.mark_lists or any("-" in name for name in tokens)):
        yield "marks", [[f"{name}={token}" for name, token in tokens.items()]]
    elif tokens:
        yield "marks", [[tokens.get(str(c), ".") for c in row.cells] for row in puzzle.grid.rows]


def _typed(value: str) -> str:
    return "x" if value == _EMPTY else value


def _token(puzzle: Puzzle, values: Sequence[str]) -> str:
    typed = list(map(_typed, values))
    run = "".join(typed)
    if len(typed) == 1:
        return f"{run}/" if len(run) > 1 and run.isdigit() else run
    is_plain = len(run) == len(typed) > 1 and run not in puzzle.alphabet
    return run if is_plain else "/".join(typed) or "/"
