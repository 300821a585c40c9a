"""One run at a time writes a batch's file."""

import subprocess
import sys

import pytest
from support.command import run

from cluesmith.cli.output.batch_file import BatchFile

REQUEST = "generate kojun --size 4 --seed 1 -n 2 -j 1"
HOLD = """
import sys
from cluesmith.cli.output.batch_file import BatchFile
file = BatchFile(sys.argv[1], resume=False, force=False)
print(flush=True)
sys.stdin.read()
"""


def test_a_second_run_is_refused_until_the_first_is_gone(tmp_path):
    path, link = tmp_path / "boards.jsonl", tmp_path / "link.jsonl"
    link.symlink_to(path)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", HOLD, path], **pipes) as first:
        first.stdout.readline()
        for more in (path, link, f"{path} --force", f"{path} --resume"):
            second = run(f"{REQUEST} -o {more}")
            assert (second.exit, path.exists()) == (2, False)
            assert "another run is writing this file" in second.err
        first.kill()
    assert run(f"{REQUEST} -o {path} --resume").exit == 0
    assert path.read_text() == run(REQUEST).out
    assert sorted(tmp_path.iterdir()) == [path, link]


def test_a_file_that_is_dropped_unclosed_leaves_nothing(tmp_path):
    BatchFile(str(tmp_path / "boards.jsonl"), resume=False, force=False)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "name", ["x" * 249 + ".jsonl", "é" * 124 + ".jsonl"], ids=["ascii", "wide"]
)
def test_the_longest_name_can_be_locked(name, tmp_path):
    assert run(f"{REQUEST} -o {tmp_path / name}").exit == 0
