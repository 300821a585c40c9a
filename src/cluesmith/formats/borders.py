"""Regions as the borders between cells, the way puzz.link and level files draw them."""

from collections.abc import Collection, Iterator

from cluesmith.grid import Cell, Gap, Grid, Table


def gaps_by_row(grid: Grid, *, upright: bool) -> list[list[Gap]]:
    """The gaps between upper and lower neighbours, or between left and right ones."""
    rows: list[list[Gap]] = [[] for _ in range(grid.height - upright)]
    for gap in grid.gaps:
        if gap.upright == upright:
            rows[gap.first.row].append(gap)
    return rows


def regions_within(grid: Grid, borders: Collection[Gap]) -> Table[int]:
    """A label for each cell, from 1 in reading order. A border with a loose end divides nothing."""
    labels: dict[Cell, int] = {}
    count = 0
    for start in grid.cells:
        if start not in labels:
            labels[start] = count = count + 1
            front = [start]
            for cell in front:
                for other in grid.neighbours[cell]:
                    if other not in labels and Gap(*sorted((cell, other))) not in borders:
                        labels[other] = count
                        front.append(other)
    return grid.table(labels)


def border_rows(grid: Grid, regions: Table[int], *, upright: bool) -> Iterator[list[bool]]:
    """For each gap of `gaps_by_row`, whether it is a border."""
    label = grid.by_cell(regions)
    for row in gaps_by_row(grid, upright=upright):
        yield [label[first] != label[second] for first, second in row]
