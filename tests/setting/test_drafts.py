"""minimize and diagnose."""

import json
from contextlib import suppress
from random import Random

import pytest
from typer.testing import CliRunner

import cluesmith
from cluesmith.cli.app import app
from cluesmith.engine.solver.solvability import SolvabilityCheck


def board(genre, **fields):
    lines = (f"{key}:\n{value.replace('/', chr(10))}" for key, value in fields.items())
    return cluesmith.parse("\n".join([f"genre: {genre}", *lines]))[0]


def answers(puzzle):
    return cluesmith.count(puzzle, engine="sat", limit=2).count


def full(genre, seed):
    size = 9 if genre == "sudoku" else 6
    [puzzle] = cluesmith.generate(genre, size=size, grade="easy", seed=seed)
    return puzzle.with_clues(puzzle.clues_for(puzzle.answer))


EACH = pytest.mark.parametrize("seed", range(3))
GENRES = pytest.mark.parametrize("genre", ["kojun", "snail", "stitches", "sudoku"])


@GENRES
@EACH
def test_a_minimized_board_is_unique_and_needs_every_clue(genre, seed):
    lean = cluesmith.minimize(full(genre, seed), seed=seed)
    assert answers(lean) == 1
    assert all(answers(lean.without([clue])) == 2 for clue in lean.clues())
    assert lean.grade == cluesmith.grade(lean).grade


@GENRES
@EACH
def test_minimizing_within_a_grade(genre, seed):
    puzzle = full(genre, seed)
    keep = Random(seed).sample(list(puzzle.clues()), 2)
    lean = cluesmith.minimize(puzzle, grade="Easy", keep=keep)
    assert cluesmith.grade(lean).label == "easy"
    for clue in lean.clues().keys() - keep:
        assert cluesmith.grade(lean.without([clue])).label != "easy"
    assert set(keep) <= lean.clues().keys()


def test_minimize_refuses_what_it_cannot_do():
    hard = board("snail", givens="-----/--2--/-----/-----/-----")
    with pytest.raises(cluesmith.Unmet, match="its grade is probe"):
        cluesmith.minimize(hard, grade="path")
    with pytest.raises(cluesmith.NotUnique):
        cluesmith.minimize(hard.with_clues({}))
    with pytest.raises(cluesmith.InputError, match="no clue 'r1c1'"):
        cluesmith.minimize(hard, keep="r1c1")


@GENRES
@EACH
def test_redundant_clues_can_all_go_together(genre, seed):
    puzzle = full(genre, seed)
    found = cluesmith.diagnose(puzzle)
    assert (found.status, found.repaired) == ("unique", None)
    assert found.redundant
    assert answers(puzzle.without(found.redundant)) == 1


@GENRES
@EACH
def test_a_layout_and_an_answer_are_repaired_toward_that_answer(genre, seed):
    draft = full(genre, seed).with_clues({})
    found = cluesmith.diagnose(draft)
    assert found.status == "multiple"
    assert cluesmith.solve(found.repaired).answer == draft.answer
    assert answers(found.repaired) == 1
    assert all(answers(found.repaired.without([clue])) == 2 for clue in found.repaired.clues())
    assert cluesmith.check(draft, found.solution.other_answer).valid
    assert found.differ


@GENRES
@EACH
def test_a_draft_that_is_one_clue_short_gets_one(genre, seed):
    lean = cluesmith.minimize(full(genre, seed))
    draft = lean.without(list(lean.clues())[:1])
    repaired = cluesmith.diagnose(draft).repaired
    assert len(repaired.clues()) == len(lean.clues())
    assert draft.clues().items() <= repaired.clues().items()


@GENRES
@EACH
def test_a_conflict_is_a_minimal_set_of_clues(genre, seed):
    puzzle = full(genre, seed)
    clues = puzzle.clues()
    name = Random(seed).choice([name for name, value in clues.items() if value > 1])
    draft = puzzle.with_clues(clues | {name: clues[name] - 1})
    found = cluesmith.diagnose(draft)
    core = draft.without(clues.keys() - found.conflict)
    assert (found.status, answers(core)) == ("none", 0)
    assert name in found.conflict
    assert all(answers(core.without([clue])) for clue in found.conflict)


def mistyped(puzzle, seed):
    """The board with one clue changed so that it has no answer, and the name of that clue."""
    clues, random = puzzle.clues(), Random(seed)
    names = [name for name in clues if clues[name]]
    for name in random.sample(names, len(names)):
        for value in range(1, max(clues.values()) + 1):
            with suppress(cluesmith.InputError):
                if not answers(draft := puzzle.with_clues(clues | {name: value})):
                    return draft, name
    raise AssertionError("every slip left an answer")


