"""The audit rejects each way in which a step can fail its reader."""

from dataclasses import replace

import pytest
from support.corpus import ROOT

import cluesmith
from cluesmith import testing
from cluesmith.engine.explain.start import Start
from cluesmith.engine.explain.step import Step

[KOJUN] = cluesmith.read(ROOT / "examples/kojun.txt")
[STITCHES] = cluesmith.read(ROOT / "examples/stitches.txt")


@pytest.mark.parametrize("genre", ["kojun", "snail", "stitches", "sudoku"])
def test_the_examples_pass(genre):
    testing.audit(*cluesmith.read(ROOT / f"examples/{genre}.txt"))


def test_the_first_hint_that_release_1_1_gave_on_the_kojun_is_rejected():
    """It never said that r2c4 lies under a 3 of its own region."""
    step = replace(
        cluesmith.hint(KOJUN).step,
        rung="once",
        text="The 4 of the region at r1c2 can only be in r1c3: r2c4 cannot be 4.",
        removed=(("r1c3", "2"),),
        placed=(("r1c3", "4"),),
        needs=(("r1c2", "4"), ("r1c4", "4"), ("r2c3", "4"), ("r2c4", "4")),
    )
    with pytest.raises(AssertionError, match="never told why not r2c4=4"):
        testing.audit_steps(KOJUN, [step])


@pytest.mark.parametrize("board", [KOJUN, STITCHES], ids=["kojun", "stitches"])
def test_a_step_that_is_left_out_is_missed(board):
    with pytest.raises(AssertionError, match="never told"):
        testing.audit_steps(board, cluesmith.explain(board).shown[1:])


@pytest.mark.parametrize("board", [KOJUN, STITCHES], ids=["kojun", "stitches"])
def test_a_true_conclusion_that_its_facts_do_not_imply(board):
    first = cluesmith.explain(board).shown[0]
    with pytest.raises(AssertionError, match="does not follow"):
        testing.audit_steps(board, [replace(first, needs=())])


def test_a_picture_of_the_position_after_the_step():
    first = cluesmith.explain(STITCHES).shown[0]
    after = replace(first.scene, so_far=first.scene.so_far + len(first.removed))
    with pytest.raises(AssertionError, match="the picture knows more"):
        testing.audit_steps(STITCHES, [replace(first, scene=after)])


def test_a_picture_that_draws_the_conclusion_as_if_it_were_there(monkeypatch):
    conclusions = Step._conclusions
    monkeypatch.setattr(Step, "_conclusions", lambda step: [c.shape for c in conclusions(step)])
    with pytest.raises(AssertionError, match="not of the position before"):
        testing.audit(STITCHES)


def test_an_entry_that_is_never_told(monkeypatch):
    [board] = cluesmith.parse("genre: kojun\nregions:\nABB\n")
    testing.audit(board)
    monkeypatch.setattr(Start, "forced", lambda start: [])
    with pytest.raises(AssertionError, match="untold"):
        testing.audit(board)
