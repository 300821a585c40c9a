"""Cutting a grid into regions at random."""

from collections import Counter
from collections.abc import Collection, Mapping
from heapq import heappop, heappush
from random import Random

from cluesmith.engine import Cell, Grid, Table

Areas = list[list[Cell]]

SHAPES_TRIED = 4  # For one region, before a finished neighbour is taken apart.


def grown(grid: Grid, sizes: tuple[int, int], vbias: float, random: Random) -> Areas:
    """The plain partition, which the studies use. Regions that get stuck come out too small.

    Each region starts at the first free cell and grows to a size drawn from the range: through a
    vertical edge with probability `vbias`, else a horizontal one, and the other kind if need be.
    """
    free, areas = dict.fromkeys(grid.cells), []
    while free:
        area = _grow(grid, next(iter(free)), random.randint(*sizes), free, vbias, random)
        for cell in area:
            del free[cell]
        areas.append(area)
    return areas


def _grow(
    grid: Grid, start: Cell, size: int, free: Collection[Cell], vbias: float, random: Random
) -> list[Cell]:
    area = [start]
    while len(area) < size:
        edges = [(c, n) for c in area for n in grid.neighbours[c] if n in free and n not in area]
        if not edges:
            break
        vertical = random.random() < vbias
        _, new = random.choice([e for e in edges if (e[0].col == e[1].col) == vertical] or edges)
        area.append(new)
    return area


def filled(
    grid: Grid, mix: Mapping[int, float], vbias: float, random: Random
) -> tuple[Areas, dict[Cell, int]] | None:
    """A partition with about this share of regions of each size, and an answer to it.

    With regions of one or two cells, hardly any partition of a large board has an answer. So each
    region is filled as it is grown, and where none fits, a neighbour is taken apart to make room.
    The result is None if that takes too long.
    """
    free = set(grid.cells)
    area_of: dict[Cell, list[Cell]] = {}
    digits: dict[Cell, int] = {}
    made: Counter[int] = Counter()
    waiting = list(grid.cells)  # A heap, which has the free cells and some that were.
    for _ in range(3 * len(grid.cells)):
        while (start := waiting[0]) not in free:
            heappop(waiting)
        for _ in range(SHAPES_TRIED):
            area = _grow(grid, start, _size_due(mix, made, random), free, vbias, random)
            if _fill(grid, random.sample(area, len(area)), 1, digits):
                free.difference_update(area)
                area_of.update(dict.fromkeys(area, area))
                made[len(area)] += 1
                break
        else:
            finished = [area_of[n] for n in grid.neighbours[start] if n not in free]
            for area in random.sample(finished, min(1, len(finished))):
                free.update(area)
                made[len(area)] -= 1
                for cell in area:
                    del digits[cell]
                    heappush(waiting, cell)
        if not free:
            return [area for cell, area in area_of.items() if cell == area[0]], digits
    return None


def _size_due(mix: Mapping[int, float], made: Counter[int], random: Random) -> int:
    """A size that is short of its share, counting the regions that got stuck and came out small."""
    soon = (made.total() + 2) / sum(mix.values())
    shortfalls = [max(0.01, share * soon - made[size]) for size, share in mix.items()]
    return random.choices(list(mix), shortfalls)[0]


def _fill(grid: Grid, empty: list[Cell], digit: int, digits: dict[Cell, int]) -> bool:
    """Write the digits from this one up into a region's empty cells, if they can fit."""
    for cell in empty:
        is_lowest = (cell.row + 1, cell.col) not in empty
        if is_lowest and digit not in map(digits.get, grid.neighbours[cell]):
            digits[cell] = digit
            if _fill(grid, [other for other in empty if other != cell], digit + 1, digits):
                return True
            del digits[cell]
    return not empty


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