@GENRES
@EACH
def test_a_mistyped_clue_that_is_not_needed_is_dropped(genre, seed):
    puzzle = full(genre, seed)
    draft, name = mistyped(puzzle, seed)
    found = cluesmith.diagnose(draft.replace(answer=None))
    assert found.repaired.clues() == puzzle.without([name]).clues()
    assert f"Dropping {name} makes it unique." in found.text


@GENRES
def test_a_mistyped_clue_that_is_needed_is_put_right(genre):
    lean = cluesmith.minimize(full(genre, 0))
    draft, _ = mistyped(lean, 0)
    assert cluesmith.diagnose(draft).repaired.clues() == lean.clues()
    guessed = cluesmith.diagnose(draft.replace(answer=None)).repaired
    assert answers(guessed) == 1
    assert len(draft.clues().items() - guessed.clues().items()) == 1
    assert guessed.clues().keys() <= draft.clues().keys()


@pytest.mark.parametrize("slips", [2, 12])
def test_several_mistyped_clues_are_dropped_and_the_rest_stay(slips):
    puzzle = full("sudoku", 0)
    wrong = Random(0).sample(list(puzzle.clues()), slips)
    clues = {name: v % 9 + 1 if name in wrong else v for name, v in puzzle.clues().items()}
    repaired = cluesmith.diagnose(puzzle.with_clues(clues, answer=None)).repaired
    assert answers(repaired) == 1
    assert slips > 2 or repaired.clues() == puzzle.without(wrong).clues()


@pytest.mark.parametrize(("copied", "onto"), [("r1c1", "r1c2"), ("r9c9", "r8c9")])
def test_two_equal_digits_side_by_side_are_named_as_that_pair(copied, onto):
    puzzle = full("sudoku", 1)
    draft = puzzle.with_clues(puzzle.clues() | {onto: puzzle.clues()[copied]})
    assert set(cluesmith.diagnose(draft).conflict) == {copied, onto}


@pytest.mark.parametrize("clues", [{"r2c3": 2}, {}, {"r2c3": 2, "r2c4": 2}])
def test_a_draft_that_is_too_hard_or_ambiguous_or_impossible_is_repaired_within_a_grade(clues):
    draft = board("snail", givens="-----/-----/-----/-----/-----").with_clues(clues)
    repaired = cluesmith.diagnose(draft, grade="Easy").repaired
    assert cluesmith.grade(repaired).label == "easy"
    assert cluesmith.diagnose(repaired, grade="easy").repaired is None


def test_no_repair_may_be_easy_enough():
    puzzle = board(
        "stitches", regions="ABBB/AAAB/ACCB/ACBB", row_holes="2 1 2 1", col_holes="1 3 2 0"
    )
    found = cluesmith.diagnose(puzzle, grade="line")
    assert (found.status, found.repaired) == ("unique", None)
    assert "No repair is unique and no harder than line" in found.text
    with pytest.raises(cluesmith.InputError, match="no stitches rung 'weave'"):
        cluesmith.diagnose(puzzle, grade="weave")


@pytest.mark.parametrize(
    ("givens", "status"), [("12.", "unique"), ("1..", "multiple"), ("11.", "none")]
)
def test_the_verdict_stands_when_time_runs_out_after_it(givens, status, monkeypatch):
    def too_late(*arguments):
        raise cluesmith.OutOfTime

    monkeypatch.setattr(SolvabilityCheck, "finishes", too_late)
    found = cluesmith.diagnose(board("kojun", regions="AAA", givens=givens))
    assert (found.status, found.repaired) == (status, None)
    assert found.text.endswith("Time ran out before more was found.")


def test_a_swap_is_named():
    found = cluesmith.diagnose(board("kojun", regions="AAA", givens="1.."))
    assert (found.certificate.kind, found.certificate.cells) == ("swap", ("r1c2", "r1c3"))
    assert found.differ == ("r1c2", "r1c3")


def test_a_twin_square_is_named_and_other_margins_avoid_it():
    found = cluesmith.diagnose(
        board("stitches", regions="AAA/ABA/AAC", row_holes="0 2 2", col_holes="0 2 2")
    )
    assert found.certificate.kind == "twin"
    assert found.certificate.cells == ("r2c2", "r2c3", "r3c2", "r3c3")
    assert answers(found.repaired) == 1
    assert cluesmith.check(found.puzzle, found.solution.answer).valid


