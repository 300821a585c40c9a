"""Regions as the borders between cells, the way puzz.link and level files draw them."""

from collections.abc import Collection, Iterator

from cluesmith.grid import Gap, Grid, Table


def gaps_by_row(grid: Grid, *, upright: bool) -> list[list[Gap]]:
    """The gaps between upper and lower neighbours, or between left and right ones."""
    rows: list[list[Gap]] = [[] for _ in range(grid.height - upright)]
    for gap in grid.gaps:
        if gap.upright == upright:
            rows[gap.first.row].append(gap)
    return rows


def regions_within(grid: Grid, borders: Collection[Gap]) -> Table[int]:
    """A label for each cell, from 1 in reading order. A border with a loose end divides nothing."""
    return grid.areas(lambda gap: gap not in borders)


def border_rows(grid: Grid, regions: Table[int], *, upright: bool) -> Iterator[list[bool]]:
    """For each gap of `gaps_by_row`, whether it is a border."""
    label = grid.by_cell(regions)
    for row in gaps_by_row(grid, upright=upright):
        yield [label[first] != label[second] for first, second in row]
