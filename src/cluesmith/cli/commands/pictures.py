"""The command that draws puzzles."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

import typer
from typer import Option

import cluesmith
from cluesmith.cli import options as opt
from cluesmith.cli.batch import entries, heading, located
from cluesmith.cli.console import Exit, complain, exit_for, say, warnings_told
from cluesmith.cli.output.paths import path_for, with_own_files
from cluesmith.drawing import Drawing
from cluesmith.engine.budget import Budget
from cluesmith.errors import Error
from cluesmith.files import refuse_to_overwrite, write_whole
from cluesmith.formats import ReadResult
from cluesmith.publish.pictures import kind_of, pdf


def draw(
    puzzles: opt.Puzzles,
    output: Annotated[
        str | None,
        Option(
            "--output",
            "-o",
            metavar="FILE",
            help="A .svg, .png or .pdf file. Several puzzles need {id} in its name, or a PDF.",
        ),
    ] = None,
    answer: Annotated[bool, Option("--answer", help="Show the answer.")] = False,
    candidates: Annotated[bool, Option("--candidates", help="Show the candidates.")] = False,
    use_marks: Annotated[bool, Option("--use-marks", help="Show the solver's marks.")] = False,
    genre: opt.GenreName = None,
    timeout: opt.Timeout = None,
) -> None:
    """Draw each puzzle to a file, or else in the terminal.

    \b
    Example:
      cluesmith draw boards.jsonl --answer -o 'answer-{id}.svg'
    """
    found = entries(puzzles, genre)
    bound = output if output and kind_of(output) == "pdf" and "{id}" not in output else None
    if bound:
        refuse_to_overwrite(bound, puzzles)
    elif output:
        found = with_own_files(found, output, puzzles, ", or draw them to one PDF")
    shown = {"answer": answer, "candidates": candidates, "use_marks": use_marks}
    worst, pages, told_of_marks = Exit.FINE, [], use_marks
    for entry in found:
        path = path_for(output, entry) if output and not bound else None
        try:
            if entry.puzzle is None:
                raise entry.error or Error()
            if entry.puzzle.marks and not told_of_marks:
                complain("the solver's marks are left aside; --use-marks shows them")
                told_of_marks = True
            with warnings_told():
                drawing = cluesmith.draw(entry.puzzle, path, timeout=timeout, **shown)
        except Error as error:
            complain(located(entry, error))
            worst = max(worst, exit_for(error))
            continue
        if bound:
            pages.append((entry, drawing))
        elif not path:
            say(f"{heading(entry)}\n\n{drawing}\n")
    if bound and pages:
        _bind(pages, bound, timeout)
    raise typer.Exit(worst)


def _bind(pages: Sequence[tuple[ReadResult, Drawing]], path: str, timeout: float | None) -> None:
    """One PDF, in the time allowed for all its pages.

    Among several pages, one with no title is told apart by its id.
    """
    drawings = [
        drawing if drawing.title or len(pages) == 1 else replace(drawing, title=heading(entry))
        for entry, drawing in pages
    ]
    budget = Budget(None if timeout is None else timeout * len(pages))
    with warnings_told():
        write_whole(path, pdf(drawings, budget))
