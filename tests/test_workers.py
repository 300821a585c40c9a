"""Work on many cores comes back in order, whatever befalls the workers."""

import multiprocessing
import os
from contextlib import closing
from itertools import count, islice

import pytest
from support import tasks

from cluesmith import Error, InputError
from cluesmith.workers import all_cores, in_order


@pytest.mark.parametrize("jobs", [1, 3])
@pytest.mark.parametrize("items", [0, 1, 2, 1000])
def test_results_come_in_order(jobs, items):
    assert list(in_order(str, range(items), jobs)) == list(map(str, range(items)))


def test_only_several_items_are_worth_other_processes():
    assert list(in_order(tasks.process_id, [0], 2)) == [os.getpid()]
    assert os.getpid() not in list(in_order(tasks.process_id, [0, 1], 2))


def test_the_items_may_be_endless():
    items = count()
    with closing(in_order(abs, items, 2)) as results:
        assert list(islice(results, 50)) == list(range(50))
    assert next(items) < 10_000


def test_closing_stops_workers_that_would_never_finish():
    before = multiprocessing.active_children()
    with closing(in_order(tasks.hang_unless_0, range(3), 2)) as results:
        assert next(results) == 0
    assert multiprocessing.active_children() == before


def test_the_caller_may_give_up_while_waiting():
    def give_up():
        raise TimeoutError

    with pytest.raises(TimeoutError):
        list(in_order(tasks.hang_unless_0, [1, 2], 2, while_waiting=give_up))


def test_an_error_reaches_the_caller_after_the_results_before_it():
    results = in_order(int, ["1", "x"], 2)
    assert next(results) == 1
    with pytest.raises(ValueError, match="'x'"):
        next(results)


def test_the_work_of_a_process_that_dies_is_done_again(tmp_path):
    paths = [tmp_path / name for name in "abcd"]
    for path in paths[:2] + paths[3:]:
        path.touch()
    assert list(in_order(tasks.die_unless_exists, paths, 2)) == paths


def test_workers_that_always_die_end_in_an_error():
    with pytest.raises(Error, match="died 3 times"):
        list(in_order(os._exit, [1, 1], 2))


def test_a_bug_in_a_worker_keeps_its_traceback():
    with pytest.raises(ValueError) as caught:
        list(in_order(int, ["x", "y"], 2))
    assert "Traceback" in caught.value.__notes__[0]


def test_the_number_of_jobs():
    assert 1 <= all_cores() <= os.cpu_count()
    with pytest.raises(InputError, match="at least 1, not 0"):
        list(in_order(str, [1], 0))
