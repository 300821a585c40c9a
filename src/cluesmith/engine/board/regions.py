"""The connected areas that a board is cut into."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

from msgspec import Struct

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
    """Whether the cells of each label are one area.

    This is union-find over runs, a run being equal labels side by side in a row. The rows ABA and
    AAA have four runs. The lower one joins both upper As, which leaves two areas for two labels.
    """
    parent: list[int] = []  # For each run, another of its area; or itself, if it heads the area.
    joins = 0
    upper_labels: tuple[int | None, ...] = (None,) * len(labels[0])
    runs = [0] * len(labels[0])  # For each column, the run that was last met in it.
    for row in labels:
        left = joined = None
        for col, label in enumerate(row):
            if label != left:
                left, run, joined = label, len(parent), None
                parent.append(run)
            if label == upper_labels[col] and runs[col] != joined:
                joined = head = runs[col]
                while parent[head] != head:
                    parent[head] = parent[parent[head]]
                    head = parent[head]
                if head != run:
                    parent[head] = run
                    joins += 1
            runs[col] = run
        upper_labels = row
    return len(parent) - joins == len(set(chain.from_iterable(labels)))
