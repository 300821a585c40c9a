"""A genre from outside gets every feature. The workbench's tests play it too."""

import json
from dataclasses import replace
from random import Random

import msgspec
import pytest
from typer.testing import CliRunner

import cluesmith
from cluesmith import engine, testing
from cluesmith.cli.app import app

GENRE = pytest.importorskip("futoshiki", reason="install examples/futoshiki").GENRE

TEXT = "genre: futoshiki\ngivens:\n...\n...\n...\nsigns: r1c1<r1c2 r1c3>r1c2 r2c1>r3c1\n"
ANSWER = [[1, 2, 3], [3, 1, 2], [2, 3, 1]]


def run(*arguments, text=TEXT):
    result = CliRunner().invoke(app, list(map(str, arguments)), input=text)
    assert result.exception is None or isinstance(result.exception, SystemExit), result.exception
    return result


def record(*arguments, text=TEXT):
    return json.loads(run(*arguments, "-", "--json", text=text).stdout)


def test_the_kit():
    random = Random(1)
    boards = list(cluesmith.generate("futoshiki", size=4, count=6, seed=1))
    drafts = [board.without(random.sample(list(board.clues()), 1)) for board in boards]
    slips = [board.with_clues(board.clues() | {"r2c2": random.randint(1, 4)}) for board in boards]
    puzzles = [puzzle.replace(answer=None) for puzzle in boards + drafts + slips]
    assert {cluesmith.solve(puzzle).status for puzzle in puzzles} == {"unique", "multiple", "none"}
    testing.assert_all(puzzles)


def forgetful(board):
    """The signs, with no `rests_on`."""
    signs = GENRE.rung("sign").constraints(board)
    return [msgspec.structs.replace(each, rests_on=()) for each in signs]


def nested(board):
    """The signs, with a `rests_on` where it has no effect."""
    return [engine.Support(board.grid.cells, list(GENRE.rung("sign").constraints(board)))]


@pytest.fixture(params=[forgetful, nested])
def faulty(request):
    yield engine.rule("medium")(request.param)
    engine.register(GENRE)


def test_a_law_that_does_not_name_its_clues_makes_no_false_unique(faulty):
    rules = (GENRE.rung("line"), faulty)
    sampler = replace(GENRE.sampler, grades=rules)
    engine.register(replace(GENRE, ladder=rules, laws=rules, sampler=sampler))
    [board] = cluesmith.parse(TEXT)
    assert cluesmith.solve(board).status == "unique"
    for use in (
        cluesmith.minimize,
        cluesmith.diagnose,
        lambda _: list(cluesmith.generate("futoshiki", size=3, grade=faulty.name, seed=1)),
    ):
        with pytest.raises(cluesmith.Error, match=f"law {faulty.name} uses the clue .* `rests_on`"):
            use(board)


def test_the_kit_finds_a_rung_that_does_not_name_its_clues(faulty):
    engine.register(replace(GENRE, ladder=(*GENRE.laws, faulty), sampler=None))
    with pytest.raises(AssertionError, match=f"rung {faulty.name} still uses a clue that is off"):
        testing.assert_all(cluesmith.parse(TEXT))


def test_the_solving_commands():
    assert record("solve")["answer"] == ANSWER
    assert record("count", text=TEXT.split("signs")[0])["count"] == 12
    assert record("grade")["grade"] == "sign"
    assert record("explain")["solved"]
    hint = record("hint")
    assert hint["lead_up"][0]["rung"] == "sign" and hint["step"]["placed"]
    assert record("hint", "--set", "r1c1=2")["mistakes"] == ["r1c1"]
    broken = record("check", text=TEXT + "answer:\n123\n231\n312\n")["broken"]
    assert [(law["law"], law["cells"]) for law in broken] == [("sign", ["r2c1", "r3c1"])]


def test_the_setting_commands():
    assert record("minimize", text=TEXT.replace("r3c1", "r3c1 r2c2<r2c3"))["genre"] == "futoshiki"
    ambiguous = record("diagnose", text=TEXT.replace(" r2c1>r3c1", ""))
    assert record("solve", text=json.dumps(ambiguous["repaired"]))["status"] == "unique"
    impossible = record("diagnose", text=TEXT.replace("r3c1", "r3c1 r1c3<r2c3"))
    assert "r1c3-r2c3" in impossible["conflict"]


@pytest.mark.parametrize("grade", ["line", "sign", "fill", "chain", "probe"])
def test_generating(grade):
    [board] = cluesmith.generate("futoshiki", grade=grade, seed=1)
    assert cluesmith.count(board, engine="plain").count == 1
    assert cluesmith.grade(board).grade == grade


def test_a_chain_names_each_sign_that_it_crosses():
    blank = GENRE.puzzle(givens=[[None] * 5] * 5, signs=["r1c1<r1c2", "r2c2<r3c2"])

    def told(**marks):
        return [
            move.text for move in cluesmith.moves(blank.replace(marks=marks), rung="chain").moves
        ]

    assert (
        "AIC: if r1c1 is not 1, then it is 3. Then r1c2 is not 2, by the sign between r1c1 and "
        "r1c2, so it is 4. Then r4c2 is not 4, so it is 1. So r1c1 or r4c2 is 1, and either way "
        "1 leaves r4c1."
    ) in told(r1c1=[1, 3], r1c2=[2, 4], r4c2=[1, 4])
    assert any(text.endswith("by the sign between r2c2 and r3c2.") for text in told(r2c2=[3, 4]))


def test_text_pictures_books_and_studies(tmp_path):
    assert "signs: r1c1<r1c2 r1c2<r1c3 r2c1>r3c1" in run("convert", "-", "--to", "text").stdout
    assert "<" in run("draw", "-").stdout
    for command, name, start in [("draw", "f.png", b"\x89PNG"), ("book", "f.pdf", b"%PDF")]:
        assert run(command, "-", "-o", tmp_path / name).exit_code == 0
        assert (tmp_path / name).read_bytes().startswith(start)
    assert "sign" in run("study", "ablation", "-", "--jobs", 1).stdout
