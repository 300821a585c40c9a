"""Small boards: typed as rows joined by `/`, or drawn at random with no, one and many answers."""

from functools import cache
from itertools import islice
from random import Random

import cluesmith
from cluesmith.builtin.kojun.board import Kojun
from cluesmith.builtin.snail.board import Snail
from cluesmith.builtin.stitches.board import Stitches
from cluesmith.engine import Budget, Cell, Position, find_genre
from cluesmith.engine.solver.model import Model
from cluesmith.grid import grid_of


def digits(text):
    return [[int(c) if c.isdigit() else None for c in row] for row in text.split("/")]


def letters(text):
    return [list(row) for row in text.split("/")]


def kojun(regions, givens=None):
    return Kojun(regions=letters(regions), givens=givens and digits(givens))


def snail(givens, **fields):
    return Snail(givens=digits(givens), **fields)


def blank_snail(side, **fields):
    return Snail(givens=[[None] * side] * side, **fields)


def stitches(regions, rows=None, cols=None, k=1):
    margins = {"row_holes": rows and digits(rows)[0], "col_holes": cols and digits(cols)[0]}
    return Stitches(regions=letters(regions), stitches=k, **margins)


def all_answers(puzzle, most=None):
    return list(islice(find_genre(puzzle.genre).plain(puzzle, Budget()), most))


def settled(puzzle, *rungs):
    """The candidates at the fixed point of these rungs, as in {"r1c1": "2 3"}; None if none fit."""
    position = Position(Model(puzzle, rungs), marks=puzzle.marked())
    if not position.settle(rungs):
        return None
    return {str(p): " ".join(map(puzzle.name_of, v)) for p, v in position.candidates.items()}


def cut(random, grid, parts):
    """Connected regions, grown from random cells."""
    label = {cell: n for n, cell in enumerate(random.sample(grid.cells, parts), 1)}
    while edges := [(a, b) for a in label for b in grid.neighbours[a] if b not in label]:
        inside, free = random.choice(edges)
        label[free] = label[inside]
    return grid.table(label)


def winding_path(random, grid):
    """A path through every cell, made by turning an end of a zigzag back on itself."""
    route = [cell for row in grid.rows for cell in row.cells[:: -1 if row.index % 2 else 1]]
    for _ in range(4 * len(route)):
        bite = route.index(random.choice(grid.neighbours[route[-1]])) + 1
        route = (route[:bite] + route[bite:][::-1])[:: random.choice((1, -1))]
    return grid.table({cell: number for number, cell in enumerate(route, 1)})


def _layout(genre, random):
    if genre == "snail":
        side, m = random.choice([(2, 1), (3, 2), (4, 2), (5, 2), (5, 3), (5, 3), (5, 3), (5, 4)])
        path = winding_path(random, grid_of(side, side)) if random.random() < 0.5 else None
        return blank_snail(side, digits=m, path=path)
    if genre == "kojun":
        grid = grid_of(random.randint(2, 4), random.randint(3, 4))
        return Kojun(regions=cut(random, grid, len(grid.cells) // 4 + random.randint(0, 1)))
    grid, k = grid_of(random.randint(3, 5), random.randint(4, 5)), random.choice((1, 1, 2))
    return Stitches(regions=cut(random, grid, random.randint(3, 5) if k == 1 else 3), stitches=k)


def _every_clue(layout, answer):
    if layout.genre != "stitches":
        return layout.replace(givens=answer).clues()
    holes = {p for p, sewn in layout.values_in(answer).items() if sewn and isinstance(p, Cell)}
    return {line.name: len(holes.intersection(line.cells)) for line in layout.grid.lines}


def family(genre, random):
    """Boards on one layout: with few clues, with one fewer, and with one from another answer."""
    while not (answers := all_answers(layout := _layout(genre, random), 60)):
        pass
    clues, others = (_every_clue(layout, random.choice(answers)) for _ in range(2))
    for name in random.sample(list(clues), len(clues)):
        fewer = {other: clue for other, clue in clues.items() if other != name}
        if cluesmith.solve(layout.with_clues(fewer)).status == "unique":
            clues = fewer
    stray = dict(random.sample(list(others.items()), 2))
    return [
        layout.with_clues(some) for some in (clues, dict(list(clues.items())[1:]), clues | stray)
    ]


@cache
def random_boards(genre, families):
    random = Random(genre)
    return [board for _ in range(families) for board in family(genre, random)]


def scribbled(puzzle, random, marks):
    """The puzzle with so many marks, right or wrong."""
    unknowns = list(puzzle.unknowns().items())
    for place, values in random.sample(unknowns, min(marks, len(unknowns))):
        mark = random.choice((puzzle.place, puzzle.strike))
        puzzle = mark(str(place), puzzle.name_of(random.choice(values)))
    return puzzle


def tiled(side, tile):
    """The labels of a square board cut into square regions."""
    return [[r // tile * side + c // tile for c in range(side)] for r in range(side)]


@cache
def huge_boards():
    """Boards of the largest size, with more answers than can be counted."""
    return {
        "kojun": Kojun(regions=tiled(64, 2)),
        "snail": blank_snail(64),
        "stitches": Stitches(regions=tiled(64, 4)),
    }
