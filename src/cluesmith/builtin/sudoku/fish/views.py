"""The three views of a fish, as text and as HTML."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

View: TypeAlias = Sequence[str]  # What each of the 81 cells shows.

_COLOURS = {"/": "#d9ebfa", "*": "#ffe7b8", ".": "#fff"}


def as_text(view: View) -> str:
    """A view as a grid with its boxes ruled."""
    width = max(map(len, view))
    threes = [" ".join(x.rjust(width) for x in view[at : at + 3]) for at in range(0, 81, 3)]
    rows = [" | ".join(threes[at : at + 3]) for at in range(0, 27, 3)]
    rule = "-+-".join(["-" * len(threes[0])] * 3)
    return "\n".join([*rows[:3], rule, *rows[3:6], rule, *rows[6:]])


def as_html(views: Mapping[str, View], pattern: str) -> str:
    """The views side by side, each shaded by the hidden pattern."""
    tables = "".join(_table(title, view, pattern) for title, view in views.items())
    return f'<div style="display:flex;flex-wrap:wrap;gap:1.5em">{tables}</div>'


def _table(title: str, view: View, pattern: str) -> str:
    def cell(at: int) -> str:
        top, left = (2 if line % 3 == 0 else 0 for line in divmod(at, 9))
        style = (
            f"background:{_COLOURS[pattern[at]]};"
            f"border:solid #111;border-width:{top}px 0 0 {left}px;"
            "width:2.2em;height:2.2em;padding:0;text-align:center"
        )
        return f'<td style="{style}">{view[at]}</td>'

    rows = "".join(f"<tr>{''.join(map(cell, range(at, at + 9)))}</tr>" for at in range(0, 81, 9))
    style = "border-collapse:collapse;border:2px solid #111;color:#111;font-family:monospace"
    return f'<div>{title}<table style="{style}">{rows}</table></div>'
