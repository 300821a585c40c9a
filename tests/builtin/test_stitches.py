"""What is known about Stitches."""

from random import Random

import pytest
from support.boards import all_answers, cut, random_boards, settled, stitches

import cluesmith
from cluesmith.builtin.stitches.board import Stitches
from cluesmith.builtin.stitches.ladder import band, block, hall, line, pair, pair_hall
from cluesmith.engine import Position, find_genre
from cluesmith.engine.solver.model import Model
from cluesmith.grid import grid_of


def passes_the_screen(board):
    return all(board.stitches * len(s) <= len(b.cells) for b, s in board.seams_of.items())


def test_the_screen_is_needed():
    random = Random(0)
    maps = [Stitches(regions=cut(random, grid_of(4, 4), 5)) for _ in range(40)]
    failing = [board for board in maps if not passes_the_screen(board)]
    assert failing and all(settled(board, block) is None for board in failing)
    assert not any(all_answers(board, 1) for board in failing)


def test_the_screen_is_not_enough():
    board = stitches("AACC/AADC/AADB/AADB")
    assert passes_the_screen(board) and cluesmith.solve(board).status == "none"


def test_an_answer_has_2k_holes_for_each_pair_that_touches():
    for board in random_boards("stitches", 10):
        for answer in all_answers(board, 5):
            holes = {cell for gap in answer for cell in gap.split("-")}
            assert len(holes) == 2 * board.stitches * len(board.seams)


def test_one_hidden_margin_of_an_axis_is_restored():
    board = stitches("BBCC/ABBC/AACC/AACC", "222-", "132-")
    assert cluesmith.grade(board).grade == "line"
    assert any("in the other margins)" in s.text for s in cluesmith.explain(board).steps)
    assert settled(board, pair, block, line) == settled(
        stitches("BBCC/ABBC/AACC/AACC", "2220", "1320"), pair, block, line
    )


@pytest.mark.parametrize(("rows", "total"), [("2221", 7), ("2210", 5), ("332-", 8)])
def test_margins_with_the_wrong_sum_are_named(rows, total):
    solution = cluesmith.solve(stitches("BBCC/ABBC/AACC/AACC", rows))
    assert solution.status == "none"
    assert f"6 holes, but the margins of the rows add up to {total}." in solution.reason


def test_a_twin_square_has_two_answers():
    answers = all_answers(stitches("AAA/ABA/AAC", "022", "022"))
    assert sorted(answers) == [("r2c2-r2c3", "r3c2-r3c3"), ("r2c2-r3c2", "r2c3-r3c3")]
    assert cluesmith.count(stitches("AAA/ABA/AAC", "022", "022")).count == 2


def test_a_square_in_four_blocks_has_no_twin():
    board = stitches("AABB/AABB/CCDD/CCDD")
    across, down = {"r2c2-r2c3", "r3c2-r3c3"}, {"r2c2-r3c2", "r2c3-r3c3"}
    sewn = [set(answer) for answer in all_answers(board) if across <= set(answer)]
    assert sewn and not any(cluesmith.check(board, sorted(a - across | down)).valid for a in sewn)


@pytest.mark.parametrize(
    ("board", "answers"), [(stitches("BAC/BAC/BAC", "220", "121"), 2), (stitches("AABB/CCCC"), 1)]
)
def test_counts(board, answers):
    for engine in ("search", "sat", "plain"):
        assert cluesmith.count(board, engine=engine).count == answers


def test_matching_bites_by_the_block_and_not_by_the_pair():
    for board in random_boards("stitches", 10):
        if board.stitches == 1:
            assert settled(board, pair, block, line, pair_hall) == settled(board, pair, block, line)
    board = stitches("ABBB/AAAB/ACCB/ACBB", "2121", "1320")
    assert cluesmith.grade(board).grade == "hall"
    assert not cluesmith.explain(board, ladder=[pair, block, line, pair_hall]).solved
    assert cluesmith.explain(board, ladder=[pair, block, line, hall]).solved


def test_a_single_block_needs_no_stitch():
    solution = cluesmith.solve(stitches("AA/AA", "00", "0-"))
    assert (solution.status, solution.answer) == ("unique", ())
    assert cluesmith.explain(solution.puzzle).solved
    assert cluesmith.solve(stitches("AA/AA", "1-")).status == "none"


def test_labels_and_the_rungs_that_the_probe_runs():
    genre = find_genre("stitches")
    assert [(rung.name, rung.label) for rung in genre.rungs()] == [
        *[(name, "easy") for name in ("pair", "block", "line")],
        *[(name, "medium") for name in ("hall", "quota", "band")],
        *[(name, "hard") for name in ("overlap", "probe")],
        *[(name, "expert") for name in ("parity", "tally", "split", "search")],
    ]
    runs = {
        name: [r.name for r in genre.rung(name).runs] for name in ("probe", "weak-probe", "split")
    }
    assert runs == {
        "probe": ["pair", "block", "line", "hall", "quota", "band"],
        "weak-probe": ["pair", "block", "line", "quota"],
        "split": ["pair", "block", "line", "quota", "probe"],
    }


def test_bands_follow_the_margins_as_they_are_switched_off_and_on():
    random, ladder, outcomes = Random(0), [pair, band], set()
    for board in cluesmith.bank("stitches", "line")[:4]:
        model = Model(board, ladder)
        for _ in range(25):
            off = random.sample(list(board.clues()), random.randint(0, 6))
            model.switch(board.clues(), on=True)
            model.switch(off, on=False)
            switched, fresh = Position(model), Position(Model(board.without(off), ladder))
            assert switched.settle(ladder) and fresh.settle(ladder)
            assert switched.candidates == fresh.candidates, off
            totals = [list(each.totals) for each in model.constraints(band)]
            assert totals == [list(each.totals) for each in fresh.model.constraints(band)]
            outcomes.add(str(switched.candidates))
    assert len(outcomes) > 20
