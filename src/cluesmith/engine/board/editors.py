"""How a setter edits a field in the workbench. Each kind of field makes its own `Editor`.

An editor works on a draft: the field's JSON value, which for a moment need not be well formed.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from cluesmith.drawing import Shape, walls_between
from cluesmith.grid import Cell, Grid, Table


@dataclass(frozen=True)
class Keypad:
    """Choose a spot and press a key. With no spots, the key is a setting of the whole board.

    `press(draft, spot, key)` returns the new draft. The key None rubs the spot out.
    """

    spots: Sequence[str]  # Names such as r3c4, r3c4-r3c5 or row3.
    keys: Sequence[str]
    press: Callable[[Any, str, str | None], object]


@dataclass(frozen=True)
class Brush:
    """Drag through cells. `drag(draft, cells)` returns the new draft."""

    name: str
    help: str
    drag: Callable[[Any, Sequence[Cell]], object]  # Each cell shares an edge with the one before.
    then: str | None = None  # The brush that the setter takes up after a stroke of this one.


@dataclass(frozen=True)
class Editor:
    """A field's draft on a new board, its tools, and its look while the puzzle is malformed."""

    blank: object = None
    keypad: Keypad | None = None
    brushes: Sequence[Brush] = ()
    sketch: Callable[[Any], Iterable[Shape]] = lambda draft: ()


def region_editor(grid: Grid, read: Callable[[object], Table[int]]) -> Editor:
    """Brushes that paint regions. A region that a stroke cuts in two becomes two regions."""

    def paint(draft: object, cells: Sequence[Cell], *, anew: bool) -> Table[int]:
        labels: dict[Cell, object] = dict(grid.by_cell(read(draft)))
        labels |= dict.fromkeys(cells, None if anew else labels[cells[0]])
        return grid.areas(lambda gap: labels[gap.first] == labels[gap.second])

    new = "Drag through cells to make them a region of their own."
    grow = "Drag out of a region to add cells to it."
    return Editor(
        blank=[[1] * grid.width] * grid.height,
        brushes=[
            Brush("New region", new, partial(paint, anew=True)),
            Brush("Grow a region", grow, partial(paint, anew=False)),
        ],
        sketch=lambda draft: walls_between(grid, grid.by_cell(read(draft))),
    )
