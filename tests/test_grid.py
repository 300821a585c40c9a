"""Places on the frame and at corners."""

import pytest

from cluesmith import InputError
from cluesmith.drawing import Cross, Drawing, Highlight
from cluesmith.engine import Cell, Corner, GapList, grid_of

GRID = grid_of(2, 3)


def test_every_place_has_a_name_of_its_own():
    places = [*GRID.cells, *GRID.edges, *GRID.corners]
    assert len(set(places)) == 6 + 17 + 12
    assert [GRID.place(str(place)) for place in places] == places
    assert GRID.place("R1C1 - r0c1") == GRID.sides[Cell(0, 0)][0]


def test_what_touches_what():
    top = GRID.place("r0c1-r1c1")
    assert list(map(str, top.ends)) == ["r0c0+r1c1", "r0c1+r1c2"]
    assert GRID.cells_at([top]) == GRID.cells_at([Corner.at(0, 0)]) == [Cell(0, 0)]
    assert len(GRID.cells_at([Corner.at(1, 1)])) == len(GRID.corners[Corner.at(1, 1)]) == 4


@pytest.mark.parametrize("name", ["r0c1", "r0c1-r0c2", "r3c1-r4c1", "r1c1+r1c2", "r3c4+r4c5"])
def test_a_name_that_is_no_place_is_refused(name):
    with pytest.raises(InputError, match=r"outside|not a corner"):
        GRID.place(name)


def test_a_list_of_gaps_takes_the_frame_only_if_it_is_told_to():
    assert GapList(frame=True).read(["r1c1-r0c1"], GRID) == ("r0c1-r1c1",)
    with pytest.raises(InputError, match="r0c1 is outside"):
        GapList().read(["r1c1-r0c1"], GRID)


def test_a_corner_is_drawn_where_it_is():
    corner = Corner.at(1, 2)
    picture = Drawing(GRID, (Cross(corner), Highlight(corner, "effect")))
    assert 'd="M92 44l8 8' in picture.svg()
    assert picture.text().splitlines()[3] == "      ┃   ·   ×   ┃"
