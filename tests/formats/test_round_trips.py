"""What we write, we read back."""

from dataclasses import dataclass
from pathlib import Path
from random import Random

import pytest
from formats.specimens import KOJUN, SNAIL, STITCHES, SUDOKU
from hypothesis import given, settings
from hypothesis import strategies as st
from support.boards import cut, digits, kojun, winding_path

from cluesmith import InputError, parse, read, write
from cluesmith.builtin.kojun.board import Kojun
from cluesmith.builtin.snail.board import Snail
from cluesmith.builtin.snail.path import SPIRALS
from cluesmith.builtin.stitches.board import Stitches
from cluesmith.builtin.sudoku.board import Sudoku
from cluesmith.engine import DigitGrid, Genre, Kind, Number, Puzzle, declare, genre
from cluesmith.grid import grid_of

quick = settings(max_examples=50, derandomize=True, deadline=None, database=None)
texts = st.text() | st.text(" #:,;\"'[{\\\n\t\xa0`-.1etrue") | st.sampled_from(["007", "null", "7"])
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(-1e30, 1e30) | texts,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(texts, inner, max_size=2),
    max_leaves=4,
)
notes = st.fixed_dictionaries(
    {"extra": st.dictionaries(texts.map("{} note".format) | st.just("seed"), values, max_size=2)},
    optional={"id": texts | st.integers(), "title": texts, "source": texts, "grade": texts},
)


def board(name, random, plain=False):
    """A board with random clues. A plain one is what other people's formats can hold."""

    def some(low, high):
        return random.choice((None, random.randint(low, high)))

    grid = grid_of(random.randint(1, 5), random.randint(1, 6))
    if name in ("snail", "sudoku"):
        side, m = (9, 9) if name == "sudoku" else (grid.width, random.randint(1, 9))
        givens = [[some(name == "sudoku", m) for _ in range(side)] for _ in range(side)]
        if name == "sudoku":
            return Sudoku(givens=givens)
        paths = [*SPIRALS[:3], winding_path(random, grid_of(side, side)) if side > 1 else None]
        return Snail(givens=givens, digits=m, path=None if plain else random.choice(paths))
    regions = cut(random, grid, min(len(grid.cells), random.choice((1, 2, 4, 30))))
    scale = random.choice((1, 1, 11, -1))
    regions = [[label * scale for label in row] for row in regions]
    if name == "kojun":
        sizes = Kojun(regions=regions).unknowns()
        return Kojun(regions=regions, givens=grid.table({c: some(1, len(sizes[c])) for c in sizes}))
    return Stitches(
        regions=regions,
        stitches=1 if plain else random.randint(1, 3),
        row_holes=[some(0, grid.width) for _ in grid.rows],
        col_holes=[some(0, grid.height) for _ in grid.cols],
    )


def worked_on(puzzle, random):
    unknowns, names = puzzle.unknowns(), list(puzzle.alphabet)
    marks = {
        str(place): random.sample(names, min(len(names), random.choice((0, 1, 1, 2, 3))))
        for place in unknowns
        if random.random() < 0.5
    }
    answer = puzzle.answer_from({place: random.choice(left) for place, left in unknowns.items()})
    return puzzle.replace(marks=marks, answer=answer)


@pytest.mark.parametrize("name", ["kojun", "snail", "stitches", "sudoku"])
@quick
@given(seed=st.integers(), notes=notes)
def test_our_formats_keep_everything(name, seed, notes):
    random = Random(seed)
    puzzles = [worked_on(board(name, random), random).replace(**notes), board(name, random)]
    for format in ("json", "text"):
        assert parse(write(puzzles, format).encode()) == puzzles


@pytest.mark.parametrize(
    ("format", "name"),
    [
        *[("url", name) for name in ("kojun", "snail", "sudoku")],
        *[("puzzlekit", name) for name in ("kojun", "stitches")],
        *[("pzprv3", name) for name in ("kojun", "sudoku")],
        *[(format, "sudoku") for format in ("line", "pencilmarks")],
    ],
)
def test_other_formats_keep_the_board(format, name):
    random = Random(format)
    puzzles = [board(name, random, plain=True) for _ in range(120)]
    again = parse(write(puzzles, format), genre=name)
    for before, after in zip(puzzles, again, strict=True):
        assert (after.grid.size, after.clues()) == (before.grid.size, before.clues())
        assert after.unknowns() == before.unknowns()
        if name == "kojun":
            assert [r.cells for r in after.areas] == [r.cells for r in before.areas]


