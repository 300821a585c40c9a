import json

import pytest
from support.boards import kojun, snail, stitches
from support.command import run


@pytest.fixture(scope="session")
def examples():
    return [
        kojun("AAAB/ABBB/AABB/CCCC", "65../.45./...1/4.3."),
        snail("...../.3.../...../1..../.....", title="A first Snail"),
        stitches("ABBB/AAAB/ACCB/ACBB", "2121", "1320").replace(title="A first Stitches"),
    ]


@pytest.fixture
def command(tmp_path, monkeypatch):
    """Runs a command on `in.jsonl` in an empty folder: its exit status, and its messages."""

    def command(puzzles, name, *options):
        lines = (p if isinstance(p, str) else json.dumps(p.to_record()) for p in puzzles)
        (tmp_path / "in.jsonl").write_text("\n".join(lines))
        ran = run([name, "in.jsonl", *options])
        return ran.exit, ran.err

    monkeypatch.chdir(tmp_path)
    return command
