"""Each study on a few samples: its exact figures, and the sampled ones that cost little."""

import pytest
from support.studies import column, near, run

import cluesmith
from cluesmith.studies.stitches import studies as stitches

pytestmark = pytest.mark.usefixtures("smaller")


def test_stitches_clues():
    by_map, by_margins, both, _ = run("stitches-clues", 60, sizes=8)
    assert (by_map["unique"], by_map["median_answers"]) == (0, 500)
    assert by_map["median_answers_capped"] and not both["median_answers_capped"]
    assert by_margins["unique"] < both["unique"] and near(both, "unique", 0.61)


def test_stitches_screen():
    [row] = run("stitches-screen", 1500, sizes=8)
    assert 0.33 < row["passes_screen"] < 0.38 and near(row, "of_those_no_answer", 0.24)


def test_stitches_twins():
    twins, squares = run("stitches-twins", 3000, sizes=8)
    assert near(twins, "maps_with_one", 0.0032) and twins["with_second_answer"] == 1
    splits = sum((h - 1) * (w - 1) * 2 ** (h * w - 4) for h in (2, 3, 4) for w in (2, 3, 4))
    assert (squares["splits"], squares["checkerboards"]) == (splits, 0)


def test_stitches_ladder(monkeypatch):
    bank = list(cluesmith.generate("stitches", size=8, grade="line,hall,probe", count=3, seed=0))
    monkeypatch.setattr(stitches, "bank", lambda genre: bank)
    rows = run("stitches-ladder", 20, sizes=8)
    assert column(rows, "finished", rung="block") == [0, 0]
    assert column(rows, "rung_adds", rung="pair-hall", table="8x8") == [0]
    higher, lower = (column(rows, "finished", rung=rung) for rung in ("hall", "line"))
    assert [more >= fewer for more, fewer in zip(higher, lower, strict=True)] == [True, True]
    assert column(rows, "finished_count", table="bank", ladder="classic")[:4] == [0, 0, 1, 2]
    assert column(rows, "finished_count", table="bank", ladder="whole") == [2, 2, 2, 3, 3, 3, 3]


def test_stitches_margins():
    summary, *kept = run("stitches-margins", 20, sizes=8)
    assert summary["count_unchanged"] == 1 and 5 <= summary["median_minimal_margins"] <= 7
    shares = column(kept, "unique_8x8")
    assert shares == sorted(shares) and (shares[0], shares[-1]) == (0, 1)


def test_stitches_two():
    rows = run("stitches-two", 30)
    for single, double, share in zip(
        rows[:5], rows[5:], (0.92, 0.7, 0.32, 0.08, 0.01), strict=True
    ):
        assert double["has_answer"] <= double["passes_screen"] <= single["passes_screen"]
        assert near(double, "passes_screen", share)
