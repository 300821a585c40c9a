"""How a setter edits a field in the workbench. Each kind of field makes its own `Editor`.

An editor works on a draft: the field's JSON value, which for a moment need not be well formed.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from cluesmith.drawing import Shape, walls_between
from cluesmith.frozen import frozen
from cluesmith.grid import Cell, Grid, Table

if TYPE_CHECKING:
    from cluesmith.engine.board.kind import Kind


@frozen
class Keypad:
    """Choose a spot and press a key. With no spots, the key is a setting of the whole board.

    `press(draft, spot, key)` returns the new draft. The key None rubs the spot out.
    """

    spots: Sequence[str]  # Names such as r3c4, r3c4-r3c5 or row3.
    keys: Sequence[str]
    press: Callable[[Any, str, str | None], object]


@frozen
class Brush:
    """Drag through cells. `drag(draft, cells)` returns the new draft."""

    name: str
    help: str
    drag: Callable[[Any, Sequence[Cell]], object]  # Each cell shares an edge with the one before.
    then: str | None = None  # The brush that the setter takes up after a stroke of this one.


@frozen
class Editor:
    """A field's draft on a new board, its tools, and its look while the puzzle is malformed."""

    blank: object = None
    keypad: Keypad | None = None
    brushes: Sequence[Brush] = ()
    sketch: Callable[[Any], Iterable[Shape]] = lambda draft: ()


def clue_keypad(
    kind: "Kind[Any]",
    grid: Grid,
    spots: Iterable[object],
    keys: Sequence[str],
    clue: Callable[[str, str], object],
) -> Keypad:
    """A keypad for a field that is all clues. `clue(spot, key)` is the clue that a key writes."""

    def press(draft: object, spot: str, key: str | None) -> object:
        value = kind.read(draft, grid)
        clues = {name: held for name, held in kind.clues(value, grid) if name != spot}
        written = {} if key is None else {spot: clue(spot, key)}
        return kind.write(kind.with_clues(value, grid, clues | written), grid)

    return Keypad(list(map(str, spots)), keys, press)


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
