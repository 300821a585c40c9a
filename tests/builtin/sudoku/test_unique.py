"""The rung `unique`: that it spares the answer, finds what it should, and stays off the ladder."""

from itertools import combinations, product
from random import Random

import pytest

import cluesmith
from cluesmith.builtin.sudoku.explain.unique import unique_findings
from cluesmith.builtin.sudoku.geometry import STANDARD
from cluesmith.engine import Cell, Position, find_genre
from cluesmith.engine.solver.model import Model

SUDOKU = find_genre("sudoku")
UNIQUE = SUDOKU.rung("unique")
[BLANK] = cluesmith.parse("." * 81)
TECHNIQUES = set(UNIQUE.techniques)


@pytest.fixture(scope="module")
def boards():
    """Unique boards that singles do not finish, each with its answer."""
    made = cluesmith.generate("sudoku", count=40, seed=1, grade="wing")
    return [(board, board.values_in(cluesmith.solve(board).answer)) for board in made]


def positions(board, answer, random):
    """Positions on the way to the answer. Right digits are entered, and wrong ones struck."""
    position = Position(Model(board))
    rungs = SUDOKU.rungs("subset")
    left = position.candidates
    while wrong := [(c, d) for c in left for d in left[c] if d != answer[c]]:
        yield left
        for cell, digit in random.sample(wrong, min(len(wrong), 2)):
            left = left | {cell: tuple(d for d in left[cell] if d != digit)}
        yield left  # As a player leaves it, with nothing followed up.
        position = Position(position.model, marks=left)
        position.settle(rungs[: random.choice((1, 3))])
        left = position.candidates


@pytest.fixture(scope="module")
def findings(boards):
    random = Random(0)
    return [
        (finding, left, answer)
        for board, answer in boards * 2
        for left in positions(board, answer, random)
        for finding in unique_findings(STANDARD, left)
    ]


def test_it_spares_the_answer(findings):
    for finding, left, answer in findings:
        assert finding.removed
        assert all(answer[c] != d and d in left[c] for c, d in finding.removed), finding.text
    assert {finding.technique for finding, _, _ in findings} == TECHNIQUES


def test_a_move_follows_from_its_needs_alone(findings):
    for finding, left, _ in findings[::10]:
        assert all(digit not in left[cell] for cell, digit in finding.needs)
        needs = set(finding.needs)
        fewest = {
            c: tuple(d for d in STANDARD.digits if (c, d) not in needs) for c in STANDARD.grid.cells
        }
        again = unique_findings(STANDARD, fewest)
        assert any(set(finding.removed) <= set(each.removed) for each in again), finding.text


def swappable(answer):
    """The rectangles whose digits could swap in this answer, were none of them given."""
    for rows, cols in product(combinations(range(9), 2), repeat=2):
        corners = [Cell(*at) for at in product(rows, cols)]
        if (
            len(set(map(STANDARD.box_of.get, corners)))
            == len({answer[cell] for cell in corners})
            == 2
        ):
            yield corners


def test_a_rectangle_that_a_given_holds_in_place_is_left_alone(boards):
    tried = 0
    for board, answer in boards:
        model = Model(board)
        for corners in swappable(answer):
            # Every corner is marked with the pair, the givens too, and one has a digit more.
            pair = {answer[cell] for cell in corners}
            for odd in corners:
                marks = {cell: tuple(pair) for cell in corners} | {odd: STANDARD.digits}
                for finding in Position(model, marks=marks).findings(UNIQUE):
                    assert all(answer[cell] != digit for cell, digit in finding.removed)
                tried += 1
    assert tried > 100


def found(**marks):
    left = BLANK.unknowns() | {
        STANDARD.grid.place(name): tuple(digits) for name, digits in marks.items()
    }
    return list(unique_findings(STANDARD, left))


def test_type_1_in_words():
    [finding] = found(r1c1=[1, 2], r1c2=[1, 2], r4c1=[1, 2], r4c2=[2, 5])
    assert str(finding.text) == (
        "Unique Rectangle Type 1: r1c1, r1c2, r4c1 and r4c2 cannot all be 1 or 2, or they could "
        "swap for a second answer. r1c1, r1c2 and r4c1 can only be 1 or 2, so r4c2 is neither. "
        "Now r4c2 is 5."
    )


@pytest.mark.parametrize(
    "marks",
    [
        {"r1c1": [1, 2], "r1c4": [1, 2], "r4c1": [1, 2]},
        {"r1c1": [1, 2], "r1c2": [1, 2], "r2c1": [1, 2]},
        {"r1c1": [1], "r1c2": [1, 2], "r4c1": [1, 2]},
        {"r1c1": [1, 2], "r1c2": [1, 2], "r4c1": [1, 2], "r9c2": [1]},
        {"r1c1": [1, 2], "r1c2": [1, 2], "r4c1": [1, 2], "r4c2": [1, 2]},
    ],
    ids=["four boxes", "one box", "a solved corner", "a digit placed in sight", "no digit left"],
)
def test_what_is_no_unique_rectangle(marks):
    assert found(**marks) == []


def test_only_a_request_switches_it_on(boards, monkeypatch):
    names = [rung.name for rung in SUDOKU.rungs(assume_unique=True)]
    assert names[names.index("wing") + 1] == "unique"
    assert UNIQUE not in (*SUDOKU.rungs(), *SUDOKU.laws, *SUDOKU.aids, *SUDOKU.sampler.grades)

    calls = []
    monkeypatch.setattr(
        "cluesmith.builtin.sudoku.ladder.unique_findings", lambda *args: calls.append(args)
    )
    [board] = cluesmith.generate("sudoku", seed=2, grade="finned")
    for use in (cluesmith.grade, cluesmith.count, cluesmith.solve, cluesmith.explain):
        use(board)
    assert not calls
    cluesmith.explain(board, assume_unique=True)
    assert calls
