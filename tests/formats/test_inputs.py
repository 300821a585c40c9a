"""Files in the shapes that people hold. Two JSON files beside them have the right values."""

import json
import shutil
from pathlib import Path

import pytest
from support.command import run

from cluesmith import parse, read, write

INPUTS = Path(__file__).with_name("inputs")
EXPECTED = json.loads((INPUTS / "expected.json").read_text())
COMMANDS = json.loads((INPUTS / "commands.json").read_text("utf-8"))


def line_of(table):
    return "".join(str(digit or ".") for row in table for digit in row)


@pytest.mark.parametrize("name", EXPECTED)
def test_a_file_gives_its_puzzles_and_no_more(name):
    right, done = EXPECTED[name], run(["convert", str(INPUTS / name), "--to", "json"])
    assert (done.exit, done.err) == (0, "")
    puzzles = parse(done.out)
    if "regions" in right:
        [record] = map(json.loads, done.out.splitlines())
        assert (record["givens"], record["regions"]) == (right["givens"], right["regions"])
        return
    assert [line_of(puzzle.givens) for puzzle in puzzles] == right["givens"]
    assert [line_of(p.answer) for p in puzzles if p.answer] == right.get("answers", [])
    for cell, digit in right.get("entries", {}).items():
        assert puzzles[0].marks[cell] == (digit,)


def shown(record, name, right):
    """A field of a board, as `commands.json` writes it."""
    if name in ("givens", "answer"):
        return "".join("." if cell is None else str(cell) for row in record[name] for cell in row)
    if name == "marks":
        return {cell: "".join(record[name][cell]) for cell in right}
    return record[name] if name == "regions" else str(record[name])


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_gives_the_right_boards_or_names_the_cause(name, tmp_path, monkeypatch):
    shutil.copy(INPUTS / name, tmp_path)
    monkeypatch.chdir(tmp_path)
    case = COMMANDS[name]
    done = run(case["command"])
    assert done.exit == (2 if "refusal" in case else 0)
    if "refusal" in case:
        assert any(word in done.err.replace(name, "").lower() for word in case["refusal"])
    elif "writes" in case:
        output, text = case["writes"]
        assert text in Path(output).read_text("utf-8")
    else:
        for record, right in zip(done.records, case["boards"], strict=True):
            assert {key: shown(record, key, right[key]) for key in right} == right


@pytest.mark.parametrize(
    ("name", "complaint", "count"),
    [
        ("csv-leading-zero.csv", "line 2: a Sudoku line has 81 cells, but this one has 80", 0),
        ("first-line-dropped.jsonl", 'line 1: \'"genre":"snail"', 1),
        ("sudoku-x-link.txt", "line 1: this Sudoku is a variant", 0),
    ],
)
def test_what_cannot_be_read_is_reported(name, complaint, count):
    done = run(["convert", str(INPUTS / name), "--to", "json"])
    assert (done.exit, len(done.out.splitlines())) == (2, count)
    assert complaint in done.err


def test_a_table_s_id_is_kept():
    assert read(INPUTS / "csv-id.csv")[0].id == "101"


def test_the_info_line_has_no_slash():
    [puzzle] = read(INPUTS / "pzprv3-source-slash.json")
    text = write(puzzle, "pzprv3")
    assert "/" not in text and parse(text)[0].source == "https://example.org/p/1"
