"""Listing answers, and counting them with a law left out."""

from itertools import combinations, product
from random import Random

import pytest
from support.boards import (
    all_answers,
    blank_snail,
    huge_boards,
    kojun,
    random_boards,
    snail,
    stitches,
)

import cluesmith
from cluesmith import samplers
from cluesmith.engine import Broken, find_genre
from cluesmith.engine.solver import search


@pytest.mark.parametrize("node_limit", [search.NODE_LIMIT, 1], ids=["search", "sat"])
@pytest.mark.parametrize("genre", ["kojun", "snail", "stitches"])
def test_the_answers_are_those_of_the_plain_engine(genre, node_limit, monkeypatch):
    monkeypatch.setattr(search, "NODE_LIMIT", node_limit)
    monkeypatch.setattr(search, "FIRST_TRY", min(node_limit, search.FIRST_TRY))
    for board in random_boards(genre, 3):
        listed, expected = cluesmith.answers(board, limit=60), all_answers(board, 60)
        counted = cluesmith.count(board, limit=60)
        assert (listed.status, listed.exact) == (counted.status, counted.exact)
        assert len(set(listed.answers)) == listed.count == len(expected)
        assert not listed.exact or set(listed.answers) == set(expected)


def test_limits_marks_and_time():
    empty = blank_snail(6)
    found = [cluesmith.answers(empty, limit=limit) for limit in (1, 401, 402, 0)]
    assert [(each.status, each.count, each.exact) for each in found] == [
        ("multiple", 1, False),
        ("multiple", 401, False),
        ("multiple", 401, True),
        ("multiple", 401, True),
    ]
    marked = cluesmith.answers(empty.place("r1c1", "1"), use_marks=True)
    assert set(marked.answers) == {answer for answer in found[-1].answers if answer[0][0] == 1}
    late = cluesmith.answers(empty, timeout=0)
    assert (late.status, late.exact) == ("unknown", False)
    with pytest.raises(cluesmith.InputError, match="from 0 to 200,000"):
        cluesmith.answers(empty, limit=10**6)


def test_fewer_answers_of_a_large_board_are_listed_so_that_they_fit_in_memory(monkeypatch):
    board = huge_boards()["kojun"]
    with pytest.raises(cluesmith.InputError, match="from 0 to 3,955"):
        cluesmith.answers(board, limit=4000)
    monkeypatch.setattr("cluesmith.solving.answers.MOST_LISTED", 1000)
    found = cluesmith.answers(board, limit=0)
    assert (found.status, found.count, found.exact) == ("multiple", 19, False)


def test_every_answer_is_held_against_the_checker(monkeypatch):
    board, genre, checked = blank_snail(5), find_genre("snail"), []
    monkeypatch.setitem(vars(genre), "check", lambda board, answer: checked.append(answer) or ())
    assert list(cluesmith.answers(board).answers) == checked and len(checked) == 9


def test_a_hint_calls_a_board_solved_only_if_the_checker_agrees(monkeypatch):
    board = kojun("A/A")
    filled = board.place("r1c1", 2).place("r2c1", 1)
    assert cluesmith.hint(filled).solved
    broken = [Broken("order", (), "It is upside down.")]
    monkeypatch.setitem(vars(find_genre("kojun")), "check", lambda board, answer: broken)
    with pytest.raises(cluesmith.Error, match="checker rejects"):
        cluesmith.hint(filled)


def assert_counts_match_brute_force(board, fillings, also=lambda filling: set()):
    """For every set of laws left out: the fillings in which the checker faults no other."""
    genre = find_genre(board.genre)
    faults = [{broken.law for broken in genre.check(board, each)} | also(each) for each in fillings]
    names = [law.name for law in genre.separate_laws]
    for left_out in (some for n in range(len(names)) for some in combinations(names, n + 1)):
        expected = sum(broken.issubset(left_out) for broken in faults)
        for engine in ("auto", "search", "sat"):
            found = cluesmith.count(board, without=left_out, engine=engine, limit=80)
            assert found.count == min(expected, 80), (left_out, engine)
        assert cluesmith.count(board, without=left_out, limit=0).count == expected


def sewings(board):
    gaps = list(map(str, board.gaps))
    return [some for n in range(len(gaps) + 1) for some in combinations(gaps, n)]


def tables(board, values):
    cells = board.grid.cells
    return [board.grid.table(dict(zip(cells, each, strict=True))) for each in product(*values)]


@pytest.mark.parametrize("seed", range(8))
def test_stitches_without_laws(seed):
    """The margins are those of any sewing, so that their sum is often wrong for the blocks."""
    random = Random(seed)
    layout = samplers.stitches_cut((3, 4), blocks=3, stitches=1 + seed // 6, seed=random)
    margins = layout.clues_for(random.choice(sewings(layout)))
    hidden = [[], ["row1"], ["row2", "col3"], ["row1", "row2", "col1"]][seed % 4]
    assert_counts_match_brute_force(layout.with_clues(margins).without(hidden), sewings(layout))


def test_a_hidden_margin_is_not_restored_without_pair():
    board = stitches("AB/AB", rows="2.")
    assert [cluesmith.count(board, without=laws).count for laws in ((), "pair")] == [1, 2]


@pytest.mark.parametrize(("regions", "givens"), [("AAB/ABB", None), ("AB/AB/CB", "../1./..")])
def test_kojun_without_laws(regions, givens):
    board = kojun(regions, givens)
    stacked = [g for g in board.grid.upright_gaps if board.region_of[g[0]] is board.region_of[g[1]]]

    def level(filling):
        """Equal digits in a stack break `order` too, though the checker names `neigh` alone."""
        digit_at = board.grid.by_cell(filling)
        return {"order" for upper, lower in stacked if digit_at[upper] == digit_at[lower]}

    assert_counts_match_brute_force(board, tables(board, board.unknowns().values()), level)


@pytest.mark.parametrize(("givens", "digits"), [(".../.../...", 1), ("1../.0./...", 2)])
def test_snail_without_laws(givens, digits):
    board = snail(givens, digits=digits)
    given = board.grid.by_cell(board.givens).values()
    values = [range(digits + 1) if digit is None else [digit] for digit in given]
    assert_counts_match_brute_force(board, tables(board, values))


def test_sudoku_without_laws():
    [line] = cluesmith.parse(
        "".join(str((3 * r + r // 3 + c) % 9 + 1) for r in range(9) for c in range(9))
    )
    cells = ["r1c1", "r1c4", "r2c1"]
    clues = line.clues()
    fillings = [
        line.with_clues(clues | dict(zip(cells, digits, strict=True))).givens
        for digits in product(range(1, 10), repeat=3)
    ]
    assert_counts_match_brute_force(line.without(cells), fillings)


def test_a_count_without_a_law_leaves_the_next_count_alone():
    board = blank_snail(5)
    assert cluesmith.count(board, without="path").to_record()["without"] == ["path"]
    assert cluesmith.count(board).to_record() == {"status": "multiple", "count": 9, "exact": True}


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"without": "window"}, "no snail law 'window'; choose from line, path"),
        ({"without": "path", "engine": "plain"}, "plain engine .* cannot leave one out"),
    ],
)
def test_a_law_that_cannot_be_left_out(options, words):
    with pytest.raises(cluesmith.InputError, match=words):
        cluesmith.count(blank_snail(5), **options)
