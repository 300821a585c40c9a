"""Sentences are whole and true, with any rungs left out, on any board, under any marks."""

import re
from functools import cache
from random import Random

import pytest
from support.boards import kojun, random_boards, scribbled, stitches

import cluesmith
from cluesmith.engine import find_genre

GENRES = ["kojun", "snail", "stitches"]
# Boards for sentences that random ones seldom need, each with the rungs to leave out.
RARE = {
    "kojun": [(kojun("AAA/ABB/BBB", ".1./.../..3"), ["region"])],
    "snail": [],
    "stitches": [(stitches("CCCCB/CCCCB/CCCCC/CCCCC/AAAAA", None, "--22-", k=2), [])],
}


@cache
def steps_of(genre):
    random, steps = Random(0), []
    names = [rung.name for rung in find_genre(genre).ladder]
    for board in random_boards(genre, 10):
        for share in (0, 0.3, 0.6, 0.8):
            marked = scribbled(board, random, random.choice((0, 0, 1, 4)))
            told = cluesmith.explain(marked, without=[n for n in names if random.random() < share])
            steps += filter(None, (*told.steps, told.contradiction))
    for board, without in RARE[genre]:
        steps += cluesmith.explain(board, without=without).steps
    return [each for step in steps for each in (step, *step.proof)]


def of_rung(name):
    return [step for step in steps_of("stitches") if step.rung == name]


@pytest.mark.parametrize("genre", GENRES)
def test_every_rung_speaks_in_whole_sentences(genre):
    slips = r"\bnothing\b(?! to spare)|None\b(?! may)|  | -\d|are (not )?a |satisfy|[<>{}\[\]]"
    for step in steps_of(genre):
        assert re.fullmatch(r"([A-Z]|r\d).*\.", step.text), step.text
        assert not re.search(slips, step.text), step.text
    assert {step.rung for step in steps_of(genre)} == {r.name for r in find_genre(genre).rungs()}


@pytest.mark.parametrize("genre", GENRES)
def test_every_step_can_be_drawn_and_written(genre):
    for step in steps_of(genre)[::20]:
        assert "r1" in step.drawing().text()
        assert step.to_record()["text"] == step.text


def test_a_hall_step_names_as_many_cells_as_stitches_owed():
    pattern = r"owes (\d+) stitch\w* to .* has only (.*) to sew from\. So (.*) (?:is|are)"
    found = [m.groups() for step in of_rung("hall") if (m := re.search(pattern, step.text))]
    assert found
    for owed, cells, holes in found:
        cells, holes = (set(re.findall(r"r\d+c\d+", words)) for words in (cells, holes))
        assert len(cells) == int(owed) and holes <= cells


def test_the_numbers_of_a_quota_step_bear_it_out():
    bound = r"(must put at least|can put at most) (\d+) there(?: \((.*?)\))?(\. None|\. Trading)?"
    seen = set()
    for step in of_rung("quota"):
        for verb, total, items, then in re.findall(bound, step.text):
            margin = int(re.search(r"has (\d+|no) hole", step.text)[1].replace("no", "0"))
            assert sum(map(int, re.findall(r"(\d+) from", items))) == int(total), step.text
            room = margin - int(total) if "least" in verb else int(total) - margin
            assert room == {". None": 0, ". Trading": 1}[then] if then else room < 0, step.text
            seen.add((verb, then))
    assert len(seen) == 6


def test_a_quota_that_one_gap_jumps_over():
    # Row 1 gets 0 or 2 holes from the one stitch, and never 1.
    told = cluesmith.explain(stitches("AB/AB", "1-"), without=["line"])
    assert told.contradiction.text == (
        "Row 1 has 1 hole, but with r1c1-r1c2 sewn the stitches must put at least 2 there "
        "(2 from A-B), and without it the stitches can put at most 0 there."
    )
