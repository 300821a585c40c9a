from itertools import combinations
from typing import get_args
from xml.etree import ElementTree

import pytest
from support.boards import blank_snail, kojun, snail, stitches, tiled

import cluesmith
from cluesmith.builtin.kojun.board import Kojun
from cluesmith.drawing import Drawing, Highlight, Pencil, Strike, markup, pen, svg
from cluesmith.drawing.shapes import Role
from cluesmith.engine import Cell, Gap
from cluesmith.grid import grid_of

KOJUN = kojun("AAAB/ABBB/AABB/CCCC", "65../.45./...1/4.3.")
SNAIL = snail("...../.3.../...../1..../.....")
STITCHES = stitches("ABBB/AAAB/ACCB/ACBB", "2121", "1320")
ONE = grid_of(1, 2)


def elements(drawing, tag="*", name=None):
    found = ElementTree.fromstring(drawing.svg()).iterfind(f".//{{*}}{tag}")
    return [each for each in found if name in (None, each.get("data-name"))]


def box(text):
    """Left, top, right and bottom of some text's ink, by the widths of Helvetica."""
    x, y, size = (float(text.get(key)) for key in ("x", "y", "font-size"))
    width = size * sum(0.28 if c in ". ilrtf" else 0.72 if c.isupper() else 0.56 for c in text.text)
    left = x if text.get("text-anchor") == "start" else x - width / 2
    return left, y - 0.72 * size, left + width, y


def roles_in(drawing):
    groups = elements(drawing, "g")
    return {group.get("data-name"): set(group.get("data-role").split()) for group in groups}


def crowded_boards():
    wide = [list("A" * 8)] * 4 + [list("BBBBCCCD")] * 3 + [list("BBBBEEEE")]
    margins = {"row_holes": [20] * 20, "col_holes": [20] * 20}
    return [
        Kojun(regions=wide),
        *(blank_snail(side, digits=m) for side, m in [(4, 3), (5, 4), (6, 5), (11, 9)]),
        type(STITCHES)(regions=tiled(20, 2), stitches=2, **margins),
        stitches("AB"),
    ]


