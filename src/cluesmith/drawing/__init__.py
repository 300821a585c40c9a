"""The shapes that a genre draws its boards with, once, for the terminal, paper and the browser."""

from cluesmith.drawing.picture import Drawing
from cluesmith.drawing.shapes import (
    Cross,
    Entrance,
    Entry,
    Footnote,
    Highlight,
    Hole,
    Label,
    Margin,
    Pencil,
    Shape,
    Shown,
    Sign,
    Strike,
    Thread,
    Wall,
    digits,
    walls_between,
)

__all__ = [
    "Cross",
    "Drawing",
    "Entrance",
    "Entry",
    "Footnote",
    "Highlight",
    "Hole",
    "Label",
    "Margin",
    "Pencil",
    "Shape",
    "Shown",
    "Sign",
    "Strike",
    "Thread",
    "Wall",
    "digits",
    "walls_between",
]
