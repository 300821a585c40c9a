import json

import pytest
from support.boards import kojun, snail, stitches

from cluesmith.cli import main


@pytest.fixture(scope="session")
def examples():
    return [
        kojun("AAAB/ABBB/AABB/CCCC", "65../.45./...1/4.3."),
        snail("...../.3.../...../1..../.....", title="A first Snail"),
        stitches("ABBB/AAAB/ACCB/ACBB", "2121", "1320").replace(title="A first Stitches"),
    ]


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Runs a command on `in.jsonl` in an empty folder: its exit status, and its messages."""

    def run(puzzles, name, *options):
        lines = (p if isinstance(p, str) else json.dumps(p.to_record()) for p in puzzles)
        (tmp_path / "in.jsonl").write_text("\n".join(lines))
        monkeypatch.setattr("sys.argv", ["cluesmith", name, "in.jsonl", *options])
        with pytest.raises(SystemExit) as ending:
            main()
        return ending.value.code, capsys.readouterr().err

    monkeypatch.chdir(tmp_path)
    return run
