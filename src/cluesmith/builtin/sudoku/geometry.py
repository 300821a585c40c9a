"""All that follows from the shape of a box: the grid, its sectors, and who sees whom."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, reduce
from itertools import compress, count
from operator import and_, is_not
from typing import cast

from msgspec.structs import replace

from cluesmith.engine import (
    Candidates,
    Cell,
    DigitIn,
    Exactly,
    OnceEach,
    Place,
    Position,
    Values,
    flat,
    grid_of,
)

KINDS = {"r": "row", "c": "column", "b": "box"}
# People see a hidden single in a box first, then one in a line, and a naked single (1/4) last.
_SALIENCE = {"b": 1.0, "r": 0.5, "c": 0.5}


@dataclass(frozen=True, eq=False)
class Sector:
    """A row, a column or a box. Boxes count from 1 in reading order."""

    geometry: "Geometry"
    kind: str  # "r", "c" or "b"
    number: int
    cells: tuple[Cell, ...]

    def __str__(self) -> str:
        return f"{KINDS[self.kind]} {self.number}"

    def __repr__(self) -> str:
        return f"{self.kind}{self.number}"

    def __lt__(self, other: "Sector") -> bool:
        return self.geometry.sectors.index(self) < self.geometry.sectors.index(other)

    def __reduce__(self) -> tuple[object, ...]:
        return self.geometry.sector, (self.kind, self.number)


class Geometry:
    """A board whose boxes are so many cells high and wide. `geometry_of` makes each only once.

    For code that runs at every step, a set of cells is a number, with a bit for each cell.
    """

    def __init__(self, height: int, width: int) -> None:
        side = height * width
        self.box = height, width
        self.grid = grid = grid_of(side, side)
        self.digits = digits = tuple(range(1, side + 1))
        self.unknowns: dict[Place, Values] = dict.fromkeys(grid.cells, digits)
        self.givable = bytes([*digits, flat.BLANK])
        self.box_of = {c: c.row // height * height + c.col // width + 1 for c in grid.cells}

        boxes = (tuple(cell for cell in grid.cells if self.box_of[cell] == n) for n in digits)
        self.rows = self._numbered("r", (line.cells for line in grid.rows))
        self.columns = self._numbered("c", (line.cells for line in grid.cols))
        self.boxes = self._numbered("b", boxes)
        self.sectors = self.rows + self.columns + self.boxes
        self.sectors_of = {
            cell: (self.rows[cell.row], self.columns[cell.col], self.boxes[box - 1])
            for cell, box in self.box_of.items()
        }
        self.peers = {
            cell: frozenset(peer for sector in sectors for peer in sector.cells) - {cell}
            for cell, sectors in self.sectors_of.items()
        }

        self.bit = {cell: 1 << at for at, cell in enumerate(grid.cells)}
        self.seen_by = {cell: self.set_of(peers) for cell, peers in self.peers.items()}
        self.inside = {sector: self.set_of(sector.cells) for sector in self.sectors}

        # The laws as counts: a cell holds one digit, and a digit has one home in a sector.
        self.contents = {c: Exactly(1, [(c, digit) for digit in digits]) for c in grid.cells}
        self.homes_in = {
            sector: [replace(n, salience=_SALIENCE[sector.kind]) for n in OnceEach(sector, digits)]
            for sector in self.sectors
        }

    def __reduce__(self) -> tuple[object, ...]:
        return geometry_of, self.box

    def _numbered(self, kind: str, each: Iterable[tuple[Cell, ...]]) -> tuple[Sector, ...]:
        return tuple(Sector(self, kind, number, cells) for number, cells in enumerate(each, 1))

    def sector(self, kind: str, number: int) -> Sector:
        return {"r": self.rows, "c": self.columns, "b": self.boxes}[kind][number - 1]

    def sectors_holding(self, cells: Iterable[Cell]) -> list[Sector]:
        """The row, the column and the box that hold all these cells, or as many of them as do."""
        holding = list(self.sectors)
        for cell in cells:
            holding = [sector for sector in self.sectors_of[cell] if sector in holding]
        return holding

    def homes(self, digit: int, sectors: Iterable[Sector]) -> list[Exactly]:
        """The count of this digit in each of these sectors."""
        return [self.homes_in[sector][digit - 1] for sector in sectors]

    def set_of(self, cells: Iterable[Cell]) -> int:
        """The number that stands for these cells, of which none may repeat."""
        return sum(map(self.bit.__getitem__, cells))

    def cells_of(self, cells: int) -> list[Cell]:
        """The cells that a number stands for, in reading order."""
        found = []
        while cells:
            found.append(self.grid.cells[(cells & -cells).bit_length() - 1])
            cells &= cells - 1
        return found

    def seen_by_all(self, cells: int) -> int:
        """As `seeing_all`, from a set to a set."""
        return reduce(and_, map(self.seen_by.__getitem__, self.cells_of(cells)))

    @cached_property
    def crossings(self) -> dict[Sector, dict[Sector, int]]:
        """For each line the boxes that it meets, and the reverse, with the cells they share."""
        return {
            sector: {
                other: shared
                for other in (self.rows + self.columns if sector.kind == "b" else self.boxes)
                if (shared := self.inside[sector] & self.inside[other])
            }
            for sector in self.sectors
        }

    def seeing_all(self, cells: Iterable[Cell]) -> list[Cell]:
        """The cells that see every one of these."""
        return self.cells_of(reduce(and_, map(self.seen_by.__getitem__, cells)))


@cache
def geometry_of(height: int, width: int) -> Geometry:
    return Geometry(height, width)


STANDARD = geometry_of(3, 3)


def bits_of(number: int) -> Iterator[int]:
    """The places of the bits that are set, from the lowest."""
    while number:
        yield (number & -number).bit_length() - 1
        number &= number - 1


def sectors_counted(homes: Iterable[Exactly]) -> list[Sector]:
    """The reverse of `Geometry.homes`."""
    return [cast(Sector, cast(DigitIn, each.about).house) for each in homes]


class CellSets:
    """The candidates that are `left`, as each digit's `places`, the `unsolved` cells, and those
    with so many candidates, `of_size`."""

    def __init__(self, geometry: Geometry, left: Candidates) -> None:
        self.places = dict.fromkeys(geometry.digits, 0)
        self.of_size = [0] * (len(geometry.digits) + 1)
        self._bits = list(geometry.bit.values())
        self._held: Sequence[Values] = [()] * len(self._bits)
        self.of_size[0] = sum(self._bits)
        self._change_to([left[cell] for cell in geometry.bit])

    @classmethod
    def of(cls, geometry: Geometry, position: Position) -> tuple[Candidates, "CellSets"]:
        """A position's candidates, and their sets, which are good until the next call."""
        left = position.candidates
        if sets := position.memo.get(cls):
            sets._change_to(list(left.values()))
        return left, sets or position.memo.setdefault(cls, cls(geometry, left))

    def _change_to(self, held: Sequence[Values]) -> None:
        # Many cells change alike, so it is quicker to go through each kind of change only once.
        alike: dict[tuple[Values, Values], int] = defaultdict(int)
        for at in compress(count(), map(is_not, self._held, held)):
            alike[self._held[at], held[at]] |= self._bits[at]
        for (before, after), cells in alike.items():
            self.of_size[len(before)] ^= cells
            self.of_size[len(after)] ^= cells
            for digit in before + after:
                self.places[digit] ^= cells
        self.unsolved = sum(self.of_size[2:])
        self._held = held
