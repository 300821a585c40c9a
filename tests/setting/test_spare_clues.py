"""The kernel's clue removal drops just what trying the bundles in Python does."""

from random import Random

import pytest

import cluesmith
from cluesmith.engine import Budget, find_genre
from cluesmith.engine.solver.model import Model
from cluesmith.engine.solver.solvability import GivensCheck, SolvabilityCheck
from cluesmith.setting.clue_removal import ClueRemover


class OneAtATime(SolvabilityCheck):
    def spare(self, bundles, rungs):
        return None


def with_every_clue(genre, seed):
    [board] = cluesmith.generate(genre, size=9 if genre == "sudoku" else 6, seed=seed)
    return board.with_clues(board.clues_for(cluesmith.solve(board).answer))


def own_model(board):
    return SolvabilityCheck(Model(board), Budget())


def blank_model(board):
    return GivensCheck(Model(board.with_clues({})), board.given(), Budget(), 0)


GRADES = {
    "kojun": ["neigh", "once", "order", "region", "touch", "probe", "search"],
    "snail": ["line", "path", "weave", "probe"],
    "sudoku": ["single", "subset", "wing"],
}


@pytest.mark.parametrize(("genre", "grade"), [(g, each) for g in GRADES for each in GRADES[g]])
@pytest.mark.parametrize(("size", "check_for"), [(1, own_model), (2, own_model), (1, blank_model)])
def test_the_same_bundles_go(genre, grade, size, check_for):
    rungs = find_genre(genre).rungs(up_to=grade)
    for seed in range(4):
        board = with_every_clue(genre, seed)
        clues = list(board.clues())
        bundles = [clues[at : at + size] for at in range(0, len(clues), size)]
        native = ClueRemover(check_for(board), bundles)
        plain = ClueRemover(OneAtATime(Model(board), Budget()), bundles)
        assert native.check.spare(bundles, rungs) is not None
        for remover in (native, plain):
            remover.remove_spare(rungs, Random(seed))
        assert (native.dropped, native.kept) == (plain.dropped, plain.kept)
        assert native.dropped
        assert native.check.finishes(rungs)
        engine = "sat" if genre == "sudoku" else "plain"
        assert cluesmith.count(board.without(native.gone()), engine=engine).count == 1


def test_time_that_runs_out_in_a_dearer_rung_ends_the_removal():
    class RunsOut(SolvabilityCheck):
        def _finishes(self, *arguments):
            raise cluesmith.OutOfTime

    board = with_every_clue("sudoku", 0)
    check, rungs = RunsOut(Model(board), Budget()), find_genre("sudoku").rungs()
    with pytest.raises(cluesmith.OutOfTime):
        for seed in range(20):
            ClueRemover(check, zip(board.clues())).remove_spare(rungs, Random(seed))
            check.switch(board.clues(), on=True)


def test_margins_are_not_givens_and_are_left_to_python():
    board = with_every_clue("stitches", 1)
    check = SolvabilityCheck(Model(board), Budget())
    assert check.spare([[clue] for clue in board.clues()], find_genre("stitches").laws) is None


@pytest.mark.parametrize(("genre", "size"), [("kojun", 12), ("snail", 7), ("sudoku", 9)])
def test_what_a_search_near_the_answer_calls_spare_leaves_one_answer_and_the_rest_two(genre, size):
    [board] = cluesmith.generate(genre, size=size, seed=2)
    board = board.with_clues(board.clues_for(board.answer))
    remover = ClueRemover(own_model(board), zip(board.clues()))
    remover.remove_spare(find_genre(genre).rungs(), Random(0))
    thinned = board.without(remover.gone())
    assert cluesmith.count(thinned, engine="sat", limit=2).count == 1
    for clue in thinned.clues():
        assert cluesmith.count(thinned.without(clue), engine="sat", limit=2).count == 2


@pytest.mark.parametrize("grade", ["single", "subset", "search"])
def test_no_clue_is_spare_on_a_board_that_does_not_come_out(grade):
    full = with_every_clue("sudoku", 0)
    board = full.without([name for name, digit in full.clues().items() if digit <= 2])
    bundles, rungs = list(zip(board.clues())), find_genre("sudoku").rungs(up_to=grade)
    assert own_model(board).spare(bundles, rungs) == [False] * len(bundles)
