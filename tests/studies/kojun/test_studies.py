"""Each study on a few samples: its exact figures, and the sampled ones that cost little."""

import pytest
from support.studies import column, near, run

pytestmark = pytest.mark.usefixtures("smaller")


def test_kojun_sizes():
    reference = [(0, 0.53), (0.08, 0.33), (0.21, 0.25), (0.49, 0.14), (0.69, 0.08)]
    for row, (exists, pinned) in zip(run("kojun-sizes", 40), reference, strict=True):
        assert near(row, "has_answer", exists) and near(row, "pinned_alone", pinned)


def test_kojun_vbias():
    for row, exists in zip(run("kojun-vbias", 30), (0.98, 0.86, 0.69, 0.41, 0.06), strict=True):
        assert near(row, "has_answer", exists)


def test_kojun_ablation():
    rows = run("kojun-ablation", 8)
    under_region = column(rows, "bits_left", ladder="up to", rung="region")
    for cheap in ("neigh", "once", "order"):
        assert column(rows, "bits_left", ladder="no probe, without", rung=cheap) == under_region
    assert column(rows, "ratio", left_out="all three", boards="no givens")[0] > 1


def test_kojun_census():
    rows = run("kojun-census", None, sizes="2x2,2x3,3x2,2x4,4x2,3x3,5x2")
    for counted in ("multinomial", "search", "plain"):
        assert column(rows, counted) == [6, 90, 20, 2520, 70, 1680, 252]


def test_kojun_swaps():
    rows = run("kojun-swaps", 12)
    assert column(rows, "unique", boards="minimal") == [12] * 3 and not any(column(rows, "alarms"))
    assert all(near(row, "explained", 0.78) for row in rows[1::3])


def test_kojun_agreement():
    rows = run("kojun-agreement", 2)
    assert column(rows, "ladder_agrees") == [1] * 9
    assert {*column(rows, "counts_agree")} - {None} == {1}