@pytest.mark.parametrize("board", crowded_boards(), ids=lambda b: f"{b.genre}-{b.grid}")
def test_no_text_overlaps_other_text_a_line_or_the_edge(board):
    drawing = cluesmith.draw(board, candidates=True)
    left, top, width, height = svg.bounds(drawing)
    near = {}
    for text in elements(drawing, "text"):
        x1, y1, x2, y2 = box(text)
        assert left <= x1 < x2 <= left + width and top <= y1 < y2 <= top + height
        cell = Cell(int(y1 // svg.CELL), int(x1 // svg.CELL))
        if cell in board.grid:
            assert all(4 < at % svg.CELL < svg.CELL - 4 for at in (x1, y1, x2, y2))
            assert cell == (y2 // svg.CELL, x2 // svg.CELL)
        near.setdefault(cell if cell in board.grid else "outside", []).append((x1, y1, x2, y2))
    for one, other in (pair for boxes in near.values() for pair in combinations(boxes, 2)):
        assert any(a[at + 2] <= b[at] for a, b in [(one, other), (other, one)] for at in (0, 1))


def test_an_entry_stands_in_the_cell_that_it_names():
    drawing = cluesmith.draw(KOJUN, answer=True)
    for cell, digit in KOJUN.grid.by_cell(cluesmith.solve(KOJUN).answer).items():
        [text] = elements(drawing, "text", str(cell))
        assert text.text == str(digit)
        assert (float(text.get("y")) // svg.CELL, float(text.get("x")) // svg.CELL) == cell
        assert (text.get("font-weight") == "bold") == (str(cell) in KOJUN.clues())


@pytest.mark.parametrize(("board", "kept"), [(KOJUN, ["2", "6"]), (SNAIL, ["3", ".2"])])
def test_a_pencil_mark_stays_where_it_is_when_others_go(board, kept):
    def spots(values):
        texts = elements(board.drawing({"r1c3": values}), "text", "r1c3")
        return {text.text: (text.get("x"), text.get("y")) for text in texts}

    every = spots([board.name_of(value) for value in board.unknowns()[Cell(0, 2)]])
    assert spots(kept) == {value: every[value] for value in kept}


def test_marks_that_would_share_a_slot_are_all_shown():
    texts = elements(SNAIL.drawing({"r1c3": [".", ".1", "2"]}), "text", "r1c3")
    assert len({(text.get("x"), text.get("y")) for text in texts}) == 3


def test_a_stitch_runs_from_hole_to_hole():
    drawing = cluesmith.draw(STITCHES, answer=True)
    for name in cluesmith.solve(STITCHES).answer:
        [thread] = elements(drawing, "path", name)
        holes = (elements(drawing, "circle", cell)[0] for cell in name.split("-"))
        assert thread.get("d") == "M" + "L".join(f"{h.get('cx')} {h.get('cy')}" for h in holes)


def test_the_frame_is_open_at_the_entrance_only():
    [walls] = [p for p in elements(SNAIL.drawing(), "path") if p.get("stroke-width") == "3.5"]
    assert [f"M0 {row * svg.CELL}v" in walls.get("d") for row in range(5)] == [0, 1, 1, 1, 1]


@pytest.mark.parametrize(
    ("board", "note"),
    [(blank_snail(5, digits=4), "Digits 1 to 4"), (stitches("AB/AB", k=2), "2 stitches per pair")],
)
def test_a_board_states_its_number_on_paper_and_in_the_terminal(board, note):
    assert note in board.drawing().svg()
    assert note in board.drawing().text()


def in_grey(drawing):
    """The picture's forms, with each colour as a grey from 0 to 255."""

    def grey(colour):
        if not colour.startswith("#"):
            return colour
        red, green, blue = bytes.fromhex(colour[1:])
        return 0.3 * red + 0.59 * green + 0.11 * blue

    return [
        {k: grey(v) for k, v in each.items() if k != "class" and not k.startswith("data-")}
        for each in elements(drawing)
    ]


def alike(one, other):
    """Whether two pictures differ by no more than shades of grey that are hard to tell apart."""
    return one == [pytest.approx(element, abs=15) for element in other]


@pytest.mark.parametrize("place", [Cell(0, 0), Gap(*ONE.cells)], ids=str)
def test_roles_differ_without_their_colours(place):
    mixes = [[], *([role] for role in get_args(Role)), ["base", "cover"]]
    mixes += [["effect", "base"], ["effect", "cover"], ["effect", "base", "cover"]]
    looks = [in_grey(Drawing(ONE, tuple(Highlight(place, role) for role in mix))) for mix in mixes]
    assert not any(alike(one, other) for one, other in combinations(looks, 2))


def test_a_struck_mark_has_a_line_and_the_last_one_left_a_ring():
    def drawn(*struck):
        strikes = (Strike(Cell(0, 0), value) for value in struck)
        drawing = Drawing(ONE, (Pencil(Cell(0, 0), ("1", "2", "3")), *strikes))
        return len(elements(drawing, "path")), len(elements(drawing, "circle"))

    lines, _ = drawn()
    assert [drawn("1"), drawn("1", "3")] == [(lines + 1, 0), (lines + 2, 1)]


def test_a_step_with_no_marks_to_strike_shows_what_it_decides():
    for step in cluesmith.explain(STITCHES).steps:
        drawing = step.drawing()
        for name, value in step.placed:
            assert "effect" in roles_in(drawing)[name]
            if value == "yes":
                assert elements(drawing, "path" if "-" in name else "circle", name)


def test_a_proof_keeps_its_assumption_in_view_and_ends_in_a_clash():
    [board] = cluesmith.generate("snail", size=6, grade="probe", seed=1)
    probe = next(step for step in cluesmith.explain(board).steps if step.proof)
    for step in (probe, *probe.proof):
        assert "assumed" in roles_in(step.drawing())[probe.assume[0]]
        assert "supposed" in markup.key(step.drawing())
    assert any("mistake" in roles for roles in roles_in(probe.proof[-1].drawing()).values())


def test_the_stylesheet_turns_every_colour_dark():
    for board in (KOJUN, SNAIL, STITCHES):
        for each in elements(cluesmith.explain(board).steps[-1].drawing()):
            for part in ("fill", "stroke"):
                if (colour := each.get(part, "none")) != "none":
                    [name] = [name for name in each.get("class").split() if name.startswith(part)]
                    assert f".{name} {{ {part}: light-dark({colour}, " in svg.STYLESHEET


@pytest.mark.parametrize("side", [0, 1], ids=["light", "dark"])
def test_writing_can_be_read_on_every_tint(side):
    def luminance(ink):
        parts = (((c / 255 + 0.055) / 1.055) ** 2.4 for c in bytes.fromhex(pen.INKS[ink][side][1:]))
        return sum(c * weight for c, weight in zip(parts, (0.2126, 0.7152, 0.0722), strict=True))

    for ink in ("ink", "pencil", "solver", "alarm"):
        for tint in ("paper", *(role for role in get_args(Role) if role != "cover")):
            darker, lighter = sorted(luminance(each) + 0.05 for each in (ink, tint))
            assert lighter / darker >= 4.5, (ink, tint)  # WCAG's figure for small text.


def test_a_title_stays_text():
    drawing = KOJUN.replace(title='"><script>&\x00\ud800').drawing()
    assert [title.text for title in elements(drawing, "title")] == ['"><script>&  ']
    assert not elements(drawing, "script")
