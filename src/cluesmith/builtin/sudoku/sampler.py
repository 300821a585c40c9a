"""Sudoku boards for the generator."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from math import prod
from typing import Any

from cluesmith.builtin.sudoku.board import Sudoku
from cluesmith.builtin.sudoku.box import USUAL, Box, BoxShape, usual_box
from cluesmith.builtin.sudoku.geometry import STANDARD
from cluesmith.builtin.sudoku.ladder import LADDER, single
from cluesmith.engine import Attempt, Grid, Rung, Sampler, dials

ANSWERS_EACH = 4
SMALL = 6  # A side.

# By side. Half the cells for a child, and from 8x8 up as in a newspaper on a Monday.
EASY_GIVENS = {4: 8, 6: 18, 8: 30, 9: 36, 12: 68, 16: 128}
# By side, where an exhaustive search has proved it. For 9x9: McGuire, Tugemann and Civario.
FEWEST_GIVENS = {4: 4, 6: 8, 8: 14, 9: 17}

BOXES: dict[str, Box] = {
    f"{height}x{width}": (height, width)
    for box in USUAL.values()
    for height, width in (box, box[::-1])
}


class BoxDial(dials.Choice):
    """Takes a shape however a board's `box` does: 3x2, 3×2 or (3, 2)."""

    def _convert(self, text: str) -> str | None:
        shape = re.sub(r"\s*[-x×, ]\s*", "x", text)
        return shape if shape in self.options else None


def draw(attempt: Attempt) -> Iterator[Sudoku]:
    box = BoxShape().read(attempt.dials.get("box"), attempt.grid)
    return attempt.answered(_blank(attempt.grid, box), ANSWERS_EACH)


@lru_cache
def _blank(grid: Grid, box: Box) -> Sudoku:
    return Sudoku(givens=grid.table(dict.fromkeys(grid.cells)), box=box)


def vet(grid: Grid, settings: Mapping[str, Any]) -> None:
    usual_box(grid)
    BoxShape().read(settings.get("box"), grid)


def size_for(settings: Mapping[str, Any]) -> tuple[int, int] | None:
    box = BOXES.get(settings["box"])
    return box and (prod(box), prod(box))


def usual_clues(grid: Grid, settings: object, label: str | None) -> int:
    return EASY_GIVENS[grid.height] if label == "easy" else 0


def fewest_clues(grid: Grid) -> int:
    """At any size, two digits that are never given could swap."""
    return FEWEST_GIVENS.get(grid.height, grid.height - 1)


def rare(grid: Grid) -> tuple[Rung, ...]:
    """Singles finish 19 in 20 minimal 6x6 boards, and a wing most of the rest."""
    if_small = _rungs("locked", "subset", "finned") if grid.height <= SMALL else ()
    return (*if_small, *_rungs("fish", "als", "probe"))


def slow(grid: Grid, label: str | None) -> tuple[Rung, ...]:
    """On a large board, these spend most of the time in finding that they have no move."""
    if grid.height <= STANDARD.grid.height:
        return ()
    lower = _rungs("subset", "fish") if label in ("hard", "expert") else ()
    return (*lower, *_rungs("finned", "als", "probe"))


def _rungs(*names: str) -> tuple[Rung, ...]:
    return tuple(rung for rung in LADDER if rung.name in names)


SAMPLER = Sampler(
    draw=draw,
    vet=vet,
    size_for=size_for,
    usual_clues=usual_clues,
    fewest_clues=fewest_clues,
    # A test grades every minimal 4x4.
    hardest=lambda grid: single if grid.height == min(USUAL) else None,
    slow=slow,
    rare=rare,
    showable=lambda digit, settings: True,
    # Boards of these grades are too rare to be had by chance.
    grades=tuple(rung for rung in LADDER if rung.name not in ("deep", "template", "split")),
    size=STANDARD.grid.size,
    example_size=STANDARD.grid.size,
    dials=(
        dials.Symmetry(default="rotational"),
        BoxDial(
            "box",
            "The rows and columns of a box, which set the size.",
            None,
            tuple(BOXES),
            of_layout=True,
            optional=True,
        ),
    ),
)
