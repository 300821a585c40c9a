"""Cutting a grid into regions at random."""

from random import Random

from cluesmith.engine import Cell, Grid, Table

Areas = list[list[Cell]]


def grown(grid: Grid, sizes: tuple[int, int], vbias: float, random: Random) -> Areas:
    """The plain partition, which the studies use. Regions that get stuck come out too small.

    Each region starts at the first free cell and grows to a size drawn from the range: through a
    vertical edge with probability `vbias`, else a horizontal one, and the other kind if need be.
    """
    free, areas = dict.fromkeys(grid.cells), []
    while free:
        area, target = [next(iter(free))], random.randint(*sizes)
        del free[area[0]]
        while len(area) < target:
            edges = [(cell, n) for cell in area for n in grid.neighbours[cell] if n in free]
            if not edges:
                break
            vertical = random.random() < vbias
            _, new = random.choice(
                [e for e in edges if (e[0].col == e[1].col) == vertical] or edges
            )
            area.append(new)
            del free[new]
        areas.append(area)
    return areas


def evened(grid: Grid, areas: Areas, sizes: tuple[int, int], random: Random) -> Areas | None:
    """The partition with every region brought into the range, or None if that takes too long.

    A region that is too small joins a neighbour that has room, or else takes a cell from one.
    """
    least, most = sizes
    area_of = {cell: area for area in areas for cell in area}
    small = [area for area in areas if len(area) < least]
    for _ in range(20 * len(grid.cells)):
        small = [area for area in small if 0 < len(area) < least]
        if not small:
            return [area for area in areas if area]
        area = small[-1]
        border = [n for cell in area for n in grid.neighbours[cell] if area_of[n] is not area]
        if not border:
            return None
        cell = max(random.choices(border, k=2), key=lambda cell: len(area_of[cell]))
        other = min((area_of[cell] for cell in border), key=len)
        if len(area) + len(other) <= most:
            moved = other[:]
        else:
            other, moved = area_of[cell], [cell]
            rest = [each for each in other if each != cell]
            if not rest or len(list(grid.flood(rest[0], rest))) < len(rest):
                continue
            if len(other) == least:
                small.insert(0, other)
        for each in moved:
            other.remove(each)
            area.append(each)
            area_of[each] = area
    return None


def labels(grid: Grid, areas: Areas) -> Table[int]:
    """The partition as a board's `regions`, numbered in reading order."""
    numbered = enumerate(sorted(areas, key=min), 1)
    return grid.table({cell: number for number, area in numbered for cell in area})
