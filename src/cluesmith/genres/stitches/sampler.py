"""Stitches boards for the generator."""

from collections.abc import Iterator, Mapping
from math import sqrt
from typing import Any

from cluesmith.engine import SEARCH, Attempt, Gap, Grid, InputError, Place, Sampler, Unmet, dials
from cluesmith.genres.stitches.board import MOST_STITCHES, Stitches
from cluesmith.genres.stitches.counts import line
from cluesmith.genres.stitches.faults import twin_squares
from cluesmith.genres.stitches.ladder import LADDER
from cluesmith.genres.stitches.quilt import Quilt, Snapshot, even_cut

MOVES_PER_STITCH = 150
BOARDS_PER_MAP = 4
RESEWINGS_PER_BLOCK = 4
CLOSEST_HUDDLE = 12
FRAYS_PER_CELL = 10


def draw(attempt: Attempt) -> Iterator[Stitches]:
    """Cut a map and sew it; then sew again wherever the margins leave the solver stuck.

    A sewing that leaves more undecided than the last is taken back. The longer that goes on, the
    more the stitches huddle, which is what makes a large board come out.
    """
    grid, k, random = attempt.grid, attempt.dials["stitches"], attempt.random
    blocks = attempt.dials["blocks"] or _usual_blocks(attempt)
    quilt = Quilt(grid, even_cut(grid, blocks, random), k, random)
    quilt.fatten()
    if _is_expert(attempt):
        quilt.fray(FRAYS_PER_CELL * len(grid.cells))
    boards = 0
    best: tuple[Snapshot, list[Place]] | None = None
    for _ in range(BOARDS_PER_MAP + RESEWINGS_PER_BLOCK * blocks):
        # Annealing ends only with an answer, so every map that gets further passes the screen.
        if not quilt.anneal(MOVES_PER_STITCH * k * blocks, attempt.budget):
            attempt.reject("could not be sewn")
            return
        if square := next(twin_squares(quilt.block_of, quilt.stitches), None):
            attempt.reject("with a twin square")
            quilt.unpick(square)
            continue
        stuck = attempt.stuck(board := _board(grid, quilt))
        if not stuck:
            yield board
            boards, best = boards + 1, None
            if boards == BOARDS_PER_MAP:
                return
            quilt.unpick(quilt.stitches)
            continue
        attempt.reject("too hard or ambiguous with every clue")
        if best is None or len(stuck) <= len(best[1]):
            best = quilt.snapshot(), stuck
        else:
            quilt.restore(best[0])
        sewn = set(quilt.stitches)
        loose = [gap for gap in best[1] if isinstance(gap, Gap) and gap in sewn]
        quilt.unpick(random.sample(loose, min(len(loose), random.randint(2, 2 + len(loose) // 2))))
        if not _is_expert(attempt):
            quilt.huddle = min(quilt.huddle + 1, CLOSEST_HUDDLE)


def _board(grid: Grid, quilt: Quilt) -> Stitches:
    numbers: dict[int, int] = {}
    labels = {c: numbers.setdefault(quilt.block_of[c], len(numbers) + 1) for c in grid.cells}
    return Stitches(
        regions=grid.table(labels),
        stitches=quilt.k,
        row_holes=tuple(quilt.row_holes),
        col_holes=tuple(quilt.col_holes),
        answer=tuple(map(str, quilt.stitches)),
    )


def _is_expert(attempt: Attempt) -> bool:
    """The grades above `probe` need more blocks, and longer borders, than a plain cut has."""
    return attempt.least.label == "expert"


def _usual_blocks(attempt: Attempt) -> int:
    """As many as the side for single stitches, and fewer for more."""
    k, cells = attempt.dials["stitches"], len(attempt.grid.cells)
    crowding = 0.5 * _is_expert(attempt)
    usual = sqrt(cells) * (1 + crowding / k**2) / (1 + 0.12 * (k - 1))
    return max(2, round(usual))


def margins_kept(grid: Grid, settings: Mapping[str, Any]) -> int | None:
    margins = settings["margins"]
    return {"minimal": None, "all": len(grid.lines)}.get(margins, margins)


def vet(grid: Grid, settings: Mapping[str, Any]) -> None:
    if (margins_kept(grid, settings) or 0) > len(grid.lines):
        raise InputError(f"a {grid} board has only {len(grid.lines)} margins", field="margins")
    blocks = settings["blocks"] or 2
    # The blocks touch in at least one pair fewer than there are blocks.
    if (holes := 2 * settings["stitches"] * (blocks - 1)) > len(grid.cells):
        raise Unmet(
            f"{blocks} blocks need {holes} holes or more, and there are {len(grid.cells)} cells"
        )


SAMPLER = Sampler(
    draw=draw,
    vet=vet,
    carvings=4,
    clues_kept=margins_kept,
    grades=(*LADDER[LADDER.index(line) :], SEARCH),
    size=(8, 8),
    example_size=(5, 5),
    dials=(
        dials.Whole("stitches", "The stitches between two blocks that touch.", 1, 1, MOST_STITCHES),
        dials.Whole("blocks", "The number of blocks; by default about the side.", None, 2, 2048),
        dials.Whole(
            "margins", "How many margins are shown.", "minimal", 0, 128, ("all", "minimal")
        ),
    ),
)
