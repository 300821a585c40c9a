"""Other people's boards, which live beside the checkout and never in it."""

import json
import os
from pathlib import Path

import pytest

import cluesmith
from cluesmith.engine import find_genre

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"

# Tests that take minutes, and only do on a larger scale what others do.
EXHAUSTIVE = bool(os.environ.get("CLUESMITH_EXHAUSTIVE"))
exhaustive = pytest.mark.skipif(not EXHAUSTIVE, reason="slow; `make test-all` runs it")


def shared(name):
    """The path of a shared file. Without the folder the test is skipped, but in CI it fails."""
    path = SHARED / name
    if not path.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"../shared/{name} is absent")
    return path


def records(name):
    """The JSON objects of a corpus file, such as "kojun", each with its grade on our ladder."""
    with shared(f"corpus/{name}.jsonl").open(encoding="utf-8") as lines:
        found = [json.loads(line) for line in lines]
    regraded = json.loads(shared("corpus/regraded.json").read_text(encoding="utf-8"))
    for record in found:
        if record["id"] in regraded:
            record["expected"]["grade"] = regraded[record["id"]]
    return found


def puzzle_of(record):
    return find_genre(record["genre"]).puzzle.from_record(record)


def grade_of(record):
    """A Stitches above `band` may be easier than its record, which knows a weaker ladder."""
    recorded = record["expected"].get("grade")
    names = [rung.name for rung in find_genre(record["genre"]).rungs()]
    if record["genre"] != "stitches" or recorded not in names[names.index("overlap") :]:
        return recorded
    grade = cluesmith.grade(puzzle_of(record)).grade
    assert names.index("overlap") <= names.index(grade) <= names.index(recorded), record["id"]
    return grade


def in_parts(**parts):
    """Run a test on each genre's corpus, cut into so many parts that workers can share them out.

    The test's argument `part` is a function that gives the records.
    """
    shares = [
        pytest.param(lambda g=genre, at=at, n=n: records(g)[at::n], id=f"{genre}-{at + 1}of{n}")
        for genre, n in parts.items()
        for at in range(n)
    ]
    return pytest.mark.parametrize("part", shares)
