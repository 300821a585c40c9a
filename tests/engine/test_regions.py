from itertools import product

from cluesmith.engine import grid_of, regions_of
from cluesmith.engine.board.regions import are_connected


def test_union_find_agrees_with_a_flood_on_every_small_board():
    for height, width, labels in ((3, 3, 3), (3, 4, 2), (2, 6, 2), (5, 1, 3), (1, 5, 3)):
        grid = grid_of(height, width)
        for flat in product(range(labels), repeat=height * width):
            table = grid.table(dict(zip(grid.cells, flat, strict=True)))
            regions = regions_of(grid, table)
            flooded = all(len(list(grid.flood(r.cells[0], r))) == len(r) for r in regions)
            assert are_connected(table) == flooded, table
