"""A drawing in characters. Nothing here depends on colour."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import repeat
from math import ceil

from cluesmith.drawing import shapes
from cluesmith.drawing.display_list import DisplayList
from cluesmith.grid import Cell, Corner, Gap, Grid, Place

# Indexed by the walls that meet there: up 1, down 2, left 4, right 8.
_CORNERS = "·╹╻┃╸┛┓┫╺┗┏┣━┻┳╋"
_ARROWS = {(0, 1): "→", (0, -1): "←", (1, 0): "↓", (-1, 0): "↑"}
_BRACKETS = {"cause": ("(", ")"), "effect": ("[", "]"), "mistake": ("!", "!")}
_LEFT, _TOP = 6, 2  # Room for the coordinates and an entrance.

# For terminals that cannot show the characters above.
ASCII = str.maketrans("·╹╻┃╸┛┓┫╺┗┏┣━┻┳╋→←↓↑●─│×∧∨█★°", ".++|++++++++-+++><v^o=Hx^v#*o")


def render(drawing: DisplayList) -> str:
    """The board, framed, with its rows and columns numbered."""
    canvas = _Canvas(drawing, _contents(drawing))
    canvas.draw_walls()
    canvas.draw_cells()
    canvas.draw_gaps()
    canvas.draw_surround()
    notes = (" " * _LEFT + note.text for note in drawing.all(shapes.Footnote))
    return "\n".join((str(canvas), *notes))


def _contents(drawing: DisplayList) -> dict[Cell, list[str]]:
    """The lines of text in each cell."""
    pencils = drawing.all(shapes.Pencil)
    texts = {entry.cell: [entry.text] for entry in drawing.all(shapes.Entry)}
    if pencils:  # Tell an entry from a line of candidates.
        texts = {cell: [f"={lines[0]}"] for cell, lines in texts.items()}
    texts |= {pencil.cell: _wrap(pencil) for pencil in pencils}
    texts |= {x.place: ["×"] for x in drawing.all(shapes.Cross) if isinstance(x.place, Cell)}
    texts |= {hole.cell: ["●"] for hole in drawing.all(shapes.Hole)}
    texts |= {star.cell: ["★"] for star in drawing.all(shapes.Star)}
    for ring in drawing.all(shapes.Ring):
        texts[ring.cell] = [f"{line}°" for line in texts.get(ring.cell, [""])]
    texts |= {shade.cell: ["███"] for shade in drawing.all(shapes.Shade)}
    for highlight in drawing.all(shapes.Highlight):
        if isinstance(highlight.place, Cell) and highlight.role in _BRACKETS:
            left, right = _BRACKETS[highlight.role]
            lines = texts.get(highlight.place, [" "])
            texts[highlight.place] = [f"{left}{line}{right}" for line in lines]
    labels = {label.cell: label.text for label in drawing.all(shapes.Label)}
    if len(labels) == len(drawing.grid.cells):
        return {cell: [f"#{label}", *texts.get(cell, [""])] for cell, label in labels.items()}
    for cell, label in labels.items():
        first, *rest = texts.get(cell, [" "])
        texts[cell] = [f"{label}{first} ", *rest]
    return texts


def _wrap(pencil: shapes.Pencil) -> list[str]:
    """Candidates in short lines, the dotted ones on lines of their own."""
    # Where 12 could stand, 1 and 2 must be apart.
    values, has_numbers = pencil.values, any(len(s) > 1 and s.isdigit() for s in pencil.slots)
    lines = []
    for dotted in (False, True):
        group = [value for value in values if value.startswith(".") == dotted]
        glue = " " if not dotted and (has_numbers or any(len(v) > 1 for v in group)) else ""
        step = 3 if glue or dotted else 5
        lines += [glue.join(group[at : at + step]) for at in range(0, len(group), step)]
    return lines


def _frame(grid: Grid) -> Iterator[Gap]:
    for row in range(grid.height):
        yield from (Gap(Cell(row, col - 1), Cell(row, col)) for col in (0, grid.width))
    for col in range(grid.width):
        yield from (Gap(Cell(row - 1, col), Cell(row, col)) for row in (0, grid.height))


class _Canvas:
    def __init__(self, drawing: DisplayList, texts: dict[Cell, list[str]]) -> None:
        self.drawing, self.grid, self.texts = drawing, drawing.grid, texts
        longest = max((len(line) for lines in texts.values() for line in lines), default=0)
        self.width = max(3, longest) | 1  # Odd, so that a cell has a middle.
        self.height = max(map(len, texts.values()), default=1)
        self.rows: dict[int, dict[int, str]] = defaultdict(dict)

    def __str__(self) -> str:
        rows = (self.rows[y] for y in sorted(self.rows))
        lines = ("".join(map(row.get, range(max(row) + 1), repeat(" "))) for row in rows)
        return "\n".join(line.rstrip() for line in lines)

    def write(self, y: int, x: int, text: str) -> None:
        self.rows[y].update(enumerate(text, x))

    def corner(self, cell: Cell) -> tuple[int, int]:
        return _TOP + cell.row * (self.height + 1), _LEFT + cell.col * (self.width + 1)

    def middle(self, place: Place) -> tuple[int, int]:
        if isinstance(place, Corner):
            return self.corner(place.second)
        if isinstance(place, Gap):
            (y, x), (top, left) = self.middle(place.second), self.corner(place.second)
            return (top, x) if place.upright else (y, left)
        top, left = self.corner(place)
        return top + ceil(self.height / 2), left + ceil(self.width / 2)

    def draw_walls(self) -> None:
        walls = {wall.gap for wall in self.drawing.all(shapes.Wall)}
        walls |= {line.gap for line in self.drawing.all(shapes.EdgeLine)}
        doors = [{way.cell, way.outside(self.grid)} for way in self.drawing.all(shapes.Entrance)]
        if not self.drawing.all(shapes.Dots):
            walls |= {edge for edge in _frame(self.grid) if set(edge) not in doors}
        # Each wall by the corner at its top or left end.
        across = {gap.second for gap in walls if gap.upright}
        downward = {gap.second for gap in walls if not gap.upright}
        for y in range(_TOP, self.corner(Cell(self.grid.height, 0))[0]):
            self.write(y, _LEFT, " ")  # With no frame, a line may hold nothing else.
        for r in range(self.grid.height + 1):
            for c in range(self.grid.width + 1):
                y, x = self.corner(Cell(r, c))
                up, down = (r - 1, c) in downward, (r, c) in downward
                left, right = (r, c - 1) in across, (r, c) in across
                self.write(y, x, _CORNERS[up + 2 * down + 4 * left + 8 * right])
                if right:
                    self.write(y, x + 1, "━" * self.width)
                if down:
                    for below in range(self.height):
                        self.write(y + 1 + below, x, "┃")

    def draw_cells(self) -> None:
        for cell, lines in self.texts.items():
            top, left = self.corner(cell)
            for y, line in enumerate(lines, top + 1):
                self.write(y, left + 1 + (self.width - len(line)) // 2, line)

    def draw_gaps(self) -> None:
        for cross in self.drawing.all(shapes.Cross):
            if not isinstance(cross.place, Cell):
                self.write(*self.middle(cross.place), "×")
        for sign in self.drawing.all(shapes.Sign):
            to_first, to_second = "∧∨" if sign.gap.upright else "<>"
            symbol = to_first if sign.smaller == sign.gap.first else to_second
            self.write(*self.middle(sign.gap), symbol)
        for thread in self.drawing.all(shapes.Thread):
            y, x = self.middle(thread.gap)
            self.write(y, x, "│" if thread.gap.upright else "─")
            if not thread.gap.upright:
                for beside in range(x - self.width // 2, x + self.width // 2 + 1):
                    if self.rows[y].get(beside, " ") == " ":
                        self.write(y, beside, "─")

    def draw_surround(self) -> None:
        bottom, right = self.corner(Cell(self.grid.height, self.grid.width))
        for line in self.grid.lines:
            y, x = self.middle(line.cells[0])
            name = f"{'r' if line.is_row else 'c'}{line.index + 1}"
            self.write(*((y, 4 - len(name)) if line.is_row else (0, x - 1)), name)
        for margin in self.drawing.all(shapes.Margin):
            y, x = self.middle(margin.line.cells[0])
            spot = (y, right + 2) if margin.line.is_row else (bottom + 1, x + 1 - len(margin.text))
            self.write(*spot, margin.text)
        for way in self.drawing.all(shapes.Entrance):
            door = way.outside(self.grid)
            tail, head = (door, way.cell) if door else (way.cell, way.toward)
            arrow = _ARROWS[head.row - tail.row, head.col - tail.col]
            self.write(*self.middle(Gap(*sorted((tail, head)))), arrow)
