"""The kit catches a genre that has each kind of fault."""

from dataclasses import replace
from itertools import islice, pairwise

import pytest
from support.boards import kojun

from cluesmith import testing
from cluesmith.builtin.kojun import GENRE
from cluesmith.builtin.kojun.ladder import LARGER, neigh, once, order
from cluesmith.engine import (
    Broken,
    Cell,
    DigitGrid,
    Exactly,
    Finding,
    Related,
    genre,
    rule,
    technique,
)

UNIQUE = kojun("AB/AB/AC/CC", ".2/.1/.3/21")
AMBIGUOUS = kojun("AAA")
FIRST = Cell(0, 0)


@pytest.fixture
def spoil(monkeypatch):
    return lambda **faults: monkeypatch.setitem(genre._loaded, "kojun", replace(GENRE, **faults))


def fails(test, board, words):
    with pytest.raises(AssertionError, match=words) as caught:
        test(board)
    assert '"regions"' in caught.value.__notes__[0]


def test_the_unspoiled_genre_passes():
    testing.assert_all(iter([UNIQUE, AMBIGUOUS]))


def test_no_puzzles_is_no_pass():
    with pytest.raises(AssertionError, match="no puzzles"):
        testing.assert_all([])


def test_a_missing_law(spoil):
    spoil(laws=(neigh,))
    fails(testing.assert_engines_agree, AMBIGUOUS, "its checker rejects")


def test_a_plain_engine_that_misses_answers(spoil):
    spoil(plain=lambda board, budget: islice(GENRE.plain(board, budget), 4))
    fails(testing.assert_engines_agree, AMBIGUOUS, "counts 6 answers, and the plain engine 4")


def test_a_checker_that_is_too_strict(spoil):
    spoil(check=lambda board, answer: [Broken("never", (), "Never.")])
    fails(testing.assert_engines_agree, UNIQUE, "Never.")


def test_an_unsound_rung(spoil):
    @rule("easy")
    def rash(board):
        yield Exactly(0, [(FIRST, 2)])

    spoil(ladder=(neigh, once, order, rash))
    fails(testing.assert_sound, AMBIGUOUS, "rash removes what an answer uses: 2 from r1c1")
    fails(testing.assert_reasons_suffice, AMBIGUOUS, "removes what an answer uses")


def test_a_step_that_does_not_give_its_reasons(spoil):
    @technique("hard")
    def secretive(board, position):
        left = position.candidates
        if left[FIRST] == (3,) and 3 in left[Cell(1, 0)]:
            return Finding([(Cell(1, 0), 3)], "Trust me.")
        return None

    spoil(ladder=(secretive,))
    fails(testing.assert_reasons_suffice, kojun("A/A/A"), "does not follow")


def test_a_rung_that_reads_the_board_from_one_side(spoil):
    @rule("easy")
    def lopsided(board):
        return [
            Related(a, b, LARGER)
            for a, b in pairwise(board.grid.cols[0].cells)
            if b in board.region_of[a].cells
        ]

    spoil(ladder=(lopsided, order))
    fails(testing.assert_order_free, UNIQUE, "mirror image")


def test_hints_that_never_finish(monkeypatch):
    monkeypatch.setattr("cluesmith.solving.hint.NextEntry.route", lambda self: [])
    fails(testing.assert_hints_finish, UNIQUE, "the hints end before the board is solved")


def test_a_field_that_is_not_written(monkeypatch):
    monkeypatch.setattr(DigitGrid, "write", lambda self, value, grid: None)
    fails(testing.assert_round_trips, UNIQUE, "the format json reads back")
