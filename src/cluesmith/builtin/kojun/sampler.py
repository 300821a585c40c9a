"""Kojun boards for the generator."""

from collections.abc import Iterator, Mapping
from typing import Any

from cluesmith.builtin.kojun import partition
from cluesmith.builtin.kojun.board import LARGEST_REGION, Kojun
from cluesmith.builtin.kojun.faults import clashing_columns
from cluesmith.builtin.kojun.ladder import LADDER, order
from cluesmith.engine import Attempt, Grid, Sampler, Unmet, dials

PARTITIONS, ANSWERS_EACH = 10, 4
USUAL, SMALL = (4, 7), (3, 5)


def draw(attempt: Attempt) -> Iterator[Kojun]:
    grid, random = attempt.grid, attempt.random
    # Without `order`, regions of the usual size need most of their digits given.
    sizes = attempt.dials["region_sizes"] or (USUAL if order in attempt.rungs else SMALL)
    for _ in range(PARTITIONS):
        attempt.budget.check()
        rough = partition.grown(grid, sizes, attempt.dials["vbias"], random)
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


def vet(grid: Grid, settings: Mapping[str, Any]) -> None:
    (least, most), cells = settings["region_sizes"] or USUAL, len(grid.cells)
    if cells // least * most < cells:
        raise Unmet(f"{cells} cells do not divide into regions of {least} to {most}")


SAMPLER = Sampler(
    draw=draw,
    vet=vet,
    grades=LADDER,
    size=(8, 8),
    example_size=(4, 4),
    dials=(
        dials.Span(
            "region_sizes",
            "The cells in a region: 4-7 unless you say, or 3-5 on easy boards.",
            None,
            1,
            LARGEST_REGION,
        ),
        dials.Share("vbias", "How readily a region grows up and down.", 0.5),
    ),
)
