"""A repair takes the fewest changes, and is refused only if brute force finds none."""

from itertools import count
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support.boards import all_answers, blank_snail, cut, kojun, stitches, winding_path

import cluesmith
from cluesmith.builtin.kojun.board import Kojun
from cluesmith.builtin.stitches.board import Stitches
from cluesmith.grid import grid_of
from cluesmith.setting.diagnose import repair as repairing

NO_CLUE_CAN = "no clue can repair this layout"
UNPROVED = "A repair with fewer changes may exist."
GOOD_LAYOUT = stitches("AAABBB/AAABBB/CCCBDD/CCCDDD/CEEDFF/EEEFFF", "230341", "034521")
SEEDED = settings(
    max_examples=15,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
SEEDS = given(seed=st.integers(0, 2**32))


def changes(draft, repaired):
    old, new = draft.clues(), repaired.clues()
    return sum(old.get(name) != new.get(name) for name in old | new)


def fewest_changes(draft, only=None, accept=lambda clues: True):
    """Try every way to add, drop or alter 0, 1, 2... clues, on the plain engine's answers."""
    answers = all_answers(draft.with_clues({}))
    every = [draft.clues_for(answer) for answer in answers]
    goals = {at for at, answer in enumerate(answers) if only in (None, answer)}
    if not any(every.count(every[at]) == 1 and accept(every[at]) for at in goals):
        return None
    own, names = draft.clues(), list(every[0])
    fitting = {name: {None: set(range(len(every)))} for name in names}
    for at, clues in enumerate(every):
        for name, value in clues.items():
            fitting[name].setdefault(value, set()).add(at)

    def exists(chosen, left, allowed):
        if left.isdisjoint(goals):
            return False
        if len(chosen) == len(names):
            return len(left) == 1 and accept({n: v for n, v in chosen.items() if v is not None})
        name = names[len(chosen)]
        return any(
            exists(chosen | {name: value}, left & fit, allowed - cost)
            for value, fit in fitting[name].items()
            if (cost := value != own.get(name)) <= allowed
        )

    return next(n for n in count() if exists({}, set(range(len(every))), n))


def layout(genre, random, most=300):
    """A small board with no clues, and its answers."""
    while True:
        if genre == "stitches":
            grid = grid_of(random.randint(4, 6), random.randint(4, 6))
            board = Stitches(regions=cut(random, grid, random.randint(3, 6)))
        elif genre == "kojun":
            grid = grid_of(3, random.randint(3, 4))
            board = Kojun(regions=cut(random, grid, random.randint(3, 4)))
        else:
            side, digits = random.choice([(4, 2), (5, 2), (5, 3)])
            board = blank_snail(side, digits=digits, path=winding_path(random, grid_of(side, side)))
        if 1 < len(answers := all_answers(board, most)) < most:
            return board, answers


def draft_of(genre, fault, random, most=300):
    """A draft that is not unique, with the answer that its clues came from."""
    while True:
        board, answers = layout(genre, random, most)
        for answer in random.sample(answers, min(10, len(answers))):
            clues, other = board.clues_for(answer), board.clues_for(random.choice(answers))
            if "sparse" in fault:
                clues = dict(random.sample(list(clues.items()), random.randint(1, 4)))
            if "mistyped" in fault:
                name = random.choice(list(clues))
                clues[name] = random.randint(0, 4) if genre == "stitches" else other[name]
            if len(all_answers(draft := board.with_clues(clues), 2)) != 1:
                return draft, answer


def assert_minimum(draft, fewest, **options):
    found = cluesmith.diagnose(draft, **options)
    if fewest is None:
        assert found.repaired is None
        assert "Within its limit" not in found.text
    else:
        assert all_answers(found.repaired, 2) == [found.repaired.answer]
        assert changes(draft, found.repaired) == fewest
        assert UNPROVED not in found.text
    return found


FAULTS = [
    ("stitches", "mistyped"),
    ("stitches", "ambiguous"),
    ("stitches", "sparse"),
    ("stitches", "sparse and mistyped"),
    ("kojun", "sparse"),
    ("kojun", "sparse and mistyped"),
    ("snail", "sparse"),
    ("snail", "sparse and mistyped"),
]


@pytest.mark.parametrize(("genre", "fault"), FAULTS)
@SEEDED
@SEEDS
def test_a_repair_takes_the_fewest_changes(genre, fault, seed):
    draft, _ = draft_of(genre, fault, Random(seed))
    fewest = fewest_changes(draft)
    assert (NO_CLUE_CAN in assert_minimum(draft, fewest).text) == (fewest is None)


@pytest.mark.parametrize("genre", ["stitches", "kojun", "snail"])
@SEEDED
@SEEDS
def test_a_repair_takes_the_fewest_changes_that_lead_to_the_stored_answer(genre, seed):
    draft, answer = draft_of(genre, "sparse", Random(seed))
    found = assert_minimum(draft.replace(answer=answer), fewest_changes(draft, only=answer))
    assert found.repaired is None or found.repaired.answer == answer


@pytest.mark.parametrize("genre", ["stitches", "kojun", "snail"])
@settings(SEEDED, max_examples=8)
@SEEDS
def test_a_repair_takes_the_fewest_changes_within_a_grade(genre, seed):
    draft, _ = draft_of(genre, "sparse and mistyped", Random(seed), most=30)

    def is_easy(clues):
        return cluesmith.grade(draft.with_clues(clues)).label == "easy"

    found = assert_minimum(draft, fewest_changes(draft, accept=is_easy), grade="easy")
    assert found.repaired is None or is_easy(found.repaired.clues())


@pytest.mark.parametrize("limit", ["LAYOUT_ANSWERS", "STEPS_IF_SMALL", "SUBSETS"])
@SEEDED
@SEEDS
def test_a_search_that_is_cut_short_claims_no_more_than_it_knows(limit, seed):
    random = Random(seed)
    draft, _ = draft_of(*random.choice(FAULTS), random)
    fewest = fewest_changes(draft)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(repairing, "LAYOUT_ANSWERS", 2)
        patch.setattr(repairing, limit, 2)
        found = cluesmith.diagnose(draft)
    if found.repaired:
        assert len(all_answers(found.repaired, 2)) == 1
        assert changes(draft, found.repaired) == fewest or UNPROVED in found.text
    else:
        assert fewest is None or "Within its limit" in found.text


def test_margins_that_do_not_clash_are_changed():
    assert fewest_changes(GOOD_LAYOUT) == 8
    assert_minimum(GOOD_LAYOUT, 8)


def test_changing_a_margin_can_take_fewer_changes_than_adding_others():
    found = assert_minimum(stitches("BBBDD/BBDDD/AACCC/AAAAA/AAAAA", cols="4...."), 2)
    assert found.text.endswith("No repair takes fewer changes.")


def test_the_local_search_finds_a_repair_where_no_list_is_complete(monkeypatch):
    monkeypatch.setattr(repairing, "LAYOUT_ANSWERS", 2)
    monkeypatch.setattr(repairing, "SUBSETS", 0)
    assert len(all_answers(cluesmith.diagnose(GOOD_LAYOUT).repaired, 2)) == 1


def test_marks_that_leave_only_twins_do_not_put_the_blame_on_the_layout():
    draft = stitches("AAA/ABA/AAC").place("r3c2", "yes").place("r2c3", "yes")
    found = cluesmith.diagnose(draft, use_marks=True)
    assert found.repaired is None
    assert "fits the marks" in found.text and NO_CLUE_CAN not in found.text


def test_the_best_repair_so_far_is_given_when_time_runs_out(monkeypatch):
    def too_late(*arguments):
        raise cluesmith.OutOfTime

    monkeypatch.setattr(repairing.Repairer, "_search_layout", too_late)
    found = cluesmith.diagnose(kojun("AAAAAA"))
    assert len(all_answers(found.repaired, 2)) == 1
    assert found.text.endswith(f"{UNPROVED} Time ran out before more was found.")
