"""A chain's picture can be followed."""

import re
from itertools import pairwise, permutations
from xml.etree import ElementTree

import pytest

from cluesmith.drawing import Arrow, Drawing, Pencil, markup, pen, pencil
from cluesmith.grid import Cell, grid_of

GRID, DIGITS = grid_of(3, 3), tuple("123456789")
FULL = [Pencil(cell, DIGITS, DIGITS) for cell in GRID.cells]
MIDDLE = Cell(1, 1)


def spot(cell, digit):
    slot = pencil.slots_of(FULL[0], False)[digit]
    return complex(cell.col * pen.CELL + slot.x, cell.row * pen.CELL + slot.y)


def drawn(*nodes):
    links = enumerate(pairwise(nodes))
    return Drawing(GRID, (*FULL, *(Arrow(*ends, strong=at % 2 == 0) for at, ends in links)))


def found(drawing, path):
    return ElementTree.fromstring(drawing.svg()).findall(f".//{{*}}{path}")


def points(path):
    return [complex(*map(float, xy)) for xy in re.findall(r"(-?[\d.]+) (-?[\d.]+)", path.get("d"))]


@pytest.mark.parametrize("start", [MIDDLE, Cell(1, 0), Cell(0, 1), Cell(2, 2)], ids=str)
def test_an_arrowhead_is_at_its_own_mark_and_covers_no_other(start):
    for tail, head in permutations(DIGITS, 2):
        [[line, barbs]] = found(drawn(((start, tail),), ((MIDDLE, head),)), "g[@data-link]")
        tip, *_ = corners = points(barbs)
        assert abs(tip - spot(MIDDLE, head)) < 6
        others = [spot(MIDDLE, digit) for digit in DIGITS if digit != head]
        assert min(abs(corner - other) for corner in corners for other in others) > 4
        assert abs(points(line)[0] - spot(start, tail)) < 6


def test_strong_links_have_letters_in_order_and_a_group_has_a_tie():
    group = ((Cell(2, 0), "2"), (Cell(2, 1), "2"), (Cell(2, 2), "2"))
    drawing = drawn(((Cell(0, 0), "1"),), ((Cell(0, 0), "2"),), ((MIDDLE, "2"),), group)
    letters = {each.text: each for each in found(drawing, "text") if each.text.isalpha()}
    assert list(letters) == ["A", "B"]
    for letter, start in ("A", spot(Cell(0, 0), "1")), ("B", spot(MIDDLE, "2")):
        at = complex(float(letters[letter].get("x")), float(letters[letter].get("y")))
        assert abs(at - start) < pen.CELL
    assert len(found(drawing, "path[@data-link='group']")) == 2
    assert len(found(drawing, "circle[@class='fill-cover stroke-solver']")) == 4
    assert "group" in markup.key(drawing)
    assert "group" not in markup.key(drawn(((MIDDLE, "1"),), ((MIDDLE, "2"),)))
