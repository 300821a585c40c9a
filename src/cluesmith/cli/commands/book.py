"""The command that prints a booklet."""

from contextlib import closing
from itertools import islice
from typing import Annotated

import typer
from typer import Option

from cluesmith.cli import options as opt
from cluesmith.cli.batch import entries, heading, located
from cluesmith.cli.console import Exit, complain, exit_for, say, utf8_if_redirected, warnings_told
from cluesmith.cli.output.progress import progress
from cluesmith.engine.phrases import counted
from cluesmith.errors import Error, InputError
from cluesmith.files import Outputs
from cluesmith.publish import booklet
from cluesmith.publish.booklet.boards import Graded, regrade
from cluesmith.publish.booklet.design import Design
from cluesmith.publish.booklet.words import DEFAULT_TITLE, words_template
from cluesmith.workers import all_cores


def _print_template(asked: bool) -> None:
    if asked:
        utf8_if_redirected()
        say(words_template().removesuffix("\n"))
        raise typer.Exit


def book(
    puzzles: opt.Puzzles,
    output: Annotated[
        str,
        Option("--output", "-o", metavar="FILE", help="A .pdf, or a .typ for the Typst source."),
    ],
    force: opt.Force = False,
    title: Annotated[str, Option(metavar="TEXT", help="For the title page.")] = DEFAULT_TITLE,
    per_page: Annotated[int, Option(metavar="1|2|4|6", help="Boards on a page.")] = 4,
    paper: Annotated[
        str, Option(metavar="SIZE", help="a4, letter, a5, or a size such as 6x9in or 148x210mm.")
    ] = "a4",
    gutter: Annotated[
        str | None,
        Option(
            metavar="LENGTH",
            help="For a bound book: mirrored margins with this much more inside, such as 0.25in, "
            "and sections that start on a right-hand page.",
        ),
    ] = None,
    order: Annotated[
        str,
        Option(metavar="label|genre|given", help="Sections by label or by genre, or as given."),
    ] = "label",
    ink: Annotated[
        str, Option(metavar="colour|black", help="With black, the file has no colour.")
    ] = "colour",
    large_print: Annotated[bool, Option("--large-print", help="Type of at least 16 pt.")] = False,
    words: Annotated[
        str | None, Option(metavar="FILE.toml", help="Replacements for any printed word.")
    ] = None,
    template: Annotated[
        bool,
        Option(
            "--words-template",
            callback=_print_template,
            is_eager=True,
            help="Print the English words, to start such a file from.",
        ),
    ] = False,
    front: Annotated[
        str | None, Option(metavar="FILE", help="Plain text for the back of the title page.")
    ] = None,
    genre: opt.GenreName = None,
    use_marks: opt.UseMarks = False,
    timeout: opt.Timeout = None,
    jobs: opt.Jobs = None,
) -> None:
    """Print a booklet or a paperback: rules, boards from easy to expert, answers.

    \b
    Example:
      cluesmith book boards.jsonl -o boards.pdf --title 'Winter puzzles' --per-page 2
    """
    with warnings_told():
        design = Design(
            output,
            title=title,
            per_page=per_page,
            paper=paper,
            gutter=gutter,
            order=order,
            ink=ink,
            large_print=large_print,
            words=words,
            front=front,
            encoding=opt.encoding(),
        )
    outputs = Outputs(force=force, inputs=[*puzzles, *design.files])
    booklet.check_output(design, outputs)
    found = list(islice(entries(puzzles, genre), booklet.MOST_BOARDS + 1))
    booklet.check_count(len(found))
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
        booklet.write([each for each in results if isinstance(each, Graded)], design, outputs)
