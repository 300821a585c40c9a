"""PDF and PNG, through typst. A template gets a user's text as data, so none is ever markup."""

import json
import re
import sys
import warnings
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, cast

from cluesmith.drawing import Drawing
from cluesmith.drawing.pen import printable
from cluesmith.drawing.svg import CELL, bounds
from cluesmith.engine.budget import Budget
from cluesmith.errors import Error, OutOfTime

if TYPE_CHECKING:
    from typst import Fonts

Kind: TypeAlias = Literal["pdf", "png"]

_LONGEST_TEXT = 200
_LONGEST_WAIT = 7 * 24 * 3600  # In seconds. The system refuses to wait for much longer.
_QUICK_DATA = 100_000  # Characters that typst sets in about the time that a process takes to start.


def template(name: str) -> str:
    return (files("cluesmith.publish") / "templates" / name).read_text(encoding="utf-8")


def typeset(name: str, data: Mapping[str, Any], kind: Kind, budget: Budget) -> bytes:
    """The file that a template makes of this data. A PNG has one pixel to a point."""
    budget.check()
    text = json.dumps(data)
    if budget.left < _LONGEST_WAIT and len(text) > _QUICK_DATA:
        return _compile_apart(name, text, kind, budget)
    return _compile(name, text, kind)


def typeset_file(source: Path, tagged: bool = True) -> bytes:
    """The PDF of a Typst file, which can read the files beside it."""
    import typst

    return typst.compile(source, format="pdf", font_paths=_fonts(), pdf_tags=tagged)


def _compile(name: str, data: str, kind: Kind) -> bytes:
    import typst

    source, inputs = template(name).encode(), {"data": data}
    return typst.compile(source, format=kind, ppi=72, font_paths=_fonts(), sys_inputs=inputs)


def _compile_apart(name: str, data: str, kind: Kind, budget: Budget) -> bytes:
    """Typst cannot be interrupted, so this runs it in a process that can be ended."""
    import subprocess

    command = [sys.executable, "-P", "-m", __name__, name, kind]
    try:
        done = subprocess.run(
            command, input=data.encode(), capture_output=True, timeout=budget.left
        )
    except subprocess.TimeoutExpired:
        raise OutOfTime from None
    if done.returncode:
        raise Error(f"typst ended with status {done.returncode}; is memory short?")
    return done.stdout


def figure(drawing: Drawing) -> dict[str, Any]:
    """A drawing for a template, with its size in cells."""
    box = bounds(drawing)
    return {"svg": drawing.svg(), "width": box.width / CELL, "height": box.height / CELL}


def one_line(text: str | None) -> str:
    """A user's text on one line, and not endless."""
    line = " ".join(printable(text or "").split())
    return line if len(line) <= _LONGEST_TEXT else line[: _LONGEST_TEXT - 1] + "…"


def warn_of_missing_glyphs(texts: Iterable[str]) -> None:
    """Warn if no font has some of these characters, which typst would print as boxes in silence."""
    if missing := _missing(sorted({c for text in texts for c in text if not c.isascii()})):
        shown = " ".join(missing if len(missing) <= 10 else [*missing[:10], "..."])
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


if __name__ == "__main__":  # For `_compile_apart`.
    sys.stdout.buffer.write(_compile(sys.argv[1], sys.stdin.read(), cast(Kind, sys.argv[2])))
