"""The kinds of field that come ready made."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, compress, repeat
from operator import is_not
from string import ascii_lowercase, ascii_uppercase
from typing import Any

from cluesmith.drawing import Drawing, Entry, Margin, Sign, Wall
from cluesmith.engine.board.coerce import (
    Tokens,
    as_python,
    number_in,
    numbers_in,
    read_numbers,
    read_table,
    spelled,
    whole,
)
from cluesmith.engine.board.editors import Editor, Keypad, region_editor
from cluesmith.engine.board.kind import Kind, clue_keypad, printed_in_cells
from cluesmith.engine.board.mirror import Mirror
from cluesmith.engine.board.regions import are_connected, regions_of
from cluesmith.engine.phrases import counted
from cluesmith.errors import InputError, quoted
from cluesmith.grid import Cell, Gap, Grid, Line, Table, cell_names, in_rows

_NUMBERS_TRIED = 9


class RegionGrid(Kind[Table[int]]):
    """A label for each cell. The cells with one label are one connected region."""

    is_grid = True
    drawn_as = (Wall,)

    def read(self, raw: object, grid: Grid) -> Table[int]:
        if raw is None:
            raise InputError("this field is missing")
        written = read_table(raw, grid)
        is_words = all(type(label) is str for row in written for label in row)
        table = self._numbered(written) if is_words else numbers_in(written, grid, blanks=False)
        if are_connected(table):
            return table
        for region in regions_of(grid, table):
            first = region.cells[0]
            if apart := set(region).difference(grid.flood(first, region)):
                label = quoted(written[first.row][first.col])
                fault = f"the label {label} is used for two separate areas"
                raise InputError(f"{fault}, at {first} and {min(apart)}", row=min(apart).row)
        return table

    def parse(self, tokens: Tokens) -> object:
        return tokens

    def spell(self, value: Table[int], grid: Grid) -> Tokens:
        is_letters = all(1 <= label <= 26 for row in value for label in row)
        return [[ascii_uppercase[n - 1] if is_letters else str(n) for n in row] for row in value]

    def mirrored(self, value: Table[int], grid: Grid, mirror: Mirror) -> Table[int]:
        rows = mirror.table(value)
        numbers = {label: n for n, label in enumerate(dict.fromkeys(chain(*rows)), 1)}
        return tuple(tuple(map(numbers.__getitem__, row)) for row in rows)

    def editor(self, grid: Grid, digits: Sequence[str]) -> Editor:
        return region_editor(grid, lambda draft: self.read(draft, grid))

    def scanned(self, seen: Drawing) -> Sequence[object]:
        walls = {wall.gap for wall in seen.all(Wall)}
        return [seen.grid.areas(lambda gap: gap not in walls)]

    @staticmethod
    def _numbered(words: Table[str]) -> Table[int]:
        """Words as numbers. A stays 1 and 7 stays 7, so that a block keeps its name."""
        for r, row in enumerate(words):
            if "" in row:
                raise InputError(f"{Cell(r, row.index(''))} has no label", row=r)
        labels = list(dict.fromkeys(word for row in words for word in row))
        numbers = {label: number for number, label in enumerate(labels, 1)}
        for letters in (list(ascii_uppercase), list(ascii_lowercase)):
            if set(labels) <= set(letters):
                numbers = {label: letters.index(label) + 1 for label in labels}
        if all(type(n := number_in(label)) is int and str(n) == label for label in labels):
            numbers = {label: int(label) for label in labels}
        return tuple(tuple(map(numbers.__getitem__, row)) for row in words)


@dataclass(frozen=True)
class DigitGrid(Kind[Table[int | None]]):
    """A given digit, or None, for each cell. With `empties`, 0 is a cell given as empty."""

    empties: bool = False
    is_grid = True
    drawn_as = (Entry,)

    def read(self, raw: object, grid: Grid) -> Table[int | None]:
        if raw is None:
            return ((None,) * grid.width,) * grid.height
        return read_numbers(raw, grid, blanks=True)

    def parse(self, tokens: Tokens) -> object:
        empty = ("x", "X", "×") if self.empties else ()
        return [[0 if word in empty else number_in(word) for word in row] for row in tokens]

    def spell(self, value: Table[int | None], grid: Grid) -> Tokens:
        return [["x" if self.empties and n == 0 else spelled(n) for n in row] for row in value]

    def clues(self, value: Table[int | None], grid: Grid) -> Iterator[tuple[str, int]]:
        digits: list[Any] = list(chain.from_iterable(value))
        return compress(
            zip(cell_names(grid), digits, strict=True), map(is_not, digits, repeat(None))
        )

    def with_clues(
        self, value: Table[int | None], grid: Grid, clues: Mapping[str, Any]
    ) -> Table[int | None]:
        return in_rows(grid, map(clues.get, cell_names(grid)))

    def editor(self, grid: Grid, digits: Sequence[str]) -> Editor:
        def sketch(draft: object) -> Iterator[Entry]:
            for cell, digit in grid.by_cell(self.read(draft, grid)).items():
                if digit is not None:
                    yield Entry(cell, str(digit or "×"), given=True)

        keys = [*digits, "×"] if self.empties else digits
        keypad = clue_keypad(self, grid, grid.cells, keys, lambda _, k: 0 if k == "×" else int(k))
        return Editor(self.read(None, grid), keypad, sketch=sketch)

    def scanned(self, seen: Drawing) -> Sequence[object]:
        return [self.parse(printed_in_cells(seen))]


@dataclass(frozen=True)
class Margins(Kind[tuple[int | None, ...]]):
    """For each row, or for each column, a count of its cells, or None where that is hidden."""

    of_rows: bool
    drawn_as = (Margin,)

    def lines(self, grid: Grid) -> Sequence[Line]:
        return grid.rows if self.of_rows else grid.cols

    def read(self, raw: object, grid: Grid) -> tuple[int | None, ...]:
        lines = self.lines(grid)
        if raw is None:
            return (None,) * len(lines)
        raw = as_python(raw)
        if not isinstance(raw, list | tuple):
            raise InputError(f"expected a list of margins, not {quoted(raw)}")
        if len(raw) != len(lines):
            axis = counted(len(lines), "row" if self.of_rows else "column")
            raise InputError(f"there are {len(raw)} margins, but the board has {axis}")
        margins = tuple(map(whole, raw))
        for line, margin in zip(lines, margins, strict=True):
            if margin is not None and not (type(margin) is int and 0 <= margin <= len(line.cells)):
                wanted = f"a number from 0 to {len(line.cells)}"
                raise InputError(f"the margin of {line} is {quoted(margin)}, not {wanted}")
        return margins

    def parse(self, tokens: Tokens) -> object:
        return [number_in(word) for row in tokens for word in row]

    def spell(self, value: tuple[int | None, ...], grid: Grid) -> Tokens:
        return [[spelled(margin) for margin in value]]

    def clues(self, value: tuple[int | None, ...], grid: Grid) -> Iterator[tuple[str, int]]:
        margins = zip(self.lines(grid), value, strict=True)
        return ((line.name, margin) for line, margin in margins if margin is not None)

    def with_clues(
        self, value: tuple[int | None, ...], grid: Grid, clues: Mapping[str, Any]
    ) -> tuple[int | None, ...]:
        return tuple(clues.get(line.name) for line in self.lines(grid))

    def editor(self, grid: Grid, digits: Sequence[str]) -> Editor:
        lines = self.lines(grid)

        def sketch(draft: object) -> Iterator[Margin]:
            margins = zip(lines, self.read(draft, grid), strict=True)
            return (Margin(line, str(margin)) for line, margin in margins if margin is not None)

        spots, keys = [line.name for line in lines], list(map(str, range(len(lines[0].cells) + 1)))
        keypad = clue_keypad(self, grid, spots, keys, lambda _, key: int(key))
        return Editor(keypad=keypad, sketch=sketch)

    def scanned(self, seen: Drawing) -> Sequence[object]:
        margins = {margin.line: int(margin.text) for margin in seen.all(Margin)}
        return [list(map(margins.get, self.lines(seen.grid)))]

    def mirrored(self, value: tuple[int | None, ...], grid: Grid, mirror: Mirror) -> object:
        is_flipped = mirror.upside_down if self.of_rows else mirror.left_to_right
        return value[::-1] if is_flipped else value

    def trades_with(self, other: Kind[Any]) -> bool:
        return other == Margins(not self.of_rows)


@dataclass(frozen=True)
class Number(Kind[int]):
    """One whole number for the whole board."""

    default: int
    least: int
    most: int
    symbol: str | None = None  # The letter that the printed rules give it, such as k.
    drawn_as = ()

    def read(self, raw: object, grid: Grid) -> int:
        if (raw := whole(raw)) is None:
            return self.default
        if type(raw) is not int or not self.least <= raw <= self.most:
            wanted = f"a whole number from {self.least} to {self.most}"
            raise InputError(f"expected {wanted}, not {quoted(raw)}")
        return raw

    def parse(self, tokens: Tokens) -> object:
        return number_in(" ".join(word for row in tokens for word in row))

    def spell(self, value: int, grid: Grid) -> Tokens:
        return [[str(value)]]

    def editor(self, grid: Grid, digits: Sequence[str]) -> Editor:
        keys = list(map(str, range(self.least, self.most + 1)))
        return Editor(self.default, Keypad((), keys, lambda _, spot, key: int(key) if key else key))

    def scanned(self, seen: Drawing) -> Sequence[object]:
        """A picture does not show it. Of these, the solver finds the one that gives an answer."""
        usual = range(self.least, self.most + 1)[:_NUMBERS_TRIED]
        return list(dict.fromkeys([self.default, *usual]))


class GapList(Kind[tuple[str, ...]]):
    """Some of the board's gaps, by name. With `frame`, edges on the frame may be among them."""

    frame = False

    def __init__(self, *, frame: bool = False) -> None:
        self.frame = frame

    def read(self, raw: object, grid: Grid) -> tuple[str, ...]:
        if not isinstance(raw, list | tuple):
            raise InputError(f"expected a list of gaps such as r3c4-r3c5, not {quoted(raw)}")
        seen = set()
        for gap in (grid.place(name, inner=not self.frame) for name in raw):
            if not isinstance(gap, Gap):
                sort = "cell" if isinstance(gap, Cell) else "corner"
                raise InputError(f"{gap} is a {sort}, not a gap such as r3c4-r3c5")
            if gap in seen:
                raise InputError(f"{gap} is listed twice")
            seen.add(gap)
        return tuple(map(str, sorted(seen)))

    def parse(self, tokens: Tokens) -> object:
        return [word for row in tokens for word in row if word]

    def spell(self, value: tuple[str, ...], grid: Grid) -> Tokens:
        return [value]


