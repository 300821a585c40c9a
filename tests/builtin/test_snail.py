"""What is known about Snail, and how its steps read."""

import pytest
from support.boards import blank_snail, settled, snail
from support.corpus import exhaustive

import cluesmith
from cluesmith import testing
from cluesmith.builtin.snail.ladder import line, path, window
from cluesmith.builtin.snail.path import SPIRALS
from cluesmith.engine import find_genre

GRADED = [
    ("-----/-----/-3---/--2--/-2---", "path", "easy"),
    ("-----/-3---/-----/1----/-----", "window", "medium"),
    ("------/--3---/2-----/------/-----2/------", "window", "medium"),
    ("-----/-----/-----/-2---/-----", "weave", "hard"),
    ("-----/--2--/-----/-----/-----", "probe", "expert"),
]


@pytest.mark.parametrize(
    ("side", "answers"),
    [(3, 0), (4, 0), (5, 9), (6, 401), (7, 26_425), pytest.param(8, 1_737_742, marks=exhaustive)],
)
def test_filled_spirals(side, answers):
    for engine in ("auto", "sat", "plain") if side < 7 else ("auto",):
        assert cluesmith.count(blank_snail(side), limit=0, engine=engine).count == answers


@pytest.mark.parametrize(("givens", "grade", "label"), GRADED)
def test_grades(givens, grade, label):
    graded = cluesmith.grade(snail(givens))
    assert (graded.grade, graded.label) == (grade, label)
    testing.assert_reasons_suffice(snail(givens))


def test_the_default_path_winds_clockwise_from_the_top_left():
    assert blank_snail(3).path == ((1, 2, 3), (8, 9, 4), (7, 6, 5))


def test_the_eight_spirals_are_mirror_images():
    images = {image.path for image in blank_snail(4).images()}
    assert len(images) == 8
    assert {blank_snail(4, path=name).path for name in SPIRALS} == images


def test_an_empty_clue_allows_every_dot():
    assert settled(snail("-0-/---/---"))["r1c2"] == ".1 .2 .3"


@pytest.mark.parametrize(
    ("values", "followers"), [("1 .2", "2 .2"), ("2 .3", "3 .3"), ("3 .1", "1 .1")]
)
def test_path_follows_the_table_in_both_directions(values, followers):
    board = blank_snail(7)
    for value in values.split():
        assert settled(board.place("r2c3", value), path)["r2c4"] == followers
    for follower in followers.split():
        assert settled(board.place("r2c4", follower), path)["r2c3"] == values


def test_the_ends_of_the_path():
    left = settled(blank_snail(7), path)
    assert (left["r1c1"], left["r4c4"]) == ("1 .1", "3 .1")


def test_more_digits_than_a_line_has_cells_is_no_answer():
    assert cluesmith.solve(blank_snail(2)).status == "none"


@pytest.fixture
def blog():
    """Row 2 holds cells 24 to 29 and 8. Its 1 is in cell 25 or 26, and its 2 not in 26 to 28."""
    board = blank_snail(7)
    for column in (1, 4, 5, 6, 7):
        board = board.strike(f"r2c{column}", 1)
    for column in (3, 4, 5):
        board = board.strike(f"r2c{column}", 2)
    return board


def test_window_makes_the_step_that_line_and_path_miss(blog):
    def threes(*rungs):
        left = settled(blog, *rungs)
        return ["3" in left[str(cell)].split() for cell in blog.route[25:29]]

    assert threes(line, path) == [True] * 4
    assert threes(line, path, window) == [False] * 4


def test_that_step_reads_as_a_solver_would_say_it(blog):
    step = next(
        step for step in cluesmith.moves(blog, rung="window").moves if ("r2c3", "3") in step.removed
    )
    assert step.text == (
        "Row 2 has its 1 in r2c2 or r2c3, and no 2 can follow it before r2c6, "
        "so r2c3, r2c4, r2c5 and r2c6 hold no 3. The 2 after that 1 is in r2c6 or later, "
        "and the 3 after that in r3c6 or later. The 3 before that 1 is in r2c2 or earlier. "
        "So r2c2 holds no 2, and r3c6 no 1."
    )


def test_a_weave_with_no_home_for_a_digit_says_so():
    board = blank_snail(2, digits=1).strike("r1c1", 1).strike("r1c2", 1)
    told = cluesmith.explain(board, ladder=[find_genre("snail").rung("weave")])
    assert told.contradiction.text == "The 1 of row 1 has no place left."
