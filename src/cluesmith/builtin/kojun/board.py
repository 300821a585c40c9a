"""A Kojun board: regions, and some given digits."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain

from cluesmith.drawing import Shape, Shown, digits, walls_between
from cluesmith.engine import (
    Candidates,
    Cell,
    DigitGrid,
    InputError,
    Mirror,
    Place,
    Puzzle,
    Region,
    RegionGrid,
    Table,
    declare,
    regions_of,
)

LARGEST_REGION = 32


@cache
def up_to(size: int) -> tuple[int, ...]:
    """The digits of a region of this size."""
    return tuple(range(1, size + 1))


@dataclass(frozen=True, kw_only=True)
class Kojun(Puzzle):
    """Regions, and some given digits."""

    genre = "kojun"
    mirrors = (Mirror(), Mirror(left_to_right=True))

    regions: Table[int] = declare(RegionGrid())
    givens: Table[int | None] = declare(DigitGrid())

    @cached_property
    def areas(self) -> tuple[Region, ...]:
        return regions_of(self.grid, self.regions)

    @cached_property
    def region_of(self) -> Mapping[Cell, Region]:
        return {cell: region for region in self.areas for cell in region.cells}

    def validate(self) -> None:
        for region in self.areas:
            if len(region.cells) > LARGEST_REGION:
                fault = f"{region} has {len(region)} cells; the limit is {LARGEST_REGION}"
                raise InputError(fault, field="regions", row=region.cells[0].row)

    def unknowns(self) -> Candidates:
        return self._digits_at.copy()

    @cached_property
    def _digits_at(self) -> dict[Place, tuple[int, ...]]:
        digits = {region.label: up_to(len(region.cells)) for region in self.areas}
        return dict(
            zip(self.grid.cells, map(digits.__getitem__, chain(*self.regions)), strict=True)
        )

    def shapes(self, shown: Shown) -> Iterator[Shape]:
        yield from walls_between(self.grid, self.region_of)
        yield from digits(self.grid.by_cell(self.givens), shown)
