"""A board is solved only if every mark agrees with its answer, and no mark is left undrawn."""

from random import Random

import pytest
from support.boards import kojun, snail, stitches

import cluesmith
from cluesmith.engine import Budget, find_genre
from cluesmith.solving.notes import open_places
from cluesmith.solving.player import is_solved, narrowed

GENRES = [
    "kojun",
    "snail",
    "stitches",
    "sudoku",
    "futoshiki",
    "hitori",
    "slitherlink",
    "starbattle",
]


@pytest.fixture(scope="module", params=GENRES)
def puzzle(request):
    if request.param in GENRES[4:]:
        pytest.importorskip(request.param, reason=f"install examples/{request.param}")
    size = find_genre(request.param).sampler.example_size
    [made] = cluesmith.generate(request.param, size=size, seed=0)
    return made


def right_marks(puzzle):
    values = puzzle.values_in(puzzle.answer)
    return {str(place): [puzzle.face_of(values[place])] for place in open_places(puzzle)}


def test_every_verb_calls_a_board_solved_only_if_all_its_marks_fit(puzzle):
    random, right = Random(0), right_marks(puzzle)
    values, places = puzzle.values_in(puzzle.answer), open_places(puzzle)
    first_rung = find_genre(puzzle.genre).ladder[0].name
    for place in random.choices(list(places), k=25):
        words = random.sample(list(puzzle.alphabet), random.randint(1, 2))
        marked = puzzle.replace(marks=right | {str(place): words})
        valid = cluesmith.check(marked, use_marks=True).valid
        if values[place] not in marked.marked()[place]:
            assert not valid
            assert not cluesmith.explain(marked).solved
            assert not cluesmith.explain(marked, up_to=first_rung).solved
        assert cluesmith.hint(marked).solved == is_solved(marked) == valid
    assert is_solved(puzzle.replace(marks=right))


def test_a_full_board_shows_whatever_each_mark_shows_alone(puzzle):
    right = right_marks(puzzle)
    drawn = set(puzzle.replace(marks=right).drawing().shapes)
    for name, words in right.items():
        assert set(puzzle.replace(marks={name: words}).drawing().shapes) <= drawn


def test_a_hole_in_a_row_with_none_is_named_and_drawn():
    marked = stitches("AAB/AAB", "20").place("r1c2-r1c3", "yes").place("r2c2", "yes")
    verdict = cluesmith.check(marked, use_marks=True)
    assert [(each.law, each.cells) for each in verdict.broken] == [("mark", ("r2c2",))]
    assert set(marked.drawing().shapes) <= set(verdict.drawing().shapes)


def test_a_cross_on_the_only_gap_is_drawn():
    board = stitches("AB")
    assert set(board.place("r1c1-r1c2", "no").drawing().shapes) > set(board.drawing().shapes)


def test_notes_in_a_given_cell_or_an_empty_one_must_allow_its_value():
    given = kojun("AA", "1.").place("r1c2", 2)
    assert is_solved(given.replace(marks={**given.marks, "r1c1": ["1", "2"]}))
    done = snail("1./..", digits=1).place("r2c2", 1)
    assert is_solved(done, {"r1c2": ["."]})
    assert not is_solved(done, {"r1c2": ["1"]})


def test_a_note_that_the_player_cut_down_never_vanishes():
    note = {"r1c3": ("1", "2")}
    assert narrowed(kojun("AAA", "12.").replace(marks=note), note, Budget()) == note
