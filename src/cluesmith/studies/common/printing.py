"""Tables for the terminal, for Markdown and for a notebook."""

import re
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from textwrap import fill, wrap

from cluesmith.studies.common.tables import StudyTable

WIDTH = 100


def as_text(tables: Iterable[StudyTable]) -> str:
    return "\n\n".join("\n".join(_lines(table)) for table in tables)


def _lines(table: StudyTable) -> Iterator[str]:
    """A figure is never cut or folded to fit the screen, but a heading folds over its column."""
    columns = []
    for (heading, *cells), words in zip(
        zip(*table.cells(), strict=True), _wordy(table), strict=True
    ):
        width = max(map(len, [*heading.split(), *cells]))
        lines = [*wrap(heading, width), "-" * width, *cells]
        columns.append([line.ljust(width) if words else line.rjust(width) for line in lines])
    height = max(map(len, columns))
    padded = ([" " * len(column[0])] * (height - len(column)) + column for column in columns)
    yield fill(table.title, WIDTH)
    yield from (f"  {'  '.join(line)}".rstrip() for line in zip(*padded, strict=True))
    yield from (fill(note, WIDTH) for note in table.notes)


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
    def row(tag: str, cells: Sequence[str]) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"

    parts = []
    for table in tables:
        headings, *body = table.cells()
        parts += [f"<table><caption>{escape(table.title)}</caption>", row("th", headings)]
        parts += [*(row("td", cells) for cells in body), "</table>"]
        parts += (f"<p>{escape(note)}</p>" for note in table.notes)
    source = f"data:image/svg+xml;base64,{b64encode(plot).decode()}"
    return "".join([*parts, f'<img alt="A plot of the tables above" src="{source}">'])
