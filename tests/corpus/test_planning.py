"""On published boards, the harder steps of an explanation are needed, and hints stay near."""

from itertools import pairwise
from statistics import mean

import pytest
from support.corpus import puzzle_of, records, shared
from support.hints import followed
from support.ranks import spearman

import cluesmith
from cluesmith.engine import Position, find_genre
from cluesmith.engine.solver.model import Model


def sample(genre):
    if genre == "sudoku":
        return cluesmith.read(shared("corpus/sudoku-rated.txt"))[::60]
    unique = [record for record in records(genre) if record["expected"]["status"] == "unique"]
    quick = [r for r in unique if r["expected"]["grade"] not in ("tally", "split", "search")]
    return list(map(puzzle_of, quick[::6]))


def finishes(model, steps):
    """Whether each step has what it needs in its turn, and the easy rungs do the rest."""
    puzzle, position = model.puzzle, Position(model)

    def literals(named):
        return [(puzzle.grid.place(name), puzzle.alphabet[word][0]) for name, word in named]

    position.settle(model.easy)
    for step in steps:
        left = position.candidates
        if any(value in left[place] for place, value in literals(step.removed)):
            if any(value in left[place] for place, value in literals(step.needs)):
                return False
            position.apply(cluesmith.engine.Finding(literals(step.removed)))
            position.settle(model.easy)
    return position.solved


@pytest.mark.parametrize("genre", ["kojun", "snail", "stitches", "sudoku"])
def test_hardly_a_harder_step_can_be_dropped(genre):
    idle = []
    for puzzle in sample(genre):
        model, rung = Model(puzzle), find_genre(genre).rung
        steps = [s for s in cluesmith.explain(puzzle).shown if rung(s.rung).label != "easy"]
        assert finishes(model, steps), puzzle.id
        idle += (finishes(model, steps[:at] + steps[at + 1 :]) for at in range(len(steps)))
    assert len(idle) > 20 and mean(idle) <= 0.05


def test_kojun_hints_stay_near():
    steps = []
    for puzzle in sorted(sample("kojun"), key=lambda puzzle: len(puzzle.grid.cells))[:8]:
        cells = [puzzle.grid.place(next(iter(hint.marks))) for hint in followed(puzzle)]
        steps += (abs(a.row - b.row) + abs(a.col - b.col) for a, b in pairwise(cells))
    assert mean(steps) <= 3.2


def test_the_score_follows_the_times_that_people_take():
    lines = [line.split() for line in shared("corpus/sudoku-times.txt").read_text().splitlines()]
    scores = [cluesmith.grade(*cluesmith.parse(board)).score for board, _ in lines]
    assert spearman(scores, [float(seconds) for _, seconds in lines]) >= 0.65
