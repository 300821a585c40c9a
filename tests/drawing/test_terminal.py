"""Boards in characters."""

from textwrap import dedent

from support.boards import blank_snail, huge_boards, kojun, snail, stitches

import cluesmith
from cluesmith.drawing import Drawing, Highlight, Sign
from cluesmith.drawing.terminal import ASCII
from cluesmith.engine import Cell, Gap
from cluesmith.grid import grid_of


def assert_shows(drawing, picture):
    assert dedent(drawing.text()).startswith(dedent(picture).strip("\n")), drawing.text()


def test_regions_and_givens():
    assert_shows(
        kojun("AAB/AAB", "4../..1").drawing(),
        """
             c1  c2  c3
            ┏━━━━━━━┳━━━┓
        r1  ┃ 4     ┃   ┃
            ┃   ·   ┃   ┃
        r2  ┃       ┃ 1 ┃
            ┗━━━━━━━┻━━━┛
        """,
    )


def test_an_entry_is_told_from_candidates():
    assert_shows(
        kojun("AAA", "1..").drawing({"r1c2": ["2", "3"], "r1c3": ["3"]}),
        """
             c1  c2  c3
            ┏━━━━━━━━━━━┓
        r1  ┃=1  23  =3 ┃
            ┗━━━━━━━━━━━┛
        """,
    )


def test_stitches_and_margins():
    assert_shows(
        cluesmith.solve(stitches("ABBB/AAAB/ACCB/ACBB", "2121", "132-")).drawing(),
        """
             c1  c2  c3  c4
            ┏━━━┳━━━━━━━━━━━┓
        r1  ┃ ●───●         ┃ 2
            ┃   ┗━━━━━━━┓   ┃
        r2  ┃     ●     ┃   ┃ 1
            ┃   ┏━│━━━━━┫   ┃
        r3  ┃   ┃ ●   ● ┃   ┃ 2
            ┃   ┃   ┏━│━┛   ┃
        r4  ┃   ┃   ┃ ●     ┃ 1
            ┗━━━┻━━━┻━━━━━━━┛
              1   3   2
        """,
    )


def test_a_path_with_its_entrance():
    assert_shows(
        snail("1--/-0-/---", digits=1).drawing(),
        """
             c1  c2  c3
            ╺━━━━━━━━━━━┓
        r1  → 1         ┃
            ┏━━━━━━━┓   ┃
        r2  ┃     × ┃   ┃
            ┃   ╺━━━┛   ┃
        r3  ┃           ┃
            ┗━━━━━━━━━━━┛
        """,
    )


def test_a_path_that_starts_inside_the_board():
    board = blank_snail(3, digits=1, path=[[9, 8, 7], [2, 1, 6], [3, 4, 5]])
    assert "r2  ┃   ←   ┃   ┃" in board.drawing().text()


def test_snail_candidates_come_with_places_on_the_path_and_dotted_values():
    text = cluesmith.explain(blank_snail(5), up_to="path").drawing().text()
    numbers, digits, dots = (line.strip(" ┃").split() for line in text.splitlines()[2:5])
    assert numbers == ["#1", "#2", "#3", "#4", "#5"]
    assert digits == ["r1", "→", "1", "12", "123", "123", "123"]
    assert dots == [".1", ".1.2", ".1.2.3", ".1.2.3", ".1.2.3"]


def test_candidates_of_two_figures_are_kept_apart():
    assert "1 2 12" in kojun("A" * 12).drawing({"r1c1": ["1", "2", "12"]}).text()


def test_roles_and_signs_need_no_colour():
    cells = [Cell(0, at) for at in range(3)]
    roles = map(Highlight, cells, ("cause", "effect", "mistake"))
    signs = [Sign(Gap(*cells[:2]), cells[0]), Sign(Gap(*cells[1:]), cells[2])]
    assert "┃( )<[ ]>! !┃" in Drawing(grid_of(1, 3), (*roles, *signs)).text()


def test_every_board_has_a_form_in_ascii():
    for board in (kojun("AAB/AAB"), snail("1--/-0-/---", digits=1), stitches("AB/AC")):
        for drawing in (board.drawing(annotated=True), cluesmith.solve(board).drawing()):
            assert drawing.text().translate(ASCII).isascii()


def test_the_largest_board_keeps_its_coordinates_apart():
    lines = huge_boards()["kojun"].drawing().text().splitlines()
    assert lines[0].split() == [f"c{n}" for n in range(1, 65)]
    assert [line.split()[0] for line in lines[2::2]] == [f"r{n}" for n in range(1, 65)]
