"""One piece of work on each puzzle of the input, with the results printed in order."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import partial
from typing import Any, NoReturn

import typer
from msgspec import Struct
from msgspec.structs import replace

from cluesmith import formats
from cluesmith.cli.console import (
    Exit,
    complain,
    exit_for,
    json_line,
    laid_out_for,
    one_line,
    say,
    say_as_is,
    terminal_columns,
)
from cluesmith.cli.options import encoding, lenient, split
from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.engine.genre import find_genre
from cluesmith.errors import Error, InputError, OutOfTime, quoted
from cluesmith.formats import detect
from cluesmith.workers import all_cores, in_order

_EXITS = {"unique": Exit.FINE, "unknown": Exit.UNMET}


class Report(Struct, frozen=True):
    """What to print for one puzzle. Each form is made only if it is wanted."""

    record: Callable[[], Mapping[str, Any]]
    text: Callable[[], str]
    exit: Exit = Exit.FINE
    # The path and the content of each of its files.
    files: Callable[[formats.ReadResult], Mapping[str, bytes]] = lambda entry: {}


class _Printed(Struct, frozen=True):
    result: str | None
    complaint: str | None
    exit: Exit
    marks_aside: bool = False
    files: Mapping[str, bytes] = {}


def needs_one_answer(status: str) -> Exit:
    return _EXITS.get(status, Exit.FAULTY_PUZZLE)


def needs_time(status: str) -> Exit:
    return _EXITS.get(status, Exit.FINE)


def entries(
    sources: Sequence[str],
    genre: str | None,
    reader: formats.Reader = detect.read,
    *,
    with_variants: bool = False,
) -> Iterator[formats.ReadResult]:
    """The puzzles of all the inputs. One that has no id gets its number among them all."""
    if genre is not None:
        find_genre(genre)
    found = (
        entry
        for source in sources
        for entry in formats.stream(source, genre, reader, encoding(), lenient())
    )
    for number, entry in enumerate(found, 1):
        for warning in entry.told():
            complain(str(warning))
        entry = entry if with_variants else entry.plain()
        yield replace(entry, id=number) if entry.id is None else entry


def run(
    work: Callable[[Puzzle], Report],
    puzzles: Iterable[formats.ReadResult],
    *,
    as_json: bool,
    jobs: int | None = 1,
    cluster: str | None = None,
    reads_marks: bool = True,
    save: Callable[[str, bytes], None] = lambda path, content: None,
) -> NoReturn:
    """Print a report on each puzzle, then exit. To run in parallel, `work` must pickle."""
    worst, told_of_marks, first = Exit.FINE, reads_marks, True
    task = partial(_report_on, work, as_json, terminal_columns())
    with closing(in_order(task, puzzles, jobs or all_cores(), cluster)) as results:
        for printed in results:
            worst = max(worst, printed.exit)
            for path, content in printed.files.items():
                save(path, content)
            if printed.marks_aside and not told_of_marks:
                complain("the solver's marks are left aside; --use-marks holds them as true")
                told_of_marks = True
            if printed.complaint:
                complain(printed.complaint)
            if printed.result is None:
                continue
            if as_json:
                say_as_is(printed.result)
                continue
            if "\n" in printed.result and not first:
                say()
            say(printed.result)
            first = False
    raise typer.Exit(worst)


def _report_on(
    work: Callable[[Puzzle], Report], as_json: bool, columns: int, entry: formats.ReadResult
) -> _Printed:
    puzzle = entry.puzzle
    if puzzle is None:
        return _failure(entry, entry.error or Error(), as_json)
    try:
        report = work(puzzle)
        files = report.files(entry)
    except Error as error:
        return _failure(entry, error, as_json)
    if as_json:
        result = json_line({"id": entry.id, **report.record()})
    else:
        with laid_out_for(columns):
            result = f"{heading(entry)}: {report.text()}"
    return _Printed(result, None, report.exit, bool(puzzle.marks), files)


def _failure(entry: formats.ReadResult, error: Error, as_json: bool) -> _Printed:
    record: dict[str, Any] = {"id": entry.id, "error": located(entry, error)}
    if isinstance(error, OutOfTime):
        record["status"] = "unknown"
    return _Printed(json_line(record) if as_json else None, record["error"], exit_for(error))


def located(entry: formats.ReadResult, error: Error) -> str:
    """The error's message, with the file and line of the puzzle that it is about."""
    placed = error if isinstance(error, InputError) else InputError(str(error))
    is_elsewhere = placed.source not in (None, entry.source)  # Such as in an output.
    return str(placed if is_elsewhere else placed.at(entry.source, entry.line))


def heading(entry: formats.ReadResult) -> str:
    """How a puzzle is introduced: `Puzzle 3, "First try" (kojun, 6x6)`."""
    assert entry.puzzle is not None
    name = f"Puzzle {entry.id}" if isinstance(entry.id, int) else str(entry.id)
    title = f', "{entry.puzzle.title}"' if entry.puzzle.title else ""
    return one_line(f"{name}{title} ({entry.puzzle.genre}, {entry.puzzle.grid})")


class Pencil(Struct, frozen=True):
    """The marks that --set and --strike add to each puzzle."""

    sets: Sequence[tuple[str, str]]
    strikes: Sequence[tuple[str, str]]

    @classmethod
    def of(cls, sets: Iterable[str] | None, strikes: Iterable[str] | None) -> "Pencil":
        return cls(list(map(_assignment, split(sets))), list(map(_assignment, split(strikes))))

    def mark(self, puzzle: Puzzle) -> Puzzle:
        for name, value in self.sets:
            puzzle = puzzle.place(name, value)
        for name, value in self.strikes:
            puzzle = puzzle.strike(name, value)
        return puzzle


def _assignment(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise InputError(f"expected NAME=VALUE, as in r2c3=1, not {quoted(text)}")
    return name.strip(), value.strip()
