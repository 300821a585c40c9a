"""Many puzzles, bad ones among them, and sources that hold none."""

import gc
import json
import subprocess
import sys

import pytest
from formats.specimens import (
    JANKO,
    KOJUN,
    KOJUN_TEXT,
    LINE,
    PUZZLEKIT,
    PZPRV3,
    ROWS,
    SNAIL,
    SPECIMENS,
    SUDOKU,
    URL,
)
from typer.testing import CliRunner

from cluesmith import InputError, parse, read, write
from cluesmith.cli.app import app
from cluesmith.formats import stream
from cluesmith.formats.reading import lines

JSON, TASK = SPECIMENS["json"][0], SPECIMENS["task"][0]
GRID = "\n".join(ROWS) + "\n\n"


@pytest.mark.parametrize(
    ("good", "bad", "line"),
    [
        (JSON, JSON[:40] + "\n", 1),
        (JSON, JSON[: JSON.index("[")] + "\n", 1),
        (JSON, "oops\n", 1),
        (JSON, "[1, 2]\n", 1),
        (KOJUN_TEXT, KOJUN_TEXT.replace("1", "7"), 6),
        (PUZZLEKIT, PUZZLEKIT.replace("- - -", "- 9 -"), 3),
        (URL + "\n", URL[:-4] + "\n", 1),
        (URL + "\n", JSON, 1),
        (PZPRV3, PZPRV3.replace("1 0 ", "1 2 ", 1), 6),
        (JANKO, JANKO.replace("1 - -", "3 - -"), 6),
        (TASK, "2_1;\n", 1),
        (LINE + "\n", LINE[1:] + "\n", 1),
        (LINE + "\n", "oops\n", 1),
        (GRID, GRID[10:], 1),
    ],
)
def test_a_bad_puzzle_costs_only_itself(tmp_path, good, bad, line):
    (path := tmp_path / "batch").write_text(good + bad + good)
    before, failure, after = stream(path)
    assert [before.puzzle] == [after.puzzle] == parse(good)
    assert str(failure.error).startswith(f"{path}, line {good.count(chr(10)) + line}: ")


def test_a_bad_first_line_is_not_taken_for_a_title():
    assert [bool(entry.error) for entry in stream(f"{LINE[2:]}\n{LINE}")] == [True, False]


@pytest.mark.parametrize(
    "text", ['{"id": "a", "genre": "kojun"}', '{"id": "a", "genre": \n', "genre: what\nid: a"]
)
def test_a_bad_puzzle_keeps_its_id(text):
    [entry] = stream(text)
    assert (entry.id, entry.puzzle) == ("a", None)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("absent", "no such file"),
        ("empty", "no puzzle"),
        ("", "directory"),
        ("x" * 300, "too long"),
    ],
)
def test_a_source_with_nothing_to_read_gives_one_error(tmp_path, name, cause):
    (tmp_path / "empty").touch()
    [entry] = stream(tmp_path / name)
    assert cause in entry.error.cause and entry.error.source == str(tmp_path / name)


def test_an_argument_may_be_the_puzzle_itself():
    assert read(URL) + read(LINE) == [KOJUN, SUDOKU]


def test_parse_opens_no_file(tmp_path):
    (path := tmp_path / "board").write_text(KOJUN_TEXT)
    with pytest.raises(InputError, match="no format"):
        parse(str(path))


def test_json_is_read_across_the_pieces_of_a_long_line(monkeypatch):
    puzzles = [KOJUN.replace(title='}{ \\"\\' * n) for n in range(40)]
    monkeypatch.setattr(lines, "LONGEST_LINE", 37)
    assert parse(json.dumps([puzzle.to_record() for puzzle in puzzles])) == puzzles


@pytest.mark.parametrize("text", [JSON, KOJUN_TEXT, PUZZLEKIT, URL + "\n", LINE + "\n"])
def test_memory_does_not_grow_with_the_batch(tmp_path, text):
    (path := tmp_path / "batch").write_text(text * 251)
    held = []
    for number, entry in enumerate(stream(path)):
        assert entry.error is None
        if number in (40, 240):
            gc.collect()
            held.append(sys.getallocatedblocks())
    (path := tmp_path / "long").write_text(text * 10**5)
    entries = stream(path)
    next(entries)
    # Anything kept for each puzzle, or a file read whole, would take a block a puzzle.
    assert held[1] - held[0] < 150 and sys.getallocatedblocks() - held[1] < 10**4


def test_our_formats_load_no_other_format_or_genre():
    script = f"import cluesmith, sys; cluesmith.parse({JSON!r}); cluesmith.parse({KOJUN_TEXT!r})"
    loaded = subprocess.check_output(
        [sys.executable, "-c", script + "; print(*sys.modules)"], text=True
    )
    unwanted = {"pyexpat", "cluesmith.formats.sites.puzzlink", "cluesmith.builtin.sudoku"}
    assert "cluesmith.builtin.kojun" in loaded and not unwanted & set(loaded.split())


def convert(*arguments, input=None):
    return CliRunner().invoke(app, ["convert", *map(str, arguments)], input=input)


def test_convert_goes_on_past_what_it_cannot_read_or_write():
    text = JSON + "oops\n" + write(SNAIL) + JSON
    result = convert("-", "--to", "puzzlekit", input=text.encode("utf-16"))
    assert (result.exit_code, result.stdout) == (2, f"{PUZZLEKIT}\n{PUZZLEKIT}")
    assert "standard input, line 2: expected a JSON object" in result.stderr
    assert "standard input, line 3: the puzzlekit format cannot hold" in result.stderr


def test_convert_says_when_marks_are_lost():
    marked = write(KOJUN.place("r1c1", 3))
    assert "marks" in convert("-", "--to", "url", input=marked).stderr
    assert convert("-", "--to", "pzprv3", input=marked).stderr == ""


def test_convert_writes_a_file_but_never_over_its_input_or_with_nothing(tmp_path):
    path = tmp_path / "out.txt"
    assert convert(URL, "--to", "text", "-o", path).exit_code == 0
    assert "this is an input" in str(convert(path, "--to", "url", "-o", path).exception)
    assert convert(tmp_path / "absent", "--to", "url", "-o", path, "--force").exit_code == 2
    assert read(path) == [KOJUN]


def test_convert_ends_quietly_when_its_pipe_closes(tmp_path):
    (path := tmp_path / "batch").write_text(JSON * 2000)
    command = [sys.executable, "-m", "cluesmith", "convert", path, "--to", "json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert parse(process.stdout.readline()) == [KOJUN]
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
