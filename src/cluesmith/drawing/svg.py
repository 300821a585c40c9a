"""A drawing as SVG. Every shape carries the name of its place, for the browser."""

from collections.abc import Iterator
from html import escape
from math import ceil, sqrt

from cluesmith.drawing import shapes
from cluesmith.grid import Cell, Gap, Place

CELL = 48
INK, FAINT, PENCIL, SOLVER, ALARM = "#111", "#b5b5b5", "#555", "#0b5cad", "#c2410c"

# Each role has its own outline as well as its own colour: (fill, stroke, dashes).
_ROLES = {
    "focus": ("#eeeeee", "none", "none"),
    "cause": ("#d9ebfa", SOLVER, "4 3"),
    "effect": ("#ffe7b8", ALARM, "none"),
    "mistake": ("#ffd6d6", ALARM, "1 3"),
    "base": ("#d9ebfa", SOLVER, "none"),
    "cover": ("none", "#007a5a", "7 4"),
}


def render(drawing: shapes.Drawing) -> str:
    """The drawing as a whole SVG document."""
    grid = drawing.grid
    doors = [way for way in drawing.all(shapes.Entrance) if way.outside(grid)]
    before = 26 if drawing.annotated or doors else 4
    after = 36 if drawing.all(shapes.Margin) else 26 if doors else 4
    width, height = (side * CELL + before + after for side in (grid.width, grid.height))
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="{-before} {-before} {width} {height}" role="img" text-anchor="middle" '
        'font-family="Helvetica, Arial, sans-serif">',
        f"<title>{_safe(drawing.title)}</title>" if drawing.title else "",
        _tag("rect", x=-before, y=-before, width=width, height=height, fill="#fff"),
        *_highlights(drawing),
        *_lines(drawing),
        *_needlework(drawing),
        *_writing(drawing),
        "</svg>",
    ]
    return "\n".join(filter(None, parts)) + "\n"


def _safe(text: str) -> str:
    """Text as XML, which cannot hold control characters even as references."""
    return escape("".join(letter if letter.isprintable() else " " for letter in text))


def _tag(name: str, body: str = "", **attributes: object) -> str:
    values = {key: f"{v:g}" if isinstance(v, float) else str(v) for key, v in attributes.items()}
    written = "".join(f' {key.replace("_", "-")}="{_safe(v)}"' for key, v in values.items())
    return f"<{name}{written}>{_safe(body)}</{name}>" if body else f"<{name}{written}/>"


def _text(x: float, y: float, text: str, size: float, colour: str, **more: object) -> str:
    # Shifted by hand: not every renderer knows dominant-baseline.
    return _tag("text", text, x=x, y=y + size * 0.35, font_size=size, fill=colour, **more)


def _stroke(path: str, colour: str, width: float, cap: str = "round", **more: object) -> str:
    style = {"stroke": colour, "stroke_width": width, "stroke_linecap": cap}
    return _tag("path", "", d=path, fill="none", **style, **more) if path else ""


def _middle(place: Place) -> tuple[float, float]:
    if isinstance(place, Gap):
        (x1, y1), (x2, y2) = map(_middle, place)
        return (x1 + x2) / 2, (y1 + y2) / 2
    return (place.col + 0.5) * CELL, (place.row + 0.5) * CELL


def _edge(gap: Gap) -> str:
    return f"M{gap.second.col * CELL} {gap.second.row * CELL}{'h' if gap.upright else 'v'}{CELL}"


def _chevron(x: float, y: float, tail: Cell, head: Cell, size: float) -> str:
    dx, dy = (head.col - tail.col) * size, (head.row - tail.row) * size
    points = [(x - dx / 2 - dy, y - dy / 2 - dx), (x + dx / 2, y + dy / 2)]
    points.append((x - dx / 2 + dy, y - dy / 2 + dx))
    return "M" + "L".join(f"{px:g} {py:g}" for px, py in points)


def _highlights(drawing: shapes.Drawing) -> Iterator[str]:
    for highlight in drawing.all(shapes.Highlight):
        fill, stroke, dashes = _ROLES[highlight.role]
        x, y = _middle(highlight.place)
        half = 10 if isinstance(highlight.place, Gap) else CELL / 2 - (stroke != "none") * 3.5
        box = {"x": x - half, "y": y - half, "width": 2 * half, "height": 2 * half}
        yield _tag("rect", "", **box, fill=fill, stroke=stroke, stroke_dasharray=dashes)


