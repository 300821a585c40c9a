"""The command that lists the genres."""

from support.command import run


def test_genres():
    records = {record["genre"]: record for record in run("genres --json").records}
    assert records.keys() >= {"kojun", "snail", "stitches", "sudoku"}
    assert all(record.keys() >= {"rules", "rungs", "dials"} for record in records.values())
    assert records["snail"]["rungs"] == ["line", "path", "window", "weave", "probe"]
