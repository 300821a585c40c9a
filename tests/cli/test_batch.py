"""One piece of work on each puzzle of the input."""

import json

import pytest
from support.command import run
from support.verdicts import MALFORMED, MANY, NONE, ONE


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_batch_keeps_its_order_and_goes_on_past_a_bad_puzzle(jobs, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "first.json").write_text(json.dumps([ONE.to_record(), MANY.to_record()]))
    ran = run(f"solve first.json - --json --jobs {jobs}", MALFORMED, ONE.replace(id="mine"), NONE)
    assert [record["id"] for record in ran.records] == [1, 2, "split", "mine", 5]
    assert ran.records[2].keys() == {"id", "error"}
    assert "line 1" in ran.records[2]["error"] and "r1c1 and r1c3" in ran.records[2]["error"]


def test_marks_are_left_aside_with_a_word_unless_asked_for():
    marked = MANY.place("r1c1", 1)
    aside, used = run("count - --json", marked), run("count - --json --use-marks", marked)
    assert aside.records[0]["count"] == 6 and "--use-marks" in aside.err
    assert used.records[0]["count"] == 2 and not used.err


def test_a_title_cannot_restyle_the_terminal():
    assert "\x1b" not in run("solve -", ONE.replace(title="\x1b[2J", id="\x1b[31m")).out
