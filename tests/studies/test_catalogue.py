"""The verb that runs a study."""

import re
from pathlib import Path

import pytest

import cluesmith
from cluesmith.studies.catalogue import DESIGNS

pytestmark = pytest.mark.usefixtures("smaller")


def test_every_study_has_a_test():
    source = "".join(path.read_text() for path in Path(__file__).parent.glob("*/test_studies.py"))
    tested = {name.replace("_", "-") for name in re.findall(r"def test_(\w+)", source)}
    assert DESIGNS.keys() - tested == {"ablation"}  # It has a file of its own.


@pytest.mark.parametrize("name", ["kojun-swaps", "stitches-ladder"])
def test_a_seed_gives_one_table_at_any_number_of_jobs(name, only_8x8):
    alone, shared_out, other = (
        cluesmith.study(name, samples=4, seed=seed, jobs=jobs)
        for seed, jobs in [(1, 1), (1, 3), (2, 1)]
    )
    assert alone == shared_out and alone.rows != other.rows


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("kojun", {}, "no study 'kojun'; choose from ablation, stitches-clues"),
        ("kojun-sizes", {"samples": 0}, "number of samples"),
        ("kojun-sizes", {"seed": "1"}, "a seed is"),
        ("kojun-sizes", {"ladder": ["once"]}, "only the study ablation"),
        ("kojun-sizes", {"puzzles": []}, "draws its own boards"),
        ("ablation", {}, "needs some puzzles"),
        ("ablation", {"puzzles": "boards.jsonl"}, "read it first"),
    ],
)
def test_a_bad_request(name, options, words):
    with pytest.raises(cluesmith.InputError, match=words):
        cluesmith.study(name, **options)
