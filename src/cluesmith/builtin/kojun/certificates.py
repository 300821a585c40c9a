"""Faults of a Kojun that show without a search."""

from itertools import combinations

from cluesmith.builtin.kojun.board import Kojun
from cluesmith.engine import Cell, Certificate, Table


def swap(board: Kojun, answer: Table[int]) -> Certificate | None:
    """Two ungiven cells of a region that can trade digits prove a second answer.

    A board can have two answers and no swap.
    """
    digits, given = board.grid.by_cell(answer), board.given()

    def fits(cell: Cell, traded: dict[Cell, int]) -> bool:
        for other in board.grid.neighbours[cell]:
            here, there = traded[cell], traded.get(other, digits[other])
            stacked = other.col == cell.col and board.region_of[other] is board.region_of[cell]
            if here == there or (stacked and (here > there) != (cell < other)):
                return False
        return True

    for area in board.areas:
        for a, b in combinations([cell for cell in area if cell not in given], 2):
            traded = {a: digits[b], b: digits[a]}
            if fits(a, traded) and fits(b, traded):
                text = (
                    f"{a} and {b} can swap their {digits[a]} and {digits[b]}, and every law holds."
                )
                return Certificate.at("swap", (a, b), text, board.grid.table(digits | traded))
    return None


def clashing_columns(board: Kojun) -> Certificate | None:
    """A region that is one column ends in 1, so two of them cannot end side by side."""
    feet = {area.cells[-1] for area in board.areas if len({cell.col for cell in area}) == 1}
    for foot in sorted(feet):
        if (beside := Cell(foot.row, foot.col + 1)) in feet:
            text = (
                f"The regions that end at {foot} and {beside} are each one column wide, so each "
                "has its 1 at the bottom, and those two 1s touch."
            )
            return Certificate.at("wall", (foot, beside), text)
    return None
