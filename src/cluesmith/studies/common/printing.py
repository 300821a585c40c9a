"""Tables for the terminal, for Markdown and for a notebook."""

import re
from base64 import b64encode
from collections.abc import Iterable
from html import escape
from itertools import zip_longest
from textwrap import fill, indent, wrap

from tabulate import tabulate

from cluesmith.drawing import markup
from cluesmith.studies.common.tables import StudyTable

WIDTH = 100


def as_text(tables: Iterable[StudyTable]) -> str:
    return "\n\n".join(map(_text, tables))


def _text(table: StudyTable) -> str:
    """A figure is never cut or folded to fit the screen, but a heading folds over its column."""
    headings, *body = table.cells()
    folded = []
    for heading, *cells in zip(headings, *body, strict=True):
        width = max(map(len, [*heading.split(), *cells]))
        folded.append([*wrap(heading, width), "-" * width])
    # As a row, since tabulate would pad its own headings and hang them from the top.
    aligns = ["left" if words else "right" for words in _wordy(table)]
    rows = [*zip_longest(*map(reversed, folded), fillvalue="")][::-1]
    text = tabulate([*rows, *body], tablefmt="plain", colalign=aligns, disable_numparse=True)
    notes = (fill(note, WIDTH) for note in table.notes)
    return "\n".join([fill(table.title, WIDTH), indent(text, "  "), *notes])


def _wordy(table: StudyTable) -> list[bool]:
    """For each column, whether it holds names, which stand flush left."""
    return [
        all(cell[:1].isalpha() for cell in column) for column in zip(*table.cells(), strict=True)
    ]


def as_markdown(tables: Iterable[StudyTable]) -> str:
    def row(cells: Iterable[str]) -> str:
        return f"| {' | '.join(cells)} |"

    parts = []
    for table in tables:
        headings, *body = (row(map(_literal, cells)) for cells in table.cells())
        rule = row("---" if words else "---:" for words in _wordy(table))
        parts += [f"**{_literal(table.title)}**", "\n".join([headings, rule, *body])]
        parts += map(_literal, table.notes)
    return "\n\n".join(parts)


def _literal(text: str) -> str:
    return re.sub(r"[\\|*_<~\[&]", r"\\\g<0>", text)


def as_html(tables: Iterable[StudyTable], plot: bytes) -> str:
    parts = []
    for table in tables:
        parts.append(markup.table(table.cells(), table.title))
        parts += (f"<p>{escape(note)}</p>" for note in table.notes)
    source = f"data:image/svg+xml;base64,{b64encode(plot).decode()}"
    return "".join([*parts, f'<img alt="A plot of the tables above" src="{source}">'])
