"""`Touch`, chains and `split`, against brute force and against their plain definitions."""

from collections import Counter
from itertools import combinations, permutations, product
from operator import lt, ne

import pytest
from hypothesis import find, given, settings
from hypothesis import strategies as st
from support.brute_force import fillings, fixed_point, probed, without
from support.toy import Toy, stated, supposing

import cluesmith
from cluesmith.engine import Cell, Exactly, Pairs, Position, Related, Touch, chain, rule, split
from cluesmith.engine.solver.model import Model

CHAIN, ALS = chain("expert", stated), chain("expert", stated, sets=True)
SPLIT = split("expert", supposing)
VALUES = (1, 2, 3, 4)
LESS, DIFFERENT = Pairs(lt, VALUES), Pairs(ne, VALUES)
quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)


@rule("hard", reads=[stated])
def touch(board):
    yield Touch()


@st.composite
def boards(draw):
    """Eight cells in houses of four that overlap, with a few relations and some candidates gone."""
    random = draw(st.randoms(use_true_random=True))
    cells = [Cell(0, at) for at in range(8)]
    houses = [cells[:4], cells[4:], random.sample(cells, 4)][: random.randint(1, 3)]
    constraints = [Exactly(1, [(c, v) for c in house]) for house in houses for v in VALUES]
    for _ in range(random.randint(2, 9)):
        pairs = LESS if random.random() < 0.15 else DIFFERENT
        constraints.append(Related(*random.sample(cells, 2), pairs))
    left = {cell: tuple(sorted(random.sample(VALUES, random.choice((2, 3, 3))))) for cell in cells}
    return constraints, left


def board_of(constraints, left):
    return Toy.of(dict.fromkeys(left, VALUES), constraints, left)


def settled(constraints, left, *ladder):
    position = Position(Model(board_of(constraints, left), ladder), marks=left)
    return position.candidates if position.settle(ladder) else None


def conflict(constraints, one, other):
    if one[0] == other[0]:
        return one != other
    for each in constraints:
        if isinstance(each, Exactly) and {one, other} <= set(each.literals):
            return True
        for a, b in ((one, other), (other, one)) if isinstance(each, Related) else ():
            if (each.first, each.second) == (a[0], b[0]) and (a[1], b[1]) not in each.pairs.allowed:
                return True
    return False


def open_counts(constraints, left):
    counts = (each.literals for each in constraints if isinstance(each, Exactly))
    return [frozenset((p, v) for p, v in literals if v in left[p]) for literals in counts]


def strong_links(constraints, left, sets):
    counts = open_counts(constraints, left)
    for place, values in left.items():
        if len(values) == 2:
            yield from permutations([frozenset([(place, value)]) for value in values])
    for count in counts:
        nodes = {frozenset([each]) for each in count} | {count & other for other in counts}
        pairs = permutations(nodes - {count, frozenset()}, 2)
        yield from ((a, b) for a, b in pairs if a | b == count)
    houses = {tuple(each.places()) for each in constraints if isinstance(each, Exactly)}
    for house, size in product(houses if sets else (), (2, 3)):
        for cells in combinations([cell for cell in house if len(left[cell]) > 1], size):
            digits = {value for cell in cells for value in left[cell]}
            if len(digits) == size + 1:
                nodes = [frozenset((c, d) for c in cells if d in left[c]) for d in digits]
                yield from permutations(nodes, 2)


def ends_a_chain(constraints, left, target, sets):
    def weak(one, other):
        return all(conflict(constraints, a, b) for a in one for b in other)

    links, true = list(strong_links(constraints, left, sets)), [frozenset([target])]
    for node in true:
        true += {b for a, b in links if b not in true and weak(node, a)}
    return any(weak(node, [target]) for node in true[1:])


DEFINITIONS = {
    touch: lambda constraints, left, target: any(
        all(conflict(constraints, member, target) for member in count)
        for count in open_counts(constraints, left)
    ),
    CHAIN: lambda *case: ends_a_chain(*case, sets=False),
    ALS: lambda *case: ends_a_chain(*case, sets=True),
}
each_rung = pytest.mark.parametrize("rung", DEFINITIONS, ids=lambda rung: rung.name)


@each_rung
@quick
@given(board=boards())
def test_a_rung_removes_just_what_its_definition_does(rung, board):
    constraints, left = board[0], fixed_point(board[1], board[0])
    if left is None:
        return
    literals = [(p, v) for p, values in left.items() for v in values if len(values) > 1]
    expected = {
        (str(p), str(v)) for p, v in literals if DEFINITIONS[rung](constraints, left, (p, v))
    }
    position = Position(Model(board_of(constraints, left), (stated, rung)), marks=left)
    offers = position.lookahead().moves(position.number(rung), True)
    places = position.model.places
    found = {
        (str(places[at]), str(value))
        for offer in offers
        for at, mask in offer.removed
        for value in VALUES
        if mask >> value & 1
    }
    assert found == expected


@pytest.mark.parametrize("rungs", [[touch], [CHAIN], [CHAIN, ALS]], ids=["touch", "chain", "als"])
def test_the_boards_give_each_rung_work_that_those_below_cannot_do(rungs):
    def needs_it(board):
        return settled(*board, stated, *rungs) != settled(*board, stated, *rungs[:-1])

    assert find(
        boards(), needs_it, settings=settings(quick, max_examples=3000, phases=["generate"])
    )


@pytest.mark.parametrize("rungs", [[touch], [CHAIN], [ALS], [supposing, SPLIT]])
def test_a_rung_spares_every_answer_and_its_steps_reach_its_fixed_point(rungs):
    answers_seen = Counter()

    @quick
    @given(boards())
    def check(board):
        constraints, left = board
        after, answers = settled(*board, stated, *rungs), list(fillings(left, constraints))
        answers_seen[min(len(answers), 2)] += 1
        assert all(after and v in after[p] for answer in answers for p, v in answer.items())
        assert settled(constraints[::-1], dict(reversed(left.items())), stated, *rungs) == after
        told = cluesmith.explain(board_of(*board), ladder=(stated, *rungs))
        ended = {place: tuple(map(int, told.candidates[str(place)])) for place in left}
        assert (None if told.contradiction else ended) == after

    check()
    assert answers_seen[0] and answers_seen[2]


def split_plainly(left, constraints):
    while left := probed(left, constraints):
        literals = [(p, v) for p, values in left.items() for v in values if len(values) > 1]
        failed = [(p, v) for p, v in literals if probed(left | {p: (v,)}, constraints) is None]
        if not failed:
            break
        left = without(left, failed[:1])
    return left


@pytest.mark.parametrize("spare", [(), (5,)], ids=["no answer", "several"])
def test_split_removes_just_what_probing_refutes_when_assumed(spare):
    # Five cells that all differ, with four values between them but for the first cell's spare.
    cells = [Cell(0, at) for at in range(5)]
    left = dict.fromkeys(cells, VALUES) | {cells[0]: (*VALUES, *spare), cells[1]: VALUES[:3]}
    left[cells[2]] = left[cells[3]] = VALUES[:3]
    constraints = [Related(a, b, Pairs(ne, range(1, 6))) for a, b in combinations(cells, 2)]
    board, ladder = Toy.of(left, constraints), (stated, supposing, SPLIT)
    position = Position(Model(board, ladder))
    after = position.candidates if position.settle(ladder) else None
    assert after == split_plainly(left, constraints) != probed(left, constraints)
    steps = cluesmith.explain(board, ladder=ladder).steps
    assert any(link.proof for step in steps if step.rung == "split" for link in step.proof)