def _lines(drawing: shapes.Drawing) -> Iterator[str]:
    grid = drawing.grid
    frame = set()
    for line in grid.lines:
        step = Cell(0, 1) if line.is_row else Cell(1, 0)
        first, last = line.cells[0], line.cells[-1]
        frame.add(Gap(Cell(first.row - step.row, first.col - step.col), first))
        frame.add(Gap(last, Cell(last.row + step.row, last.col + step.col)))
    for way in drawing.all(shapes.Entrance):
        door = way.outside(grid)
        tail, head = (door, way.cell) if door else (way.cell, way.toward)
        crossing = Gap(*sorted((tail, head)))
        frame.discard(crossing)
        yield _stroke(_chevron(*_middle(crossing), tail, head, 6), INK, 2.5)
    heavy = sorted(frame) + [wall.gap for wall in drawing.all(shapes.Wall)]
    yield _stroke("".join(map(_edge, grid.gaps)), FAINT, 1, "butt")
    yield _stroke("".join(map(_edge, heavy)), INK, 3.5, "square")
    for sign in drawing.all(shapes.Sign):
        x, y = _middle(sign.gap)
        larger = next(cell for cell in sign.gap if cell != sign.smaller)
        yield _tag("circle", cx=x, cy=y, r=8, fill="#fff")
        yield _stroke(_chevron(x, y, larger, sign.smaller, 6), INK, 2.2)


def _needlework(drawing: shapes.Drawing) -> Iterator[str]:
    for thread in drawing.all(shapes.Thread):
        (x1, y1), (x2, y2) = map(_middle, thread.gap)
        path = f"M{x1:g} {y1:g}L{x2:g} {y2:g}"
        yield _stroke(path, "#fff", 9)
        yield _stroke(path, SOLVER, 5, data_name=thread.gap)
    for hole in drawing.all(shapes.Hole):
        x, y = _middle(hole.cell)
        yield _tag("circle", cx=x, cy=y, r=7, fill="#fff", stroke=SOLVER, stroke_width=3.5)
    for cross in drawing.all(shapes.Cross):
        x, y = _middle(cross.place)
        path = f"M{x - 4:g} {y - 4:g}l8 8m0 -8l-8 8"
        if isinstance(cross.place, Gap):
            yield _stroke(path, "#fff", 5)
        yield _stroke(path, PENCIL, 1.6, data_name=cross.place)


def _writing(drawing: shapes.Drawing) -> Iterator[str]:
    for entry in drawing.all(shapes.Entry):
        colour, weight = (INK, "bold") if entry.given else (SOLVER, "normal")
        x, y = _middle(entry.cell)
        yield _text(x, y, entry.text, 26, colour, font_weight=weight, data_name=entry.cell)
    labels = {label.cell: label.text for label in drawing.all(shapes.Label)}
    for cell, text in labels.items():
        x, y = cell.col * CELL + 4, cell.row * CELL + 8
        yield _text(x, y, text, 8, PENCIL, text_anchor="start", font_style="italic")
    struck = {(strike.cell, strike.value) for strike in drawing.all(shapes.Strike)}
    for pencil in drawing.all(shapes.Pencil):
        yield from _pencil(pencil, struck, top=12 if pencil.cell in labels else 4)
    for margin in drawing.all(shapes.Margin):
        x, y = _middle(margin.line.cells[-1])
        x, y = (x + 42, y) if margin.line.is_row else (x, y + 42)
        yield _text(x, y, margin.text, 22, INK, font_weight="bold", data_name=margin.line.name)
    for line in drawing.grid.lines if drawing.annotated else ():
        x, y = _middle(line.cells[0])
        x, y, letter = (-16, y, "r") if line.is_row else (x, -14, "c")
        yield _text(x, y, f"{letter}{line.index + 1}", 10, PENCIL)


def _pencil(pencil: shapes.Pencil, struck: set[tuple[Cell, str]], top: int) -> Iterator[str]:
    across = min(len(pencil.values), max(3, ceil(sqrt(len(pencil.values)))))
    down = ceil(len(pencil.values) / across)
    width, height = (CELL - 8) / max(across, 3), min(14, (CELL - top - 4) / down)
    middle_x, middle_y = _middle(pencil.cell)
    size = min(height * 0.9, width * (0.95 if max(map(len, pencil.values)) == 1 else 0.8))
    for at, value in enumerate(pencil.values):
        x = middle_x + (at % across - (across - 1) / 2) * width
        y = middle_y + (top - 4) / 2 + (at // across - (down - 1) / 2) * height
        gone = (pencil.cell, value) in struck
        yield _text(x, y, value, size, ALARM if gone else PENCIL, data_name=pencil.cell)
        if gone:
            yield _stroke(f"M{x - size / 2:g} {y + size / 2:g}l{size:g} {-size:g}", ALARM, 1.2)
