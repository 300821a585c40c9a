"""Stitches boards for the generator."""

from collections.abc import Iterator, Mapping
from math import sqrt
from typing import Any

from cluesmith.builtin.stitches.board import MOST_STITCHES, Stitches
from cluesmith.builtin.stitches.faults import twin_squares
from cluesmith.builtin.stitches.ladder import LADDER, line, quota
from cluesmith.builtin.stitches.layouts import SMALLEST_BLOCK, LayoutAnnealer, Snapshot, winding_cut
from cluesmith.engine import SEARCH, Attempt, Gap, Grid, InputError, Place, Sampler, Unmet, dials

MOVES_PER_STITCH = 150
BOARDS_PER_MAP = 4
RESEWINGS_PER_BLOCK = 4
MOST_LINE_BIAS = 12
# These two give the look of published 10x10 boards with single stitches.
SPREAD = 8  # The fastest block grows so many times as fast as the slowest.
BORDERS = 0.44  # The share of the inner edges that are borders.
BORDERS_SLACK = 0.03  # How much local search may add to that.
FREE_SIDE = 12  # Larger boards get less of both.
LARGE = 200  # In cells. Past this, proving that a margin is needed takes minutes of search.


def draw(attempt: Attempt) -> Iterator[Stitches]:
    """Cut a map and sew it; then sew again wherever the margins leave the solver stuck.

    A sewing that leaves more undecided than the last is taken back. The longer that goes on, the
    more the stitches share their lines, which is what makes a large board come out.
    """
    grid, k, random = attempt.grid, attempt.dials["stitches"], attempt.random
    blocks = attempt.dials["blocks"] or _usual_blocks(attempt)
    spread = 1 + (SPREAD - 1) * (_freedom(grid) / k) ** 2
    annealer = LayoutAnnealer(grid, winding_cut(grid, blocks, spread, random), k, random)
    annealer.fatten()
    annealer.fray(_border_share(attempt))
    boards = 0
    best: tuple[Snapshot, list[Place]] | None = None
    for _ in range(BOARDS_PER_MAP + RESEWINGS_PER_BLOCK * blocks):
        # Annealing ends only with an answer, so every map that gets further passes the screen.
        if not annealer.anneal(MOVES_PER_STITCH * k * blocks, attempt.budget):
            attempt.reject("could not be sewn")
            return
        if square := next(twin_squares(annealer.block_of, annealer.stitches), None):
            attempt.reject("with a twin square")
            annealer.unpick(square)
            continue
        stuck = attempt.stuck(board := _board(grid, annealer))
        if not stuck:
            yield board
            boards, best = boards + 1, None
            if boards == BOARDS_PER_MAP:
                return
            annealer.unpick(annealer.stitches)
            continue
        attempt.reject("too hard or ambiguous with every clue")
        if best is None or len(stuck) <= len(best[1]):
            best = annealer.snapshot(), stuck
        else:
            annealer.restore(best[0])
        sewn = set(annealer.stitches)
        loose = [gap for gap in best[1] if isinstance(gap, Gap) and gap in sewn]
        annealer.unpick(
            random.sample(loose, min(len(loose), random.randint(2, 2 + len(loose) // 2)))
        )
        if not _is_expert(attempt):
            annealer.line_bias = min(annealer.line_bias + 1, MOST_LINE_BIAS)


def _board(grid: Grid, annealer: LayoutAnnealer) -> Stitches:
    numbers: dict[int, int] = {}
    labels = {c: numbers.setdefault(annealer.block_of[c], len(numbers) + 1) for c in grid.cells}
    return Stitches(
        regions=grid.table(labels),
        stitches=annealer.k,
        row_holes=tuple(annealer.row_holes),
        col_holes=tuple(annealer.col_holes),
        answer=tuple(map(str, annealer.stitches)),
    )


def _is_expert(attempt: Attempt) -> bool:
    """The grades above `probe` need more blocks, and longer borders, than a plain cut has."""
    return attempt.least.label == "expert"


def _border_share(attempt: Attempt) -> float:
    return 1 if _is_expert(attempt) else BORDERS * _freedom(attempt.grid) ** (2 / 3)


def _freedom(grid: Grid) -> float:
    """Up to 1. A large board's blocks must be plainer, since its margins say less for each cell."""
    return min(1, FREE_SIDE / sqrt(len(grid.cells)))


def _usual_blocks(attempt: Attempt) -> int:
    """As many as the side for single stitches, and fewer for more."""
    k, cells = attempt.dials["stitches"], len(attempt.grid.cells)
    crowding = 0.5 if _is_expert(attempt) else 0
    usual = sqrt(cells) * (1 + crowding / k**2) / (1 + 0.12 * (k - 1))
    return max(2, round(usual))


def reshape(board: Stitches, attempt: Attempt) -> Stitches | None:
    """Move a border, but let the borders in all stay about as long as they were drawn."""
    regions = attempt.moved_border(board.regions, lambda giver, taker: giver > SMALLEST_BLOCK)
    if regions is None:
        return None
    moved = board.replace(regions=regions)
    longest = (_border_share(attempt) + BORDERS_SLACK) * len(board.grid.gaps)
    return moved if len(moved.gaps) <= max(longest, len(board.gaps)) else None


def margins_kept(grid: Grid, settings: Mapping[str, Any]) -> int | None:
    margins = settings["margins"]
    return {"minimal": None, "all": len(grid.lines)}.get(margins, margins)


def usual_margins(grid: Grid, settings: Mapping[str, Any], label: str | None) -> int:
    return len(grid.lines) if label in ("easy", "medium") and settings["margins"] is None else 0


def vet(grid: Grid, settings: Mapping[str, Any]) -> None:
    if (margins_kept(grid, settings) or 0) > len(grid.lines):
        raise InputError(f"a {grid} board has only {len(grid.lines)} margins", field="margins")
    blocks = settings["blocks"] or 2
    # The blocks touch in at least one pair fewer than there are blocks.
    if (holes := 2 * settings["stitches"] * (blocks - 1)) > len(grid.cells):
        raise Unmet(
            f"{blocks} blocks need {holes} holes or more, and there are {len(grid.cells)} cells"
        )


_GRADES = (*LADDER[LADDER.index(line) :], SEARCH)

SAMPLER = Sampler(
    draw=draw,
    vet=vet,
    carvings=4,
    reshape=reshape,
    clues_kept=margins_kept,
    usual_clues=usual_margins,
    ceiling=lambda grid: quota if len(grid.cells) > LARGE else None,
    grades=_GRADES,
    rare=tuple(grade for grade in _GRADES if grade.label == "expert"),
    size=(8, 8),
    example_size=(5, 5),
    dials=(
        dials.Whole(
            "stitches",
            "The stitches between two blocks that touch.",
            1,
            1,
            MOST_STITCHES,
            of_layout=True,
        ),
        dials.Whole(
            "blocks",
            "The number of blocks; by default about the side.",
            None,
            2,
            2048,
            of_layout=True,
        ),
        dials.Whole(
            "margins",
            "The margins shown: all for the labels easy and medium, else minimal.",
            None,
            0,
            128,
            ("all", "minimal"),
        ),
    ),
)
