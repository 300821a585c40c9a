"""What a study gives back: its tables, and all that is needed to make them again."""

import io
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cluesmith.files import PathLike, atomically, writing
from cluesmith.studies.figures import Figure, fields, written

if TYPE_CHECKING:
    import matplotlib.figure

Row = Mapping[str, Figure]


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
class Table:
    name: str
    title: str
    rows: Sequence[Row]
    charts: Sequence[Chart] = ()
    notes: Sequence[str] = ()

    def cells(self) -> list[list[str]]:
        """The headings, and then each row, as text."""
        columns = list(dict.fromkeys(column for row in self.rows for column in row))
        body = ([written(row.get(column)) for column in columns] for row in self.rows)
        return [list(map(heading, columns)), *body]


def heading(column: str) -> str:
    """A column's name in print. The figure that stands beside ours needs only its source."""
    source = column.rpartition("_")[2]
    return source if source in ("published", "reference") else column.replace("_", " ")


@dataclass(frozen=True)
class Study:
    """The result of a study. `print` it for the tables; `rows` has the same figures as data."""

    name: str
    question: str
    seed: int
    settings: Mapping[str, Any] = field(hash=False)
    version: str
    _tables: Sequence[Table] = field(repr=False, hash=False)

    @property
    def rows(self) -> list[dict[str, Any]]:
        """The rows of every table, flat, each with the name of its `table`."""
        return [
            {"table": table.name}
            | {key: value for item in row.items() for key, value in fields(*item).items()}
            for table in self._tables
            for row in table.rows
        ]

    def to_record(self) -> dict[str, Any]:
        made = {"seed": self.seed, "settings": dict(self.settings), "version": self.version}
        notes = [note for table in self._tables for note in table.notes]
        return {"study": self.name, **made, "rows": self.rows, "notes": notes}

    def __str__(self) -> str:
        from cluesmith.studies.printing import as_text

        return f"{self.name}: {self.question}\n{self._stamp}\n\n" + as_text(self._tables)

    def markdown(self) -> str:
        """The tables in Markdown."""
        from cluesmith.studies.printing import as_markdown

        return as_markdown(self._tables)

    def figure(self) -> "matplotlib.figure.Figure":
        """The plot, to restyle or to save in another format."""
        from cluesmith.studies.plots import plot

        return plot(self._tables, f"{self.name}: {self.question}", self._stamp)

    def save(self, directory: PathLike) -> list[Path]:
        """Write NAME.csv, NAME.json, NAME.svg and NAME.png in a directory, which may be new."""
        from cluesmith.studies.plots import rendered

        with writing(directory):
            Path(directory).mkdir(parents=True, exist_ok=True)
        figure = self.figure()
        record = json.dumps(self.to_record(), indent=1) + "\n"
        contents = self._csv(), record.encode(), rendered(figure, "svg"), rendered(figure, "png")
        paths = files_of(self.name, directory)
        for path, content in zip(paths, contents, strict=True):
            with atomically(path) as file:
                file.write(content)
        return paths

    def _repr_html_(self) -> str:
        from cluesmith.studies.plots import rendered
        from cluesmith.studies.printing import as_html

        return as_html(self._tables, rendered(self.figure(), "svg"))

    @property
    def _stamp(self) -> str:
        samples = self.settings["samples"]
        return f"cluesmith {self.version}, seed {self.seed}" + f", {samples} samples" * bool(
            samples
        )

    def _csv(self) -> bytes:
        import csv

        made = {"seed": self.seed, "samples": self.settings["samples"], "version": self.version}
        rows, text = self.rows, io.StringIO()
        writer = csv.DictWriter(text, [*dict.fromkeys(key for row in rows for key in row), *made])
        writer.writeheader()
        writer.writerows(row | made for row in rows)
        return text.getvalue().encode()


def files_of(name: str, directory: PathLike) -> list[Path]:
    """The files that a study is saved as."""
    return [Path(directory, f"{name}.{kind}") for kind in ("csv", "json", "svg", "png")]
