"""From bytes to lines: encodings, and the limits of size."""

import pytest
from formats.specimens import KOJUN, KOJUN_TEXT, LINE, SUDOKU
from support.command import run

from cluesmith import InputError, parse, read, write
from cluesmith.formats import text_of

FAULTS = [
    ("<html>\n<p>Hello</p>", "this web page holds no puzzle"),
    (b"PK\3\4\0\0", "save the sheet as CSV"),
    (b"\0" * 100, "not a text file"),
    (" \n# nothing\n", "there is no puzzle here"),
    (KOJUN_TEXT + "A" * 2**20, "line 8: this line is past the limit"),
    (KOJUN_TEXT + "\n" * 10**5, "line 1: this puzzle is past the limit"),
    ('{"title": "' + "a" * 2**23, "this puzzle is past the limit"),
]


@pytest.mark.parametrize(("text", "message"), FAULTS, ids=[message for _, message in FAULTS])
def test_faults(text, message):
    with pytest.raises(InputError, match=message):
        parse(text)


TITLED = KOJUN_TEXT + "title: {}\n"


@pytest.mark.parametrize("title", ["é", "Café – €5", "Rätsel für José"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_the_usual_encodings_are_detected(title, encoding):
    assert parse(TITLED.format(title).encode(encoding))[0].title == title


def test_utf_8_is_never_taken_for_windows_text():
    for title in ("─", "a─b", "coding: cp1252 é"):
        puzzle = KOJUN.replace(title=title)
        assert parse(write(puzzle).encode()) == [puzzle]
    assert parse(LINE.replace(".", "·").encode()) == [SUDOKU]


@pytest.mark.parametrize(("title", "encoding"), [("数独", "shift_jis"), ("Судоку", "cp1251")])
def test_another_encoding_may_be_named(tmp_path, title, encoding):
    (path := tmp_path / "board").write_bytes(TITLED.format(title).encode(encoding))
    assert read(path, encoding=encoding)[0].title == title
    assert parse(path.read_bytes(), encoding=encoding)[0].title == title
    assert text_of(path, encoding) == TITLED.format(title)
    assert title in run(["count", str(path), "--encoding", encoding]).out


def test_an_encoding_that_is_wrong_or_unknown_is_an_error():
    with pytest.raises(InputError, match=r"line 8: .* encoding .*--encoding"):
        parse(TITLED.format("é").encode("cp1252"), encoding="utf-8")
    for name in ("klingon", "zip", ""):
        with pytest.raises(InputError, match="there is no encoding"):
            parse(KOJUN_TEXT.encode(), encoding=name)


@pytest.mark.parametrize("shift", range(3))
def test_a_character_across_the_end_of_the_sample_does_not_change_the_encoding(shift):
    title = "a" * shift + "数" * 2**19
    assert parse(write(KOJUN.replace(title=title)).encode())[0].title == title


def test_every_command_that_reads_files_takes_an_encoding():
    for command in ("solve", "generate", "book", "play", "study", "fish find", "convert"):
        assert "--encoding" in run(f"{command} --help").out
