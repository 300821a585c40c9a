"""The command that prints a booklet."""

from contextlib import closing
from typing import Annotated

import typer
from typer import Option

from cluesmith.cli import options as opt
from cluesmith.cli.batch import entries, heading, located
from cluesmith.cli.console import Exit, complain, exit_for, progress, warnings_told
from cluesmith.engine.phrases import counted
from cluesmith.errors import Error, InputError
from cluesmith.files import refuse_to_overwrite
from cluesmith.publish.booklet import Booklet, Graded, regrade
from cluesmith.workers import all_cores


def book(
    puzzles: opt.Puzzles,
    output: Annotated[str, Option("--output", "-o", metavar="FILE.pdf", help="The booklet.")],
    title: Annotated[str, Option(metavar="TEXT", help="For the title page.")] = "Puzzles",
    per_page: Annotated[int, Option(metavar="1|2|4|6", help="Boards on a page.")] = 4,
    paper: Annotated[str, Option(metavar="a4|letter", help="The size of the paper.")] = "a4",
    genre: opt.GenreName = None,
    use_marks: opt.UseMarks = False,
    timeout: opt.Timeout = None,
    jobs: opt.Jobs = None,
) -> None:
    """Print a booklet: rules, boards from easy to expert, answers.

    \b
    Example:
      cluesmith book boards.jsonl -o boards.pdf --title 'Winter puzzles' --per-page 2
    """
    booklet = Booklet(output, title, per_page, paper)
    refuse_to_overwrite(output, puzzles)
    found = list(entries(puzzles, genre))
    readable = [entry for entry in found if entry.puzzle]
    boards = [entry.puzzle for entry in readable if entry.puzzle]
    if not use_marks and any(board.marks for board in boards):
        complain("the solver's marks are left aside; --use-marks prints them")
    results: list[Graded | Error] = []
    with (
        progress("Grading", len(boards)) as advance,
        closing(regrade(boards, use_marks, timeout, jobs or all_cores())) as grading,
    ):
        for result in grading:
            results.append(result)
            advance(len(results))

    exits = [Exit.BAD_INPUT] * (len(found) - len(readable))
    for entry in found:
        if entry.puzzle is None:
            complain(located(entry, entry.error or Error()))
    for entry, result in zip(readable, results, strict=True):
        if isinstance(result, Error):
            complain(located(entry, InputError(f"{heading(entry)}: {result}")))
            exits.append(exit_for(result))
    if exits:
        complain(f"{counted(len(exits), 'board')} cannot be printed, so nothing was written")
        raise typer.Exit(max(exits))
    with warnings_told():
        booklet.write(result for result in results if isinstance(result, Graded))
