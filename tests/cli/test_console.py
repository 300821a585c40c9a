"""How results are printed, and what happens when they cannot be."""

import errno
import json

import pytest
import typer
from hypothesis import example, given
from hypothesis import strategies as st

from cluesmith.cli.console import json_line, say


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


SCALARS = st.none() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text()
VALUES = st.recursive(SCALARS, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner))


@given(VALUES)
@example([1e16, 1e15, 0.5])
@example(1e-5)
@example(1e-7)
@example("\x7f")
@example("\udc80")
@example('a, b: "c"\\\n\b\x1b')
@example({1: (2, 3), None: True})
@example([[], {}, 10**30])
def test_a_json_line_has_the_bytes_that_json_gives(value):
    assert json_line({"value": value}) == json.dumps({"value": value})
