"""The `fish` commands, as a script or a person meets them."""

import json
from fractions import Fraction

import pytest
from support.corpus import records, shared
from typer.testing import CliRunner

from cluesmith import InputError
from cluesmith.cli import app

SQUIRMBAG = r"r348c8b1\r12c567b9"
BLANK = "." * 81


@pytest.fixture
def twos():
    return str(shared("samples/sudoku/one-digit.txt"))


def run(*arguments, input=None):
    return CliRunner().invoke(app, ["fish", *arguments], input=input, catch_exceptions=False)


def objects(*arguments, input=None):
    return list(map(json.loads, run(*arguments, "--json", input=input).stdout.splitlines()))


def test_show():
    [shown] = objects("show", SQUIRMBAG)
    assert list(shown) == ["fish", "name", "size", "fin_sectors", "excess", "pattern"]
    assert (shown["name"], shown["size"], shown["fin_sectors"]) == ("Finned Mutant Squirmbag", 5, 1)
    assert "/ / / | / . . | . / /" in run("show", SQUIRMBAG).stdout


def test_show_suggests_the_covers_for_an_almost_fish(twos):
    arguments = ("show", "r3348c8/c56b239", "--grid", twos)
    [shown] = objects(*arguments)
    assert (shown["valid"], shown["obstacles"]) == (False, ["r3c7", "r4c7"])
    assert shown["eliminations"] == []
    assert {"r1c6", "r2c5", "r7c7"} <= set(shown["potential"])
    assert "With --cover c7" in run(*arguments).stdout
    assert objects(*arguments, "--strike", "r3c7=2,r4c7=2")[0]["valid"]


def test_add(twos):
    [total] = objects("add", "r348c8/c56b39", "r3/b2", "--cover", "c7", "--grid", twos)
    assert (total["fish"], total["eliminations"]) == (r"r3348c8\c567b239", ["r1c6", "r2c5", "r7c7"])


def test_simplify_prints_moves_that_move_repeats():
    [simple] = objects("simplify", "r3348c8/c567b239")
    options = [word for move in simple["moves"] for word in (f"--{move['move']}", move["sectors"])]
    assert simple["fish"] == objects("move", "r3348c8/c567b239", *options)[0]["fish"] == SQUIRMBAG
    assert "trade r123 for b123" in run("simplify", "r3348c8/c567b239").stdout


def test_a_hodoku_text_brings_its_digit():
    record = next(r for r in records("fish") if r["expected"]["hodoku"].startswith("Siamese"))
    shown = objects("show", record["expected"]["hodoku"], "--grid", "-", input=json.dumps(record))
    assert [each["valid"] for each in shown] == [True, True]


def test_find_reads_diagrams_and_puzzles_and_goes_on_after_a_fault(twos):
    result = run("find", twos, "55" + BLANK[2:], BLANK, "--json")
    diagram, clash, blank = map(json.loads, result.stdout.splitlines())
    assert [each["cell"] for each in diagram["found"]] == ["r1c6", "r2c5", "r7c7"]
    assert "r1c1 and in r1c2" in clash["error"]
    assert (blank, result.exit_code) == ({"id": 3, "found": []}, 2)


def test_find_gives_exact_weights_where_there_is_no_fish():
    record = next(r for r in records("fish") if r["expected"].get("no_fish"))
    cell, digit = record["expected"]["no_fish"][0], str(record["expected"]["digit"])
    [result] = objects("find", "-", "--digit", digit, input=json.dumps(record))
    [found] = [each for each in result["found"] if each["cell"] == cell]
    assert found["fish"] is None
    assert sum(map(Fraction, found["weights"].values())) == 9
    assert "no fish shows it" in run("find", "-", "--digit", digit, input=json.dumps(record)).stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("show", "r1/x"), "at character 4"),
        (("show", "r1/c1", "--grid", BLANK), "--digit"),
        (("show", "r1/c1", "--strike", "r1c1=1"), "--grid"),
        (("show", "r1/c1", "--grid", f"{BLANK}\n{BLANK}"), "one position"),
        (("show", "r1/c1", "--grid", '{"genre": "kojun", "regions": [[1]]}'), "not a kojun board"),
        (("move", "r1/c1", "--cancel", "r1"), "covers lack r1"),
    ],
)
def test_a_bad_request_is_refused(arguments, cause):
    with pytest.raises(InputError, match=cause):
        run(*arguments)
