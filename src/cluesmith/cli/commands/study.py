"""The command that runs studies."""

from collections.abc import Sequence
from typing import Annotated, Any

import typer
from typer import Argument, Option
from typer.core import TyperCommand

import cluesmith
from cluesmith.cli import options as opt
from cluesmith.cli.batch import entries, located
from cluesmith.cli.console import Exit, complain, say, say_json
from cluesmith.cli.output.paths import saving
from cluesmith.cli.output.progress import progress
from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.errors import Error, InputError, quoted
from cluesmith.names import find, normalised
from cluesmith.studies.catalogue import ABLATION, DESIGNS, FISH, design_of
from cluesmith.studies.common.study import prepare, save_to
from cluesmith.workers import all_cores


class _StudyCommand(TyperCommand):
    """`study NAME --help` ends with that study's settings."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        # Help is printed before any argument is parsed.
        self._design = next(filter(None, (find(word, DESIGNS) for word in args)), None)
        return super().parse_args(ctx, args)

    def format_epilog(self, ctx: Any, formatter: Any) -> None:
        if design := self._design:
            with formatter.section(f"Settings of {design.name}, for --set"):
                if design.settings:
                    formatter.write_dl([(each.dial.name, str(each)) for each in design.settings])
                else:
                    formatter.write_text("It has none.")


app = opt.plain_app()


@app.command(cls=_StudyCommand)
def study(
    name: Annotated[
        str | None, Argument(metavar="[NAME]", help="A study, or all.", show_default=False)
    ] = None,
    puzzles: Annotated[
        list[str] | None,
        Argument(
            metavar="[PUZZLES]...", help=f"Boards for {ABLATION} or {FISH}.", show_default=False
        ),
    ] = None,
    samples: Annotated[
        int | None,
        Option(
            min=1, max=10**9, metavar="N", help="Boards for each row. [default: the study's own]"
        ),
    ] = None,
    seed: Annotated[int, Option(metavar="S", help="The same seed gives the same tables.")] = 0,
    sets: Annotated[
        list[str] | None,
        Option(
            "--set",
            metavar="KEY=VALUE",
            help="A size or a dial. May be repeated. `study NAME --help` lists them.",
        ),
    ] = None,
    output: Annotated[
        str | None,
        Option("--output", "-o", metavar="DIR", help="Also write CSV, JSON and a plot here."),
    ] = None,
    force: opt.Force = False,
    ladder: Annotated[
        str | None, Option(metavar="RUNGS", help=f"A comma list of the rungs for {ABLATION}.")
    ] = None,
    genre: opt.GenreName = None,
    as_json: opt.AsJson = False,
    timeout: Annotated[
        float | None, Option(min=0, metavar="SECONDS", help="Give up on a study after this long.")
    ] = None,
    jobs: opt.Jobs = None,
    cluster: opt.Cluster = None,
) -> None:
    """Measure what a clue or a rule is worth. Without a name, list the studies.

    \b
    Examples:
      cluesmith study kojun-swaps --samples 20 -o results
      cluesmith study kojun-swaps --set sizes=5,7 --set vbias=0.75
      cluesmith study ablation boards.jsonl
    """
    everything = normalised(name) == "all"
    if sets and (name is None or everything):
        raise InputError("--set is for one study, named before it")
    if name is None:
        _list(as_json)
        return
    names = (
        [n for n in DESIGNS if puzzles or n != ABLATION] if everything else [design_of(name).name]
    )
    if ladder is not None and ABLATION not in names:
        raise InputError(f"--ladder is for the study {ABLATION}, with some puzzles")
    settings = _settings(names[0], sets) if sets else {}
    boards, worst = _read(puzzles or (), genre)
    with saving(puzzles or (), force) as outputs:
        if output is not None:  # Find out now, not minutes later, if results have nowhere to go.
            for each in names:
                prepare(outputs, each, output)
        for at, each in enumerate(names):
            given = boards if puzzles else None
            result = cluesmith.study(
                each,
                _share_of(each, boards) if everything else given,
                samples=samples,
                seed=seed,
                ladder=opt.split(ladder) if ladder is not None and each == ABLATION else None,
                jobs=jobs or all_cores(),
                cluster=cluster,
                progress=progress,
                timeout=timeout,
                **settings,
            )
            if output is not None:
                save_to(outputs, result, output)
            if as_json:
                say_json(result.to_record())
            else:
                say(f"\n\n{result}" if at else str(result))
        raise typer.Exit(worst)


def _settings(name: str, sets: Sequence[str]) -> dict[str, Any]:
    given = {}
    for each in sets:
        key, equals, value = each.partition("=")
        if not equals:
            raise InputError(f"--set takes KEY=VALUE, as in sizes=6,8, not {quoted(each)}")
        if key in given:
            raise InputError(
                f"{quoted(key)} is set twice", tip="give several values as a comma list"
            )
        given[key] = value
    return design_of(name).read(given)


def _list(as_json: bool) -> None:
    for name, design in DESIGNS.items():
        if as_json:
            say_json({"study": name, "question": design.question, "samples": design.samples})
        else:
            say(f"{name:<17} {design.question}")


def _read(sources: Sequence[str], genre: str | None) -> tuple[list[Puzzle], Exit]:
    """The boards that can be read. The study goes on without the others."""
    boards, worst = [], Exit.FINE
    for entry in entries(sources, genre):
        if entry.puzzle is None:
            complain(located(entry, entry.error or Error()))
            worst = Exit.BAD_INPUT
        else:
            boards.append(entry.puzzle.replace(id=entry.id))
    if any(board.marks for board in boards):
        complain("the solver's marks are left aside")
    return boards, worst


def _share_of(name: str, boards: list[Puzzle]) -> list[Puzzle] | None:
    """The boards that a study gets when all are run."""
    if name == ABLATION:
        return boards
    return [board for board in boards if f"{board.genre}-fish" == name] or None
