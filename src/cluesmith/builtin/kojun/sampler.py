"""Kojun boards for the generator."""

from collections.abc import Iterator, Mapping
from typing import Any

from cluesmith.builtin.kojun import partition
from cluesmith.builtin.kojun.board import LARGEST_REGION, Kojun
from cluesmith.builtin.kojun.certificates import clashing_columns
from cluesmith.builtin.kojun.ladder import LADDER, order
from cluesmith.engine import Attempt, Grid, Sampler, Unmet, dials

PARTITIONS, ANSWERS_EACH = 10, 4
# Of every hundred regions in 80 boards from janko.at, those of each size.
PUBLISHED_MIX = {1: 11, 2: 17, 3: 12, 4: 13, 5: 12, 6: 16, 7: 19}
# Without `order`, larger regions need most of their digits given.
EASY_MIX = {1: 11, 2: 17, 3: 24, 4: 24, 5: 24}
# Boards that `touch` cannot finish are several times as common where regions lie flat.
VBIAS, EXPERT_VBIAS = 0.5, 0.1


def draw(attempt: Attempt) -> Iterator[Kojun]:
    sizes = attempt.dials["region_sizes"]
    return _within(sizes, attempt) if sizes else _mixed(attempt)


def _mix(attempt: Attempt) -> Mapping[int, int]:
    return PUBLISHED_MIX if order in attempt.rungs else EASY_MIX


def _vbias(attempt: Attempt) -> float:
    usual = EXPERT_VBIAS if attempt.least.label == "expert" else VBIAS
    return usual if attempt.dials["vbias"] is None else float(attempt.dials["vbias"])


def _mixed(attempt: Attempt) -> Iterator[Kojun]:
    grid = attempt.grid
    made = partition.filled(grid, _mix(attempt), _vbias(attempt), attempt.random)
    if made is None:
        attempt.reject("with a cell that no region could take")
        return
    areas, digits = made
    layout, answer = Kojun(regions=partition.labels(grid, areas)), grid.table(digits)
    yield layout.replace(givens=answer, answer=answer)
    yield from attempt.answered(layout, ANSWERS_EACH - 1)


def _within(sizes: tuple[int, int], attempt: Attempt) -> Iterator[Kojun]:
    grid, random = attempt.grid, attempt.random
    for _ in range(PARTITIONS):
        attempt.budget.check()
        rough = partition.grown(grid, sizes, _vbias(attempt), random)
        areas = partition.evened(grid, rough, sizes, random)
        if areas is None:
            attempt.reject("with a region out of range")
            return
        layout = Kojun(regions=partition.labels(grid, areas))
        if clashing_columns(layout):
            attempt.reject("with clashing columns")
            continue
        board = None
        for board in attempt.answered(layout, ANSWERS_EACH):
            yield board
        if board:
            return


def reshape(board: Kojun, attempt: Attempt) -> Kojun | None:
    """Move a border. In the usual mix, regions of one or two cells stay as many as they are."""
    least, most = attempt.dials["region_sizes"] or (3, max(_mix(attempt)))

    def allowed(giver: int, taker: int) -> bool:
        return giver == taker + 1 or (least < giver and least <= taker < most)

    regions = attempt.moved_border(board.regions, allowed)
    return board.replace(regions=regions) if regions else None


def vet(grid: Grid, settings: Mapping[str, Any]) -> None:
    if settings["region_sizes"]:
        (least, most), cells = settings["region_sizes"], len(grid.cells)
        if cells // least * most < cells:
            raise Unmet(f"{cells} cells do not divide into regions of {least} to {most}")


SAMPLER = Sampler(
    draw=draw,
    vet=vet,
    reshape=reshape,
    grades=LADDER,
    size=(8, 8),
    example_size=(4, 4),
    dials=(
        dials.Span(
            "region_sizes",
            "The cells in a region; by default 1-7, mixed as in published boards.",
            None,
            1,
            LARGEST_REGION,
            of_layout=True,
        ),
        dials.Share(
            "vbias",
            "How readily a region grows up and down: 0.5, or 0.1 for probe.",
            None,
            of_layout=True,
        ),
        dials.Symmetry(),
    ),
)
