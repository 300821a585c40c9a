"""Sudoku by brute force: every template, and random positions."""

from functools import cache
from itertools import product

from cluesmith.builtin.sudoku.fish.diagram import Diagram
from cluesmith.builtin.sudoku.geometry import STANDARD


@cache
def templates():
    """The 46,656 ways to place a digit, each a set of cells."""
    bands = [cols for cols in product(range(9), repeat=3) if len({col // 3 for col in cols}) == 3]
    found = [()]
    for _ in range(3):
        found = [above + cols for above in found for cols in bands if set(above).isdisjoint(cols)]
    return [
        frozenset(STANDARD.grid.cells[9 * row + col] for row, col in enumerate(cols))
        for cols in found
    ]


def diagram_around(random, extra):
    """Two templates, and some more candidates."""
    cells = random.choice(templates()) | random.choice(templates())
    return Diagram(1, cells.union(random.sample(STANDARD.grid.cells, extra)))


def cells_of_templates(diagram):
    """The names of the candidates that some fitting template uses."""
    return {str(cell) for cells in templates() if cells <= diagram.cells for cell in cells}
