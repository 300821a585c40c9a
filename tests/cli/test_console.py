"""A closed pipe ends the command quietly; any other failure to print is told."""

import errno

import pytest
import typer

from cluesmith.cli.console import say


@pytest.mark.parametrize(
    ("number", "ending"),
    [(errno.EPIPE, typer.Exit), (errno.EINVAL, typer.Exit), (errno.ENOSPC, OSError)],
)
def test_output_that_cannot_be_written(number, ending, tmp_path, monkeypatch):
    def fail(text):
        raise OSError(number, "refused")

    with (tmp_path / "out").open("w") as out, monkeypatch.context() as patch:
        out.write = fail
        patch.setattr("sys.stdout", out)
        with pytest.raises(ending):
            say("a result")
