"""Each law has a wrong answer that `check` names, and a malformed board is refused by its cell."""

import re

import pytest
from support.boards import digits, kojun, snail, stitches

import cluesmith
from cluesmith.engine import find_genre

KOJUN = kojun("AAA/BBC")
BLOCKS = "AAB/AAB/CCC"
SEWN = ["r1c2-r1c3", "r2c1-r3c1", "r2c3-r3c3"]
SNAIL = snail("---/---/---", digits=1)
TWO_DIGITS = snail("--/--", digits=2)


@pytest.mark.parametrize(
    ("board", "answer"),
    [
        (KOJUN, digits("213/121")),
        (stitches(BLOCKS, "222", "213"), SEWN),
        (SNAIL, digits("100/010/001")),
    ],
)
def test_a_right_answer(board, answer):
    assert cluesmith.check(board, answer).broken == ()


@pytest.mark.parametrize(
    ("board", "answer", "broken"),
    [
        (kojun("AA", "1."), digits("21"), [("given", "r1c1")]),
        (kojun("AAA"), digits("121"), [("once", "r1c1 r1c2 r1c3")]),
        (kojun("AA"), digits("1."), [("once", "r1c1 r1c2")]),
        (kojun("AA"), digits("19"), [("once", "r1c1 r1c2")]),
        (kojun("AAB"), digits("211"), [("neigh", "r1c2 r1c3")]),
        (kojun("A/A"), digits("1/2"), [("order", "r1c1 r2c1")]),
        (snail("0-/--", digits=1), digits("10/01"), [("given", "r1c1")]),
        (snail("-1/--", digits=1), digits("10/01"), [("given", "r1c2")]),
        (SNAIL, digits("100/100/001"), [("line", "r1c1 r2c1 r3c1"), ("line", "r1c2 r2c2 r3c2")]),
        (TWO_DIGITS, digits("21/12"), [("path", "r1c1"), ("path", "r2c1")]),
        (stitches("AAB"), ["r1c1-r1c2", "r1c2-r1c3"], [("gap", "r1c1 r1c2"), ("hole", "r1c2")]),
        (stitches("AB"), [], [("pair", "r1c1 r1c2")]),
        (stitches("AB/AB"), ["r1c1-r1c2", "r2c1-r2c2"], [("pair", "r1c1 r1c2 r2c1 r2c2")]),
        (stitches("ABC"), ["r1c1-r1c2", "r1c2-r1c3"], [("hole", "r1c2")]),
        (stitches("AB/AB", "-2"), ["r1c1-r1c2"], [("line", "r2c1 r2c2")]),
    ],
)
def test_a_wrong_answer(board, answer, broken):
    verdict = cluesmith.check(board, answer)
    assert not verdict.valid
    assert [(law.law, " ".join(law.cells)) for law in verdict.broken] == broken


def test_checking_needs_an_answer():
    with pytest.raises(cluesmith.InputError, match="no `answer`"):
        cluesmith.check(KOJUN)


BLANK = [[None, None], [None, None]]


