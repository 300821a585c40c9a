"""How highlights look in SVG. Each role has a form of its own, so that none needs its colour."""

from collections.abc import Collection
from functools import lru_cache

from cluesmith.drawing import pen
from cluesmith.drawing.pen import CELL
from cluesmith.drawing.shapes import Role
from cluesmith.grid import Gap, Place

_CHIP = 9  # Half the side of the square that stands for a gap.

# A place has one tint and one outline: those of the first of its roles in these lists.
_TINTS: tuple[Role, ...] = ("base", "mistake", "effect", "assumed", "cause", "focus")
_OUTLINES: dict[Role, tuple[str, float, str]] = {  # Ink, width and dashes.
    "effect": ("alarm", 2, "none"),
    "assumed": ("guess", 1.5, "none"),
    "mistake": ("alarm", 2.4, "0.1 4"),
    "cause": ("solver", 1.3, "5 4"),
}


@lru_cache(maxsize=4096)
def highlight(place: Place, roles: frozenset[Role]) -> str:
    """All the parts that a place plays. A cell goes under the board's lines, a gap over them."""
    x, y = pen.middle(place)
    half = _half(place)
    if roles & {"base", "cover"}:  # A sum is its own cause.
        roles -= {"cause", "focus"}
    tint = next((role for role in _TINTS if role in roles), "paper")
    parts = [pen.square(x, y, half, tint)]
    if "cover" in roles:
        parts.append(pen.line(_hatching(x, y, half), "hatch", 1, stroke_linecap="butt"))
    if outline := next((role for role in _OUTLINES if role in roles), None):
        ink, width, dashes = _OUTLINES[outline]
        style = {"rx": 3, "stroke_width": width, "stroke_dasharray": dashes}
        inset = 0 if isinstance(place, Gap) else 3.6
        parts.append(pen.square(x, y, half - inset, "", ink, **style))
    elif isinstance(place, Gap):
        parts.append(pen.square(x, y, half, "", "faint"))
    return pen.tag("g", "".join(parts), data_name=place, data_role=" ".join(sorted(roles)))


def badge(place: Place, roles: Collection[Role]) -> str:
    """The question mark on the corner of a place that a probe makes its assumption about."""
    if "assumed" not in roles:
        return ""
    x, y = pen.middle(place)
    reach = _CHIP + 2 if isinstance(place, Gap) else CELL / 2 - 2
    x, y = x + reach, y - reach
    return pen.disc(x, y, 6, "guess", "paper") + pen.text(x, y, "?", 10, "paper", font_weight=700)


def _half(place: Place) -> float:
    return _CHIP if isinstance(place, Gap) else CELL / 2


def _hatching(x: float, y: float, half: float) -> str:
    """Diagonals across a square, which run on into those of its neighbours."""
    side, count = 2 * half, 4
    lengths = [side * (n + 0.5) / count for n in range(count)]
    upper = (f"M{x - half:g} {y - half + n:g}l{n:g} {-n:g}" for n in lengths)
    lower = (f"M{x + half:g} {y + half - n:g}l{-n:g} {n:g}" for n in lengths)
    return "".join((*upper, *lower))
