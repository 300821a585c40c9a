from math import log2

import pytest
from support.boards import kojun, random_boards, snail, stitches

import cluesmith
from cluesmith.engine import Exactly, Finding, find_genre, register, rule, technique
from cluesmith.studies.common import ablation

HALL = stitches("ABBB/AAAB/ACCB/ACBB", "2121", "1320")
WINDOW = snail("-----/-3---/-----/1----/-----")


def ablated(boards, **options):
    rows = cluesmith.study("ablation", boards, **options).rows
    return {(row["ladder"], row["rung"]): row for row in rows}


@pytest.mark.parametrize("genre", ["kojun", "snail", "stitches"])
def test_every_row_is_what_explain_reaches_with_those_rungs(genre):
    boards = [b for b in random_boards(genre, 3) if cluesmith.solve(b).status != "none"]
    names = [rung.name for rung in find_genre(genre).ladder]
    rows = ablated(boards)
    assert list(rows) == [(way, name) for way in ("up to", "without") for name in names]
    for (way, name), row in rows.items():
        limits = {"up_to": name} if way == "up to" else {"up_to": names[-1], "without": [name]}
        ends = [cluesmith.explain(board, **limits) for board in boards]
        bits = [
            log2(len({value[0] for value in end.candidates[str(place)]}))
            for board, end in zip(boards, ends, strict=True)
            for place in board.deciding()
        ]
        assert row["finished_count"] == sum(end.solved for end in ends)
        assert row["bits_left"] == pytest.approx(sum(bits) / len(boards), abs=1e-5)
        assert row["decided_of"] - row["decided_count"] == sum(map(bool, bits))


def test_the_rung_that_a_board_needs_is_the_one_that_adds():
    rows = ablated(HALL, ladder="pair,block,line,hall,probe")
    assert [rows["up to", name]["finished"] for name in ("line", "hall", "probe")] == [0, 1, 1]
    assert [rows["up to", name]["rung_adds"] for name in ("hall", "probe")] == [1, 0]
    assert rows["up to", "line"]["search_nodes"] > rows["up to", "hall"]["search_nodes"] == 0


def test_a_rung_that_is_left_out_is_left_out_of_the_probe():
    rows = ablated(WINDOW, ladder=["line", "path", "probe"])
    assert rows["up to", "probe"]["finished"] == 1
    assert rows["without", "path"]["bits_left"] == rows["up to", "line"]["bits_left"] > 0


def test_each_genre_has_a_table_and_impossible_boards_are_left_out():
    result = cluesmith.study("ablation", [HALL, kojun("AB/AB"), WINDOW, HALL])
    boards = {row["table"]: row.get("finished_of") for row in result.rows}
    assert boards == {"stitches": 2, "kojun": None, "snail": 1}
    assert "1 board with no answer" in str(result)
    assert result.figure().axes


def test_samples_picks_some_of_the_boards():
    assert ablated([HALL] * 5, samples=3)["up to", "pair"]["finished_of"] == 3


def test_a_search_that_meets_the_cap_gives_a_floor(monkeypatch):
    monkeypatch.setattr(ablation, "MOST_NODES", 2)
    assert ablated(kojun("AAAA/BBBB/CCCC"))["up to", "neigh"]["search_nodes_capped"]


@rule("easy")
def feet(board):
    """A cell above another of its region is not 1."""
    uppers = [a for a, b in board.grid.upright_gaps if board.region_of[a] is board.region_of[b]]
    yield Exactly(0, [(cell, 1) for cell in uppers])


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_users_own_rung(jobs):
    rows = ablated([kojun("A/A")] * 3, ladder=["neigh", feet], jobs=jobs)
    assert [rows["up to", name]["finished"] for name in ("neigh", "feet")] == [0, 1]
    assert rows["without", "neigh"]["decided"] == 0.5


def test_an_unsound_rung_is_caught():
    @technique("easy")
    def hunch(board, position):
        cell = board.grid.cells[0]
        return Finding([(cell, 2)], "A hunch.") if 2 in position.candidates[cell] else None

    with pytest.raises(cluesmith.Error, match=r"neigh, hunch are unsound.*'domino'"):
        ablated(kojun("A/A").replace(id="domino"), ladder=["neigh", hunch])


def test_an_outside_genre(monkeypatch):
    from support.toy import TOY, Toy

    from cluesmith.engine import Cell, genre

    monkeypatch.setattr(genre, "_loaded", dict(genre._loaded))
    register(TOY)
    a, b = Cell(0, 0), Cell(0, 1)
    laws = [
        Exactly(1, [(a, 1), (b, 1)]),
        Exactly(1, [(a, 1), (b, 2)]),
        Exactly(1, [(a, 3), (b, 3)]),
    ]
    rows = ablated(Toy.of({a: (1, 2, 3), b: (1, 2, 3)}, laws))
    assert [rows["up to", name]["finished"] for name in ("stated", "probe")] == [0, 1]


@pytest.mark.parametrize(
    ("ladder", "words"),
    [
        (["pair", "window"], "no stitches rung 'window'"),
        (["pair", "pair"], "two rungs named 'pair'"),
        (["search"], "from 1 to"),
        ([len], "ladder: expected a Rung or text"),
    ],
)
def test_a_bad_ladder(ladder, words):
    with pytest.raises(cluesmith.InputError, match=words):
        ablated(HALL, ladder=ladder)
