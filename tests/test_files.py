"""A file is written whole or not at all, and never over an input."""

import os
import stat
from contextlib import contextmanager

import pytest
from filelock import FileLock

from cluesmith import InputError
from cluesmith.files import Outputs, locked


@contextmanager
def forced(path):
    with Outputs(force=True) as outputs, outputs.open(path) as file:
        yield file


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "boards.txt"
    path.write_text("old")
    return path


def test_the_old_file_stays_until_the_new_one_is_whole(old):
    old.chmod(0o640)
    with forced(old) as file:
        file.write(b"new")
        file.flush()
        assert old.read_text() == "old"
    assert old.read_text() == "new" and stat.S_IMODE(old.stat().st_mode) == 0o640
    assert list(old.parent.iterdir()) == [old]


def test_an_interrupted_write_leaves_no_trace(old):
    with pytest.raises(KeyboardInterrupt), forced(old) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert old.read_text() == "old" and list(old.parent.iterdir()) == [old]


def test_a_link_stays_a_link(old):
    link = old.with_name("link")
    link.symlink_to(old)
    with forced(link) as file:
        file.write(b"new")
    assert link.is_symlink() and old.read_text() == "new"


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        with forced(pipe) as file:
            file.write(b"new")
        assert reader.read() == b"new" and pipe.is_fifo()


@pytest.mark.parametrize("name", ["missing/out.txt", ".", "boards.txt/out.txt", "x" * 300])
def test_a_place_that_cannot_be_written_is_named(old, name):
    path = old.parent / name
    with pytest.raises(InputError, match="cannot be written") as caught, forced(path):
        pass
    assert caught.value.source == str(path)


def test_a_folder_that_is_not_there_becomes_no_file(tmp_path):
    with pytest.raises(InputError, match="not the name of a file"):
        Outputs().check(f"{tmp_path}/new/")


def test_an_input_is_refused_under_any_name(old):
    old.with_name("soft").symlink_to(old)
    old.with_name("hard").hardlink_to(old)
    for name in ("boards.txt", "soft", "hard"):
        with pytest.raises(InputError, match="this is an input"):
            Outputs(force=True, inputs=["1" * 400, "nul\0", old]).check(old.with_name(name))
    Outputs(inputs=[old, "-"]).check(old.with_name("new"))


STARTS = [
    ("png", b"\x89PNG\r\n\x1a\n"),
    ("pdf", b"%PDF-1.7"),
    ("svg", b'<svg xmlns="http://www.w3.org/2000/svg"/>'),
    ("svg", b'\xef\xbb\xbf<?xml version="1.0"?>\n<!-- a -->\n<!DOCTYPE svg PUBLIC "">\n<svg/>'),
    ("html", b"<!DOCTYPE html>\n<svg/>"),
    ("html", b"\n<html>"),
    (None, b'{"title": "<svg> <html> %PDF-"}'),
    (None, b'<?xml version="1.0"?><opensudoku/><!-- --><svg/>'),
    (None, b"\n"),
]


@pytest.mark.parametrize(("held", "content"), STARTS)
@pytest.mark.parametrize("kind", ["png", "pdf", "svg", "html", None])
def test_only_its_own_kind_is_replaced_whatever_the_name(held, content, kind, tmp_path):
    (path := tmp_path / f"a.{kind}").write_bytes(content)
    if kind and kind == held:
        with Outputs() as outputs:
            outputs.write(path, b"new", kind)
        assert path.read_bytes() == b"new"
    else:
        with pytest.raises(InputError, match=r"this file exists.*--force"):
            Outputs().check(path, kind)


def test_a_run_that_fails_keeps_its_new_files_and_replaces_none(old):
    (empty := old.with_name("empty")).touch()
    new = old.with_name("new")
    with pytest.raises(KeyboardInterrupt), Outputs(force=True) as outputs:
        for path in (old, empty, new):
            outputs.write(path, b"new")
        raise KeyboardInterrupt
    held = {path: path.read_text() for path in old.parent.iterdir()}
    assert held == {old: "old", empty: "new", new: "new"}


def test_a_file_that_appears_during_the_work_is_kept(tmp_path):
    path = tmp_path / "boards.txt"
    with pytest.raises(InputError, match="exists"), Outputs() as outputs, outputs.open(path):
        path.write_text("theirs")
    assert path.read_text() == "theirs" and list(tmp_path.iterdir()) == [path]


def test_none_is_replaced_if_another_run_takes_one_during_the_work(old):
    (other := old.with_name("other")).write_text("old")
    with Outputs(force=True) as outputs:
        outputs.write(old, b"new")
        outputs.write(other, b"new")
        with locked(other):
            with pytest.raises(InputError, match="another run"):
                outputs.commit()
            assert old.read_text() == other.read_text() == "old"


def test_releasing_a_lock_leaves_its_file_to_the_next_holder(tmp_path):
    """`locked` unlinks its file first. Some versions of filelock would unlink the next one too."""
    with FileLock(path := tmp_path / "lock"):
        path.unlink()
        path.touch()
    assert path.exists()
