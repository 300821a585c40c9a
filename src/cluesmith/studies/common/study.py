"""What a study gives back: its tables, and all that is needed to make them again."""

import csv
import io
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cluesmith.files import Outputs, PathLike, make_folder
from cluesmith.studies import common
from cluesmith.studies.common.figures import fields
from cluesmith.studies.common.printing import as_html, as_markdown, as_text
from cluesmith.studies.common.tables import StudyTable

if TYPE_CHECKING:
    import matplotlib.figure

_KINDS = {"csv": None, "json": None, "svg": "svg", "png": "png"}  # By suffix, for `Outputs`.


@dataclass(frozen=True)
class Study:
    """The result of a study. `print` it for the tables; `rows` has the same figures as data."""

    name: str
    question: str
    seed: int
    settings: Mapping[str, Any] = field(hash=False)
    version: str
    _tables: Sequence[StudyTable] = field(repr=False, hash=False)
    _changed: Sequence[str] = field(default=(), repr=False, hash=False)  # Each as KEY=VALUE.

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
        return f"{self.name}: {self.question}\n{self._stamp}\n\n" + as_text(self._tables)

    def markdown(self) -> str:
        """The tables in Markdown."""
        return as_markdown(self._tables)

    def figure(self) -> "matplotlib.figure.Figure":
        """The plot, to restyle or to save in another format."""
        return common.plots.plot(self._tables, f"{self.name}: {self.question}", self._stamp)

    def save(self, directory: PathLike, *, force: bool = False) -> list[Path]:
        """Write NAME.csv, NAME.json, NAME.svg and NAME.png, and return their paths.

        Args:
            directory: Where to write them. It may be new.
            force: Replace the files that are there. Without this, only a plot replaces a plot.
        """
        with Outputs(force=force) as outputs:
            return save_to(outputs, self, directory)

    def _repr_html_(self) -> str:
        return as_html(self._tables, common.plots.rendered(self.figure(), "svg"))

    @property
    def _stamp(self) -> str:
        samples = self.settings["samples"]
        parts = [f"cluesmith {self.version}", f"seed {self.seed}"]
        if samples:
            parts.append(f"{samples} samples")
        return ", ".join([*parts, *self._changed])

    def _csv(self) -> bytes:
        made = {"seed": self.seed, "samples": self.settings["samples"], "version": self.version}
        if self._changed:
            made["set"] = " ".join(self._changed)
        rows, text = self.rows, io.StringIO()
        writer = csv.DictWriter(text, [*dict.fromkeys(key for row in rows for key in row), *made])
        writer.writeheader()
        writer.writerows(row | made for row in rows)
        return text.getvalue().encode()


def prepare(outputs: Outputs, name: str, directory: PathLike) -> dict[str, Path]:
    """The files that a study is saved as, by suffix. Raises if one of them may not be written."""
    make_folder(directory)
    paths = {suffix: Path(directory, f"{name}.{suffix}") for suffix in _KINDS}
    for suffix, path in paths.items():
        outputs.check(path, _KINDS[suffix])
    return paths


def save_to(outputs: Outputs, study: Study, directory: PathLike) -> list[Path]:
    paths, figure = prepare(outputs, study.name, directory), study.figure()
    contents = {
        "csv": study._csv(),
        "json": (json.dumps(study.to_record(), indent=1) + "\n").encode(),
        "svg": common.plots.rendered(figure, "svg"),
        "png": common.plots.rendered(figure, "png"),
    }
    for suffix, path in paths.items():
        outputs.write(path, contents[suffix], _KINDS[suffix])
    return list(paths.values())
