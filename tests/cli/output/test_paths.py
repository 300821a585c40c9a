"""Each puzzle of a batch gets a file of its own, on any system."""

import json

import pytest
from support.command import run


@pytest.mark.parametrize("second", ["Monday", "monday", "MONDAY"])
def test_names_that_are_one_file_on_windows_and_macos(second, tmp_path):
    boards = [{"genre": "kojun", "id": name, "regions": [[1]]} for name in ("Monday", second)]
    ran = run(f"draw - -o {tmp_path}/{{id}}.svg", *map(json.dumps, boards))
    assert (ran.exit, [path.name for path in tmp_path.iterdir()]) == (2, ["Monday.svg"])
    assert "line 2: an earlier puzzle has the same id" in ran.err
