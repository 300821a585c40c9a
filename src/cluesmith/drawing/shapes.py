"""What a genre draws with. Shapes stand on cells, gaps and lines; renderers give them a look."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias

from cluesmith.grid import Cell, Gap, Grid, Line, Place

# The values on show, by name, for each place that has any: one is an entry, more are pencil marks.
Shown: TypeAlias = Mapping[Place, tuple[str, ...]]

Role: TypeAlias = Literal["focus", "cause", "effect", "mistake", "assumed", "base", "cover"]


@dataclass(frozen=True)
class _OnCell:
    """A shape that is fully described by its cell."""

    cell: Cell


@dataclass(frozen=True)
class _OnGap:
    """A shape that is fully described by its gap."""

    gap: Gap


class Wall(_OnGap):
    """A heavy line between two cells. The frame is drawn without being asked for."""


@dataclass(frozen=True)
class Entrance:
    """Where a path starts, and the cell that it goes to next."""

    cell: Cell
    toward: Cell

    def outside(self, grid: Grid) -> Cell | None:
        """The spot beyond the frame from which the path comes in, if it starts at the edge."""
        (row, col), (next_row, next_col) = self.cell, self.toward
        behind = Cell(2 * row - next_row, 2 * col - next_col)
        beside = [Cell(row, col - 1), Cell(row - 1, col), Cell(row, col + 1), Cell(row + 1, col)]
        return next((spot for spot in (behind, *beside) if spot not in grid), None)


@dataclass(frozen=True)
class Entry:
    """What a cell holds: printed if it is `given`, else written by the solver."""

    cell: Cell
    text: str
    given: bool = False


@dataclass(frozen=True)
class Pencil:
    """The candidates of a cell. The puzzle fills in `slots`: every value that the cell can have."""

    cell: Cell
    values: tuple[str, ...]
    slots: tuple[str, ...] = ()


@dataclass(frozen=True)
class Label:
    """A small note in a cell's corner that explanations refer to. Plain boards leave it out."""

    cell: Cell
    text: str


@dataclass(frozen=True)
class Margin:
    """A clue outside the frame, at the end of a row or a column."""

    line: Line
    text: str


@dataclass(frozen=True)
class Footnote:
    """A few words under the board that a solver cannot do without, such as the digits in use."""

    text: str


class Hole(_OnCell):
    """A ring in the middle of a cell."""


class Thread(_OnGap):
    """A line that joins the middles of two cells."""


class Shade(_OnCell):
    """A shaded cell. An `Entry` in it stays readable."""


class Ring(_OnCell):
    """A solver's circle round what a cell holds, to say that it is not shaded."""


class Star(_OnCell):
    """A star in a cell."""


class EdgeLine(_OnGap):
    """A solver's line along an edge, which may be on the frame."""


@dataclass(frozen=True)
class Dots:
    """A dot at every corner, in place of the grid's lines and its frame."""


@dataclass(frozen=True)
class Cross:
    """A solver's "not here", on a cell, a gap or a corner."""

    place: Place


@dataclass(frozen=True)
class Sign:
    """An inequality on a gap. It points at the `smaller` cell."""

    gap: Gap
    smaller: Cell


@dataclass(frozen=True)
class Highlight:
    """The part that a place plays in a step. A key calls it by its `meaning`, if it has one."""

    place: Place
    role: Role
    meaning: str = ""


@dataclass(frozen=True)
class Strike:
    """A pencil mark that a step removes."""

    cell: Cell
    value: str


@dataclass(frozen=True)
class Arrow:
    """A link of a chain, from some pencil marks to others. Each is a place and a value's name.

    A `strong` one says that if its tail is false, its head is true; a weak one, the reverse.
    """

    tail: tuple[tuple[Place, str], ...]
    head: tuple[tuple[Place, str], ...]
    strong: bool


@dataclass(frozen=True)
class Conclusion:
    """A shape that a step adds to the board. It is drawn faintly, as it is not there yet."""

    shape: "Shape"


Shape: TypeAlias = (
    Wall
    | Entrance
    | Entry
    | Pencil
    | Label
    | Margin
    | Footnote
    | Hole
    | Thread
    | Shade
    | Ring
    | Star
    | EdgeLine
    | Dots
    | Cross
    | Sign
    | Highlight
    | Strike
    | Arrow
    | Conclusion
)


def walls_between(grid: Grid, areas: Mapping[Cell, object]) -> Iterator[Wall]:
    """A wall wherever two neighbours lie in different areas.

    Args:
        grid: The board's grid.
        areas: A label for each cell. The cells with one label are one area.
    """
    return (Wall(gap) for gap in grid.gaps if areas[gap.first] != areas[gap.second])


def digits(givens: Mapping[Cell, object], shown: Shown) -> Iterator[Entry | Pencil]:
    """The givens, and the solver's entries and pencil marks elsewhere.

    Args:
        givens: What is printed in each cell, or None.
        shown: The solver's values, as `Puzzle.shapes` is given them.
    """
    for cell, given in givens.items():
        values = shown.get(cell)
        if given is not None:
            yield Entry(cell, str(given), given=True)
        elif values and len(values) == 1:
            yield Entry(cell, values[0])
        elif values:
            yield Pencil(cell, values)
