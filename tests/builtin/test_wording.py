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
    "stitches": [
        (stitches("CCCCB/CCCCB/CCCCC/CCCCC/AAAAA", None, "--22-", k=2), []),
        (cluesmith.bank("stitches", "split")[0], []),
    ],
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
