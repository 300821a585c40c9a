"""The verb that runs a study."""

import re
from pathlib import Path

import pytest

import cluesmith
from cluesmith.studies.catalogue import DESIGNS
from cluesmith.studies.common import boards
from cluesmith.studies.kojun import studies as kojun
from cluesmith.studies.stitches import sewing
from cluesmith.studies.stitches import studies as stitches

pytestmark = pytest.mark.usefixtures("smaller")


def test_every_study_has_a_test():
    source = "".join(path.read_text() for path in Path(__file__).parent.glob("*/test_studies.py"))
    tested = {name.replace("_", "-") for name in re.findall(r"def test_(\w+)", source)}
    assert DESIGNS.keys() - tested == {"ablation"}  # It has a file of its own.


@pytest.mark.parametrize(("name", "sizes"), [("kojun-swaps", None), ("stitches-ladder", 8)])
def test_a_seed_gives_one_table_at_any_number_of_jobs(name, sizes):
    alone, shared_out, other = (
        cluesmith.study(name, samples=4, seed=seed, jobs=jobs, sizes=sizes)
        for seed, jobs in [(1, 1), (1, 3), (2, 1)]
    )
    assert alone == shared_out and alone.rows != other.rows


# For each setting: a small value, and another.
VALUES = {
    "size": (5, 6),
    "sizes": (5, 6),
    "blocks": (4, 3),
    "stitches": (1, 2),
    "region_sizes": ("4-7", "5-8"),
    "vbias": (0.5, 0.25),
}


@pytest.mark.parametrize("name", [name for name, design in DESIGNS.items() if design.settings])
def test_every_setting_changes_the_boards_or_the_rows(name, monkeypatch):
    asked = set()

    def spy_on(module, sampler):
        real = getattr(module, sampler)
        monkeypatch.setattr(module, sampler, lambda *args: asked.add(args[:-1]) or real(*args))

    def outcome(settings):
        asked.clear()
        return cluesmith.study(name, samples=3, **settings).rows, set(asked)

    spy_on(stitches, "cut")
    spy_on(sewing, "cut")
    spy_on(kojun, "grown")
    monkeypatch.setattr(stitches, "bank", lambda genre: [])
    monkeypatch.setattr(stitches, "SMALL_SIDES", [2])
    monkeypatch.setattr(kojun, "PLAIN_NODES", 100)
    values = {"sizes": ("2x3", "3x2")} if name == "kojun-census" else VALUES
    small = {each.dial.name: values[each.dial.name][0] for each in DESIGNS[name].settings}
    usual = outcome(small)
    assert [key for key in small if outcome(small | {key: values[key][1]}) == usual] == []


def test_other_peoples_figures_are_shown_for_the_usual_settings_alone():
    usual, same, varied = (
        cluesmith.study("kojun-vbias", samples=5, **settings)
        for settings in ({}, {"size": "6x6", "region-sizes": (4, 7)}, {"size": (5, 6)})
    )
    assert usual == same and "reference" in str(usual) and "Published" in str(usual)
    assert "reference" not in str(varied) and "Published" not in str(varied)
    assert "5 samples, size=5x6\n" in str(varied) and "partitions of 5x6" in str(varied)


def test_settings_that_give_no_board_end_the_study(monkeypatch):
    monkeypatch.setattr(boards, "MOST_DRAWS", 20)
    with pytest.raises(cluesmith.Unmet, match="none of 20 draws"):
        cluesmith.study("kojun-swaps", samples=1, region_sizes=1)


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("kojun", {}, "no study 'kojun'; choose from ablation, stitches-clues"),
        ("kojun-sizes", {"samples": 0}, "number of samples"),
        ("kojun-sizes", {"seed": "1"}, "seed: expected a whole number"),
        ("kojun-sizes", {"ladder": ["once"]}, "only the study ablation"),
        ("kojun-sizes", {"puzzles": []}, "draws its own boards"),
        ("kojun-swaps", {"blocks": 3}, "no kojun-swaps setting 'blocks'; choose from sizes, "),
        ("kojun-swaps", {"sizes": [4, 99]}, "from 3 to 12, not 99"),
        ("kojun-swaps", {"sizes": []}, "not nothing"),
        ("kojun-swaps", {"sizes": 4, "size": 5}, "set twice"),
        ("kojun-swaps", {"vbias": "0,1"}, "a number from 0 to 1"),
        ("kojun-census", {"sizes": "2x8"}, "too many to count"),
        ("snail-ladder", {"sizes": "5x6"}, "a side from 3 to 7"),
        ("stitches-screen", {"sizes": 3, "blocks": 10}, "no room for 10"),
        ("sudoku-fish", {"sizes": 4}, "has no settings"),
        ("ablation", {}, "needs some puzzles"),
        ("ablation", {"puzzles": "boards.jsonl"}, "read it first"),
    ],
)
def test_a_bad_request(name, options, words):
    with pytest.raises(cluesmith.InputError, match=words):
        cluesmith.study(name, **options)
