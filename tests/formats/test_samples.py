"""Other people's files hold the boards that the corpus has under the same ids."""

import json
from functools import cache

import pytest
from support.corpus import puzzle_of, records, shared

import cluesmith
from cluesmith import InputError, parse, read, write
from cluesmith.engine import regions_of


@cache
def corpus():
    return {r["id"]: r for genre in ("kojun", "snail", "stitches") for r in records(genre)}


def board(puzzle):
    """The genre's own fields, with regions as sets of cells."""
    fields = {name: getattr(puzzle, name) for name in puzzle.kinds()}
    if "regions" in fields:
        fields["regions"] = {region.cells for region in regions_of(puzzle.grid, puzzle.regions)}
    return fields


def assert_holds(puzzle, name):
    assert board(puzzle) == board(puzzle_of(corpus()[name])), name
    assert puzzle.answer is None or cluesmith.check(puzzle).valid


def test_page_data_and_grid_texts():
    paths = [*shared("samples/janko").iterdir(), *shared("samples/puzzlekit").glob("*.txt")]
    assert len(paths) >= 5
    for path in paths:
        [puzzle] = read(path)
        assert_holds(puzzle, path.stem)
        if path.parent.name == "janko":
            assert puzzle.answer and puzzle.author and puzzle.source
        else:
            assert write(puzzle, "puzzlekit").split() == path.read_text().split()


@pytest.mark.parametrize(("name", "genre"), [("Cojun", "kojun"), ("Stitches", "stitches")])
def test_datasets(name, genre):
    path = shared(f"samples/puzzlekit/{name}_dataset.json")
    puzzles = read(path)
    assert [puzzle.id for puzzle in puzzles] == list(json.loads(path.read_text())["data"])
    for puzzle in puzzles:
        assert puzzle.answer and "janko.at" in puzzle.source
        assert_holds(puzzle, f"janko-{genre}-{puzzle.id.partition('_')[0]}")


@pytest.mark.parametrize(("name", "prefix"), [("Snail", "snail"), ("JoinMe", "joinme")])
def test_levels(name, prefix):
    path = shared(f"samples/levels/{name}.xml")
    puzzles = read(path)
    assert len(puzzles) == path.read_text().count("<level ")
    for puzzle in puzzles:
        assert_holds(puzzle, f"100lg-{prefix}-{puzzle.id}")


def test_links_and_their_files_are_written_byte_for_byte():
    for sample in map(json.loads, shared("samples/puzzlink.jsonl").read_text().splitlines()):
        [puzzle] = read(sample["url"])
        assert write(puzzle, "url").partition("?")[2] == sample["url"].partition("?")[2] + "\n"
        if sample["id"] in corpus():
            assert_holds(puzzle, sample["id"])
        if "pzprv3" in sample:
            [played] = parse(sample["pzprv3"])
            assert board(played) == board(puzzle)
            assert write(played, "pzprv3") == sample["pzprv3"]


def test_sudoku_grids():
    first = shared("corpus/sudoku-rated.txt").read_text()[:81]
    for name in ("grid.sdk", "grid.ss"):
        assert write(read(shared(f"samples/sudoku/{name}")), "line") == first + "\n"


def test_the_library_line_and_the_pencil_marks_are_one_position():
    [line], [marks] = (
        read(shared(f"samples/sudoku/{n}.txt")) for n in ("hodoku-line", "pencilmarks")
    )
    assert line.given() | line.marked() == marks.given() | marks.marked()
    assert line.marks["r1c7"] == ("5",) and marks.givens[0][6] == 5
    assert marks.marks["r1c3"] == tuple("2348")


def test_a_one_digit_diagram_points_to_fish():
    with pytest.raises(InputError, match="cluesmith fish"):
        read(shared("samples/sudoku/one-digit.txt"))