@pytest.mark.parametrize(
    ("genre", "fields", "words"),
    [
        ("kojun", {}, "regions: this field is missing"),
        ("kojun", {"regions": []}, "regions: expected a list of rows"),
        ("kojun", {"regions": [[]]}, "from 1x1 to 64x64, not 1x0"),
        ("kojun", {"regions": [list(range(65))]}, "from 1x1 to 64x64, not 1x65"),
        ("kojun", {"regions": [[1, 1], [1], [1, 1]]}, "row 2 has 1 cell, not 2: r2c2 is missing"),
        ("kojun", {"regions": [[1], [1, 1], [1]]}, "r2c2 is one too many"),
        ("kojun", {"regions": [[1, 2, 1]]}, "two separate areas, at r1c1 and r1c3"),
        ("kojun", {"regions": [[1, 2], [2, 1]]}, "two separate areas, at r1c1 and r2c2"),
        ("kojun", {"regions": [[1, None]]}, "r1c2 holds None, not a whole number"),
        ("kojun", {"regions": [[1] * 33]}, "the region at r1c1 has 33 cells"),
        ("kojun", {"regions": [[1, 1]], "givens": [[3, None]]}, "r1c1 is given as 3"),
        ("kojun", {"regions": [[1, 1]], "givens": [[None, 0]]}, "r1c2 is given as 0"),
        ("kojun", {"regions": [[1, 1]], "givens": [[True, None]]}, "r1c1 holds True"),
        ("kojun", {"regions": [[1, 1]], "givens": [[1.5, None]]}, "r1c1 holds 1.5"),
        ("kojun", {"regions": [[1, 1]], "givens": BLANK}, "there are 2 rows, but the board has 1"),
        ("kojun", {"regions": [[1]], "format": 2}, "not format 2"),
        ("kojun", {"regions": [[1]], "title": 5}, "title: expected text"),
        ("kojun", {"regions": [[1]], "answer": [[1, 2]]}, "answer: row 1 has 2 cells"),
        ("kojun", {"regions": [[1]], "marks": {"r2c1": ["1"]}}, "r2c1 is outside this 1x1 board"),
        ("kojun", {"regions": [[1]], "marks": {"r1c1": ["7"]}}, "r1c1 is marked '7'"),
        ("kojun", {"regions": [[1]], "marks": {"r1c1": "1"}}, "r1c1 needs a list of values"),
        ("snail", {"givens": [[None, None]]}, "square, not 1x2"),
        ("snail", {"givens": [[4, None], [None, None]]}, "r1c1 is given as 4"),
        ("snail", {"givens": BLANK, "digits": 0}, "digits: expected a whole number from 1"),
        ("snail", {"givens": BLANK, "path": [[1, 2], [3, 4]]}, "jumps from r1c2 (2) to r2c1 (3)"),
        ("snail", {"givens": BLANK, "path": [[1, 2], [2, 3]]}, "r1c2 and r2c1 are both 2"),
        ("snail", {"givens": BLANK, "path": [[0, 1], [3, 2]]}, "r1c1 is number 0"),
        ("snail", {"givens": BLANK, "path": "sideways"}, "a corner and a sense"),
        ("stitches", {"regions": [[1, 2]], "stitches": 0}, "stitches: expected a whole number"),
        ("stitches", {"regions": [[1, 2]], "row_holes": [3]}, "the margin of row 1 is 3"),
        ("stitches", {"regions": [[1, 2]], "col_holes": [1, -1]}, "the margin of column 2 is -1"),
        (
            "stitches",
            {"regions": [[1, 2]], "row_holes": [1, 1]},
            "2 margins, but the board has 1 row",
        ),
        ("stitches", {"regions": [[1, 2]], "answer": ["r1c1"]}, "r1c1 is a cell, not a gap"),
        ("stitches", {"regions": [[1, 2, 3]], "answer": ["r1c1-r1c3"]}, "do not share an edge"),
        ("stitches", {"regions": [[1, 1]], "marks": {"r1c1-r1c2": ["yes"]}}, "nothing to decide"),
    ],
)
def test_a_malformed_board(genre, fields, words):
    with pytest.raises(cluesmith.InputError, match=re.escape(words) + r"(?!s)"):
        find_genre(genre).puzzle.from_record(fields)


@pytest.mark.parametrize(
    ("board", "reason"),
    [
        (kojun("AAB", ".11"), "The neighbours r1c2 and r1c3 are both 1."),
        (snail("1-1/---/---"), "Row 1 has 1 in both r1c1 and r1c3."),
        (stitches("AB", k=2), "Blocks A and B need 2 stitches, but have only 1 gap."),
    ],
)
def test_clues_that_clash_are_well_formed_and_have_no_answer(board, reason):
    solution = cluesmith.solve(board)
    assert (solution.status, solution.answer, solution.reason) == ("none", None, reason)
