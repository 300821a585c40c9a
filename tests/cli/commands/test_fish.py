"""The `fish` commands, as a script or a person meets them."""

import json
from fractions import Fraction

import pytest
from support.command import run
from support.corpus import records, shared

from cluesmith.cli.commands.fish import show

SQUIRMBAG = r"r348c8b1\r12c567b9"
BLANK = "." * 81


@pytest.fixture
def twos():
    return str(shared("samples/sudoku/one-digit.txt"))


def fish(*words, input=""):
    return run(" ".join(["fish", *words]), input)


def objects(*words, input=""):
    return fish(*words, "--json", input=input).records


def test_show():
    [shown] = objects("show", SQUIRMBAG)
    assert list(shown) == ["fish", "name", "size", "fin_sectors", "excess", "pattern"]
    assert (shown["name"], shown["size"], shown["fin_sectors"]) == ("Finned Mutant Squirmbag", 5, 1)
    assert "/ / / | / . . | . / /" in fish("show", SQUIRMBAG).out


def test_show_suggests_the_covers_for_an_almost_fish(twos):
    arguments = ("show", "r3348c8/c56b239", "--grid", twos)
    [shown] = objects(*arguments)
    assert (shown["valid"], shown["obstacles"]) == (False, ["r3c7", "r4c7"])
    assert shown["eliminations"] == []
    assert {"r1c6", "r2c5", "r7c7"} <= set(shown["potential"])
    assert "With --cover c7" in fish(*arguments).out
    assert objects(*arguments, "--strike", "r3c7=2,r4c7=2")[0]["valid"]


def test_add(twos):
    [total] = objects("add", "r348c8/c56b39", "r3/b2", "--cover", "c7", "--grid", twos)
    assert (total["fish"], total["eliminations"]) == (r"r3348c8\c567b239", ["r1c6", "r2c5", "r7c7"])


def test_simplify_prints_moves_that_move_repeats():
    [simple] = objects("simplify", "r3348c8/c567b239")
    options = [word for move in simple["moves"] for word in (f"--{move['move']}", move["sectors"])]
    assert simple["fish"] == objects("move", "r3348c8/c567b239", *options)[0]["fish"] == SQUIRMBAG
    assert "trade r123 for b123" in fish("simplify", "r3348c8/c567b239").out


def test_a_hodoku_text_brings_its_digit_and_a_siamese_shows_twice(capsys):
    record = next(r for r in records("fish") if r["expected"]["hodoku"].startswith("Siamese"))
    show(record["expected"]["hodoku"], grid=json.dumps(record), as_json=True)
    shown = map(json.loads, capsys.readouterr().out.splitlines())
    assert [each["valid"] for each in shown] == [True, True]


def test_find_reads_diagrams_and_puzzles_and_goes_on_after_a_fault(twos):
    result = fish("find", twos, "55" + BLANK[2:], BLANK, "--json")
    diagram, clash, blank = result.records
    assert [each["cell"] for each in diagram["found"]] == ["r1c6", "r2c5", "r7c7"]
    assert "r1c1 and in r1c2" in clash["error"]
    assert (blank, result.exit) == ({"id": 3, "found": []}, 2)


def test_find_gives_exact_weights_where_there_is_no_fish():
    record = next(r for r in records("fish") if r["expected"].get("no_fish"))
    cell, digit = record["expected"]["no_fish"][0], str(record["expected"]["digit"])
    [result] = objects("find", "-", "--digit", digit, input=json.dumps(record))
    [found] = [each for each in result["found"] if each["cell"] == cell]
    assert found["fish"] is None
    assert sum(map(Fraction, found["weights"].values())) == 9
    assert "no fish shows it" in fish("find", "-", "--digit", digit, input=json.dumps(record)).out


@pytest.mark.parametrize(
    ("arguments", "grid", "cause"),
    [
        ("show r1/x", "", "at character 4"),
        ("show r1/c1 --grid -", BLANK, "--digit"),
        ("show r1/c1 --strike r1c1=1", "", "--grid"),
        ("show r1/c1 --grid -", f"{BLANK}\n{BLANK}", "one position"),
        ("show r1/c1 --grid -", '{"genre": "kojun", "regions": [[1]]}', "not a kojun board"),
        ("move r1/c1 --cancel r1", "", "covers lack r1"),
    ],
)
def test_a_bad_request_is_refused(arguments, grid, cause):
    ran = fish(arguments, input=grid)
    assert (ran.exit, ran.out) == (2, "")
    assert cause in ran.err
