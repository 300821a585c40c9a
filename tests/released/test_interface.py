"""What a release made public stays. Adding to it passes; losing any of it fails."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from released import survey

RECORDS = sorted(Path(__file__).parent.glob("*/interface.txt"))


def recorded(*kinds):
    facts = {line for path in RECORDS for line in path.read_text("utf-8").splitlines()}
    chosen = {fact for fact in facts if fact.split()[0] in kinds}
    assert chosen
    return chosen


@pytest.mark.parametrize(
    ("facts", "kinds"),
    [
        (survey.python_facts, ["name", "error", "parameter"]),
        (survey.command_facts, ["command", "argument", "option", "flag"]),
        (survey.run_facts, ["exit", "json"]),
        (survey.genre_facts, ["rung", "study"]),
    ],
    ids=["python", "commands", "exit statuses and JSON", "rungs and studies"],
)
def test_nothing_is_lost(facts, kinds):
    lost = sorted(recorded(*kinds) - set(facts()))
    assert not lost, "\n".join(lost)


def test_no_call_needs_a_new_argument():
    callables = dict(survey.callables())
    for fact in recorded("call"):
        _, path, required = fact.split(" ", 2)
        assert set(survey.required_by(callables[path])) <= set(json.loads(required)), path


def test_the_workbench_keeps_its_routes():
    command = [sys.executable, "-m", "cluesmith", "play", "--no-browser", "--port", "0"]
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, **output) as play:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+/", play.stdout.readline())[0]
            with httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
                page = client.get("/").raise_for_status().text
                script = re.search(r'<script[^>]* src="/?(static/[^"]+)"', page)[1]
                assert client.get(script).raise_for_status().text
                assert client.post("/api/genres", json={}).raise_for_status().json()
        finally:
            play.terminate()
    assert [tab for tab in ("play", "watch", "set", "fish") if f'{tab}"' not in page] == []


def test_a_plug_in_of_the_first_release_runs_unchanged(tmp_path):
    """In a process of its own, where it takes the place of examples/futoshiki."""
    shutil.copy(survey.FILES / "futoshiki.py", tmp_path)
    installed = tmp_path / "cluesmith_futoshiki-1.0.0.dist-info"
    installed.mkdir()
    (installed / "METADATA").write_text("Name: cluesmith-futoshiki\nVersion: 1.0.0\n")
    (installed / "entry_points.txt").write_text("[cluesmith.genres]\nfutoshiki = futoshiki:GENRE\n")
    path = os.pathsep.join([str(tmp_path), str(Path(__file__).parents[1])])
    done = subprocess.run(
        [sys.executable, "-m", "released.use_plug_in"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": path},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stdout) == (0, f"{tmp_path / 'futoshiki.py'}\n"), done.stderr