def test_without_a_stored_answer_one_is_chosen_that_clues_can_single_out():
    found = cluesmith.diagnose(board("stitches", regions="BAC/BAC/BAA"))
    assert answers(found.repaired) == 1


def test_a_layout_whose_answers_all_share_their_margins_cannot_be_repaired():
    found = cluesmith.diagnose(board("stitches", regions="BAC/BAC/BAC"))
    assert (found.repaired, found.certificate) == (None, None)
    assert "no clue can repair this layout" in found.text


@pytest.mark.parametrize(
    ("genre", "regions", "kind"),
    [
        ("stitches", "AB/CC", "screen"),
        ("stitches", "AACC/AADC/AADB/AADB", "wall"),
        ("kojun", "CC/AC/AB/AB", "wall"),
        ("kojun", "AAB/CCD/EEF", "wall"),
    ],
)
def test_a_layout_with_no_answer_meets_a_wall(genre, regions, kind):
    found = cluesmith.diagnose(board(genre, regions=regions))
    assert (found.status, found.certificate.kind, found.conflict) == ("none", kind, ())


def test_marks_that_are_held_true_take_only_the_blame_that_is_theirs():
    draft = board("kojun", regions="AAA").place("r1c1", 1).place("r1c2", 1)
    found = cluesmith.diagnose(draft, use_marks=True)
    assert (found.status, found.certificate, found.conflict) == ("none", None, ())
    assert "the marks at r1c1 and r1c2" in found.text
    clashing = draft.with_clues({"r1c2": 3, "r1c3": 3})
    assert cluesmith.diagnose(clashing, use_marks=True).conflict == ("r1c2", "r1c3")


def test_a_stored_answer_is_left_aside_if_it_is_wrong_or_the_marks_shut_it_out():
    draft = board("kojun", regions="AAA").replace(answer=[[3, 2, 1]]).place("r1c1", 1)
    found = cluesmith.diagnose(draft, use_marks=True)
    assert "does not fit the marks" in found.text
    assert cluesmith.solve(found.repaired, use_marks=True).status == "unique"
    unsewn = board("stitches", regions="AB/AB").replace(answer=[])
    assert "breaks a law" in cluesmith.diagnose(unsewn).text


@pytest.mark.parametrize(
    ("givens", "status", "said"),
    [
        ("2 3 .", "unique", "It is not the stored answer, which does not fit r1c1 and r1c2."),
        ("2 . .", "multiple", "The stored answer does not fit r1c1, so it was left aside."),
    ],
)
def test_a_mistyped_given_that_does_not_clash_is_named_by_the_stored_answer(givens, status, said):
    draft = board("kojun", regions="AAA", givens=givens).replace(answer=[[3, 2, 1]])
    found = cluesmith.diagnose(draft)
    assert found.status == status
    assert said in found.text


def test_time_can_run_out():
    assert cluesmith.diagnose(full("kojun", 0), timeout=0).status == "unknown"


@pytest.mark.parametrize(("givens", "exit"), [("1 2 .", 0), ("1 . .", 1), ("1 1 .", 1)])
def test_the_commands(givens, exit):
    text = f"genre: kojun\nregions:\nAAA\ngivens:\n{givens}\n"
    told = CliRunner().invoke(app, ["diagnose", "-"], input=text)
    assert (told.exit_code, "┏" in told.stdout) == (exit, True)
    record = json.loads(CliRunner().invoke(app, ["diagnose", "-", "--json"], input=text).stdout)
    assert {"id", "status", "certificate", "differ", "conflict", "redundant", "repaired"} <= set(
        record
    )
    lean = CliRunner().invoke(app, ["minimize", "-"], input=text)
    assert (lean.exit_code, "error" in json.loads(lean.stdout)) == (exit, bool(exit))


def test_a_generated_board_that_is_changed_gets_an_id_of_its_own():
    [easy] = cluesmith.generate("kojun", size=6, grade="easy", seed=1)
    sparse = cluesmith.minimize(easy)
    assert sparse.id == sparse.fingerprint() != easy.id and "settings" not in sparse.extra
    assert cluesmith.minimize(easy, keep=easy.clues()) == easy
    assert cluesmith.minimize(easy.replace(id="mine")).id == "mine"

    draft = easy.with_clues({})
    repaired = cluesmith.diagnose(draft.replace(id=draft.fingerprint())).repaired
    assert repaired.id == repaired.fingerprint()
