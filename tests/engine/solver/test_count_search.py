"""The searches for laws that are all counts, against brute force and against backtracking."""

from itertools import combinations
from random import Random

import pytest
from support.brute_force import fillings, holds
from support.toy import Toy

from cluesmith.engine import AtLeast, AtMost, Cell, Exactly
from cluesmith.engine.solver.model import Model
from cluesmith.engine.solver.position import Position
from cluesmith.engine.solver.search import backtrack, by_counts, search


def drawn(random, places, counts, longest, of_one):
    """Counts that may repeat a literal, or name a value that its unknown lacks.

    Nearly all are true of one hidden filling, so that boards with no, one and many answers occur.
    """
    sizes = (1, 2, 2, 2, 3, 4)
    unknowns = {
        Cell(0, at): tuple(sorted(random.sample(range(5), random.choice(sizes))))
        for at in range(places)
    }
    hidden = {place: random.choice(values) for place, values in unknowns.items()}
    literals = [(p, v) for p, values in unknowns.items() for v in values] + [(Cell(0, 0), 7)]
    constraints = []
    while len(constraints) < counts:
        size = random.randint(longest // 2, longest)
        some = random.choices(literals, k=size)
        if of_one:
            some = list(dict.fromkeys(some))
        total = sum(hidden[place] == value for place, value in some)
        if random.random() < 0.5 / counts:
            total += random.choice((-1, 1))
        if total == 1 or (total >= 0 and not of_one):
            kind = Exactly if of_one else random.choice((Exactly, Exactly, AtMost, AtLeast))
            constraints.append(kind(total, some))
    return unknowns, constraints


def position_of(unknowns, constraints, left=None):
    return Position(Model(Toy.of(unknowns, constraints)), marks=left)


@pytest.mark.parametrize("of_one", [True, False])
def test_small_boards_against_brute_force(of_one):
    random, statuses = Random(1), set()
    for _ in range(400):
        unknowns, constraints = drawn(random, 6, random.randint(1, 7), 5, of_one)
        left = {p: v[1:] or v if random.random() < 0.1 else v for p, v in unknowns.items()}
        answers = [bytes(each.values()) for each in fillings(left, constraints)]
        position = position_of(unknowns, constraints, left)
        for limit in (1, 2, 0) if of_one else (1, 2):
            found = by_counts(position, limit, keep=10_000)
            assert not found.gave_up
            assert found.count == len(answers[: limit or None]) == len(found.fillings)
            assert all(each in answers for each in found.fillings)
            assert all(one != other for one, other in combinations(found.fillings, 2))
        statuses.add(min(len(answers), 2))
    assert statuses == {0, 1, 2}


@pytest.mark.parametrize(("of_one", "counts", "longest"), [(True, 40, 10), (False, 60, 24)])
def test_boards_that_take_many_guesses_against_backtracking(of_one, counts, longest):
    random, statuses, nodes = Random(2), set(), 0
    for _ in range(150):
        unknowns, constraints = drawn(random, 36, random.randint(15, counts), longest, of_one)
        position = position_of(unknowns, constraints)
        found = by_counts(position, 2)
        assert found.status == backtrack(position, 2).status
        for filling in map(position.model.by_place, found.fillings):
            assert all(holds(each, filling) for each in constraints)
        statuses.add(found.status)
        nodes += found.nodes
    assert statuses == {"none", "unique", "multiple"}
    assert nodes > 150


@pytest.mark.parametrize("kind", [Exactly, AtMost])
def test_a_search_that_gives_up_claims_nothing_and_the_next_takes_over(kind):
    pigeons = {Cell(0, at): tuple(range(8)) for at in range(9)}
    holes = [kind(1, [(pigeon, hole) for pigeon in pigeons]) for hole in range(8)]
    position = position_of(pigeons, holes)
    assert by_counts(position, 2, node_limit=10).status == "unknown"
    assert search(position).status == "none"


def test_an_exact_cover_follows_the_clues_that_are_switched():
    unknowns = dict.fromkeys([Cell(0, 0), Cell(0, 1)], (0, 1))
    one, other = unknowns
    counts = [Exactly(1, [(one, 1), (other, 1)]), Exactly(1, [(one, 1)], rests_on=[["clue"]])]
    model = Model(Toy.of(unknowns, counts))
    for on, answers in ((True, 1), (False, 2), (True, 1)):
        model.switch(["clue"], on)
        assert by_counts(Position(model), 0).count == answers


def test_an_exact_cover_settles_where_the_propagators_do():
    random, outcomes = Random(3), set()
    for _ in range(300):
        unknowns, constraints = drawn(random, 10, random.randint(3, 12), 6, of_one=True)
        left = {p: v[1:] or v for p, v in unknowns.items() if random.random() < 0.1}
        plain, searched = (position_of(unknowns, constraints, left) for _ in range(2))
        by_counts(searched, 2)  # It leaves its cover with the model.
        fits = plain.settle(plain.model.genre.laws)
        assert searched.settle(searched.model.genre.laws) == fits
        assert not fits or searched.candidates == plain.candidates
        outcomes.add((fits, plain.pinned))
    assert {(True, True), (True, False), (False, False)} <= outcomes


@pytest.mark.parametrize("length", [15, 16, 17])
def test_counts_and_unknowns_on_either_side_of_the_longest_that_a_cover_takes(length):
    row = {Cell(0, at): (0, 1) for at in range(length)}
    wide = {Cell(0, 0): tuple(range(length)), Cell(0, 1): (0, 1)}
    for unknowns, literals in (row, [(cell, 1) for cell in row]), (wide, [(Cell(0, 1), 1)]):
        assert search(position_of(unknowns, [Exactly(1, literals)]), limit=0).count == length
