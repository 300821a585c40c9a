"""Snail boards for the generator."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import Any

from cluesmith.builtin.snail.board import MOST_DIGITS, Snail
from cluesmith.builtin.snail.ladder import LADDER
from cluesmith.builtin.snail.path import SPIRALS, spiral
from cluesmith.engine import Attempt, Grid, InputError, Sampler, Table, Unmet, dials

ANSWERS_EACH = 4
BITES_PER_CELL = 30
MOST_WEAVE_STATES = 22_000_000


def draw(attempt: Attempt) -> Iterator[Snail]:
    grid, shape = attempt.grid, attempt.dials["path"]
    if shape == "free":
        path = winding(grid, attempt.random)
    else:
        path = spiral(grid) if shape == "spiral" else spiral(grid, shape.replace("-", " "))
    layout = Snail(digits=attempt.dials["digits"], path=path)
    for board in attempt.answered(layout, ANSWERS_EACH, only_layout=shape != "free"):
        yield board.without([n for n, d in board.clues().items() if not showable(d, attempt.dials)])


def showable(digit: int, settings: Mapping[str, Any]) -> bool:
    return bool(digit or settings["empties"])


def winding(grid: Grid, random: Random) -> Table[int]:
    """A random path through every cell, by backbite moves.

    An end joins one of its neighbours, and the step that led to that neighbour is cut. If d is next
    to a, the path a b c d e becomes c b a d e.
    """
    route = sorted(grid.cells, key=grid.by_cell(spiral(grid)).__getitem__)
    for _ in range(BITES_PER_CELL * (len(route) - 1)):
        if random.random() < 0.5:
            route.reverse()
        bitten = route.index(random.choice(grid.neighbours[route[0]]))
        route[:bitten] = route[bitten - 1 :: -1]
    return grid.table({cell: number for number, cell in enumerate(route, 1)})


def vet(grid: Grid, settings: Mapping[str, Any]) -> None:
    if grid.height != grid.width:
        raise InputError(f"a Snail board is square, not {grid}")
    if settings["digits"] > grid.width:
        raise Unmet(f"a row of {grid.width} cells cannot hold {settings['digits']} digits")
    if grid.width > (widest := largest_side(settings["digits"])):
        raise Unmet(
            f"with {settings['digits']} digits the generator's limit is {widest}x{widest}, since "
            "a larger board takes too long"
        )


def largest_side(digits: int) -> int:
    """The work of `weave` grows as its lines, times the path's cells, times its states."""
    return int((MOST_WEAVE_STATES / (2 * digits * 2**digits)) ** (1 / 3))


_PATHS = ("spiral", "free", *(name.replace(" ", "-") for name in SPIRALS))

SAMPLER = Sampler(
    draw=draw,
    vet=vet,
    showable=showable,
    grades=LADDER[1:],
    size=(7, 7),
    example_size=(5, 5),
    dials=(
        dials.Whole("digits", "The largest digit.", 3, 1, MOST_DIGITS, of_layout=True),
        dials.Choice(
            "path",
            "The usual spiral, a freely winding path, or another spiral.",
            "spiral",
            _PATHS,
            of_layout=True,
        ),
        dials.Switch("empties", "Allow clues that mark a cell as empty.", False),
        dials.Symmetry(),
    ),
)
