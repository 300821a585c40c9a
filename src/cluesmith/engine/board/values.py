"""Sets of values. A value is a number from 0 to 63; the kernel keeps a set of them as a mask."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeAlias

from cluesmith.grid import Place

Values: TypeAlias = tuple[int, ...]
Literal: TypeAlias = tuple[Place, int]  # "This place holds this value."
Candidates: TypeAlias = Mapping[Place, Values]

EVERYTHING = 2**64 - 1


def mask_of(values: Iterable[int]) -> int:
    mask = 0
    for value in values:
        mask |= 1 << value
    return mask


@lru_cache(maxsize=4096)
def values_of(mask: int) -> Values:
    return tuple(value for value in range(mask.bit_length()) if mask >> value & 1)


def literals_in(candidates: Candidates) -> list[Literal]:
    """Each of these candidates as a place and a value."""
    return [(place, value) for place, values in candidates.items() for value in values]
