"""The clauses of each constraint, and the search over its propagator, against brute force."""

import pytest
from pysat.solvers import Minisat22
from support.brute_force import fillings
from support.constraints import KINDS, cases
from support.toy import Toy

import cluesmith
from cluesmith.engine import AtLeast, AtMost, Cell, Exactly
from cluesmith.engine.solver.clauses import Formula

LAWFUL_KINDS = [kind for kind in KINDS if kind != "base_and_cover"]


def models(left, constraints):
    formula = Formula(left, lambda: None)
    for constraint in constraints:
        formula.add(constraint)
    found = []
    with Minisat22(bootstrap_with=formula.clauses) as solver:
        while solver.solve():
            filling = formula.filling(solver.get_model())
            if cuts := formula.cuts(filling):
                solver.append_formula(cuts)
            else:
                found.append(filling)
                solver.add_clause([-formula.number(literal) for literal in filling])
    return sorted(found)


def listed(left, constraints):
    return sorted(list(filling.items()) for filling in fillings(left, constraints))


@pytest.mark.parametrize("kind", LAWFUL_KINDS)
def test_the_clauses_allow_just_the_fillings_that_the_constraint_allows(kind):
    for case in cases(kind, 100):
        assert models(case.left, case.constraints) == listed(case.left, case.constraints), case


@pytest.mark.parametrize("total", [1, 2, 9])
@pytest.mark.parametrize("kind", [Exactly, AtMost, AtLeast])
def test_a_count_too_long_for_pairwise_clauses(kind, total):
    left = {Cell(0, at): (0, 1) for at in range(10)}
    count = kind(total, [(place, place.col % 2) for place in left])
    assert models(left, [count]) == listed(left, [count])


@pytest.mark.parametrize("kind", LAWFUL_KINDS)
@pytest.mark.parametrize("engine", ["search", "sat"])
def test_any_constraint_can_be_a_law(kind, engine):
    for case in cases(kind, 20, together=2):
        board = Toy.of(case.unknowns, case.constraints, case.left)
        counted = cluesmith.count(board, limit=0, engine=engine, use_marks=True)
        assert counted.count == len(fillings(case.left, case.constraints)), case


def test_a_search_for_fish_cannot_be_a_law():
    [case] = cases("base_and_cover", 1)
    with pytest.raises(TypeError, match="BaseAndCover cannot be one of the laws"):
        models(case.left, case.constraints)
