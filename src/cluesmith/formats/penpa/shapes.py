"""What each of a drawing's shapes is in Penpa+. A new shape takes a line in one of the tables."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from cluesmith import drawing
from cluesmith.formats.penpa.points import CentreLine, Edge, Midpoint, Spot
from cluesmith.grid import Cell, Gap, Grid

# Clues: the shapes of the board as it is given.


class Clue(NamedTuple):
    layer: str
    spot: Spot
    value: object


_BLACK, _BOLD, _UNDER_DIGITS, _ON_TOP = 1, 2, 1, 2
_ARROWS = {(0, -1): 1, (-1, 0): 3, (0, 1): 5, (1, 0): 7}
_SIGNS = {(0, -1): 5, (-1, 0): 6, (0, 1): 7, (1, 0): 8}


def _number(cell: Cell, text: str) -> Clue:
    return Clue("number", cell, [text, _BLACK, "1"])


def _margin(margin: drawing.Margin, grid: Grid) -> list[Clue]:
    line = margin.line
    return [_number(Cell(line.index, -1) if line.is_row else Cell(-1, line.index), margin.text)]


def _entrance(way: drawing.Entrance, grid: Grid) -> list[Clue]:
    """An arrow at an opening in the frame, or else a grey one in the path's first cell."""
    door = way.outside(grid)
    if door is None:
        arrow = [_direction(way.cell, way.toward), "arrow_N_G", _UNDER_DIGITS]
        return [Clue("symbol", way.cell, arrow)]
    return [
        Clue("symbol", door, [_direction(door, way.cell), "arrow_N_B", _ON_TOP]),
        Clue("deletelineE", Edge(Gap(*sorted((door, way.cell)))), 1),
    ]


def _sign(sign: drawing.Sign, grid: Grid) -> list[Clue]:
    [larger] = (cell for cell in sign.gap if cell != sign.smaller)
    symbol = [_direction(larger, sign.smaller, _SIGNS), "inequality", _ON_TOP]
    return [Clue("symbol", Midpoint(sign.gap), symbol)]


def _direction(tail: Cell, head: Cell, codes: Mapping[tuple[int, int], int] = _ARROWS) -> int:
    return codes[head.row - tail.row, head.col - tail.col]


# A board with a shape that is not here is refused.
CLUES: Mapping[type, Callable[[Any, Grid], Iterable[Clue]]] = {
    drawing.Wall: lambda wall, grid: [Clue("lineE", Edge(wall.gap), _BOLD)],
    drawing.Entry: lambda entry, grid: [_number(entry.cell, entry.text)],
    drawing.Margin: _margin,
    drawing.Entrance: _entrance,
    drawing.Sign: _sign,
    drawing.Dots: lambda dots, grid: [],  # They set the style of the grid.
    drawing.Label: lambda label, grid: [],  # Only explanations need it.
    drawing.Footnote: lambda note, grid: [],  # It goes into the rules.
}


# Answers: the shapes that a solver adds.


@dataclass(frozen=True)
class Tool:
    """A way of writing on the board that Penpa+ can check."""

    start: str  # How the link takes it up.
    check: str
    answer_list: int  # Which of the answer's six lists it fills.


SHADING = Tool('"surface"~["",1]', "sol_surface", 0)
CENTRE_LINES = Tool('"combi"~["lineox",3]', "sol_loopline", 1)
EDGE_LINES = Tool('"combi"~["edgex",3]', "sol_loopedge", 2)
DIGITS = Tool('"sudoku"~["1",9]', "sol_number", 4)
NUMBERS = Tool('"number"~["1",2]', "sol_number", 4)  # For more than one character in a cell.
STARS = Tool('"combi"~["star",3]', "sol_star", 5)

# The link starts with the first of these that the board needs.
TOOLS = (NUMBERS, DIGITS, STARS, CENTRE_LINES, EDGE_LINES, SHADING)


class Written(NamedTuple):
    tool: Tool
    spot: Spot
    value: str | None  # Shading has none.


def _entry(entry: drawing.Entry) -> list[Written]:
    return [Written(NUMBERS if len(entry.text) > 1 else DIGITS, entry.cell, entry.text)]


# An answer with a shape that is not here is not checked.
ANSWERS: Mapping[type, Callable[[Any], Iterable[Written]]] = {
    drawing.Entry: _entry,
    drawing.Thread: lambda thread: [Written(CENTRE_LINES, CentreLine(thread.gap), "1")],
    drawing.Shade: lambda shade: [Written(SHADING, shade.cell, None)],
    drawing.EdgeLine: lambda line: [Written(EDGE_LINES, Edge(line.gap), "1")],
    drawing.Star: lambda star: [Written(STARS, star.cell, "1E")],
    # Working marks, which a solver may leave out.
    drawing.Hole: lambda hole: [],
    drawing.Ring: lambda ring: [],
    drawing.Cross: lambda cross: [],
}
