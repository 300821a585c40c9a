"""Sudoku boards for the generator."""

from collections.abc import Iterator, Mapping
from typing import Any

from cluesmith.builtin.sudoku.board import GRID, Sudoku
from cluesmith.builtin.sudoku.ladder import LADDER
from cluesmith.engine import Attempt, Grid, InputError, Sampler, dials

ANSWERS_EACH = 4

EASY_GIVENS = 36  # As in a newspaper on a Monday.
FEWEST_GIVENS = 17  # Proved by McGuire, Tugemann and Civario.


def draw(attempt: Attempt) -> Iterator[Sudoku]:
    return attempt.answered(Sudoku(givens=GRID.table(dict.fromkeys(GRID.cells))), ANSWERS_EACH)


def vet(grid: Grid, settings: Mapping[str, Any]) -> None:
    if grid.size != GRID.size:
        raise InputError(f"a Sudoku is 9x9, not {grid}")


SAMPLER = Sampler(
    draw=draw,
    vet=vet,
    usual_clues=lambda grid, settings, label: EASY_GIVENS if label == "easy" else 0,
    fewest_clues=FEWEST_GIVENS,
    rare=tuple(rung for rung in LADDER if rung.name in ("fish", "als", "probe")),
    showable=lambda digit, settings: True,
    # Boards of these two grades are too rare to be had by chance.
    grades=tuple(rung for rung in LADDER if rung.name not in ("deep", "template")),
    size=GRID.size,
    example_size=GRID.size,
    dials=(dials.Symmetry(default="rotational"),),
)
