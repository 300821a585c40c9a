"""The connected areas that a board is cut into."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

from msgspec import Struct

from cluesmith.engine import kernel
from cluesmith.grid import Cell, Grid, Table


class Region(Struct, frozen=True, eq=False, gc=False):
    """The cells that share a label, in reading order."""

    label: int
    cells: tuple[Cell, ...]

    __hash__ = object.__hash__  # By identity, as it compares.

    def __iter__(self) -> Iterator[Cell]:
        return iter(self.cells)

    def __len__(self) -> int:
        return len(self.cells)

    def __str__(self) -> str:
        return f"the region at {self.cells[0]}"


def regions_of(grid: Grid, labels: Table[int]) -> tuple[Region, ...]:
    """The regions, in the reading order of their first cells."""
    members: dict[int, list[Cell]] = defaultdict(list)
    for cell, label in grid.each(labels):
        members[label].append(cell)
    return tuple(map(Region, members, map(tuple, members.values())))


def are_connected(labels: Table[int]) -> bool:
    """Whether the cells of each label are one area."""
    return kernel.count_areas(labels) == len(set(chain.from_iterable(labels)))
