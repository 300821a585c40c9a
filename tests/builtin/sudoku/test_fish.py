"""The Fish value: its text, its arithmetic, and its verdict on a position."""

import pickle
import re
from collections import Counter
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.corpus import puzzle_of, records, shared
from support.sudoku import cells_of_templates, diagram_around

import cluesmith
from cluesmith import Fish, InputError
from cluesmith.builtin.sudoku.fish.trades import TRADES
from cluesmith.builtin.sudoku.geometry import STANDARD

quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)
sides = st.lists(st.sampled_from(STANDARD.sectors), max_size=9)
any_fish = st.builds(Fish, sides, sides)

SQUIRMBAG = Fish.parse(r"r348c8b1\r12c567b9")


@pytest.fixture
def twos():
    return cluesmith.parse_diagram(shared("samples/sudoku/one-digit.txt").read_text())


def test_the_views_of_the_worked_example():
    assert (SQUIRMBAG.size, SQUIRMBAG.fin_sectors) == (5, 1)
    assert SQUIRMBAG.excess == (
        (0, 0, 0, 1, 2, 2, 2, 0, 1),
        (0, 0, 0, 1, 2, 2, 2, 0, 1),
        (-2, -2, -2, -1, 0, 0, 0, -2, -1),
        (-1, -1, -1, -1, 0, 0, 0, -2, -1),
        (0, 0, 0, 0, 1, 1, 1, -1, 0),
        (0, 0, 0, 0, 1, 1, 1, -1, 0),
        (0, 0, 0, 0, 1, 1, 2, 0, 1),
        (-1, -1, -1, -1, 0, 0, 1, -1, 0),
        (0, 0, 0, 0, 1, 1, 2, 0, 1),
    )
    rows = (
        "....***.. ....***.. ////...// ////...// ......./. ......./. ......*.. ////.../. ......*.."
    )
    assert SQUIRMBAG.pattern == rows.replace(" ", "")
    assert SQUIRMBAG.views()["bases/covers"].split("\n")[2].startswith("2/0 2/0 2/0 | 1/0 1/1")
    assert SQUIRMBAG._repr_html_().count("<td") == 3 * 81


def test_the_worked_example_from_two_almost_fish_to_the_squirmbag(twos):
    kraken, cyclops = Fish.parse(r"r348c8\c56b39"), Fish.parse(r"r3\b2")
    total = kraken + cyclops
    assert str(total) == r"r3348c8\c56b239"
    for fish, obstacles in ((kraken, "r4c7"), (cyclops, "r3c7"), (total, "r3c7 r4c7")):
        verdict = fish.on(twos)
        assert (verdict.obstacles, verdict.eliminations) == (tuple(obstacles.split()), ())
    assert kraken.on(twos).remote_fins["r2c5"] == ("r4c7",)
    assert "r7c7" in set(kraken.on(twos).potential) - set(kraken.on(twos).remote_fins)
    assert [way.covers for way in total.on(twos).completions] == ["c7"]

    chain = [total.cover("c7")]
    for move, sectors in ((Fish.both, "r12"), (Fish.trade, "r123"), (Fish.cancel, "b23")):
        chain.append(move(chain[-1], sectors))
    assert list(map(str, chain)) == [
        r"r3348c8\c567b239",
        r"r123348c8\r12c567b239",
        r"r348c8b123\r12c567b239",
        r"r348c8b1\r12c567b9",
    ]
    assert {fish.on(twos).eliminations for fish in chain} == {("r1c6", "r2c5", "r7c7")}
    assert chain[0].simplify() == SQUIRMBAG


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("r3/b2", "Cyclopsfish"),
        ("c15/r28", "X-Wing"),
        ("r147/c1258", "Finned Swordfish"),
        ("r16b5c2/r4c158", "Mutant Jellyfish"),
        ("c12b9/r12b4", "Franken Swordfish"),
        ("r348c8b1/r12c567b9", "Finned Mutant Squirmbag"),
        ("r112233/c123456", "Whale"),
        ("r1234567/c1234567", "Leviathan"),
        ("r12345678/c12345678", "8-fish"),
    ],
)
def test_names(text, name):
    assert Fish.parse(text).name == name


@pytest.mark.parametrize("text", ["R348C8B1 / R12C567B9", " b1 c8 r843 \\ b9r1r2c765\n"])
def test_other_spellings(text):
    assert Fish.parse(text) == SQUIRMBAG


@pytest.mark.parametrize(
    ("text", "character", "cause"),
    [
        ("", 1, "r, c or b"),
        ("r3x8/c5", 3, "found 'x'"),
        ("r10/c1", 3, "1 to 9"),
        ("r/c1", 2, "1 to 9"),
        ("r12/", 5, "the text ends"),
        ("r12c34", 7, "shell"),
        ("r1/c1/c2", 6, "found '/'"),
        ("r3\b2", 3, "raw string"),
        ("r1/c٣", 5, "1 to 9"),
        ("X-Wing: 9 r35 c69 => r1c6<>8", 28, "digit, 9"),
        ("X-Wing: 9 r35 c69 fr1", 22, "column"),
    ],
)
def test_a_bad_text_is_refused_with_its_position(text, character, cause):
    with pytest.raises(InputError, match=f"at character {character}: .*{re.escape(cause)}"):
        Fish.parse(text)


