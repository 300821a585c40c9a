"""A genre brings its own codecs, and nothing above the genres knows one by name."""

import ast
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

import pytest
from support.command import run

import cluesmith
from cluesmith import InputError, engine, parse, write
from cluesmith.engine import codecs
from cluesmith.engine import genre as catalogue
from cluesmith.formats import entries_in

SOURCE = Path(cluesmith.__file__).parent
NAMES = {path.parent.name for path in SOURCE.glob("builtin/*/__init__.py")}


@dataclass(frozen=True, kw_only=True)
class Ripple(engine.Puzzle):
    genre = "ripple effect"

    regions: tuple = engine.declare(engine.RegionGrid())
    givens: tuple = engine.declare(engine.DigitGrid())

    def unknowns(self):
        return dict.fromkeys(self.grid.cells, range(1, 21))

    def shapes(self, shown):
        return ()


def write_link(board):
    if board.grid.height == 1:
        raise InputError("a single row")
    regions = codecs.pack_regions(board.grid, board.regions)
    return regions + codecs.pack_numbers(chain(*board.givens))


CODECS = (
    codecs.Link(
        names=["ripple"],
        read=lambda body: {"regions": body.regions(), "givens": body.cells()},
        write=write_link,
    ),
    codecs.Pzprv3(names=["ripple"], blocks=["regions", "givens"]),
)
BOARD = Ripple(regions=[[1, 1, 2], [1, 2, 2]], givens=[[None, 17, None], [None] * 3])
LINK = "https://puzz.link/p?ripple/3/2/c8g-11j"


@pytest.fixture
def ripple(monkeypatch):
    parts = {"rules": "", "ladder": (), "laws": (), "check": None, "plain": None}
    genre = engine.Genre(puzzle=Ripple, codecs=CODECS, **parts)
    monkeypatch.setitem(catalogue._loaded, genre.name, genre)


def test_an_outside_genre_brings_its_own_link(ripple):
    assert parse(LINK) == [BOARD]
    assert run("convert - --to url", BOARD).out == LINK + "\n"
    assert parse(write(BOARD, "pzprv3")) == [BOARD]
    assert "cut short" in str(next(entries_in(LINK[:-1])).error)
    with pytest.raises(InputError, match="the url format cannot hold a single row"):
        write(Ripple(regions=[[1, 1]]), "url")
    with pytest.raises(InputError, match="the puzzlekit format cannot hold a ripple effect"):
        write(BOARD, "puzzlekit")


def test_without_the_genre_its_link_is_refused():
    with pytest.raises(InputError, match="links of the genre 'ripple' are not read"):
        parse(LINK)


def name_tests(code, own=()):
    """The lines that compare with a genre's name, or hold one in a table that could be searched."""
    for node in ast.walk(ast.parse(code)):
        match node:
            case ast.Compare():
                parts = [node.left, *node.comparators]
                parts += [item for part in parts for item in getattr(part, "elts", ())]
                names = NAMES
            case ast.MatchValue():
                parts, names = [node.value], NAMES
            case ast.Dict() | ast.Set() | ast.Tuple() | ast.List():
                parts, names = (
                    getattr(node, "keys", None) or getattr(node, "elts", []),
                    NAMES - {*own},
                )
            case _:
                continue
        if any(isinstance(part, ast.Constant) and part.value in names for part in parts):
            yield node.lineno


@pytest.mark.parametrize(
    "code",
    [
        "p.genre == 'kojun'",
        "p.genre not in ('a', 'snail')",
        "match p.genre:\n case 'sudoku': pass",
        "READERS = {'stitches': f}",
        "KNOWN = ['kojun']",
    ],
)
def test_the_search_for_names_finds_them(code):
    assert list(name_tests(code))


def test_nothing_above_the_genres_tests_for_one_by_name():
    paths = [path.relative_to(SOURCE) for path in SOURCE.rglob("*.py")]
    found = [
        f"{path}:{line}"
        for path in paths
        if path.parts[0] not in ("builtin", "engine")  # The engine is below, and loads them.
        # A folder such as studies/stitches may have its own genre's name in a table.
        for line in name_tests((SOURCE / path).read_text("utf-8"), own=path.parts)
    ]
    assert found == []


def test_one_of_our_genres_may_be_registered_with_more_codecs(monkeypatch):
    more = replace(engine.find_genre("snail"), codecs=[codecs.Puzzlekit(layouts=[["givens"]])])
    monkeypatch.setitem(catalogue._loaded, "snail", more)
    [board] = parse("3 3\n1 - -\n- - -\n- - -")
    assert board.genre == "snail"


def test_our_genres_have_a_text_before_any_plug_in(monkeypatch):
    monkeypatch.setitem(catalogue._loaded, "aardvark", rival := replace(engine.find_genre("kojun")))
    order = list(catalogue.each_genre("aardvark"))
    assert [genre.name for genre in order[:4]] == ["kojun", "snail", "stitches", "sudoku"]
    assert order[4] is rival
