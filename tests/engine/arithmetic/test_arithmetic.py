"""Sums of counts, against brute force."""

from itertools import combinations_with_replacement, product
from random import Random

import pytest
from support.brute_force import fillings, holds

from cluesmith.engine import Budget, Cell, Exactly
from cluesmith.engine.arithmetic import Combination, CountProgram, Parity, domains, still_open
from cluesmith.engine.arithmetic.highs import HighsProgram

LEFT = {Cell(0, at): (0, 1) for at in range(6)}
LIVE = [(place, value) for place in LEFT for value in (0, 1)]
FILLINGS = fillings(LEFT, [])


def systems(number):
    """A few counts over six yes-or-no unknowns. Most fit a planted filling."""
    for seed in range(number):
        random = Random(seed)
        planted = random.choice(FILLINGS)
        counts = []
        for _ in range(random.randint(2, 5)):
            places = random.sample(list(LEFT), random.randint(2, 4))
            literals = [(place, int(random.random() < 0.8)) for place in places]
            total = sum(planted[p] == v for p, v in literals) + (random.random() < 0.1)
            counts.append(Exactly(min(max(total, 1), len(literals) - 1), literals))
        yield counts


def fit_modulo_2(counts):
    def fits(filling, count):
        return (sum(filling[p] == v for p, v in count.literals) - count.total) % 2 == 0

    return [filling for filling in FILLINGS if all(fits(filling, count) for count in counts)]


def unused(some):
    return {(place, value) for place, value in LIVE if all(each[place] != value for each in some)}


def test_parity_decides_just_what_the_equations_modulo_2_decide():
    outcomes = set()
    for counts in systems(150):
        parity, fitting = Parity(counts[1:], counts[:1], LEFT, Budget()), fit_modulo_2(counts)
        assert parity.absurd == (not fitting), counts
        assert parity.absurd or set(parity.false) == unused(fitting), counts
        outcomes.add((parity.absurd, bool(parity.false)))
    assert outcomes >= {(False, False), (False, True), (True, False)}


def test_a_parity_proof_suffices_and_none_is_shorter():
    for counts in systems(100):
        free, paid = counts[:1], counts[1:]
        parity = Parity(paid, free, LEFT, Budget())
        if parity.absurd or parity.false:
            false, used = next(parity.proofs())
            assert false in unused(fit_modulo_2(used)) if false else not fit_modulo_2(used), counts
            size = sum(all(count is not f for f in free) for count in used)
            for fewer in combinations_with_replacement(paid, size - 1) if size else ():
                fitting = fit_modulo_2([*free, *fewer])
                assert fitting and (parity.absurd or not unused(fitting)), counts


def program_of(counts):
    every = [*counts, *domains(LEFT)]
    return every, CountProgram(every, set(LIVE), Budget())


def test_each_literal_has_either_a_fish_or_a_weighting_and_both_are_exact():
    """By duality one of the two exists. Each is checked here, so the verdict is exactly right."""
    eliminated_somewhere = spared_somewhere = False
    for counts in systems(25):
        every, program = program_of(counts)
        eliminated = set(program.eliminated())
        assert eliminated <= unused(fillings(LEFT, counts)), counts
        for literal in LIVE:
            weights = program.weighting(literal)
            assert (weights is None) == (literal in eliminated), counts
            if weights:
                spared_somewhere = True
                assert weights[literal] == 1 and min(weights.values()) > 0
                assert all(sum(weights.get(x, 0) for x in c.literals) == c.total for c in every)
        for literal in sorted(eliminated)[:2]:
            eliminated_somewhere = True
            terms = program.smallest_fish(literal).terms
            excess = {x: sum(n * c.literals.count(x) for c, n in terms) for x in LIVE}
            assert min(excess.values()) >= 0
            assert excess[literal] > sum(n * count.total for count, n in terms)
    assert eliminated_somewhere and spared_somewhere


def test_a_warm_program_eliminates_just_what_a_fresh_one_does_as_candidates_go():
    """It keeps its weightings from call to call, and a strike must spoil those that it touches."""
    after_a_strike = 0
    for seed, counts in enumerate(systems(80)):
        if not (answers := fillings(LEFT, counts)):
            continue
        random, left = Random(seed), dict(LEFT)
        answer = random.choice(answers)
        every, warm = program_of(counts)
        for place in random.sample(list(LEFT), len(LEFT)):
            live = {(p, value) for p, values in left.items() for value in values}
            fresh = set(CountProgram(every, live, Budget()).eliminated())
            found = warm.next_eliminated(left, set(answer.items()) if seed % 2 else ())
            assert bool(found) == bool(fresh) and set(found) <= fresh, counts
            after_a_strike += bool(found) and left != LEFT
            left[place] = (answer[place],)
    assert after_a_strike > 20


@pytest.mark.parametrize("fault", ["solution", "duals", "infeasible"])
def test_no_error_in_floating_point_can_remove_a_true_literal(fault, monkeypatch):
    random, solve, duals = Random(0), HighsProgram.solve, HighsProgram.duals

    def noisy(numbers):
        return numbers and [number + random.uniform(-0.4, 0.4) for number in numbers]

    def faulty_solve(program):
        solution = solve(program)
        return None if fault == "infeasible" else noisy(solution)

    monkeypatch.setattr(HighsProgram, "solve", faulty_solve)
    if fault == "duals":
        monkeypatch.setattr(HighsProgram, "duals", lambda program: noisy(duals(program)))
    for counts in systems(40):
        answers, (_, program) = fillings(LEFT, counts), program_of(counts)
        assert {*program.next_eliminated(LEFT), *program.eliminated()} <= unused(answers), counts
        assert program.balances or not answers, counts


def test_the_cheapest_combination_proves_something_whenever_anything_can_be_proved():
    outcomes = set()
    for counts in systems(60):
        every, program = program_of(counts)
        proof = next(iter(program.cheap_combinations([1.0] * len(every))), None)
        assert (proof is None) == (not any(program.eliminated())), counts
        if proof:
            assert proof.is_valid(LIVE) and proof.eliminations(LIVE), counts
            assert set(proof.eliminations(LIVE)) <= unused(fillings(LEFT, counts)), counts
            assert program.balances or proof.fins < 0, counts
        outcomes.add((proof is not None, program.balances))
    assert outcomes == {(False, True), (True, True), (True, False)}


def test_the_native_search_and_the_integer_program_find_fish_of_one_size():
    compared = 0
    for counts in systems(30):
        _, program = program_of(counts)
        if program.balances:
            small = program.small_fish(range(1, 4))
            for literal in list(program.eliminated())[:2]:
                fewest = len(program.smallest_fish(literal).bases)
                found = len(small[literal].bases) if literal in small else None
                assert found == (fewest if fewest <= 3 else None), counts
                compared += 1
    assert compared


@pytest.mark.parametrize("weights", list(product((-2, 0, 1), repeat=2)))
def test_in_any_answer_the_excesses_of_the_true_literals_sum_to_the_fins(weights):
    for counts in systems(5):
        combination = Combination.of(counts[:2], weights)
        for filling in fillings(LEFT, counts):
            assert sum(map(combination.excess, filling.items())) == combination.fins


def test_what_is_still_open_of_a_count_means_the_same():
    random = Random(0)
    for counts in systems(30):
        left = {place: random.choice([(0,), (1,), (0, 1), (0, 1)]) for place in LEFT}
        rest = list(still_open(counts, left))
        assert all(len(left[place]) == 2 for count in rest for place in count.places())
        for filling in fillings(left, []):
            assert all(holds(c, filling) for c in rest) == all(holds(c, filling) for c in counts)
