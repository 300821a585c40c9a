"""The plug-ins in examples/ get every feature from the public names alone."""

import ast
import json
from base64 import b64decode
from functools import cache
from random import Random
from zlib import decompress

import pytest
from support.corpus import ROOT, exhaustive, puzzle_of, records

import cluesmith
from cluesmith import drawing, engine, testing

GENRES = ("hitori", "slitherlink", "starbattle")
for name in GENRES:
    pytest.importorskip(name, reason=f"install examples/{name}")

every_genre = pytest.mark.parametrize("genre", GENRES)


@cache
def small(genre):
    return list(cluesmith.generate(genre, size=5 if genre == "starbattle" else 4, count=2, seed=1))


def slip(board, random):
    """The board with one thing changed, which may leave it any number of answers."""
    if board.genre == "starbattle":
        attempt = engine.Attempt(board.grid, {}, (), engine.SEARCH, random, engine.Budget())
        return board.replace(regions=attempt.moved_border(board.regions), answer=None)
    numbers = board.grid.by_cell(board.numbers)
    choices = (None, 1, 2, 3) if board.genre == "slitherlink" else (1, 2, 3, 4)
    numbers[random.choice(board.grid.cells)] = random.choice(choices)
    return board.replace(numbers=board.grid.table(numbers), answer=None)


def published(record):
    """The publisher's answer. For Slitherlink that is given as the cells inside the loop."""
    board, marked = puzzle_of(record), record["expected"]["marked"]
    if board.genre != "slitherlink":
        return tuple(map(tuple, marked))
    inside = {cell for cell, is_inside in board.grid.each(marked) if is_inside}
    return tuple(str(edge) for edge in board.grid.edges if len(inside.intersection(edge)) == 1)


@pytest.mark.parametrize("genre", ["futoshiki", *GENRES])
def test_it_is_short_and_uses_only_public_names(genre):
    source = (ROOT / "examples" / genre / f"{genre}.py").read_text("utf-8")
    public = {"engine": engine.__all__, "drawing": drawing.__all__}
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("cluesmith."):
            assert {alias.name for alias in node.names} <= {*public[node.module.split(".", 1)[1]]}
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) in public:
            assert node.attr in public[node.value.id]
    assert source.count("\n") <= 200


@every_genre
def test_the_kit(genre):
    random, by_status = Random(1), {}
    for board in small(genre) * 5:
        for _ in range(6):
            by_status.setdefault(cluesmith.solve(board).status, board)
            board = slip(board, random)
    assert by_status.keys() == {"unique", "multiple", "none"}
    testing.assert_all([*by_status.values(), small(genre)[-1]])


@every_genre
def test_it_generates_8x8(genre):
    [board] = cluesmith.generate(genre, size=8, seed=1)
    assert cluesmith.count(board, engine="sat").count == 1
    assert cluesmith.grade(board).grade == board.grade
    assert cluesmith.explain(board).answer == board.answer


@every_genre
def test_each_published_board_has_just_the_published_answer(genre):
    for record in records("outside"):
        if record["genre"] == genre:
            solution = cluesmith.solve(puzzle_of(record))
            assert solution.status == "unique", record["id"]
            if record["expected"]["marked"]:  # The corpus lacks the answer of one board.
                assert solution.answer == published(record), record["id"]


@exhaustive
@every_genre
def test_published_boards_are_explained_to_the_end_and_cadical_agrees(genre):
    for record in [each for each in records("outside") if each["genre"] == genre][::4]:
        board = puzzle_of(record)
        assert cluesmith.explain(board, without="search").solved, record["id"]
        assert cluesmith.count(board, engine="sat").count == 1, record["id"]


@every_genre
def test_books_walkthroughs_and_repairs(genre, tmp_path):
    board, *_ = small(genre)
    cluesmith.book([board], tmp_path / "book.pdf")
    assert (tmp_path / "book.pdf").read_bytes().startswith(b"%PDF")
    for step in cluesmith.explain(board).shown:
        assert step.drawing().svg() != board.drawing(annotated=True).svg()
        assert step.drawing().text()
    random, statuses = Random(2), set()
    for _ in range(12):
        board = slip(board, random)
        statuses.add(cluesmith.diagnose(board).status)
        assert all(each.svg() for each in cluesmith.solve(board).drawings())
    assert len(statuses) > 1


def test_a_loop_on_the_frame_in_the_terminal():
    board = engine.find_genre("slitherlink").puzzle(numbers=[[3, 3], [None, None]])
    loop = ["r0c1-r1c1", "r0c2-r1c2", "r1c0-r1c1", "r1c2-r1c3", "r1c1-r2c1", "r1c2-r2c2"]
    assert cluesmith.check(board, loop).valid
    assert board.drawing(answer=loop).text().splitlines()[1:] == [
        "      ┏━━━━━━━┓",
        "  r1  ┃ 3   3 ┃",
        "      ┗━━━━━━━┛",
        "  r2",
        "      ·   ·   ·",
    ]


@pytest.mark.parametrize(
    ("genre", "numbers", "answer"),
    [
        ("slitherlink", [[4]], [[], [], ["31,32,1", "31,36,1", "32,37,1", "36,37,1"], [], [], []]),
        ("hitori", [[1, 1, 1]], [["16", "18"], [], [], [], [], []]),
        ("hitori", [[1, 2], [1, 1]], [["20"], [], [], [], [], []]),
    ],
)
def test_penpa_checks_shading_and_lines_on_edges(genre, numbers, answer):
    link = cluesmith.write(engine.find_genre(genre).puzzle(numbers=numbers), "penpa")
    assert json.loads(decompress(b64decode(link.split("&a=")[1]), wbits=-15)) == answer


@pytest.mark.parametrize(
    ("genre", "numbers", "fault"),
    [
        ("slitherlink", [[5]], "r1c1 holds 5, not a number from 0 to 4"),
        ("hitori", [[1, None]], "r1c2 is blank, but needs a number from 1 to 9999"),
        ("hitori", [[1, "x"]], "r1c2 holds .x., not a whole number"),
    ],
)
def test_a_number_that_cannot_be_a_clue_is_refused(genre, numbers, fault):
    with pytest.raises(cluesmith.InputError, match=fault):
        engine.find_genre(genre).puzzle(numbers=numbers)


def test_a_genre_is_found_and_printed_by_its_display_name():
    assert engine.find_genre("Star Battle").display_name == "Star Battle"
    assert engine.find_genre("hitori").display_name == "Hitori"
