import csv
import json
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support.boards import kojun
from typer.testing import CliRunner

import cluesmith
from cluesmith.cli.app import app
from cluesmith.engine import rule
from cluesmith.studies import catalogue

KOJUN = str(Path(__file__).parents[3] / "examples" / "kojun.txt")


def study(*words):
    return CliRunner().invoke(app, ["study", *map(str, words), "--jobs=1"], catch_exceptions=False)


def test_without_a_name_the_studies_are_listed():
    names = [json.loads(line)["study"] for line in study("--json").stdout.splitlines()]
    assert len(names) == 17 and names == [line.split()[0] for line in study().stdout.splitlines()]


def test_an_unknown_name_lists_the_known_ones_and_nothing_heavy_is_loaded():
    command = [sys.executable, "-X", "importtime", "-m", "cluesmith", "study", "nonsense"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 2 and all(name in done.stderr for name in catalogue.DESIGNS)
    assert not any(heavy in done.stderr for heavy in ("matplotlib", "numpy", "studies.ablation"))


def test_the_files_hold_what_was_printed(tmp_path):
    folder = tmp_path / "new" / "folder"
    printed = json.loads(
        study("kojun-vbias", "--samples=5", "--seed=7", "--json", "-o", folder).stdout
    )
    assert printed == json.loads((folder / "kojun-vbias.json").read_text())
    assert (printed["study"], printed["seed"], printed["settings"]["samples"]) == (
        "kojun-vbias",
        7,
        5,
    )
    with (folder / "kojun-vbias.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    assert [float(row["has_answer"]) for row in rows] == [r["has_answer"] for r in printed["rows"]]
    assert {(row["seed"], row["version"]) for row in rows} == {("7", printed["version"])}
    assert "seed 7" in "".join(ElementTree.parse(folder / "kojun-vbias.svg").getroot().itertext())
    assert (folder / "kojun-vbias.png").read_bytes().startswith(b"\x89PNG")


def test_a_board_that_cannot_be_read_is_named_and_the_rest_are_measured(tmp_path):
    (tmp_path / "bad.json").write_text('{"genre": "kojun"}')
    done = study("ablation", tmp_path / "bad.json", KOJUN, "--ladder", "once,order")
    assert done.exit_code == 2 and "bad.json" in done.stderr
    assert "1 board: kojun" in done.stdout and "order" in done.stdout and "neigh" not in done.stdout


def test_all_gives_puzzles_only_to_the_studies_that_take_them(monkeypatch):
    for name in set(catalogue.DESIGNS) - {"ablation", "kojun-vbias", "sudoku-fish"}:
        monkeypatch.delitem(catalogue.DESIGNS, name)
    for puzzles, first in ([KOJUN], ["ablation"]), ([], []):
        lines = study("all", *puzzles, "--samples=1", "--json").stdout.splitlines()
        assert [json.loads(x)["study"] for x in lines] == [*first, "kojun-vbias", "sudoku-fish"]


def test_settings_are_listed_and_recorded(tmp_path):
    assert "region_sizes" in study("kojun-swaps", "--help").stdout
    assert "region_sizes" not in study("snail-brute", "--help").stdout
    study(
        "kojun-swaps", "--samples=2", "--set=sizes=4,4x5", "--set=region-sizes=3-6", "-o", tmp_path
    )
    with (tmp_path / "kojun-swaps.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    assert {row["size"] for row in rows} == {"4x4", "4x5"}
    assert {row["set"] for row in rows} == {"sizes=4x4,4x5 region_sizes=3-6"}


@pytest.mark.parametrize(
    ("name", "setting", "words"),
    [("all", "sizes=4", "for one study"), ("kojun-swaps", "sizes", "takes KEY=VALUE")],
)
def test_a_bad_setting(name, setting, words):
    with pytest.raises(cluesmith.InputError, match=words):
        study(name, "--set", setting)


def test_an_input_is_never_overwritten(tmp_path):
    boards = tmp_path / "ablation.json"
    boards.write_text(text := json.dumps(kojun("A/A").to_record()))
    with pytest.raises(cluesmith.InputError, match="this is an input"):
        study("ablation", boards, "-o", tmp_path)
    with pytest.raises(cluesmith.InputError, match="cannot be written"):
        study("kojun-census", "-o", boards)
    assert boards.read_text() == text


def test_progress_is_told_of_every_board():
    told = []

    @contextmanager
    def progress(what, total):
        yield lambda done: told.append((what, done, total))

    cluesmith.study("ablation", [kojun("A/A")] * 2, progress=progress)
    assert told == [("ablation: kojun", 1, 2), ("ablation: kojun", 2, 2)]


def test_a_rungs_name_stays_text():
    def odd(board):
        return []

    odd.__name__ = "<b>|$x^$"
    result = cluesmith.study("ablation", kojun("A/A"), ladder=[rule("easy")(odd)])
    assert "&lt;b&gt;|$x^$" in result._repr_html_() and r"\<b>\|$x^$" in result.markdown()
