"""Templates: the 46,656 ways to place a digit nine times.

They need not be listed to find the candidates that they use. A band places its three in one column
of each stack, and three bands make a template exactly when their columns do not overlap.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import permutations, product

from cluesmith.builtin.sudoku.fish.diagram import Diagram
from cluesmith.builtin.sudoku.geometry import STANDARD
from cluesmith.engine import Cell, InputError, listed

_ROW, _BAND = 2**9 - 1, 2**27 - 1
_WAYS_IN_A_BAND = [
    (sum(1 << col for col in cols), sum(1 << 9 * row + col for row, col in enumerate(order)))
    for cols in product(range(3), range(3, 6), range(6, 9))
    for order in permutations(cols)
]


def outside_every_template(diagram: Diagram) -> list[Cell]:
    """The candidates that no template uses, of those templates that fit the diagram."""
    cells = STANDARD.set_of(diagram.cells)
    return STANDARD.cells_of(cells & ~in_some_template(cells | _left_out(diagram)))


def templates_in(cells: int, row: int = 0) -> Iterator[tuple[Cell, ...]]:
    """The templates that lie within a set of `cells`, each from this `row` down."""
    if row == len(STANDARD.rows):
        yield ()
        return
    for cell in STANDARD.cells_of(cells & STANDARD.inside[STANDARD.rows[row]]):
        for below in templates_in(cells & ~STANDARD.seen_by[cell], row + 1):
            yield cell, *below


def _left_out(diagram: Diagram) -> int:
    """The cells in which the digits that a diagram omits may stand."""
    solved = diagram.solved
    if not solved:
        return 0
    cells = [cell for cell in STANDARD.grid.cells if solved.issuperset(STANDARD.sectors_of[cell])]
    if stray := solved.difference(*(STANDARD.sectors_of[cell] for cell in cells)):
        raise InputError(
            f"the diagram has no candidate in {listed(sorted(stray))}, "
            f"and no cell there could hold a solved {diagram.digit}"
        )
    return STANDARD.set_of(cells)


def in_some_template(cells: int) -> int:
    """Those of a set of `cells` that a template within the set uses."""
    top, middle, bottom = (_ways(cells >> shift & _BAND) for shift in (0, 27, 54))
    used = 0
    for first, second in product(top, middle):
        if not first & second and (third := _ROW ^ first ^ second) in bottom:
            used |= top[first] | middle[second] << 27 | bottom[third] << 54
    return used


@lru_cache(maxsize=1024)
def _ways(band: int) -> Mapping[int, int]:
    """For each set of columns that a band can take, the cells that it may use to do so."""
    ways: dict[int, int] = {}
    for columns, cells in _WAYS_IN_A_BAND:
        if cells & band == cells:
            ways[columns] = ways.get(columns, 0) | cells
    return ways
