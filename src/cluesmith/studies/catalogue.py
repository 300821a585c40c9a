"""The studies by name, and the verb that runs one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cluesmith import __version__
from cluesmith.arguments import Seconds, checked
from cluesmith.budget import Budget
from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.engine.rules.rungs import Rung
from cluesmith.errors import InputError, quoted
from cluesmith.names import look_up
from cluesmith.studies.common import settings as takes
from cluesmith.studies.common.ablation import ablation
from cluesmith.studies.common.context import Progress, StudyContext, silently
from cluesmith.studies.common.dials import Setting, read_settings
from cluesmith.studies.common.study import Study
from cluesmith.studies.common.tables import StudyTable
from cluesmith.studies.kojun import studies as kojun
from cluesmith.studies.snail import studies as snail
from cluesmith.studies.stitches import studies as stitches
from cluesmith.studies.sudoku import studies as sudoku

ABLATION, FISH = "ablation", "sudoku-fish"


@dataclass(frozen=True)
class Design:
    name: str
    run: Callable[[StudyContext], Iterable[StudyTable]]
    samples: int | None  # The usual number for each row; None for every board, or no sampling.
    question: str
    settings: Sequence[Setting] = ()

    def read(self, given: Mapping[str, object]) -> dict[str, Any]:
        """The value of each setting: the one given, or else its default."""
        return read_settings(self.name, self.settings, given)


DESIGNS = {
    design.name: design
    for design in (
        Design(ABLATION, ablation, None, "What is each rung worth on these boards?"),
        Design(
            "stitches-clues",
            stitches.clues,
            400,
            "What pins the answer: the block map, the margins or both?",
            takes.STITCHES_BOARDS,
        ),
        Design(
            "stitches-screen",
            stitches.screen,
            5000,
            "How many block maps can be sewn at all?",
            takes.STITCHES_BOARDS,
        ),
        Design(
            "stitches-twins",
            stitches.twins,
            10000,
            "How often does a 2x2 square hide a second answer?",
            takes.STITCHES_MAPS,
        ),
        Design(
            "stitches-ladder",
            stitches.ladder,
            400,
            "What is each rung of Stitches worth?",
            takes.STITCHES_BOARDS,
        ),
        Design(
            "stitches-margins",
            stitches.margins,
            120,
            "How many margins does a board need?",
            takes.STITCHES_BOARDS,
        ),
        Design(
            "stitches-two",
            stitches.two,
            1000,
            "How many blocks can a board with double stitches have?",
            takes.STITCHES_TWO,
        ),
        Design(
            "kojun-sizes",
            kojun.sizes,
            1000,
            "What does the size of the regions decide?",
            takes.KOJUN_SIZES,
        ),
        Design(
            "kojun-vbias",
            kojun.vbias,
            1000,
            "What does the height of the regions decide?",
            takes.KOJUN_VBIAS,
        ),
        Design(
            "kojun-ablation",
            kojun.ablation,
            200,
            "What is each rung of Kojun worth?",
            takes.KOJUN_ABLATION,
        ),
        Design(
            "kojun-census",
            kojun.census,
            None,
            "In how many ways can a lone rectangle be filled?",
            takes.KOJUN_CENSUS,
        ),
        Design(
            "kojun-swaps",
            kojun.swaps,
            1000,
            "How much ambiguity is one swap of two digits?",
            takes.KOJUN_SWAPS,
        ),
        Design(
            "kojun-agreement",
            kojun.agreement,
            80,
            "Do the ladder and the engines agree?",
            takes.KOJUN_AGREEMENT,
        ),
        Design(
            "snail-ladder",
            snail.ladder,
            400,
            "What is each rung of Snail worth, and what do the dots buy?",
            takes.SNAIL_LADDER,
        ),
        Design("snail-brute", snail.brute, 11, "How far does brute force go?", takes.SNAIL_BRUTE),
        Design("sudoku-ladder", sudoku.ladder, 400, "What is each rung of Sudoku worth?"),
        Design(FISH, sudoku.fish, 400, "How many template eliminations are fish?"),
    )
}


def design_of(name: object) -> Design:
    return look_up(name, "study", DESIGNS)


@checked
def study(
    name: str,
    puzzles: Puzzle | Iterable[Puzzle] | None = None,
    *,
    samples: int | None = None,
    seed: int = 0,
    ladder: Iterable[Rung | str] | None = None,
    jobs: int = 1,
    cluster: str | None = None,
    progress: Progress = silently,
    timeout: Seconds | None = None,
    **settings: object,
) -> Study:
    """Run a study. The same seed gives the same tables, whatever `jobs` and `cluster` are.

    Args:
        name: A study, such as `kojun-swaps`. The command `cluesmith study` lists them.
        puzzles: Your own boards. `ablation` needs them, and `sudoku-fish` takes them.
        samples: The boards for each row; by default the study's usual number, or all of yours.
        seed: Chooses the samples.
        ladder: For `ablation`, in place of the genre's own: rungs or their names, cheapest first.
            Rungs of your own may be among them.
        jobs: The number of processes.
        cluster: The address of a Dask scheduler, to use in their place.
        progress: Called with the name and the length of each part of the work. It returns a context
            manager, whose value is called with the number done.
        timeout: The seconds allowed for the whole study, before `OutOfTime` is raised.
        **settings: The study's own sizes and dials, as in `sizes=[6, 8]` or `vbias=0.75`.
            `cluesmith study NAME --help` lists them. With any changed, the tables leave out the
            published and reference figures.
    """
    design = design_of(name)
    if samples is not None and (type(samples) is not int or samples < 1):
        raise InputError(f"the number of samples is a whole number from 1, not {quoted(samples)}")
    if ladder is not None and design.name != ABLATION:
        raise InputError(f"only the study {ABLATION} takes a ladder")
    boards = _boards(design, puzzles)
    # A user's boards are all measured, unless fewer are asked for.
    if boards:
        samples = samples or 0
    elif design.samples:
        samples = samples or design.samples
    else:
        samples = 0
    if isinstance(ladder, str):
        ladder = ladder.split(",")
    rungs = None if ladder is None else list(ladder)
    chosen = design.read(settings)
    context = StudyContext(
        design.name, samples, seed, boards, rungs, jobs, cluster, progress, dict(chosen)
    )
    with Budget(timeout).enclosing():
        tables = tuple(design.run(context))
    changed = [each.spelt(chosen) for each in design.settings if each.is_changed(chosen)]
    if changed:
        tables = tuple(table.unquoted() for table in tables)
    used = {"samples": samples or None, **context.settings}
    return Study(design.name, design.question, seed, used, __version__, tables, changed)


def _boards(design: Design, puzzles: Puzzle | Iterable[Puzzle] | None) -> list[Puzzle]:
    if puzzles is None and design.name != ABLATION:
        return []
    if design.name not in (ABLATION, FISH):
        raise InputError(f"{design.name} draws its own boards; to measure yours, use {ABLATION}")
    boards = [puzzles] if isinstance(puzzles, Puzzle) else list(puzzles or ())
    if not boards:
        raise InputError(f"the study {design.name} needs some puzzles")
    return boards
