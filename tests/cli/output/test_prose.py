"""Results as text for a person."""

import re

import pytest
from support.command import run
from support.verdicts import ONE, PROBE

import cluesmith
from cluesmith.cli.console import laid_out_for
from cluesmith.cli.output.prose import side_by_side


@pytest.mark.parametrize(
    ("columns", "text"),
    [(9, "aa  b  cc\na      c"), (8, "aa  b\na\n\ncc\nc"), (1, "aa\na\n\nb\n\ncc\nc")],
)
def test_as_many_blocks_stand_side_by_side_as_fit(columns, text):
    with laid_out_for(columns):
        assert side_by_side("aa\na", "b", "cc\nc") == text


def test_an_explanation_numbers_its_steps_and_leaves_out_the_trivial_ones():
    short, whole = run("explain -", PROBE).out, run("explain - --all", PROBE).out
    told = cluesmith.explain(PROBE)
    for out, steps in ((short, told.shown), (whole, told.steps)):
        numbers = re.findall(r"^ *(\d+)\. \[", out, re.M)
        assert numbers == [str(number + 1) for number in range(len(steps))]
    assert len(told.shown) < len(told.steps) and re.search(r"(?s)\[probe\] .*?Suppose\s", short)


def test_where_the_ladder_stalls_the_candidates_are_shown():
    left = run("explain - --up-to path", PROBE).out.split("The candidates that are left:")[1]
    assert "#25" in left and ".1.2.3" in left


def test_a_hint_gives_away_no_more_than_its_stage():
    for stage in (1, 2, 3):
        out = run(f"hint - --stage {stage}", ONE).out
        assert [word in out for word in ("Where:", "Rule:", "Move:")] == [
            True,
            stage > 1,
            stage > 2,
        ]
