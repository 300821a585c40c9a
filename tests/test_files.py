"""A file is written whole or not at all, and never over an input."""

import os
import stat

import pytest

from cluesmith import InputError
from cluesmith.files import atomically, refuse_to_overwrite


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "boards.txt"
    path.write_text("old")
    return path


def test_the_old_file_stays_until_the_new_one_is_whole(old):
    old.chmod(0o640)
    with atomically(old) as file:
        file.write(b"new")
        file.flush()
        assert old.read_text() == "old"
    assert old.read_text() == "new" and stat.S_IMODE(old.stat().st_mode) == 0o640
    assert list(old.parent.iterdir()) == [old]


def test_an_interrupted_write_leaves_no_trace(old):
    with pytest.raises(KeyboardInterrupt), atomically(old) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert old.read_text() == "old" and list(old.parent.iterdir()) == [old]


def test_a_link_stays_a_link(old):
    link = old.with_name("link")
    link.symlink_to(old)
    with atomically(link) as file:
        file.write(b"new")
    assert link.is_symlink() and old.read_text() == "new"


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        with atomically(pipe) as file:
            file.write(b"new")
        assert reader.read() == b"new" and pipe.is_fifo()


@pytest.mark.parametrize("name", ["missing/out.txt", ".", "boards.txt/out.txt", "x" * 300])
def test_a_place_that_cannot_be_written_is_named(old, name):
    path = old.parent / name
    with pytest.raises(InputError, match="cannot be written") as caught, atomically(path):
        pass
    assert caught.value.source == str(path)


def test_an_input_is_refused_under_any_name(old):
    old.with_name("soft").symlink_to(old)
    old.with_name("hard").hardlink_to(old)
    for name in ("boards.txt", "soft", "hard"):
        with pytest.raises(InputError, match="this is an input"):
            refuse_to_overwrite(old.with_name(name), ["1" * 400, "nul\0", old])
    refuse_to_overwrite(old.with_name("new"), [old, "-"])
