"""A study's tables, and the charts that go with them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from cluesmith.studies.common.figures import Figure, written

FigureRow = Mapping[str, Figure]
_SOURCES = ("published", "reference")


@dataclass(frozen=True)
class Chart:
    """A plot of a table: a series for each of the columns `y`, or for each value of `by`.

    It has lines if the column `x` holds numbers, and groups of bars if it holds names. With
    `row_by_row` it has a bar for each row, in the table's order.
    """

    title: str
    x: str
    y: Sequence[str]
    x_label: str
    y_label: str
    by: str | None = None
    log: bool = False
    row_by_row: bool = False


@dataclass(frozen=True)
class StudyTable:
    name: str
    title: str
    rows: Sequence[FigureRow]
    charts: Sequence[Chart] = ()
    notes: Sequence[str] = ()

    def cells(self) -> list[list[str]]:
        """The headings, and then each row, as text."""
        columns = list(dict.fromkeys(column for row in self.rows for column in row))
        body = ([written(row.get(column)) for column in columns] for row in self.rows)
        return [list(map(heading, columns)), *body]

    def unquoted(self) -> "StudyTable":
        """The table without other people's figures, which hold for the usual settings alone."""
        rows = [
            {column: figure for column, figure in row.items() if heading(column) not in _SOURCES}
            for row in self.rows
        ]
        notes = [note for note in self.notes if not note.lower().startswith(_SOURCES)]
        return replace(self, rows=rows, notes=notes)


def heading(column: str) -> str:
    """A column's name in print. The figure that stands beside ours needs only its source."""
    source = column.rpartition("_")[2]
    return source if source in _SOURCES else column.replace("_", " ")
