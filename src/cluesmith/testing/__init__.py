"""Tests for any genre. Give them small puzzles, with no answer, with one, and with many.

Each function raises `AssertionError`, with the fault and the board, so any test runner will do.
"""

from collections.abc import Iterable

from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.testing.clues import assert_clues_come_off
from cluesmith.testing.engines import assert_engines_agree
from cluesmith.testing.faults import expect
from cluesmith.testing.ladders import assert_order_free, assert_sound
from cluesmith.testing.reader import audit, audit_steps
from cluesmith.testing.steps import assert_hints_finish, assert_reasons_suffice
from cluesmith.testing.trips import assert_round_trips

__all__ = [
    "assert_all",
    "assert_clues_come_off",
    "assert_engines_agree",
    "assert_hints_finish",
    "assert_order_free",
    "assert_reasons_suffice",
    "assert_round_trips",
    "assert_sound",
    "audit",
    "audit_steps",
]


def assert_all(puzzles: Iterable[Puzzle]) -> None:
    """Run every test of the kit on each of the puzzles.

    Args:
        puzzles: Small boards of your genre: some with no answer, some with one, some with many.
    """
    puzzles = list(puzzles)
    expect(puzzles, "there are no puzzles to test")
    for puzzle in puzzles:
        assert_engines_agree(puzzle)
        assert_sound(puzzle)
        assert_clues_come_off(puzzle)
        assert_reasons_suffice(puzzle)
        assert_order_free(puzzle)
        assert_hints_finish(puzzle)
        audit(puzzle)
        assert_round_trips(puzzle)
