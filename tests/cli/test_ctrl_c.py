"""Ctrl-C ends the command with status 130 and no traceback, wherever it lands."""

import json
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest
from support.boards import blank_snail, kojun
from support.terminal import foreground, press_ctrl_c

BOARDS = [kojun("AB/AB/AC/CC", "../../../2."), blank_snail(11), blank_snail(11)]

# Each script runs ahead of the command, and presses Ctrl-C at one awkward moment.
PRELUDE = """
import os, signal, sys

def press(*_):
    os.killpg(0, signal.SIGINT)

def on_importing(name, source):
    class Finder:
        def find_spec(self, wanted, *_):
            if wanted == name:
                exec(source, globals())
    sys.meta_path.insert(0, Finder())

class Field:
    __set_name__ = press

class Litter:
    __del__ = press
"""
AS_MAIN = "if __name__ == '__main__': import runpy; runpy.run_module('cluesmith')"
SNAIL = "cluesmith.builtin.snail.board"
MOMENTS = {
    "the first import": "on_importing('cluesmith.cli.ctrl_c', 'press()')",
    "start-up": "on_importing('typer', 'press()')",
    "a class being made": f"on_importing('{SNAIL}', 'class Board: digits = Field()')",
    "an import that hides faults": f"on_importing('{SNAIL}', 'try: press()\\nexcept: pass')",
    "an endless import": f"on_importing('{SNAIL}', 'press(); press()\\nwhile True: pass')",
    "a finalizer": "sys.addaudithook(lambda _, of: of[:1] == ('boards.jsonl',) and Litter())",
    # A worker is either forked, or imports this script afresh.
    "a worker's start": "os.register_at_fork(after_in_child=press)\n"
    "if __name__ == '__mp_main__': press()",
}


@contextmanager
def counting_for_ever(folder, jobs, script="", sigint=signal.SIG_DFL):
    (folder / "boards.jsonl").write_text("\n".join(json.dumps(b.to_record()) for b in BOARDS))
    (folder / "pressing.py").write_text(f"{PRELUDE}\n{script}\n{AS_MAIN}")
    with foreground(
        [sys.executable, "-m", "pressing", "count", "boards.jsonl", "--limit=0", f"-j{jobs}"],
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        sigint=sigint,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def ending(process):
    _, err = process.communicate(timeout=30)
    return process.returncode, err.decode()


@pytest.mark.parametrize("jobs", [1, 2])
def test_in_the_middle_of_a_batch(jobs, tmp_path):
    with counting_for_ever(tmp_path, jobs) as process:
        assert b"1 answer" in process.stdout.readline()
        press_ctrl_c(process)
        assert ending(process) == (130, "")


@pytest.mark.parametrize("moment", MOMENTS)
def test_at_an_awkward_moment(moment, tmp_path):
    with counting_for_ever(tmp_path, 2 if "worker" in moment else 1, MOMENTS[moment]) as process:
        assert ending(process) == (130, "")


def test_a_background_job_goes_on(tmp_path):
    with counting_for_ever(tmp_path, 1, MOMENTS["start-up"], signal.SIG_IGN) as process:
        assert b"1 answer" in process.stdout.readline()
