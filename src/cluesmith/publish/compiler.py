"""The calls to typst."""

import re
from functools import cache
from pathlib import Path
from typing import Literal

import typst


def compile_file(source: Path, tagged: bool = True) -> bytes:
    """The PDF of a Typst file, which can read the files beside it."""
    return typst.compile(source, format="pdf", font_paths=_fonts(), pdf_tags=tagged)


def compile_template(template: str, data: str, kind: Literal["pdf", "png"]) -> bytes:
    source, inputs = template.encode(), {"data": data}
    return typst.compile(source, format=kind, ppi=72, font_paths=_fonts(), sys_inputs=inputs)


def missing_glyphs(letters: list[str]) -> list[str]:
    """The characters that no font has. PDF/A forbids a missing glyph, so typst can be asked."""
    source = b"#set document(date: datetime(year: 2000, month: 1, day: 1))\n#sys.inputs.text"
    try:
        inputs = {"text": " ".join(letters)}
        typst.compile(source, font_paths=_fonts(), sys_inputs=inputs, pdf_standards="a-2b")
    except typst.TypstError as error:
        refused = "".join(re.findall('`"(.*?)"` could not be displayed', error.diagnostic))
        # Typst writes a mark as \u{301}, and may name with it the plain letter that bears it.
        refused = re.sub(r"\\u\{(\w+)\}", lambda code: chr(int(code[1], 16)), refused)
        return sorted(c for c in set(refused) if not c.isascii())
    return []


@cache
def _fonts() -> typst.Fonts:
    """Typst's own fonts and the system's, found once."""
    return typst.Fonts()
