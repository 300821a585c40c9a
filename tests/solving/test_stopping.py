"""A deadline or Ctrl-C stops any call, and leaves the process fit for the next."""

import gc
import subprocess
import sys
import threading
from contextlib import suppress

import pytest
from support.boards import blank_snail, huge_boards
from support.corpus import ROOT
from support.endless import CALLS

import cluesmith


@pytest.mark.parametrize("name", CALLS)
def test_a_deadline_stops_it(name):
    with pytest.raises(cluesmith.OutOfTime):
        CALLS[name](0.2)


@pytest.mark.parametrize("name", ["cadical", "highs-integer"])
def test_a_deadline_stops_it_where_no_thread_can_start(name, monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    with pytest.raises(cluesmith.OutOfTime):
        CALLS[name](0.2)


@pytest.fixture
def no_collector():
    gc.collect()
    gc.disable()
    yield
    gc.enable()


def our_threads():
    threads = (each for each in gc.get_objects() if type(each) is threading.Thread)
    return [thread for thread in threads if thread.name.startswith("cluesmith-")]


def join(threads):
    for thread in threads:
        thread.join()


@pytest.mark.parametrize("name", ["cadical", "highs-integer"])
def test_a_stopped_call_leaves_no_thread_to_the_collector(name, no_collector):
    """Freeing a thread runs a callback. In a later collection, that could swallow a Ctrl-C."""
    before = set(our_threads())
    with suppress(cluesmith.OutOfTime):
        CALLS[name](0.5)
    join(our_threads())
    assert set(our_threads()) <= before


def test_ctrl_c_stops_each_twice_in_one_process():
    command = [sys.executable, "-m", "support.endless", "0.25", *CALLS]
    run = subprocess.run(command, cwd=ROOT / "tests", capture_output=True, text=True, timeout=300)
    assert (run.returncode, run.stderr) == (0, "")
    stopped = [line.split()[0] for line in run.stdout.splitlines()]
    assert stopped == [*(name for name in CALLS for _ in range(2)), "9"]


@pytest.mark.parametrize("verb", ["solve", "count", "grade", "explain", "hint"])
@pytest.mark.parametrize("genre", ["kojun", "snail", "stitches"])
def test_with_no_time_the_status_is_unknown(verb, genre):
    assert getattr(cluesmith, verb)(huge_boards()[genre], timeout=0).status == "unknown"


def test_a_count_that_is_cut_short_is_not_exact():
    found = cluesmith.count(blank_snail(9), limit=0, timeout=0.1)
    assert (found.status, found.exact) == ("unknown", False)
