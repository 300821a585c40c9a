"""A closed pipe ends the command quietly; any other failure to print is told."""

import errno

import pytest
import typer

from cluesmith.cli.console import say


@pytest.mark.parametrize(
    "title",
    ["می\u200cخواهم", "👩\u200d🔬", "🏴\U000e0067\U000e007f", "\U0001fae8", "a\u00a0b\u3000c"],
)
def test_what_scripts_and_emoji_need_is_printed_as_it_is(title, capsys):
    say(title)
    assert capsys.readouterr().out == f"{title}\n"


@pytest.mark.parametrize("unsafe", "\x1b\r\b\t\x7f\x85\x9b\u061c\u200f\u2028\u202e\u2066\udc80")
def test_what_moves_the_cursor_or_reorders_text_is_escaped(unsafe, capsys):
    say(f"a{unsafe}b")
    assert capsys.readouterr().out == f"a{ascii(unsafe)[1:-1]}b\n"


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
