"""Each study on a few samples: its exact figures, and the sampled ones that cost little."""

import pytest
from support.corpus import shared

import cluesmith
from cluesmith.studies.catalogue import DESIGNS
from cluesmith.studies.stitches import studies as stitches

pytestmark = pytest.mark.usefixtures("smaller")


def run(name, samples, *puzzles):
    """The rows of a study. On the way, its plot must have its titles and labels."""
    result = cluesmith.study(name, *puzzles, samples=samples)
    figure = result.figure()
    assert name in figure.get_suptitle() and figure.axes
    assert all(axes.get_title() and axes.get_xlabel() and axes.get_ylabel() for axes in figure.axes)
    return result.rows


def column(rows, name, **where):
    found = [row[name] for row in rows if where.items() <= row.items()]
    assert found
    return found


def near(row, name, reference):
    """Whether the reference lies within one and a half times the 95% interval: three deviations."""
    share, low, high = row[name], row[f"{name}_low"], row[f"{name}_high"]
    return share - 1.5 * (share - low) - 0.005 <= reference <= share + 1.5 * (high - share) + 0.005


@pytest.fixture
def only_8x8(monkeypatch):
    monkeypatch.setattr(stitches, "SIDES", (8,))


def test_every_study_is_tested_here():
    assert {f"test_{name.replace('-', '_')}" for name in DESIGNS} - {*globals()} == {
        "test_ablation"
    }


def test_stitches_clues(only_8x8):
    by_map, by_margins, both, _ = run("stitches-clues", 60)
    assert (by_map["unique"], by_map["median_answers"]) == (0, 500)
    assert by_map["median_answers_capped"] and not both["median_answers_capped"]
    assert by_margins["unique"] < both["unique"] and near(both, "unique", 0.61)


def test_stitches_screen(only_8x8):
    [row] = run("stitches-screen", 1500)
    assert 0.33 < row["passes_screen"] < 0.38 and near(row, "of_those_no_answer", 0.24)


def test_stitches_twins(only_8x8):
    twins, squares = run("stitches-twins", 3000)
    assert near(twins, "maps_with_one", 0.0032) and twins["with_second_answer"] == 1
    splits = sum((h - 1) * (w - 1) * 2 ** (h * w - 4) for h in (2, 3, 4) for w in (2, 3, 4))
    assert (squares["splits"], squares["checkerboards"]) == (splits, 0)


def test_stitches_ladder(only_8x8, monkeypatch):
    bank = list(cluesmith.generate("stitches", size=8, grade="line,hall,probe", count=3, seed=0))
    monkeypatch.setattr(stitches, "bank", lambda genre: bank)
    rows = run("stitches-ladder", 20)
    assert column(rows, "finished", rung="block") == [0, 0]
    assert column(rows, "rung_adds", rung="pair-hall", table="8x8") == [0]
    higher, lower = (column(rows, "finished", rung=rung) for rung in ("hall", "line"))
    assert [more >= fewer for more, fewer in zip(higher, lower, strict=True)] == [True, True]
    assert column(rows, "finished_count", table="bank", ladder="classic")[:4] == [0, 0, 1, 2]
    assert column(rows, "finished_count", table="bank", ladder="whole") == [2, 2, 3, 3, 3]


def test_stitches_margins(only_8x8):
    summary, *kept = run("stitches-margins", 20)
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
    rows = run("kojun-census", None)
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


def test_snail_ladder():
    rows = run("snail-ladder", 15)
    for row, share in zip(rows[1:15:5], (0.23, 0.36, 0.5), strict=True):
        assert row["rung"] == "path" and near(row, "finished", share)
    assert all(row["finished_with_four_values"] <= row["finished"] for row in rows[:15])


def test_snail_brute():
    *counted, estimated = run("snail-brute", 3)[:5]
    assert column(counted, "filled_boards") == [0, 0, 9, 401]
    assert not any("filled_boards_estimated" in row for row in counted)
    assert estimated["filled_boards_estimated"] and 5_000 < estimated["filled_boards"] < 100_000


def test_sudoku_fish():
    summary, *rows = run("sudoku-fish", 8)
    assert summary["stalled_puzzles"] == 8
    for table in ("bases", "fin_sectors"):
        assert sum(column(rows, "eliminations", table=table)) == summary["by_fish_count"] > 0


def test_fish_in_hard_puzzles():
    puzzles = cluesmith.read(shared("corpus/sudoku-hard.txt"))
    summary, two, *_ = run("sudoku-fish", 25, puzzles)
    assert near(summary, "by_fish", 0.993) and near(two, "share", 0.66)


def test_fish_where_nothing_stalls():
    [summary, *_] = run("sudoku-fish", None, cluesmith.generate("sudoku", grade="single", seed=0))
    assert (summary["stalled_puzzles"], summary["by_fish"]) == (0, None)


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
        ("ablation", {"puzzles": "boards.jsonl"}, "expected puzzles"),
    ],
)
def test_a_bad_request(name, options, words):
    with pytest.raises(cluesmith.InputError, match=words):
        cluesmith.study(name, **options)
