"""A chain in SVG. A strong link is a heavy arrow and a weak one is dashed, so none needs colour."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import product
from math import dist

from cluesmith.drawing import pen, pencil
from cluesmith.drawing.shapes import Arrow, Pencil
from cluesmith.grid import Cell, Place

Point = tuple[float, float]

MEANINGS = {True: "strong link: if not this, then that", False: "weak link: if this, then not that"}
_RING, _HEAD = 6.0, 5.5
_BOW = 0.16  # How far an arrow bends, for its length. It then clears the marks on its line.


def chain(
    arrows: Sequence[Arrow], pencils: Iterable[Pencil], labelled: Collection[Cell]
) -> Iterator[str]:
    """The arrows, and a ring round each mark that they join."""
    pencil_at: dict[Place, Pencil] = {each.cell: each for each in pencils}

    def point(mark: tuple[Place, str]) -> Point:
        place, value = mark
        marks = pencil_at.get(place)
        slot = marks and pencil.slots_of(marks, marks.cell in labelled).get(value)
        if not (marks and slot):
            return pen.middle(place)
        return slot.x + marks.cell.col * pen.CELL, slot.y + marks.cell.row * pen.CELL

    for mark in dict.fromkeys(mark for each in arrows for mark in (*each.tail, *each.head)):
        yield pen.disc(*point(mark), _RING, "", "solver", stroke_width=1)
    for each in arrows:
        ends = product(map(point, each.tail), map(point, each.head))
        if apart := [(tail, head) for tail, head in ends if tail != head]:
            yield arrow(*min(apart, key=lambda two: dist(*two)), strong=each.strong)


def arrow(tail: Point, head: Point, *, strong: bool) -> str:
    """A curve from the ring round one point to the ring round another."""
    (x1, y1), (x2, y2), length = tail, head, dist(tail, head)
    # Between marks of one cell there is no room for an arrow, unless it swings wide.
    bow = min(_BOW * length, 22) if length > 4 * _RING else 17
    bend = (x1 + x2) / 2 + (y2 - y1) * bow / length, (y1 + y2) / 2 - (x2 - x1) * bow / length
    start, tip = _toward(tail, bend, _RING), _toward(head, bend, _RING)
    neck = _toward(tip, bend, _HEAD)
    dx, dy = (tip[1] - neck[1]) / 2, (neck[0] - tip[0]) / 2
    curve = f"M{_at(start)}Q{_at(bend)} {_at(neck)}"
    barbs = f"M{_at(tip)}L{_at((neck[0] + dx, neck[1] + dy))}L{_at((neck[0] - dx, neck[1] - dy))}z"
    if strong:
        parts = pen.line(curve, "solver", 2) + pen.tag("path", "", "solver", "solver", d=barbs)
    else:
        parts = pen.line(curve, "guess", 1.1, stroke_dasharray="3 3")
        parts += pen.tag("path", "", "paper", "guess", d=barbs)
    return pen.tag("g", parts, data_link="strong" if strong else "weak")


def _toward(point: Point, goal: Point, reach: float) -> Point:
    share = reach / dist(point, goal)
    return point[0] + (goal[0] - point[0]) * share, point[1] + (goal[1] - point[1]) * share


def _at(point: Point) -> str:
    return f"{point[0]:.1f} {point[1]:.1f}"