def test_pencil_marks_keep_marks_apart_from_givens():
    puzzle = SUDOKU.replace(marks={"r1c3": ["3"], "r1c5": ["3", "7"]})
    [again] = parse(write(puzzle, "pencilmarks"))
    assert again.givens == puzzle.givens
    assert [again.marks[cell] for cell in ("r1c3", "r1c5", "r1c7")] == [("3",), ("3", "7"), ("7",)]


def test_pzprv3_keeps_entries_pencil_marks_and_credit():
    puzzle = KOJUN.replace(
        marks={"r1c1": ["3"], "r2c1": ["1", "2"]}, author="A/B", source="http://c"
    )
    assert parse(write(puzzle, "pzprv3")) == [puzzle]


@pytest.mark.parametrize(
    ("puzzle", "format", "what"),
    [
        (STITCHES.replace(stitches=2), "puzzlekit", "2 stitches"),
        (SNAIL.replace(path="top right anticlockwise"), "url", "a path"),
        (STITCHES, "url", "a stitches"),
        (SNAIL, "puzzlekit", "a snail"),
        (SNAIL, "pzprv3", "a snail"),
        (KOJUN, "line", "a kojun"),
        (SUDOKU.replace(marks={"r1c3": []}), "pencilmarks", "marks that leave r1c3"),
    ],
)
def test_a_format_refuses_what_it_cannot_hold(puzzle, format, what):
    with pytest.raises(InputError, match=f"{format} format cannot hold {what}"):
        write(puzzle, format)


class Signs(Kind):
    def read(self, raw, grid):
        return tuple(raw or ())

    def parse(self, tokens):
        return [word for row in tokens for word in row]

    def spell(self, value, grid):
        return [value]


@dataclass(frozen=True, kw_only=True)
class Futoshiki(Puzzle):
    genre = "futoshiki"

    size: int = declare(Number(default=2, least=1, most=9))
    givens: tuple = declare(DigitGrid())
    signs: tuple = declare(Signs())

    def unknowns(self):
        return dict.fromkeys(self.grid.cells, (1, 2))

    def shapes(self, shown):
        return ()


def test_an_outside_genre_gets_both_of_our_formats(monkeypatch):
    outside = Genre(puzzle=Futoshiki, rules="", ladder=(), laws=(), check=None, plain=None)
    monkeypatch.setitem(genre._loaded, "futoshiki", outside)
    [puzzle] = parse("genre: futoshiki\nsigns: r1c1<r1c2,\n r1c1<r2c1\ngivens:\n1.\n..")
    assert puzzle == Futoshiki(givens=digits("1./.."), signs=["r1c1<r1c2", "r1c1<r2c1"])
    for signs in ([], ["r1c1<r1c2"] * 30, ["r1c1 < r1c2"]):
        for format in ("json", "text"):
            changed = puzzle.replace(signs=signs, marks={"r2c2": ["1"]})
            assert parse(write(changed, format)) == [changed]


FROZEN = {
    "kojun": kojun("AAB/ABB", ".1./...").replace(
        id="k1", title="No. #1", answer=digits("312/231"), marks={"r1c1": ["2", "3"], "r2c1": []}
    ),
    "snail": SNAIL.replace(
        id=2, path="top right anticlockwise", marks={"r1c2": ["."], "r1c3": ["2", ".1"]}
    ),
    "stitches": STITCHES.replace(
        grade="pair",
        answer=["r1c2-r1c3", "r2c1-r3c1", "r2c3-r3c3"],
        marks={"r1c2-r1c3": ["yes"], "r2c2-r2c3": ["no"], "r2c1": ["yes"]},
    ),
    "sudoku": SUDOKU.replace(marks={"r1c3": ["3"]}, extra={"settings": {"seed": 1}}),
}


@pytest.mark.parametrize("name", FROZEN)
@pytest.mark.parametrize("suffix", ["jsonl", "txt"])
def test_files_of_version_1_stay_readable(name, suffix):
    """Users hold files like these, so they are never written again."""
    assert read(Path(__file__).parent / "version_1" / f"{name}.{suffix}") == [FROZEN[name]]
