"""The path of a Snail board, as a kind of field: each cell's place on it, from 1."""

import re
from functools import lru_cache
from itertools import pairwise

from cluesmith.engine import Cell, Grid, InputError, Kind, Table
from cluesmith.engine.fields import Tokens, number_in, read_numbers
from cluesmith.errors import quoted

SPIRALS = tuple(
    f"{end} {side} {sense}"
    for end in ("top", "bottom")
    for side in ("left", "right")
    for sense in ("clockwise", "anticlockwise")
)


@lru_cache(maxsize=64)
def spiral(grid: Grid, name: str = SPIRALS[0]) -> Table[int]:
    """The spiral that starts in a corner and winds inward, such as "top right anticlockwise"."""
    end, side, sense = name.split()
    cell = Cell((grid.height - 1) * (end == "bottom"), (grid.width - 1) * (side == "right"))
    turn = 1 if sense == "clockwise" else -1
    along_row = ((end == "top") == (side == "left")) == (sense == "clockwise")
    down, right = (0, 1 - 2 * (side == "right")) if along_row else (1 - 2 * (end == "bottom"), 0)
    places: dict[Cell, int] = {}
    for number in range(1, len(grid.cells) + 1):
        places[cell] = number
        ahead = Cell(cell.row + down, cell.col + right)
        if ahead not in grid or ahead in places:
            down, right = turn * right, -turn * down
        cell = Cell(cell.row + down, cell.col + right)
    return grid.table(places)


class PathGrid(Kind[Table[int]]):
    """A path through every cell: a grid of positions, or the name of a spiral."""

    is_grid = True

    def read(self, raw: object, grid: Grid) -> Table[int]:
        if grid.height != grid.width:
            raise InputError(f"a Snail board is square, not {grid}", field="givens")
        if raw is None or isinstance(raw, str):
            return spiral(grid, _spiral_named(raw) if raw else SPIRALS[0])
        table = read_numbers(raw, grid, blanks=False)
        cell_at: dict[int, Cell] = {}
        for cell, number in grid.by_cell(table).items():
            if not 1 <= number <= len(grid.cells):
                fault = f"{cell} is number {quoted(number)} on a path of 1 to {len(grid.cells)}"
                raise InputError(fault, row=cell.row)
            if cell_at.setdefault(number, cell) != cell:
                raise InputError(f"{cell_at[number]} and {cell} are both {number}", row=cell.row)
        for (number, here), (_, there) in pairwise(sorted(cell_at.items())):
            if there not in grid.neighbours[here]:
                fault = f"the path jumps from {here} ({number}) to {there} ({number + 1})"
                raise InputError(fault, row=there.row)
        return table

    def write(self, value: Table[int], grid: Grid) -> object:
        return None if value == spiral(grid) else super().write(value, grid)

    def parse(self, tokens: Tokens) -> object:
        words = [word for row in tokens for word in row]
        if words and words[0][:1].isalpha():
            return " ".join(words)
        return [[number_in(word) for word in row] for row in tokens]

    def spell(self, value: Table[int], grid: Grid) -> Tokens:
        named = next((name for name in SPIRALS if spiral(grid, name) == value), None)
        return [named.split()] if named else [list(map(str, row)) for row in value]


def _spiral_named(words: str) -> str:
    squeezed = re.sub(r"[\W_]|spiral", "", words.lower()).replace("counter", "anti")
    for name in SPIRALS:
        if (squeezed or "topleftclockwise") == name.replace(" ", ""):
            return name
    wanted = 'a corner and a sense, such as "top right anticlockwise"'
    raise InputError(f"expected a grid of positions, or {wanted}; not {quoted(words)}")
