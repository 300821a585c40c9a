"""What a genre needs from the layers below the engine."""

from cluesmith.budget import Budget
from cluesmith.errors import InputError, Unmet, quoted
from cluesmith.grid import Cell, Corner, Gap, Grid, Line, Place, Table, grid_of

__all__ = [
    "Budget",
    "Cell",
    "Corner",
    "Gap",
    "Grid",
    "InputError",
    "Line",
    "Place",
    "Table",
    "Unmet",
    "grid_of",
    "quoted",
]
