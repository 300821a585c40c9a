"""Values as JSON and text give them, on their way to and from the tables of a puzzle."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain
from types import NoneType
from typing import Any, TypeAlias

from cluesmith.engine.flat import Digits
from cluesmith.engine.phrases import counted
from cluesmith.errors import InputError, quoted
from cluesmith.grid import Cell, Grid, Table, grid_of

Tokens: TypeAlias = Sequence[Sequence[str]]  # The words of a field in the text format, by line.

BLANKS = ("", ".", "-", "_")
_SCALARS = frozenset({int, str, NoneType})
_TUPLES = frozenset({tuple})
_ROWS = frozenset({list, tuple})


def as_lists(value: object) -> Any:
    """Nested tuples as nested lists."""
    if not isinstance(value, tuple):
        return value
    if _are_all(value, _SCALARS):
        return list(value)
    if _are_all(value, _TUPLES) and _are_all(chain.from_iterable(value), _SCALARS):
        return list(map(list, value))
    return list(map(as_lists, value))


def _are_all(items: Iterable[object], types: frozenset[type]) -> bool:
    """A test that runs no Python for each item, so that clean input is read quickly."""
    return types.issuperset(map(type, items))


def as_python(value: object) -> Any:
    """NumPy's numbers and arrays as Python's own, in a list or a tuple too. All else is kept."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, list | tuple) and type(value) in (list, tuple):
        return type(value)(value if _are_all(value, _SCALARS) else map(as_python, value))
    return value


def grid_around(raw: object) -> Grid:
    """The grid that has the shape of these rows."""
    if type(raw) is Digits:
        return raw.grid
    rows = _rows(raw)
    widths = list(map(len, rows[:100]))
    # The commonest width, so that the odd row out is the one blamed.
    return grid_of(len(rows), max(dict.fromkeys(widths), key=widths.count))


def _rows(raw: object) -> Sequence[Sequence[Any]]:
    if isinstance(raw, list | tuple) and raw and _are_all(raw, _ROWS):
        return raw
    if not (isinstance(raw, list | tuple) and all(isinstance(row, list | tuple) for row in raw)):
        raw = as_python(raw)
    if not isinstance(raw, list | tuple) or not raw:
        raise InputError(f"expected a list of rows, not {quoted(raw)}")
    for r, row in enumerate(raw):
        if not isinstance(row, list | tuple):
            raise InputError(f"row {r + 1} is {quoted(row)}, not a list of cells", row=r)
    return raw


def read_table(raw: object, grid: Grid) -> Table[Any]:
    """Rows that have exactly the grid's shape."""
    rows = _rows(raw)
    if len(rows) != grid.height:
        fault = f"there are {len(rows)} rows, but the board has {grid.height}"
        raise InputError(fault, row=grid.height if len(rows) > grid.height else None)
    for r, row in enumerate(rows):
        if len(row) != grid.width:
            odd = Cell(r, min(len(row), grid.width))
            fault = f"{odd} is missing" if len(row) < grid.width else f"{odd} is one too many"
            cells = counted(len(row), "cell")
            raise InputError(f"row {r + 1} has {cells}, not {grid.width}: {fault}", row=r)
    return tuple(map(tuple, rows))


def read_numbers(raw: object, grid: Grid, *, blanks: bool) -> Table[Any]:
    """Rows of whole numbers, and of None where `blanks` are allowed."""
    if type(raw) is Digits:
        if len(raw.flat) != len(raw.grid.cells):
            raise InputError(f"there are {len(raw.flat)} digits for a {raw.grid} board")
        if blanks and raw.grid is grid:
            return raw.rows()
        raw = raw.rows()
    return numbers_in(read_table(raw, grid), grid, blanks=blanks)


def numbers_in(table: Table[Any], grid: Grid, *, blanks: bool) -> Table[Any]:
    """As `read_numbers`, for rows that are known to have the grid's shape."""
    allowed = frozenset({int, NoneType} if blanks else {int})
    if _are_all(chain.from_iterable(table), allowed):
        return table
    table = tuple(tuple(map(whole, row)) for row in table)
    for row, line in zip(table, grid.rows, strict=True):
        for item, cell in zip(row, line.cells, strict=True):
            if type(item) not in allowed:
                raise InputError(f"{cell} holds {quoted(item)}, not a whole number", row=cell.row)
    return table


def number_in(token: str) -> int | str | None:
    """A word as a number or a blank. Any other word is kept, for `read` to refuse by its cell."""
    if token in BLANKS:
        return None
    return int(token) if token.isascii() and token.isdigit() and len(token) < 19 else token


def whole(raw: object) -> Any:
    """A whole number as a data frame or a web form writes it, 2.0 or "2". All else is kept."""
    if type(raw) is int:
        return raw
    raw = as_python(raw)
    if type(raw) is float and raw.is_integer():
        return int(raw)
    return number_in(raw) if type(raw) is str else raw


def spelled(number: int | None) -> str:
    return "." if number is None else str(number)
