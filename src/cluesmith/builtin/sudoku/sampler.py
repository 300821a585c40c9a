"""Sudoku boards for the generator."""

from collections.abc import Iterator

from cluesmith.builtin.sudoku.board import Sudoku, vet_size
from cluesmith.builtin.sudoku.geometry import STANDARD
from cluesmith.builtin.sudoku.ladder import LADDER
from cluesmith.engine import Attempt, Sampler, dials

ANSWERS_EACH = 4

EASY_GIVENS = 36  # As in a newspaper on a Monday.
FEWEST_GIVENS = 17  # Proved by McGuire, Tugemann and Civario.


def draw(attempt: Attempt) -> Iterator[Sudoku]:
    blank = attempt.grid.table(dict.fromkeys(attempt.grid.cells))
    return attempt.answered(Sudoku(givens=blank), ANSWERS_EACH)


SAMPLER = Sampler(
    draw=draw,
    vet=lambda grid, settings: vet_size(grid),
    usual_clues=lambda grid, settings, label: EASY_GIVENS if label == "easy" else 0,
    fewest_clues=FEWEST_GIVENS,
    rare=tuple(rung for rung in LADDER if rung.name in ("fish", "als", "probe")),
    showable=lambda digit, settings: True,
    # Boards of these two grades are too rare to be had by chance.
    grades=tuple(rung for rung in LADDER if rung.name not in ("deep", "template")),
    size=STANDARD.grid.size,
    example_size=STANDARD.grid.size,
    dials=(dials.Symmetry(default="rotational"),),
)
