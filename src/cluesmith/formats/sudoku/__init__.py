"""The formats that Sudoku programs and forums use."""

from cluesmith.formats.registry import Writable, register

register(
    Writable("line", f"{__name__}.one_line"),
    Writable("pencilmarks", f"{__name__}.pencilmarks"),
)
