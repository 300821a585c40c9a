"""Pencil marks in SVG: where each one sits in its cell, and how a step strikes it."""

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from itertools import groupby
from string import digits
from typing import NamedTuple

from cluesmith.drawing import pen
from cluesmith.drawing.pen import CELL
from cluesmith.drawing.shapes import Pencil

_EDGE, _UNDER_LABEL = 5.5, 13.5  # Room for a highlight's outline, and for a label.
_LARGEST = 11.5
_LARGEST_OF_TWO_KINDS = 13.5  # Such cells are all alike, so none has to match one of three rows.
_MOST_SLOTS = 18  # With more, fixed slots would keep even the last two marks too small to read.


class Slot(NamedTuple):
    """The middle of a mark, measured from its cell's corner, and the size of its type."""

    x: float
    y: float
    size: float


@lru_cache(maxsize=4096)
def marks(pencil: Pencil, struck: frozenset[str], labelled: bool) -> tuple[str, ...]:
    """An element for each mark. If a step strikes all but one, that one gets a ring."""
    slots = slots_of(pencil, labelled)
    kept = [value for value in pencil.values if value not in struck]

    def mark(value: str) -> Iterator[str]:
        x, y, size = slots[value]
        x, y = x + pencil.cell.col * CELL, y + pencil.cell.row * CELL
        face = "×" if value == "." else value  # A lone dot is too small to see.
        ink = "alarm" if value in struck else "pencil"
        if struck and kept == [value]:
            ink = "ink"
            yield pen.disc(x, y, size * 0.58, "paper", ink, stroke_width=0.8)
        yield pen.text(x, y, face, size, ink, data_name=pencil.cell)
        if value in struck:
            reach = round(size * 0.42, 1)
            # Falling, so that it misses the dot of a value such as .2.
            path = f"M{x - reach:.1f} {y - reach:.1f}l{2 * reach:g} {2 * reach:g}"
            yield pen.line(path, "alarm", size / 11)

    return tuple("".join(mark(value)) for value in pencil.values)


def slots_of(pencil: Pencil, labelled: bool) -> Mapping[str, Slot]:
    """A mark keeps its slot as others go, unless the cell has too many values for that."""
    top = _UNDER_LABEL if labelled else _EDGE
    if 0 < len(pencil.slots) <= _MOST_SLOTS:
        slots = _lay_out(pencil.slots, top)
        # A face such as "." stands for several values, and borrows the slot of the first.
        homes = {
            value: value if value in slots else next((s for s in slots if s.startswith(value)), "")
            for value in pencil.values
        }
        if len(set(homes.values()) - {""}) == len(homes):
            return {value: slots[home] for value, home in homes.items()}
    return _lay_out(pencil.values, top)


@lru_cache(maxsize=1024)
def _lay_out(values: tuple[str, ...], top: float) -> Mapping[str, Slot]:
    """The rows that allow the largest type. Values of another kind (.1 after 3) start a new row."""
    kinds = [list(kind) for _, kind in groupby(values, lambda value: value.rstrip(digits))]
    if len(kinds) > 2:
        kinds = [list(values)]
    largest = _LARGEST if len(kinds) == 1 else _LARGEST_OF_TWO_KINDS
    widest = max(map(_ems, values))
    width, height = CELL - 2 * _EDGE, CELL - _EDGE - top

    def rows(across: int) -> list[list[str]]:
        return [kind[at : at + across] for kind in kinds for at in range(0, len(kind), across)]

    def size(across: int) -> float:
        return min(largest, width / across / (widest + 0.36), height / len(rows(across)) * 0.94)

    across = max(range(3, 9), key=size)
    # Three rows where they fit, so that a digit has the same slot in regions of every size.
    down = max(len(rows(across)), min(3, int(height / size(across))))
    return {
        value: Slot(
            _EDGE + (col + 0.5) * width / across, top + (row + 0.5) * height / down, size(across)
        )
        for row, in_row in enumerate(rows(across))
        for col, value in enumerate(in_row)
    }


@cache
def _ems(value: str) -> float:
    """About how wide a value is, in type of size 1."""
    return sum(0.28 if letter == "." else 0.56 for letter in value)