@pytest.mark.parametrize(
    ("move", "sectors", "cause"),
    [
        (Fish.cancel, "r3", "covers lack r3"),
        (Fish.trade, "r348", "band or stack"),
        (Fish.trade, "r123", "neither side"),
    ],
)
def test_an_impossible_move_is_refused(move, sectors, cause):
    with pytest.raises(InputError, match=cause):
        move(SQUIRMBAG, sectors)


@quick
@given(any_fish)
def test_a_fish_survives_printing_and_pickling(fish):
    assert Fish.parse(str(fish)) == eval(repr(fish)) == pickle.loads(pickle.dumps(fish)) == fish


@quick
@given(any_fish, any_fish)
def test_excesses_add(one, other):
    for cell, excess in (one + other).excess_at.items():
        assert excess == one.excess_at[cell] + other.excess_at[cell]


@quick
@given(any_fish, sides, st.sampled_from(list(TRADES)))
def test_no_move_changes_an_excess(fish, added, three):
    in_covers = fish.cover(three)
    assert in_covers.trade(three).excess == in_covers.excess != fish.excess
    for moved in (fish.both(added), fish.cancel(), fish.both(three).trade(three)):
        assert moved.excess == fish.excess
        assert moved.equivalent(fish)
    assert not in_covers.equivalent(fish)


def cost(weights):
    return (
        sum(-w for w in weights.values() if w < 0),
        sum(abs(w) - 1 for w in weights.values() if w),
        sum(abs(w) for sector, w in weights.items() if sector.kind == "b"),
    )


@pytest.mark.parametrize("seed", range(12))
def test_simplify_is_as_good_as_trying_every_trade(seed):
    random = Random(seed)
    fish = Fish(random.choices(STANDARD.sectors, k=14), random.choices(STANDARD.sectors, k=15))
    costs = []
    for times in product((-1, 0, 1), repeat=6):
        weights = Counter(fish.weights)
        for at in range(9):
            weights[STANDARD.rows[at]] += times[at // 3]
            weights[STANDARD.columns[at]] += times[3 + at // 3]
            weights[STANDARD.boxes[at]] -= times[at // 3] + times[3 + at % 3]
        costs.append(cost(weights))
    simplest = fish.simplify()
    assert simplest.equivalent(fish)
    assert simplest.size == cost(simplest.weights)[0]
    assert cost(simplest.weights) <= min(costs)
    assert simplest.simplifying_moves() == []

    disguised = fish
    for three in random.choices(list(TRADES), k=9):
        disguised = disguised.both(three).trade(three)
    assert cost(disguised.simplify().weights) == cost(simplest.weights)
    for move in disguised.simplifying_moves():
        disguised = getattr(disguised, move.kind)(move.sectors)
        assert disguised == move.fish


@quick
@given(
    st.randoms(use_true_random=False),
    st.lists(st.sampled_from(STANDARD.sectors), min_size=1, max_size=4),
)
def test_no_valid_fish_removes_a_cell_of_a_fitting_template(random, bases):
    diagram = diagram_around(random, extra=8)
    used = cells_of_templates(diagram)
    fish = Fish(bases, [])
    while obstacles := fish.on(diagram).obstacles:
        holding = [s for s in STANDARD.sectors if obstacles[0] in map(str, s.cells)]
        fish = fish.cover([random.choice(holding)])
    assert fish.fin_sectors >= 0
    assert set(fish.on(diagram).eliminations).isdisjoint(used)


def test_a_placed_digit_counts_as_a_candidate():
    [board] = cluesmith.parse("5" + "." * 80)
    verdict = Fish("r1", "c9").on(board, 5)
    assert (verdict.valid, verdict.obstacles, verdict.eliminations) == (False, ("r1c1",), ())


def test_an_empty_sector_is_solved_in_a_diagram_but_a_contradiction_on_a_board(twos):
    verdict = Fish("r9", "c7").on(twos)
    assert (verdict.valid, verdict.eliminations, verdict.potential) == (False, (), ())
    [board] = cluesmith.parse("." * 81)
    for col in range(1, 10):
        board = board.strike(f"r9c{col}", 2)
    assert Fish("r9", "-").on(board, 2).contradiction


def test_a_siamese_text_holds_two_fish():
    text = "Siamese Finned X-Wing: 5 r14 c18/c28 fr1c2 fr4c1 => r23c1,r6c2<>5"
    assert Fish.parse_all(text) == [Fish("r14", "c18b1"), Fish("r14", "c28b4")]
    with pytest.raises(InputError, match="more than one fish"):
        Fish.parse(text)


def test_each_hodoku_text_makes_its_eliminations():
    told = [record for record in records("fish") if "hodoku" in record["expected"]]
    assert told
    for record in told:
        board, expected = puzzle_of(record), record["expected"]
        verdicts = [f.on(board, expected["digit"]) for f in Fish.parse_all(expected["hodoku"])]
        assert all(verdict.valid for verdict in verdicts), record["id"]
        removed = {cell for verdict in verdicts for cell in verdict.eliminations}
        assert removed >= set(expected["by_fish"]), record["id"]
