"""The laws of Snail one at a time, for a count that leaves some out."""

from cluesmith.builtin.snail.board import DOT, Snail, values_up_to
from cluesmith.builtin.snail.ladder import line, path
from cluesmith.engine import Constraints, Exactly, Law, rule


@rule("easy")
def one_dot(board: Snail) -> Constraints:
    """With no count along the path to carry, there is just one way for a cell to be empty."""
    spare = [value for value in values_up_to(board.digits) if value > DOT + 1]
    yield Exactly(0, [(cell, value) for cell in board.grid.cells for value in spare])


SEPARATE_LAWS = (Law("line", (line,)), Law("path", (path,), instead=(one_dot,)))
