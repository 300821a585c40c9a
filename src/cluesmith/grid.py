"""The geometry of a rectangular board, and the names of its parts."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, pairwise
from typing import NamedTuple, TypeAlias, TypeVar

from cluesmith.errors import InputError, quoted

T = TypeVar("T")
Table: TypeAlias = tuple[tuple[T, ...], ...]

MAX_SIDE = 64


class Cell(NamedTuple):
    """A cell, counted from 0. Its name, such as r3c4, counts from 1."""

    row: int
    col: int

    @lru_cache(maxsize=MAX_SIDE**2)  # noqa: B019 (a cell is small, and clues go by its name)
    def __str__(self) -> str:
        return f"r{self.row + 1}c{self.col + 1}"


class Gap(NamedTuple):
    """The edge between two neighbouring cells, the upper or left one first.

    On the frame, one of the cells lies outside the board: r0c1-r1c1 is the top of r1c1.
    """

    first: Cell
    second: Cell

    @lru_cache(maxsize=2 * MAX_SIDE**2)  # noqa: B019 (a gap is small, and answers name many)
    def __str__(self) -> str:
        return f"{self.first}-{self.second}"

    @property
    def upright(self) -> bool:
        """Whether one of the cells stands above the other."""
        return self.first.col == self.second.col

    @property
    def ends(self) -> tuple["Corner", "Corner"]:
        """The corners that it runs between, the upper or left one first."""
        row, col = self.second
        last = Corner.at(row, col + 1) if self.upright else Corner.at(row + 1, col)
        return Corner.at(row, col), last


class Corner(NamedTuple):
    """The point where four cells meet, named by the upper left and the lower right: r1c1+r2c2.

    On the frame, some of the four lie outside the board.
    """

    first: Cell
    second: Cell

    def __str__(self) -> str:
        return f"{self.first}+{self.second}"

    @classmethod
    def at(cls, row: int, col: int) -> "Corner":
        """The top left corner of a cell, which may lie just below or right of the board.

        Args:
            row: The cell's row, from 0.
            col: Its column.
        """
        return cls(Cell(row - 1, col - 1), Cell(row, col))


Place: TypeAlias = Cell | Gap | Corner


def cells_in(places: Iterable[Place]) -> list[Cell]:
    """The cells that name these places, each once. See also `Grid.cells_at`."""
    ends = ((place,) if isinstance(place, Cell) else place for place in places)
    return list(dict.fromkeys(chain.from_iterable(ends)))


@dataclass(frozen=True, eq=False)
class Line:
    """A row or a column."""

    is_row: bool
    index: int
    cells: tuple[Cell, ...]

    @cached_property
    def name(self) -> str:
        """Its name as a clue: row3 or col4."""
        return f"{'row' if self.is_row else 'col'}{self.index + 1}"

    def __str__(self) -> str:
        return f"{'row' if self.is_row else 'column'} {self.index + 1}"


_PLACE = re.compile(r"r(\d{1,4})c(\d{1,4})(?:\s*([-+])\s*r(\d{1,4})c(\d{1,4}))?", re.I | re.A)


class Grid:
    """The cells, lines and gaps of a board of one size. Get one from `grid_of`.

    Its `gaps` lie between two of its cells. Its `edges` are those and the ones on the frame.
    """

    def __init__(self, height: int, width: int) -> None:
        self.height = height
        self.width = width
        self.size = height, width
        table = [tuple(Cell(r, c) for c in range(width)) for r in range(height)]
        self.cells = tuple(chain.from_iterable(table))
        self.rows = tuple(Line(True, r, cells) for r, cells in enumerate(table))
        self.cols = tuple(Line(False, c, self.cells[c::width]) for c in range(width))
        self.lines = self.rows + self.cols
        self.gaps = tuple(sorted(Gap(*two) for line in self.lines for two in pairwise(line.cells)))
        self.upright_gaps = tuple(gap for gap in self.gaps if gap.upright)

    def __reduce__(self) -> tuple[object, tuple[int, int]]:
        return grid_of, self.size

    def __str__(self) -> str:
        return f"{self.height}x{self.width}"

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell.row < self.height and 0 <= cell.col < self.width

    @cached_property
    def neighbours(self) -> Mapping[Cell, Sequence[Cell]]:
        """For each cell, those that share an edge with it, in reading order."""
        found: dict[Cell, list[Cell]] = {cell: [] for cell in self.cells}
        for first, second in self.gaps:
            found[first].append(second)
            found[second].append(first)
        return found

    @cached_property
    def sides(self) -> Mapping[Cell, Sequence[Gap]]:
        """For each cell, its four edges: the top, the left, the right and the bottom."""
        return {
            cell: (
                Gap(Cell(cell.row - 1, cell.col), cell),
                Gap(Cell(cell.row, cell.col - 1), cell),
                Gap(cell, Cell(cell.row, cell.col + 1)),
                Gap(cell, Cell(cell.row + 1, cell.col)),
            )
            for cell in self.cells
        }

    @cached_property
    def edges(self) -> tuple[Gap, ...]:
        """Every side of a cell, the frame included."""
        return tuple(sorted({*chain.from_iterable(self.sides.values())}))

    @cached_property
    def corners(self) -> Mapping[Corner, Sequence[Gap]]:
        """Every corner of a cell, in reading order, with the edges that meet there."""
        found: dict[Corner, list[Gap]] = {}
        for edge in self.edges:
            for corner in edge.ends:
                found.setdefault(corner, []).append(edge)
        return dict(sorted(found.items()))

    def cells_at(self, places: Iterable[Place]) -> list[Cell]:
        """The board's cells that are among these places or touch them, each once.

        Args:
            places: Cells, gaps and corners.
        """
        cells: list[Cell] = []
        for place in places:
            cells += cells_in(self.corners[place] if isinstance(place, Corner) else [place])
        return [cell for cell in dict.fromkeys(cells) if cell in self]

    @cached_property
    def _named_outside(self) -> Mapping[str, Place]:
        places: list[Place] = [*self.edges, *self.corners]
        return {str(place): place for place in places}

    @cached_property
    def _named(self) -> Mapping[str, Place]:
        places: list[Place] = [*self.cells, *self.gaps]
        return {str(place): place for place in places}

    def each(self, table: Iterable[Iterable[T]]) -> Iterator[tuple[Cell, T]]:
        """Each cell with its value.

        Args:
            table: Rows with a value for each cell.
        """
        return zip(self.cells, chain.from_iterable(table), strict=True)

    def by_cell(self, table: Iterable[Iterable[T]]) -> dict[Cell, T]:
        """Rows of values as a mapping from cells.

        Args:
            table: Rows with a value for each cell.
        """
        return dict(self.each(table))

    def table(self, values: Mapping[Cell, T]) -> Table[T]:
        """A mapping from cells as rows of values.

        Args:
            values: A value for each cell. Other keys are passed over.
        """
        return in_rows(self, map(values.__getitem__, self.cells))

    def flood(self, start: Cell, within: Iterable[Cell]) -> Iterator[Cell]:
        """The cells that can be reached from one, nearest first.

        Args:
            start: The cell to start from, which comes first.
            within: The cells that may be stepped on.
        """
        left, front = set(within) - {start}, [start]
        for cell in front:
            yield cell
            for neighbour in self.neighbours[cell]:
                if neighbour in left:
                    left.remove(neighbour)
                    front.append(neighbour)

    def areas(self, joined: Callable[[Gap], bool]) -> Table[int]:
        """The areas that some gaps hold together, numbered from 1 in reading order.

        Args:
            joined: Whether the two cells of a gap are in one area.
        """
        numbers: dict[Cell, int] = {}
        count = 0
        for start in self.cells:
            if start in numbers:
                continue
            count += 1
            numbers[start] = count
            front = [start]
            for cell in front:
                for other in self.neighbours[cell]:
                    if other not in numbers and joined(Gap(*sorted((cell, other)))):
                        numbers[other] = count
                        front.append(other)
        return self.table(numbers)

    def place(self, name: object, *, inner: bool = False) -> Place:
        """The cell, gap or corner that a name stands for.

        Args:
            name: Such as r3c4, r3c4-r3c5 or r3c4+r4c5.
            inner: Whether to refuse corners, and edges on the frame.
        """
        if isinstance(name, str) and name in self._named:
            return self._named[name]
        match = _PLACE.fullmatch(name.strip()) if isinstance(name, str) else None
        if not match or (inner and match[3] == "+"):
            raise InputError(f"{quoted(name)} is not a name such as r3c4 or r3c4-r3c5")
        numbers = [int(number) - 1 for number in match.group(1, 2, 4, 5) if number]
        cells = sorted(map(Cell, numbers[::2], numbers[1::2]))
        if match[3] and not inner:
            plain = match[3].join(map(str, cells))
            if plain in self._named_outside:
                return self._named_outside[plain]
        for cell in cells:
            if cell not in self:
                raise InputError(f"{cell} is outside this {self} board")
        if len(cells) == 1:
            return cells[0]
        if match[3] == "+":
            raise InputError(f"{quoted(name)} is not a corner such as r3c4+r4c5")
        if cells[1] not in self.neighbours[cells[0]]:
            raise InputError(f"{cells[0]} and {cells[1]} do not share an edge")
        return Gap(*cells)


@lru_cache(maxsize=32)
def grid_of(height: int, width: int) -> Grid:
    """The grid of this size.

    Args:
        height: The number of rows, from 1 to 64.
        width: The number of columns, likewise.
    """
    if not (1 <= height <= MAX_SIDE and 1 <= width <= MAX_SIDE):
        size = f"{quoted(height)}x{quoted(width)}"
        raise InputError(f"a board is from 1x1 to {MAX_SIDE}x{MAX_SIDE}, not {size}")
    return Grid(height, width)


@lru_cache(maxsize=32)
def cell_names(grid: Grid) -> tuple[str, ...]:
    """The names of a grid's cells, in reading order."""
    return tuple(map(str, grid.cells))


def in_rows(grid: Grid, values: Iterable[T]) -> Table[T]:
    """A value for each cell, in reading order, as rows."""
    return tuple(zip(*[iter(values)] * grid.width, strict=True))
