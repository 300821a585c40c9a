"""One battery for every propagator: each is held against brute force on random small cases."""

from collections import Counter
from functools import cache
from operator import lt

import pytest
from support.brute_force import fillings, fixed_point, probed, without
from support.constraints import KINDS, cases
from support.toy import Toy, stated, supposing

import cluesmith
from cluesmith.engine import Line, Note, Pairs, Position
from cluesmith.engine.rules.constraints import AllExactly, AllRelated
from cluesmith.engine.rules.houses import OnceEach
from cluesmith.engine.solver.model import Model

every_kind = pytest.mark.parametrize("kind", KINDS)


def board_of(case):
    return Toy.of(case.unknowns, case.constraints, case.left)


def settled(case, *ladder):
    position = Position(Model(board_of(case), ladder), marks=case.left)
    return position.candidates if position.settle(ladder) else None


def explained(case, *ladder):
    """Where the steps lead, and the steps, the contradiction included."""
    told = cluesmith.explain(board_of(case), ladder=ladder)
    if told.contradiction:
        return None, [*told.steps, told.contradiction]
    return {p: tuple(map(int, told.candidates[str(p)])) for p in case.unknowns}, told.steps


def literals(case, named):
    places = {str(place): place for place in case.unknowns}
    return {(places[name], int(value)) for name, value in named}


def gone_at_start(case):
    return {(p, v) for p, values in case.unknowns.items() for v in values if v not in case.left[p]}


def assert_repeats(case, step, gone):
    """The step needs only what is gone, and its constraint deduces it from those needs alone."""
    needs, removed = literals(case, step.needs), literals(case, step.removed)
    assert needs <= gone and removed.isdisjoint(gone), case
    after = fixed_point(without(case.unknowns, needs), [case.constraints[int(step.where)]])
    assert after is None or (removed and without(after, removed) == after), case


@every_kind
def test_it_is_sound_and_exactly_as_strong_as_promised(kind):
    outcomes = Counter()
    for case in cases(kind, 250):
        after = settled(case, stated)
        for filling in fillings(case.left, case.constraints):
            assert after and all(value in after[p] for p, value in filling.items()), case
        assert after == fixed_point(case.left, case.constraints), case
        outcomes["fails" if after is None else "idle" if after == case.left else "narrows"] += 1
    assert len(outcomes) == 3, outcomes


@every_kind
def test_walking_and_settling_reach_the_one_fixed_point(kind):
    for case in cases(kind, 60, together=3):
        expected = fixed_point(case.left, case.constraints)
        assert settled(case, stated) == expected, case
        assert explained(case, stated)[0] == expected, case


@every_kind
def test_the_reasons_alone_repeat_a_step(kind):
    with_reasons = 0
    for case in cases(kind, 60, together=2):
        gone = gone_at_start(case)
        for step in explained(case, stated)[1]:
            assert_repeats(case, step, gone)
            gone |= literals(case, step.removed)
            with_reasons += bool(step.needs)
    assert with_reasons


@cache
def stalled_cases(kind):
    """The cases in which the probe has something to add, as the engine tells."""
    dealt = [*cases(kind, 120, together=2), *cases(kind, 120, together=4)]
    return [case for case in dealt if settled(case, stated) != settled(case, stated, supposing)]


@pytest.mark.parametrize("kind", KINDS)
def test_the_probe_removes_just_what_fails_when_assumed(kind):
    for case in [*stalled_cases(kind), *cases(kind, 10, together=2)]:
        expected = probed(case.left, case.constraints)
        assert settled(case, stated, supposing) == expected, case
        assert explained(case, stated, supposing)[0] == expected, case


@every_kind
def test_a_probe_proof_leads_from_its_reasons_to_a_contradiction(kind):
    proofs = 0
    for case in stalled_cases(kind):
        gone = gone_at_start(case)
        for step in explained(case, stated, supposing)[1]:
            if step.rung == "probe":
                proofs += 1
                [(place, value)] = literals(case, [step.assume])
                known = literals(case, step.needs)
                assert step.removed == (step.assume,) and known <= gone, case
                known |= {(place, other) for other in case.unknowns[place] if other != value}
                for link in step.proof:
                    assert_repeats(case, link, known)
                    known |= literals(case, link.removed)
                *chain, clash = step.proof
                assert not clash.removed, case
                for at, link in enumerate(chain, 1):
                    needed = {need for later in step.proof[at:] for need in later.needs}
                    assert not needed.isdisjoint(link.removed), case
            gone |= literals(case, step.removed)
    assert proofs


def test_a_family_deduces_what_its_members_do():
    less = Pairs(lt, range(4))
    for case in cases("automaton", 100):
        places = list(case.unknowns)
        families = [
            OnceEach(Line(True, 0, tuple(places[:4])), (0, 1)),
            AllRelated([tuple(places[3:]), tuple(places[::4])], less, lambda couple: Note("")),
            AllExactly(2, {"left": places[:3], "right": places[2:]}, 1, Note),
            AllExactly(1, {places[0]: places[1:3], places[3]: places[2:3]}, 1, Note, or_key=0),
        ]
        for family in families:
            board = Toy.of(case.unknowns, [], case.left)
            board.extra["stated"].append(family)
            position = Position(Model(board), marks=case.left)
            after = position.candidates if position.settle([stated]) else None
            assert after == fixed_point(case.left, list(family)), case
