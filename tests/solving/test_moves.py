"""Every move on offer."""

import pytest
from support.boards import kojun, stitches
from support.command import run

import cluesmith
from cluesmith.drawing import Arrow

HALL = stitches("ABBB/AAAB/ACCB/ACBB", "2121", "1320")


def singles_of(board):
    """The singles of a Sudoku's givens, found plainly."""
    given, sees = board.given(), cluesmith.engine.find_genre("sudoku").peers
    left = {
        cell: set(range(1, 10)) - {given[peer][0] for peer in sees(board, cell) if peer in given}
        for cell in board.grid.cells
        if cell not in given
    }
    found = {(str(cell), str(*digits)) for cell, digits in left.items() if len(digits) == 1}
    for key in (lambda c: c.row, lambda c: c.col, lambda c: (c.row // 3, c.col // 3)):
        for cell, digits in left.items():
            others = (left[other] for other in left if other != cell and key(other) == key(cell))
            found |= {(str(cell), str(digit)) for digit in digits.difference(*others)}
    return found


def test_the_singles_of_a_sudoku_are_all_there_once_each_and_rest_on_no_other():
    for board in cluesmith.bank("sudoku"):
        moves = cluesmith.moves(board, rung="single").moves
        assert {entry for move in moves for entry in move.placed} == singles_of(board)
        assert len({(move.technique, move.placed) for move in moves}) == len(moves)


def test_with_no_rung_named_the_first_that_has_a_move_is_listed():
    assert {move.rung for move in cluesmith.moves(kojun("A/A/A")).moves} == {"order"}
    assert cluesmith.moves(kojun("AAA")).moves == ()


def test_what_is_seen_at_a_glance_is_no_move_but_is_taken_as_read():
    [move] = cluesmith.moves(HALL, rung="hall").moves
    assert move.placed == (("r4c3", "yes"),)
    assert not any(move.trivial for move in cluesmith.moves(HALL).moves)


def test_a_chain_has_its_name_its_notation_and_its_arrows():
    # Three pairs in a ring: r1c1 sees r1c5, which sees r5c5, and r5c1 sees both ends.
    pairs = {"r1c1": [1, 2], "r1c5": [2, 3], "r5c5": [3, 1]}
    [blank] = cluesmith.parse("." * 81)
    [move] = cluesmith.moves(blank.replace(marks=pairs), rung="chain").moves
    assert (move.technique, move.removed) == ("XY-Chain", (("r5c1", "1"),))
    assert move.to_record()["chain"] == "(1=2)r1c1 - (2=3)r1c5 - (3=1)r5c5 => r5c1<>1"
    assert move.text == (
        "XY-Chain: if r1c1 is not 1, then it is 2. Then r1c5 is not 2, so it is 3. Then r5c5 is "
        "not 3, so it is 1. So r1c1 or r5c5 is 1, and either way 1 leaves r5c1."
    )
    assert [arrow.strong for arrow in move.drawing().all(Arrow)] == [True, False] * 2 + [True]
    assert move.drawing().svg().count('data-link="weak"') == 2


def test_mistakes_in_the_marks_are_named():
    assert cluesmith.moves(HALL.strike("r3c3-r4c3", "yes")).mistakes == ("r3c3-r4c3",)


@pytest.mark.parametrize(("rung", "words"), [("unique", "assumed"), ("hall", "no sudoku rung")])
def test_a_rung_that_cannot_be_listed(rung, words):
    with pytest.raises(cluesmith.InputError, match=words):
        cluesmith.moves(cluesmith.bank("sudoku")[0], rung=rung)


def test_the_command():
    [record] = run("moves - --rung hall --json", HALL).records
    assert record["moves"] == cluesmith.moves(HALL, rung="hall").to_record()["moves"]
    assert "1. [hall] Block B" in run("moves - --rung hall", HALL).out
