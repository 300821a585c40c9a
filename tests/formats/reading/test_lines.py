"""From bytes to lines: encodings, and the limits of size."""

import io
import subprocess
import sys

import pytest
from formats.specimens import KOJUN, KOJUN_TEXT, LINE, SUDOKU
from support.command import run

from cluesmith import InputError, parse, read, write
from cluesmith.formats import text_of
from cluesmith.formats.reading.lines import lines_in, lines_of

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
@pytest.mark.filterwarnings("ignore:.*not Unicode")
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


def test_a_guessed_encoding_is_named_once_by_the_library_and_the_command(tmp_path):
    (path := tmp_path / "board").write_bytes((TITLED.format("Судоку") * 2).encode("cp1251"))
    for call in (read, text_of, lambda path: parse(path.read_bytes())):
        with pytest.warns(UserWarning, match="read as Windows-1252; --encoding") as caught:
            call(path)
        assert len(caught) == 1
    assert run(["count", str(path)]).err.count("Windows-1252") == 1


@pytest.mark.parametrize("padding", range(2**16 - 3, 2**16 + 1))
def test_a_character_may_straddle_the_blocks_that_are_sampled(padding):
    text = "#" * padding + "─" + "#" * (2**16 - 3) + "─"
    assert [line.raw for line in lines_in(text.encode())] == [text]


def test_ascii_does_not_load_the_detector():
    code = f"import cluesmith, sys; cluesmith.parse(b'{LINE}'); print('chardet' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_a_windows_byte_may_come_at_any_point():
    text = f"# {'a' * 1000}\n" * 1100 + "„Spaß“"  # Alone, its last two bytes are valid UTF-8.
    assert list(lines_in(text.encode("cp1252")))[-1].raw == "„Spaß“"


class Dripping(io.RawIOBase):
    """A pipe that gives a byte at a time."""

    def __init__(self, content):
        self.content = io.BytesIO(content)

    def readable(self):
        return True

    def readinto(self, buffer):
        return self.content.readinto(memoryview(buffer)[:1])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_a_slow_pipe_gives_the_lines_that_a_file_does(encoding):
    text = TITLED.format("Café – €5")
    pipe = io.BufferedReader(Dripping(text.replace("\n", "\r\n").encode(encoding)))
    assert [line.raw for line in lines_of(pipe)] == text.splitlines()


def test_a_pipe_that_starts_as_ascii_is_utf_8_unless_another_encoding_is_named():
    content = TITLED.format("Café").encode("cp1252")
    with pytest.raises(InputError, match=r"line 8: .*--encoding"):
        list(lines_of(io.BufferedReader(Dripping(content))))
    assert list(lines_of(io.BufferedReader(Dripping(content)), "cp1252"))[-1].raw == "title: Café"


def test_every_command_that_reads_files_takes_an_encoding():
    for command in ("solve", "generate", "book", "play", "study", "fish find", "convert"):
        assert "--encoding" in run(f"{command} --help").out
