"""How a test of the kit fails."""

import json
from collections.abc import Callable
from functools import wraps
from typing import TypeAlias

from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.errors import GenreFault

Test: TypeAlias = Callable[[Puzzle], None]


def expect(truth: object, fault: str) -> None:
    """An `assert` that `python -O` leaves in."""
    if not truth:
        raise AssertionError(fault)


def on_the_board(test: Test) -> Test:
    """The test takes the board without its marks, and whatever it raises shows that board."""

    @wraps(test)
    def run(puzzle: Puzzle) -> None:
        board = puzzle.replace(marks={})
        try:
            _as_a_test(test, board)
        except Exception as error:
            error.add_note(f"The board: {json.dumps(board.to_record(), default=repr)}")
            raise

    return run


def _as_a_test(test: Test, board: Puzzle) -> None:
    try:
        test(board)
    except GenreFault as fault:
        raise AssertionError(str(fault)) from fault
