"""Drawings in HTML: the key to a picture's highlights, and a figure for a notebook."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import starmap

from cluesmith.drawing import arrows, roles
from cluesmith.drawing.pen import CELL, escaped
from cluesmith.drawing.picture import Drawing
from cluesmith.drawing.shapes import Arrow, Highlight, Role
from cluesmith.grid import Cell

_MEANINGS: dict[Role, str] = {
    "assumed": "supposed",
    "focus": "where to look",
    "cause": "cause",
    "base": "base",
    "cover": "cover",
    "effect": "conclusion",
    "mistake": "clash",
}


def key(drawing: Drawing) -> str:
    """A sample of each kind of highlight that can be seen in the picture, with its meaning."""
    seen = frozenset().union(*map(roles.visible, roles.by_place(drawing).values()))
    own = {lit.role: lit.meaning for lit in drawing.all(Highlight) if lit.meaning}
    meanings = (_MEANINGS | own).items()
    samples = [_sample(role, meaning) for role, meaning in meanings if role in seen]
    return " ".join([*samples, *starmap(_chain_sample, arrows.key(drawing.all(Arrow)))])


def _chain_sample(sign: str, meaning: str) -> str:
    return (
        '<span><svg class="cluesmith" width="34" height="20" viewBox="0 0 34 20" '
        f'text-anchor="middle" aria-hidden="true">{sign}</svg>&nbsp;{meaning}</span>'
    )


@cache
def _sample(role: Role, meaning: str) -> str:
    cell, played = Cell(0, 0), frozenset([role])
    swatch = roles.highlight(cell, played) + roles.badge(cell, played)
    return (
        f'<span><svg class="cluesmith" width="20" height="20" viewBox="-2 -5 {CELL + 7} {CELL + 7}"'
        f' text-anchor="middle" stroke-linecap="round" aria-hidden="true">{swatch}</svg>'
        f"&nbsp;{escaped(meaning)}</span>"
    )


def figure(drawings: Iterable[Drawing], paragraphs: Sequence[str]) -> str:
    """Pictures side by side, above some text."""
    # As images, because a notebook that is not trusted strips inline SVG from HTML.
    images = "".join(
        f'<img alt="{escaped(drawing.name)}" style="max-width: 100%; margin-right: 1em" '
        f'src="data:image/svg+xml;base64,{b64encode(drawing.svg().encode()).decode()}">'
        for drawing in drawings
    )
    text = "".join(f"<p>{escaped(paragraph)}</p>" for paragraph in paragraphs)
    return f'<div>{images}</div><div style="max-height: 20em; overflow: auto">{text}</div>'


def table(rows: Sequence[Sequence[str]], caption: str = "") -> str:
    """Rows of text, the first of which heads the others."""
    lines = (
        "".join(f"<{tag}>{escaped(item)}</{tag}>" for item in row)
        for number, row in enumerate(rows)
        for tag in ["td" if number else "th"]
    )
    head = caption and f"<caption>{escaped(caption)}</caption>"
    return f"<table>{head}{''.join(f'<tr>{line}</tr>' for line in lines)}</table>" if rows else ""
