from random import Random

import pytest

from cluesmith.studies.common.figures import Estimate, Share, Tally, fields


@pytest.mark.parametrize(
    ("count", "of", "low", "high"),  # Wilson's intervals, worked from his formula.
    [(5, 10, 0.2366, 0.7634), (81, 263, 0.2553, 0.3662), (0, 20, 0, 0.1611), (29, 29, 0.8830, 1)],
)
def test_a_share_has_wilsons_interval(count, of, low, high):
    share = Share.among(trial < count for trial in range(of))
    assert (share.count, share.of) == (count, of)
    assert (share.low, share.high) == pytest.approx((low, high), abs=1e-4)


def test_there_is_no_share_of_nothing():
    assert Share.among([]) is Share.pooled([(0, 0)]) is Tally.median([]) is Tally.mean([]) is None


def test_a_pooled_interval_covers_the_truth_though_cells_come_in_clumps():
    random = Random(0)
    samples = ([(random.choice((0, 5, 35, 40)), 40) for _ in range(50)] for _ in range(400))
    covered = sum(share.low <= 0.5 <= share.high for share in map(Share.pooled, samples))
    assert 0.92 * 400 <= covered <= 0.98 * 400


def test_only_all_is_written_as_100():
    assert str(Share.among([0] + [1] * 4999)).startswith("99.98% ")
    assert str(Share.among([1] + [0] * 4999)).startswith("0.02% ")
    assert str(Share.among([1] * 91)) == "100% (95.9-100)"


def test_a_median_is_a_floor_only_if_a_floor_could_move_it():
    assert str(Tally.median([Tally(2), Tally(3), Tally(500, True)])) == "3"
    assert str(Tally.median([Tally(2), Tally(500, True), Tally(500, True)])) == ">= 500"
    assert str(Tally.median([Tally(1, True), Tally(3), Tally(9)])) == ">= 3"
    assert str(Tally.mean([Tally(2), Tally(5, True)])) == ">= 3.50"


def test_floors_and_estimates_are_marked_in_the_data_too():
    assert fields("n", Tally(500, True)) == {"n": 500, "n_capped": True}
    assert fields("n", Estimate(2e6, 1e5)) == {"n": 2e6, "n_estimated": True, "n_error": 1e5}
    assert str(Estimate(2e6, 1e5)) == "~2.0e+06 (±5%)"
