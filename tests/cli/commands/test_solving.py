"""The solving commands: their JSON, their exit statuses, and what they show a person."""

import pytest
from support.boards import huge_boards, kojun, stitches
from support.command import run
from support.verdicts import ANSWER, HALL, MALFORMED, MANY, NONE, ONE, PROBE

STEP = {"rung", "text", "removed", "placed", "because"}


def only(arguments, puzzle):
    [record] = run(f"{arguments} - --json", puzzle).records
    return record


def test_solve():
    one, many, none = run("solve - --json", ONE, MANY, NONE).records
    assert one == {"id": 1, "status": "unique", "answer": ANSWER, "other_answer": None}
    assert many["status"] == "multiple" and None is not many["answer"] != many["other_answer"]
    assert (none["status"], none["answer"], none["other_answer"]) == ("none", None, None)
    assert only("solve", HALL)["answer"] == ["r1c1-r1c2", "r2c2-r3c2", "r3c3-r4c3"]
    assert sorted(only("solve", PROBE)["answer"][0]) == [0, 0, 1, 2, 3]


def test_a_long_list_of_large_answers_is_not_all_drawn():
    out = run("answers - --limit 40", huge_boards()["kojun"]).out
    assert "at least 40 answers" in out and out.count("┏") == 12
    assert out.endswith("These are the first 12; --json lists them all.\n")
    assert "--json" not in run("answers - --limit 4", MANY).out


def test_answers():
    one, many, none = run("answers - --json --limit 4", ONE, MANY, NONE).records
    assert one == {"id": 1, "status": "unique", "count": 1, "exact": True, "answers": [ANSWER]}
    assert (len(many["answers"]), many["exact"]) == (4, False)
    assert (none["status"], none["answers"], none["exact"]) == ("none", [], True)


@pytest.mark.parametrize(
    ("options", "board", "count", "exact"),
    [
        ("", MANY, 6, True),
        ("", NONE, 0, True),
        ("--without once --without neigh", kojun("AAA"), 27, True),
        ("--limit 6", MANY, 6, False),
        ("", kojun("AAAAAA"), 500, False),
        *[
            (f"--limit 0 --engine {e}", kojun("AAAAAA"), 720, True)
            for e in ("search", "sat", "plain")
        ],
    ],
)
def test_count(options, board, count, exact):
    record = only(f"count {options}", board)
    assert (record["count"], record["exact"]) == (count, exact)


def test_check():
    assert only("check", ONE.replace(answer=ANSWER)) == {"id": 1, "valid": True, "broken": []}
    record = only("check", kojun("A/A").replace(answer=[[1], [2]]))
    [broken] = record["broken"]
    assert (record["valid"], broken["law"], broken["cells"]) == (False, "order", ["r1c1", "r2c1"])


def test_grade():
    record = only("grade", HALL)
    assert (record["status"], record["grade"], record["label"]) == ("unique", "hall", "medium")
    assert record["score"] > 0 and record["uses"]["hall"] > 0
    assert set(record["uses"]) <= {"pair", "block", "line", "hall"}
    assert only("grade", MANY) == {"id": 1, "status": "multiple"}


def test_explain():
    record = only("explain", PROBE)
    assert (record["status"], record["solved"], record["contradiction"]) == ("unique", True, None)
    assert record["puzzle"] == PROBE.to_record()
    assert record["start"]["r2c3"] == ["2"]
    assert record["start"]["r1c1"] == ["1", "2", "3", ".1", ".2", ".3"]
    assert record["candidates"].keys() == record["start"].keys()
    assert all(step.keys() >= STEP for step in record["steps"])
    probe = next(step for step in record["steps"] if step["rung"] == "probe")
    assert probe["removed"] == [probe["assume"]] and probe["proof"][-1]["removed"] == []
    assert all(link.keys() >= STEP for link in probe["proof"])


def test_a_placement_is_also_the_removal_of_the_other_values():
    first = only("explain", stitches("AB"))["steps"][0]
    assert (first["placed"], first["removed"]) == ([["r1c1-r1c2", "yes"]], [["r1c1-r1c2", "no"]])


def test_explain_ends_with_the_contradiction():
    for record in (only("explain", NONE), only("explain --set r1c1=1", ONE)):
        assert not record["solved"] and record["contradiction"].keys() >= STEP


def test_explain_takes_marks_from_the_options():
    record = only("explain --set r1c1=2 --strike r1c2=1", MANY)
    assert record["solved"] and record["candidates"] == {
        "r1c1": ["2"],
        "r1c2": ["3"],
        "r1c3": ["1"],
    }


def test_hint():
    record = only("hint", HALL)
    assert (record["status"], record["mistakes"]) == ("unique", [])
    assert all(step.keys() >= STEP for step in [record["step"], *record["lead_up"]])
    record = only("hint --strike r1c1=3", ONE)
    assert (record["mistakes"], record["step"], record["lead_up"]) == (["r1c1"], None, [])


@pytest.mark.parametrize(
    ("arguments", "inputs", "status"),
    [
        *[(f"{verb} -", [ONE], 0) for verb in ("solve", "count", "grade", "explain", "hint")],
        *[(f"{verb} -", [b], 1) for verb in ("solve", "grade", "explain") for b in (MANY, NONE)],
        *[(f"{verb} -", [MANY, NONE], 0) for verb in ("count", "hint")],
        *[(f"{v} - --timeout 0", [ONE], 3) for v in ("solve", "count", "grade", "explain", "hint")],
        ("check -", [ONE.replace(answer=ANSWER)], 0),
        ("check -", [ONE.replace(answer=ANSWER[::-1])], 1),
        ("check -", [ONE], 2),
        ("explain - --up-to line", [HALL], 1),
        ("explain - --without hall", [HALL], 0),
        ("explain - --up-to nonsense", [HALL], 2),
        ("explain - --set r9c9=1", [ONE], 2),
        ("explain - --set r1c1", [ONE], 2),
        ("hint - --stage 4", [ONE], 2),
        ("count - --limit -1", [ONE], 2),
        ("count - --engine magic", [ONE], 2),
        ("solve - --genre chess", [ONE], 2),
        ("solve - --timeout nan", [ONE], 2),
        ("solve -", [], 2),
        ("solve", [], 2),
        ("solve no-such-file.txt", [], 2),
        ("solve -", [MANY, MALFORMED, ONE], 2),
        ("solve - --timeout 0", [ONE, MALFORMED], 3),
    ],
)
def test_exit_status(arguments, inputs, status):
    for form in ("", " --json"):
        ran = run(arguments + form, *inputs)
        assert ran.exit == status, ran
        assert ran.err if status == 2 else ran.out
