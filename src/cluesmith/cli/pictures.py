"""The command that draws puzzles."""

import re
from itertools import chain, islice
from typing import Annotated

import typer
from typer import Option

import cluesmith
from cluesmith.cli import options as opt
from cluesmith.cli.batch import entries, heading, located
from cluesmith.cli.console import Exit, complain, exit_for, say
from cluesmith.errors import Error, InputError
from cluesmith.files import refuse_to_overwrite


def draw(
    puzzles: opt.Puzzles,
    output: Annotated[
        str | None,
        Option("--output", "-o", metavar="FILE", help="A .svg file; {id} in its name for several."),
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
    first = list(islice(found, 2))
    if output and len(first) > 1 and "{id}" not in output:
        raise InputError("there are several puzzles, so put {id} in the name").at(output)
    worst, written = Exit.FINE, set()
    for entry in chain(first, found):
        path = output and output.replace("{id}", re.sub(r"[^\w-]", "_", str(entry.id))[:100])
        try:
            if entry.puzzle is None:
                raise entry.error or Error()
            if path in written:
                raise InputError(f"an earlier puzzle has the same id, and was drawn to {path}")
            if path:
                refuse_to_overwrite(path, puzzles)
                written.add(path)
            if entry.puzzle.marks and not use_marks:
                complain("the solver's marks are left aside; --use-marks shows them")
            shown = {"answer": answer, "candidates": candidates, "use_marks": use_marks}
            drawing = cluesmith.draw(entry.puzzle, path, timeout=timeout, **shown)
        except Error as error:
            complain(located(entry, error))
            worst = max(worst, exit_for(error))
        else:
            if not path:
                say(f"{heading(entry)}\n\n{drawing}\n")
    raise typer.Exit(worst)
