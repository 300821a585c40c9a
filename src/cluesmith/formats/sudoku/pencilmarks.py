"""A Sudoku with its candidates, in the frame that forums use. `grids` reads it back."""

from cluesmith.builtin.sudoku.board import GRID
from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.formats.reading.entry import cannot_hold
from cluesmith.formats.sudoku.board import ALL, givens_of, in_nines, open_candidates


def keeps_marks(puzzle: Puzzle) -> bool:
    return True


def write(puzzle: Puzzle) -> str:
    rows = in_nines(_groups(puzzle))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    bands = [" " + "  ".join(map(str.ljust, row, widths)) + " " for row in rows]
    ends = [sum(widths[:c]) + 2 * c for c in (0, 3, 6, 9)]
    spans = [slice(ends[box], ends[box + 1]) for box in range(3)]
    lines = ["|" + "|".join(band[span] for span in spans) + "|" for band in bands]
    rule = ["-" * (span.stop - span.start) for span in spans]
    between = f":{'+'.join(rule)}:"
    top, bottom = (f"{corner}{corner.join(rule)}{corner}" for corner in ".'")
    return "\n".join([top, *lines[:3], between, *lines[3:6], between, *lines[6:], bottom])


def _groups(puzzle: Puzzle) -> list[str]:
    givens = givens_of(puzzle, "pencilmarks")
    unmarked, groups = open_candidates(givens), []
    for cell in GRID.cells:
        digits = "".join(sorted(puzzle.marks.get(str(cell), unmarked.get(cell) or ALL)))
        if not digits or givens.get(cell, "") not in digits:
            raise cannot_hold("pencilmarks", f"marks that leave {cell} no value")
        # A bare lone digit would come back as a given, and the puzzle would be an easier one.
        groups.append(givens.get(cell) or (f"+{digits}" if len(digits) == 1 else digits))
    return groups