class Signs(Kind[tuple[str, ...]]):
    """Inequalities between neighbours, such as r1c1<r1c2. Each is a clue, named by its gap."""

    def read(self, raw: object, grid: Grid) -> tuple[str, ...]:
        if not isinstance(raw, list | tuple | None):
            raise InputError(f"expected a list of signs such as r1c1<r1c2, not {quoted(raw)}")
        signs: dict[Gap, str] = {}
        for gap, smaller in self.pairs(raw or (), grid):
            if signs.setdefault(gap, self.sign(gap, smaller)) != self.sign(gap, smaller):
                raise InputError(f"{gap} has both signs")
        return tuple(signs[gap] for gap in sorted(signs))

    @staticmethod
    def sign(gap: Gap, smaller: Cell) -> str:
        return f"{gap.first}{'<' if smaller == gap.first else '>'}{gap.second}"

    @staticmethod
    def pairs(signs: Iterable[object], grid: Grid) -> Iterator[tuple[Gap, Cell]]:
        """Each sign as its gap and its smaller cell."""
        for sign in signs:
            ends = sign.replace(">", "<").split("<") if isinstance(sign, str) else []
            gap = grid.place("-".join(ends), inner=True) if len(ends) == 2 else None
            if not isinstance(gap, Gap):
                raise InputError(f"{quoted(sign)} is not a sign such as r1c1<r1c2")
            smaller = grid.place(ends[1] if ">" in str(sign) else ends[0])
            yield gap, gap.first if smaller == gap.first else gap.second

    def parse(self, tokens: Tokens) -> object:
        return [word for row in tokens for word in row if word]

    def spell(self, value: tuple[str, ...], grid: Grid) -> Tokens:
        return [value]

    def clues(self, value: tuple[str, ...], grid: Grid) -> Iterator[tuple[str, str]]:
        return ((sign.replace("<", "-").replace(">", "-"), sign) for sign in value)

    def with_clues(
        self, value: tuple[str, ...], grid: Grid, clues: Mapping[str, Any]
    ) -> tuple[str, ...]:
        return tuple(clues[name] for name in map(str, grid.gaps) if name in clues)

    def editor(self, grid: Grid, digits: Sequence[str]) -> Editor:
        def sketch(draft: object) -> Iterator[Sign]:
            return (Sign(*pair) for pair in self.pairs(self.read(draft, grid), grid))

        keypad = clue_keypad(self, grid, grid.gaps, [*"<>"], lambda gap, key: gap.replace("-", key))
        return Editor(keypad=keypad, sketch=sketch)

    def mirrored(self, value: tuple[str, ...], grid: Grid, mirror: Mirror) -> object:
        moved = (
            (mirror.place(gap, grid), mirror.cell(smaller, grid))
            for gap, smaller in self.pairs(value, grid)
        )
        return tuple(self.sign(gap, smaller) for gap, smaller in sorted(moved))
