"""`cluesmith generate` as a process: its file, its signals and its workers."""

import json
import signal
import subprocess
import sys
import time

import psutil
import pytest
from distributed import LocalCluster

REQUEST = ["generate", "kojun,snail", "--size", "6", "--seed", "5", "-n", "300"]


def start(*arguments):
    command = [sys.executable, "-m", "cluesmith", *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def run(*arguments):
    process = start(*arguments)
    out, err = process.communicate()
    return process.returncode, out, err


def under_way(path, *more):
    """A batch that has written its first board."""
    process = start(*REQUEST, "-o", path, *more)
    while not (path.exists() and path.stat().st_size):
        assert process.poll() is None, process.communicate()
        time.sleep(0.005)
    return process


@pytest.fixture(scope="module")
def whole():
    status, out, _ = run(*REQUEST, "--jobs", 1)
    assert (status, out.count("\n")) == (0, 300)
    return out


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_a_stopped_batch_holds_whole_lines_and_resumes(stop, status, whole, tmp_path):
    path = tmp_path / "boards.jsonl"
    process = under_way(path, "--jobs", 2)
    workers = psutil.Process(process.pid).children()
    process.send_signal(stop)
    # The pipes close only once the workers have gone too.
    assert "Traceback" not in process.communicate()[1]
    assert (process.returncode, len(workers) >= 2) == (status, True)
    assert path.read_text().endswith("\n")
    assert whole.startswith(path.read_text())
    assert run(*REQUEST, "-o", path, "--resume")[0] == 0
    assert path.read_text() == whole


def test_a_killed_worker_changes_nothing(whole, tmp_path):
    process = under_way(tmp_path / "boards.jsonl", "--jobs", 2)
    psutil.Process(process.pid).children()[-1].kill()
    assert process.communicate() == ("", "")
    assert (tmp_path / "boards.jsonl").read_text() == whole


def test_a_cluster_gives_the_same_bytes_though_it_loses_a_worker(whole, tmp_path):
    local = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_port": 0}
    with LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster:
        process = under_way(tmp_path / "boards.jsonl", "--cluster", cluster.scheduler_address)
        psutil.Process(cluster.workers[0].pid).kill()
        process.communicate()
    assert process.returncode == 0
    assert (tmp_path / "boards.jsonl").read_text() == whole


def test_resuming_drops_a_cut_line_and_finds_the_seed(whole, tmp_path):
    path = tmp_path / "boards.jsonl"
    lines = whole.splitlines(keepends=True)
    path.write_text("".join(lines[:3]) + lines[3][:40])
    assert run("generate", "kojun,snail", "--size", 6, "-n", 6, "-o", path, "--resume")[0] == 0
    assert path.read_text() == "".join(lines[:6])


def test_resuming_keeps_a_whole_puzzle_that_lacks_its_line_end(whole, tmp_path):
    path = tmp_path / "boards.jsonl"
    resume = ["generate", "kojun,snail", "--size", 6, "-n", 2, "-o", path, "--resume", "-j", 1]
    path.write_text(draft := '{"format": 1, "genre": "kojun", "regions": [[1]]}')
    assert (run(*resume)[0], path.read_text()) == (2, draft)
    first, second, *_ = whole.splitlines(keepends=True)
    path.write_text(first.rstrip())
    assert (run(*resume)[0], path.read_text()) == (0, first + second)


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ([], "--resume finishes it"),
        (["--resume", "--seed", 6], "settings have changed"),
        (["--resume", "--size", "6,7"], "settings have changed"),
        (["--resume", "--vbias", 0.4], "settings have changed"),
        (["--resume", "-n", 2], "more boards already"),
        (["--force", "--grade", "nonsense"], "no grade"),
    ],
)
def test_a_file_is_left_alone_when_the_request_is_refused(more, cause, whole, tmp_path):
    path = tmp_path / "boards.jsonl"
    path.write_text(start_of_it := "".join(whole.splitlines(keepends=True)[:4]))
    status, _, err = run(*REQUEST, "-o", path, *more)
    assert (status, path.read_text()) == (2, start_of_it)
    assert cause in err


def test_an_unmet_request_keeps_its_boards_and_exits_3(tmp_path):
    status, _, err = run("generate", "snail", "--size", "4,5", "-n", 4, "-o", tmp_path / "b.jsonl")
    boards = map(json.loads, (tmp_path / "b.jsonl").read_text().splitlines())
    assert (status, [len(board["givens"]) for board in boards]) == (3, [5, 5])
    assert "snail 4x4: made 0 of 2" in err


def test_dials_are_options():
    status, out, _ = run("generate", "stitches,snail", "-n", 2, "--stitches", 2, "--empties")
    stitches, snail = map(json.loads, out.splitlines())
    assert (status, stitches["stitches"], snail["settings"]["empties"]) == (0, 2, True)
