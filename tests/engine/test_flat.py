"""Digits as bytes give what rows do."""

from itertools import chain
from random import Random

import pytest

import cluesmith
from cluesmith.builtin.sudoku.board import Sudoku
from cluesmith.engine import InputError, find_genre, grid_of
from cluesmith.engine.board.mirror import least_repr
from cluesmith.engine.flat import BLANK, Digits, changed_givens, flattened

ODD = (None, 0, -1, 10, 17, 64, 127, 128, 254, 255, 256, 10**20)


def drawn(random, grid, values):
    return grid.table({cell: random.choice(values) for cell in grid.cells})


@pytest.mark.parametrize("size", [(1, 1), (1, 5), (5, 1), (3, 4), (64, 64)])
def test_rows_come_back_and_each_changed_given_is_found(size):
    random, grid = Random(1), grid_of(*size)
    for values in [(None,), (0, 1, 63), (None, 0, 1, 63)] * 5:
        givens, answer = drawn(random, grid, values), drawn(random, grid, (0, 1, 63, *ODD))
        assert Digits(grid, flattened(givens)).rows() == givens
        written = grid.by_cell(answer)
        changed = [(c, n) for c, n in grid.each(givens) if n not in (None, written[c])]
        assert list(changed_givens(grid, flattened(givens), flattened(answer))) == changed


def test_a_board_from_bytes_is_the_same_and_is_refused_in_the_same_words():
    grid = grid_of(4, 4)
    flat = Digits(grid, bytes([1, BLANK, 3, *[BLANK] * 13]))
    assert Sudoku(givens=flat) == Sudoku(givens=flat.rows())
    with pytest.raises(InputError, match="r1c2 is given as 5, but the digits there are 1 to 4"):
        Sudoku(givens=Digits(grid, bytes([1, 5, *[BLANK] * 14])))
    with pytest.raises(InputError, match="15 digits for a 4x4 board"):
        Sudoku(givens=Digits(grid, bytes(15)))


@pytest.mark.parametrize("given", ODD[1:])
@pytest.mark.parametrize("rest", [None, 1])
def test_no_number_is_taken_for_a_blank(given, rest):
    with pytest.raises(InputError, match="r1c1 is given as"):
        Sudoku(givens=[[given, *[rest] * 3], *[[rest] * 4] * 3])


@pytest.mark.parametrize("side", [4, 6, 9, 16])
def test_sudokus_checker_against_the_laws_cell_by_cell(side):
    [board] = cluesmith.generate("sudoku", size=side, grade="easy", seed=1)
    random, grid, digits = Random(side), board.grid, board.geometry.digits
    for _ in range(100):
        written = grid.by_cell(board.answer)
        for cell in random.sample(grid.cells, random.randrange(3)):
            written[cell] = random.choice(digits + ODD)
        broken = [(str(c),) for c, [given] in board.given().items() if written[c] != given]
        for sector in board.geometry.sectors:
            if {written[cell] for cell in sector.cells} != set(digits):
                broken.append(tuple(map(str, sector.cells)))
        found = find_genre("sudoku").check(board, grid.table(written))
        assert [each.cells for each in found] == broken


def test_the_first_rows_choose_the_same_mirror_as_the_whole_boards():
    random, grid = Random(2), grid_of(2, 2)
    for _ in range(300):
        values = random.sample((None, 1, 2, 12, -1), 2)
        images = [{n: drawn(random, grid, values) for n in ("one", "other")} for _ in range(8)]
        assert least_repr(images) == min(map(repr, images))


def test_a_copy_with_another_title_is_still_checked_and_forgets_the_old_variant():
    board = Sudoku(givens=[[None] * 4] * 4, title="Killer Sudoku")
    assert board.variant and not board.replace(title="Monday").variant
    assert set(chain(*board.replace(id=7).givens)) == {None}
    with pytest.raises(InputError, match="expected text"):
        board.replace(title=5)


def test_a_copy_has_what_a_subclass_derives_as_it_is_made():
    class Shouting(Sudoku):
        def __post_init__(self):
            super().__post_init__()
            object.__setattr__(self, "shout", self.title.upper())

    assert Shouting(givens=[[None] * 4] * 4, title="a").replace(title="b").shout == "B"
