"""The commands under `fish`: show, add, move, simplify and find."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial, reduce
from itertools import islice
from operator import add as plus
from typing import Annotated

import typer
from typer import Argument, Option

import cluesmith
from cluesmith.builtin.sudoku.fish.diagram import Diagram, diagrams
from cluesmith.builtin.sudoku.fish.fish import Fish, Rewrite
from cluesmith.builtin.sudoku.fish.notation import read_fish
from cluesmith.cli import batch
from cluesmith.cli import options as opt
from cluesmith.cli.batch import Pencil, Report
from cluesmith.cli.console import say, say_json
from cluesmith.cli.output import fish_prose
from cluesmith.cli.output.prose import paragraphs
from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.errors import InputError
from cluesmith.formats import ReadResult
from cluesmith.formats.sudoku import one_digit
from cluesmith.formats.sudoku.one_digit import Diagrammed

app = opt.plain_app(
    name="fish",
    help="""Do the arithmetic of Sudoku's fish, and find them.

    \b
    Example:
      cluesmith fish show r19/c68
    """,
    no_args_is_help=True,
)

_NOTATION = "Bases, then \\ or /, then covers, as in r35/c69; or a sentence of HoDoKu's."
FishText = Annotated[str, Argument(metavar="FISH", help=_NOTATION, show_default=False)]
Grid = Annotated[
    str | None, Option(metavar="PUZZLE", help="A Sudoku or a one-digit diagram to hold it against.")
]
Digit = Annotated[int | None, Option(min=1, max=9, metavar="D", help="The digit.")]


def _sectors(name: str, help: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = Option(name, metavar="SECTORS", help=help)
    return option


Cover = Annotated[list[str] | None, _sectors("--cover", "Add these covers.")]


@app.command()
def show(
    fish: FishText,
    cover: Cover = None,
    grid: Grid = None,
    digit: Digit = None,
    sets: opt.Sets = None,
    strikes: opt.Strikes = None,
    as_json: opt.AsJson = False,
) -> None:
    """Show a fish in three views, and what it does on a position.

    \b
    Example:
      cluesmith fish show r19/c68 --grid fives.txt
    """
    stage = _Stage(grid, digit or _digit_in(fish), Pencil.of(sets, strikes), as_json)
    stage.show([_covered(each, cover) for each in cluesmith.Fish.parse_all(fish)])


@app.command()
def add(
    fish: Annotated[list[str], Argument(metavar="FISH...", help=_NOTATION, show_default=False)],
    cover: Cover = None,
    grid: Grid = None,
    digit: Digit = None,
    sets: opt.Sets = None,
    strikes: opt.Strikes = None,
    as_json: opt.AsJson = False,
) -> None:
    """Add fish up, and show the sum.

    \b
    Example:
      cluesmith fish add r348c8/c56b39 r3/b2 --cover c7
    """
    stage = _Stage(grid, digit or _digit_in(fish[0]), Pencil.of(sets, strikes), as_json)
    stage.show([_covered(reduce(plus, map(cluesmith.Fish.parse, fish)), cover)])


@app.command()
def move(
    fish: FishText,
    both: Annotated[list[str] | None, _sectors("--both", "First add these to both sides.")] = None,
    trade: Annotated[
        list[str] | None, _sectors("--trade", "Then trade a band's or stack's lines or boxes.")
    ] = None,
    cancel: Annotated[
        list[str] | None, _sectors("--cancel", "Then take these from both sides.")
    ] = None,
    grid: Grid = None,
    digit: Digit = None,
    sets: opt.Sets = None,
    strikes: opt.Strikes = None,
    as_json: opt.AsJson = False,
) -> None:
    """Rewrite a fish by moves that change no excess. Each option may be repeated.

    \b
    Example:
      cluesmith fish move r3348c8/c567b239 --both r12 --trade r123 --cancel b23
    """
    moved = reduce(cluesmith.Fish.both, opt.split(both), cluesmith.Fish.parse(fish))
    moved = reduce(cluesmith.Fish.trade, opt.split(trade), moved)
    moved = reduce(cluesmith.Fish.cancel, opt.split(cancel), moved)
    _Stage(grid, digit or _digit_in(fish), Pencil.of(sets, strikes), as_json).show([moved])


@app.command()
def simplify(
    fish: FishText,
    grid: Grid = None,
    digit: Digit = None,
    sets: opt.Sets = None,
    strikes: opt.Strikes = None,
    as_json: opt.AsJson = False,
) -> None:
    """Find the simplest equivalent fish.

    That has the fewest bases, then repeats, then boxes.

    \b
    Example:
      cluesmith fish simplify r3348c8/c567b239
    """
    given = cluesmith.Fish.parse(fish)
    moves = given.simplifying_moves()
    stage = _Stage(grid, digit or _digit_in(fish), Pencil.of(sets, strikes), as_json)
    stage.show([moves[-1].fish if moves else given], moves)


@app.command()
def find(
    puzzles: opt.Puzzles,
    digit: Annotated[int | None, Option(min=1, max=9, metavar="D", help="Only this digit.")] = None,
    sets: opt.Sets = None,
    strikes: opt.Strikes = None,
    genre: opt.GenreName = None,
    as_json: opt.AsJson = False,
    timeout: opt.Timeout = None,
    jobs: opt.Jobs = None,
) -> None:
    """List every template elimination, with a smallest fish.

    Where there is no fish, give the proof of that.

    \b
    Example:
      cluesmith fish find fives.txt --digit 5
    """
    work = partial(_find, pencil=Pencil.of(sets, strikes), digit=digit, timeout=timeout)
    batch.run(work, _entries(puzzles, genre), as_json=as_json, jobs=jobs)


def _find(puzzle: Puzzle, pencil: Pencil, digit: int | None, timeout: float | None) -> Report:
    found = cluesmith.find_fish(_position(puzzle, pencil), digit, timeout=timeout)
    return Report(
        lambda: {"found": [elimination.to_record() for elimination in found]},
        partial(fish_prose.found, found),
    )


@dataclass(frozen=True)
class _Stage:
    """Where a fish is shown: alone, or on the position in `grid`."""

    grid: str | None
    digit: int | None
    pencil: Pencil
    as_json: bool

    def show(self, fish: Sequence["Fish"], moves: Sequence["Rewrite"] | None = None) -> None:
        name, diagram = self._diagram()
        shown = [(each, None if diagram is None else each.on(diagram)) for each in fish]
        if not self.as_json:
            told = (fish_prose.shown(each, verdict) for each, verdict in shown)
            made_text = "" if moves is None else fish_prose.moves(moves)
            say(paragraphs(made_text, *told))
            return
        made = {} if moves is None else {"moves": [move.to_record() for move in moves]}
        for each, verdict in shown:
            judged = {} if verdict is None else {"id": name, **verdict.to_record()}
            say_json(each.to_record() | judged | made)

    def _diagram(self) -> tuple[object, "Diagram | None"]:
        if self.grid is None:
            if self.pencil.sets or self.pencil.strikes:
                raise InputError("--set and --strike need a --grid")
            return None, None
        entry, *more = islice(_entries([self.grid], None), 2)
        try:
            puzzle = entry.puzzle_or_raise()
            if more:
                raise InputError("--grid takes one position, and there are more here")
            diagram, *others = diagrams(_position(puzzle, self.pencil), self.digit)
        except InputError as error:
            raise error.at(entry.source, entry.line) from None
        if others:
            raise InputError("a fish is about one digit; say which with --digit")
        return entry.id, diagram


def _entries(sources: Sequence[str], genre: str | None) -> Iterator[ReadResult]:
    return batch.entries(sources, genre, one_digit.read)


def _position(puzzle: Puzzle, pencil: Pencil) -> "Puzzle | Diagram":
    marked = pencil.mark(puzzle)
    if not isinstance(marked, Diagrammed):
        return marked
    diagram = marked.diagram
    struck = {cell for cell, digits in marked.marked().items() if diagram.digit not in digits}
    return replace(diagram, cells=diagram.cells - struck)


def _digit_in(fish: str) -> int | None:
    return read_fish(fish).digit


def _covered(fish: "Fish", covers: list[str] | None) -> "Fish":
    return reduce(cluesmith.Fish.cover, opt.split(covers), fish)
