"""The shape of a Sudoku's boxes, as a kind of field: so many rows by so many columns."""

import re
from collections.abc import Sequence

from cluesmith.builtin.sudoku.geometry import geometry_of
from cluesmith.drawing import Drawing, Wall, walls_between
from cluesmith.engine import (
    Editor,
    Grid,
    InputError,
    Keypad,
    Kind,
    Mirror,
    Ruling,
    Tokens,
    either,
    quoted,
)

Box = tuple[int, int]

# For each side of a board, its usual box. Some publishers turn it.
USUAL: dict[int, Box] = {4: (2, 2), 6: (2, 3), 8: (2, 4), 9: (3, 3), 12: (3, 4), 16: (4, 4)}


def usual_box(grid: Grid, field: str | None = None) -> Box:
    """Raises `InputError` if no Sudoku has this grid."""
    if grid.height != grid.width or grid.height not in USUAL:
        sizes = either(f"{side}x{side}" for side in USUAL)
        raise InputError(f"a Sudoku is {sizes}, not {grid}", field=field)
    return USUAL[grid.height]


def boxes_for(grid: Grid) -> list[Box]:
    usual = usual_box(grid, "givens")
    return list(dict.fromkeys([usual, usual[::-1]]))


class BoxShape(Kind[Box]):
    """Written as `[3, 2]` or `3x2`, and left out if it is the usual one."""

    drawn_as = ()

    def read(self, raw: object, grid: Grid) -> Box:
        usual = usual_box(grid, "givens")
        if raw is None or raw is usual:
            return usual
        known = {f"{box[0]}x{box[1]}": box for box in boxes_for(grid)}
        text = "x".join(map(quoted, raw)) if isinstance(raw, list | tuple) else str(raw)
        if box := known.get(re.sub(r"\s*[xX×, ]\s*", "x", text.strip())):
            return box
        raise InputError(f"the boxes of a {grid} Sudoku are {either(known)}, not {quoted(raw)}")

    def is_for(self, grid: Grid) -> bool:
        # Files of 9x9 boards are older than this field, and some use its name for their own.
        return grid.size != (9, 9)

    def write(self, value: Box, grid: Grid) -> object:
        return None if value == usual_box(grid) else list(value)

    def parse(self, tokens: Tokens) -> object:
        return " ".join(word for row in tokens for word in row)

    def spell(self, value: Box, grid: Grid) -> Tokens:
        return [[f"{value[0]}x{value[1]}"]]

    def editor(self, grid: Grid, digits: Sequence[str]) -> Editor:
        if grid.height != grid.width or grid.height not in USUAL or len(boxes_for(grid)) == 1:
            return Editor()

        def press(draft: object, spot: str, key: str | None) -> object:
            return self.write(self.read(key, grid), grid)

        return Editor(keypad=Keypad((), [f"{h}x{w}" for h, w in boxes_for(grid)], press))

    def ruled(self, ruling: Ruling, grid: Grid) -> Box | None:
        height, width, is_drawn = ruling
        if not self.is_for(grid) or not width:  # A blank line alone may mean nothing.
            return None
        boxes = boxes_for(grid)
        fitting = (box for box in boxes if height in (None, box[0]) and width in (None, box[1]))
        if (box := next(fitting, None)) or not is_drawn:
            return box
        shown = f"{height}x{width}" if height else f"{width} wide"
        known = either(f"{h}x{w}" for h, w in boxes)
        raise InputError(f"the lines show boxes {shown}, but those of a {grid} Sudoku are {known}")

    def mirrored(self, value: Box, grid: Grid, mirror: Mirror) -> object:
        return self.write(value[::-1] if mirror.transposed else value, grid)

    def scanned(self, seen: Drawing) -> Sequence[object]:
        """The shape whose walls are nearest to those seen."""
        grid, walls = seen.grid, set(seen.all(Wall))
        if grid.height != grid.width or grid.height not in USUAL:
            return ()

        def misses(box: Box) -> int:
            return len(walls ^ set(walls_between(grid, geometry_of(*box).box_of)))

        return [min(boxes_for(grid), key=misses)]
