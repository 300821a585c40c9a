"""What a genre draws with. Shapes stand on cells, gaps and lines; renderers give them a look."""

from collections.abc import Iterator, Mapping
from typing import Literal, TypeAlias

from cluesmith.frozen import frozen
from cluesmith.grid import Cell, Gap, Grid, Line, Place

# The values on show, by name, for each place that has any: one is an entry, more are pencil marks.
Shown: TypeAlias = Mapping[Place, tuple[str, ...]]

Role: TypeAlias = Literal["focus", "cause", "effect", "mistake", "assumed", "base", "cover"]


@frozen
class Wall:
    """A heavy line between two cells. The frame is drawn without being asked for."""

    gap: Gap


@frozen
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


@frozen
class Entry:
    """What a cell holds: printed if it is `given`, else written by the solver."""

    cell: Cell
    text: str
    given: bool = False


@frozen
class Pencil:
    """The candidates of a cell. The puzzle fills in `slots`: every value that the cell can have."""

    cell: Cell
    values: tuple[str, ...]
    slots: tuple[str, ...] = ()


@frozen
class Label:
    """A small note in a cell's corner that explanations refer to. Plain boards leave it out."""

    cell: Cell
    text: str


@frozen
class Margin:
    """A clue outside the frame, at the end of a row or a column."""

    line: Line
    text: str


@frozen
class Footnote:
    """A few words under the board that a solver cannot do without, such as the digits in use."""

    text: str


@frozen
class Hole:
    """A ring in the middle of a cell."""

    cell: Cell


@frozen
class Thread:
    """A line that joins the middles of two cells."""

    gap: Gap


@frozen
class Shade:
    """A shaded cell. An `Entry` in it stays readable."""

    cell: Cell


@frozen
class Ring:
    """A solver's circle round what a cell holds, to say that it is not shaded."""

    cell: Cell


@frozen
class Star:
    """A star in a cell."""

    cell: Cell


@frozen
class EdgeLine:
    """A solver's line along an edge, which may be on the frame."""

    gap: Gap


@frozen
class Dots:
    """A dot at every corner, in place of the grid's lines and its frame."""


@frozen
class Cross:
    """A solver's "not here", on a cell, a gap or a corner."""

    place: Place


@frozen
class Sign:
    """An inequality on a gap. It points at the `smaller` cell."""

    gap: Gap
    smaller: Cell


@frozen
class Highlight:
    """The part that a place plays in a step. A key calls it by its `meaning`, if it has one."""

    place: Place
    role: Role
    meaning: str = ""


@frozen
class Strike:
    """A pencil mark that a step removes."""

    cell: Cell
    value: str


@frozen
class Arrow:
    """A link of a chain, from some pencil marks to others. Each is a place and a value's name.

    A `strong` one says that if its tail is false, its head is true; a weak one, the reverse.
    """

    tail: tuple[tuple[Place, str], ...]
    head: tuple[tuple[Place, str], ...]
    strong: bool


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
