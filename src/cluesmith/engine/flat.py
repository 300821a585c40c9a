"""A grid's digits as bytes, one for each cell in reading order.

A method of `bytes` goes over a whole board in the time that a loop takes for a few cells.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, compress, repeat
from operator import itemgetter
from struct import Struct
from typing import Any, NamedTuple

from cluesmith.grid import Cell, Grid, Table

__all__ = ["BLANK", "Digits", "changed_givens", "flattened"]

BLANK = 255
_OTHER = 254
_SMALL = range(128)
_BYTES: dict[int | None, int] = {None: BLANK, **{number: number for number in _SMALL}}
_VALUES = (*range(BLANK), None)  # What each byte stands for.
_UNLESS_BLANK = bytes(0 if byte == BLANK else 255 for byte in range(256))


class Digits(NamedTuple):
    """What a `DigitGrid` field takes in place of rows, which is quicker to check.

    Attributes:
        grid: The board's grid.
        flat: A byte for each cell: its digit, or `BLANK`.
    """

    grid: Grid
    flat: bytes

    def rows(self) -> Table[Any]:
        """The same as rows, with None for a blank."""
        grid, flat = self
        if BLANK not in flat:
            return tuple(_row_of(grid).iter_unpack(flat))
        # An `itemgetter` gives a tuple only of two items or more, so both get one to spare.
        values = itemgetter(*flat, 0)(_VALUES)
        return _slices_of(grid)(values)[:-1]


@lru_cache(maxsize=32)
def _row_of(grid: Grid) -> Struct:
    return Struct(f"{grid.width}B")


@lru_cache(maxsize=32)
def _slices_of(grid: Grid) -> Callable[[Sequence[Any]], Table[Any]]:
    starts = range(0, len(grid.cells), grid.width)
    return itemgetter(*(slice(start, start + grid.width) for start in starts), 0)


def flattened(rows: Table[Any]) -> bytes:
    """Rows of digits as bytes. None is `BLANK`, and any number outside 0 to 127 is 254.

    Args:
        rows: Whole numbers and None.
    """
    try:  # A full board takes a third of the time this way.
        if None not in rows[0] and (flat := b"".join(map(bytes, rows))).isascii():
            return flat
    except (TypeError, ValueError):
        pass
    return bytes(map(_BYTES.get, chain.from_iterable(rows), repeat(_OTHER)))


def changed_givens(grid: Grid, givens: bytes, answer: bytes) -> Iterator[tuple[Cell, int]]:
    """The given cells in which an answer has something else, each with its given digit.

    Args:
        grid: The board's grid.
        givens: A byte for each cell, with `BLANK` where nothing is given.
        answer: A byte for each cell.
    """
    number = int.from_bytes
    if differ := (number(givens) ^ number(answer)) & number(givens.translate(_UNLESS_BLANK)):
        yield from compress(zip(grid.cells, givens, strict=True), differ.to_bytes(len(givens)))
