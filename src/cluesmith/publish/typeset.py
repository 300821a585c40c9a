"""PDF and PNG, through typst. A template gets everything as JSON, so no text is ever markup."""

import json
import re
import warnings
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any, Literal

from cluesmith.drawing import Drawing
from cluesmith.drawing.pen import printable
from cluesmith.drawing.svg import CELL, bounds

if TYPE_CHECKING:
    from typst import Fonts

_LONGEST_TEXT = 200


def template(name: str) -> str:
    return (files("cluesmith.publish") / "templates" / name).read_text(encoding="utf-8")


def typeset(name: str, data: Mapping[str, Any], kind: Literal["pdf", "png"] = "pdf") -> bytes:
    """The file that a template makes of this data. A PNG has one pixel to a point."""
    import typst

    source, inputs = template(name).encode(), {"data": json.dumps(data)}
    return typst.compile(source, format=kind, ppi=72, font_paths=_fonts(), sys_inputs=inputs)


def figure(drawing: Drawing) -> dict[str, Any]:
    """A drawing for a template, with its size in cells."""
    box = bounds(drawing)
    return {"svg": drawing.svg(), "width": box.width / CELL, "height": box.height / CELL}


def words(text: str | None) -> str:
    """A user's text on one line, and not endless."""
    line = " ".join(printable(text or "").split())
    return line if len(line) <= _LONGEST_TEXT else line[: _LONGEST_TEXT - 1] + "…"


def warn_of_missing_glyphs(texts: Iterable[str]) -> None:
    """Warn if no font has some of these characters, which typst would print as boxes in silence."""
    if missing := _missing(sorted({c for text in texts for c in text if not c.isascii()})):
        shown = " ".join(missing[:10]) + " ..." * (len(missing) > 10)
        advice = "install a font that has them, such as one of the Noto family"
        warnings.warn(f"no font here has {shown}, so boxes are printed; {advice}", stacklevel=3)


def _missing(letters: list[str]) -> list[str]:
    """Those that no font has. The PDF/A standard forbids a missing glyph, so typst can be asked."""
    import typst

    if not letters:
        return []
    source = b"#set document(date: datetime(year: 2000, month: 1, day: 1))\n#sys.inputs.text"
    try:
        inputs = {"text": " ".join(letters)}
        typst.compile(source, font_paths=_fonts(), sys_inputs=inputs, pdf_standards="a-2b")
    except typst.TypstError as error:
        refused = "".join(re.findall('`"(.*?)"` could not be displayed', error.diagnostic))
        return [letter for letter in letters if letter in refused]
    return []


@cache
def _fonts() -> "Fonts":
    """Typst's own fonts and the system's, found once."""
    import typst

    return typst.Fonts()
