"""The commands that work on a setter's draft: diagnose and minimize."""

import sys
from functools import partial
from typing import Annotated, Any

from typer import Option

import cluesmith
from cluesmith.cli import batch
from cluesmith.cli import options as opt
from cluesmith.cli.batch import Report, entries
from cluesmith.cli.output import prose
from cluesmith.engine.board.puzzle import Puzzle


def diagnose(
    puzzles: opt.Puzzles,
    grade: Annotated[
        str | None,
        Option(metavar="RUNG", help="Repair it to within this rung or label."),
    ] = None,
    genre: opt.GenreName = None,
    as_json: opt.AsJson = False,
    use_marks: opt.UseMarks = False,
    timeout: opt.Timeout = None,
    jobs: opt.Jobs = None,
) -> None:
    """Say why a draft is ambiguous or impossible, and repair it.

    \b
    Example:
      cluesmith diagnose draft.txt
    """
    work = partial(_diagnose, grade=grade, use_marks=use_marks, timeout=timeout)
    batch.run(work, entries(puzzles, genre), as_json=as_json, jobs=jobs, reads_marks=use_marks)


def _diagnose(puzzle: Puzzle, **options: Any) -> Report:
    found = cluesmith.diagnose(puzzle, **options)
    return Report(
        found.to_record, partial(prose.diagnosis, found), batch.needs_one_answer(found.status)
    )


def minimize(
    puzzles: opt.Puzzles,
    grade: Annotated[
        str | None, Option(metavar="RUNG", help="Stay within this rung or label.")
    ] = None,
    keep: Annotated[
        list[str] | None, Option(metavar="CLUES", help="Clues that must stay, as in r1c1,row3.")
    ] = None,
    symmetry: Annotated[
        str | None,
        Option(metavar="NAME", help="rotational, quarter-turn, mirror or diagonal."),
    ] = None,
    seed: Annotated[int, Option(metavar="S", help="Another seed drops other clues.")] = 0,
    genre: opt.GenreName = None,
    as_json: opt.AsJson = False,
    use_marks: opt.UseMarks = False,
    timeout: opt.Timeout = None,
    jobs: opt.Jobs = None,
) -> None:
    """Drop clues while the board stays unique, and within a grade.

    \b
    Example:
      cluesmith minimize board.txt --grade medium --keep r2c2
    """
    limits: dict[str, Any] = {"grade": grade, "keep": opt.split(keep), "symmetry": symmetry}
    work = partial(_minimize, seed=seed, use_marks=use_marks, timeout=timeout, **limits)
    as_json = as_json or not sys.stdout.isatty()
    batch.run(work, entries(puzzles, genre), as_json=as_json, jobs=jobs, reads_marks=use_marks)


def _minimize(puzzle: Puzzle, **options: Any) -> Report:
    lean = cluesmith.minimize(puzzle, **options)
    return Report(lean.to_record, partial(prose.board, lean))
