"""Sudoku boards for the generator."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from cluesmith.builtin.sudoku.board import GRID, Sudoku
from cluesmith.builtin.sudoku.ladder import LADDER
from cluesmith.engine import Attempt, Grid, InputError, Mirror, Sampler, dials

ANSWERS_EACH = 4

# For each symmetry, the mirrors that carry a clue to its partners.
SYMMETRIES = {
    "none": (),
    "rotational": (Mirror(True, True),),
    "quarter-turn": (Mirror(True, True), Mirror(True, False, True), Mirror(False, True, True)),
    "mirror": (Mirror(left_to_right=True),),
    "diagonal": (Mirror(transposed=True),),
}


def draw(attempt: Attempt) -> Iterator[Sudoku]:
    return attempt.answered(Sudoku(givens=GRID.table(dict.fromkeys(GRID.cells))), ANSWERS_EACH)


def bundles(board: Sudoku, settings: Mapping[str, Any]) -> list[Sequence[str]]:
    mirrors = SYMMETRIES[settings["symmetry"]]
    orbits = (sorted({cell, *(m.cell(cell, GRID) for m in mirrors)}) for cell in GRID.cells)
    return list(dict.fromkeys(tuple(map(str, orbit)) for orbit in orbits))


def vet(grid: Grid, settings: Mapping[str, Any]) -> None:
    if grid.size != GRID.size:
        raise InputError(f"a Sudoku is 9x9, not {grid}")


SAMPLER = Sampler(
    draw=draw,
    vet=vet,
    bundles=bundles,
    # Boards of these two grades are too rare to be had by chance.
    grades=tuple(rung for rung in LADDER if rung.name not in ("deep", "template")),
    size=GRID.size,
    example_size=GRID.size,
    dials=(
        dials.Choice("symmetry", "The pattern of the givens.", "rotational", tuple(SYMMETRIES)),
    ),
)
