"""Whatever looks like a puzzle is read or reported, and no title is taken for one."""

import pytest
from formats.specimens import (
    JANKO,
    KOJUN_JSON,
    LINE,
    PZPRV3,
    ROWS,
    SNAIL_LEVEL,
    SNAIL_TEXT,
    SPECIMENS,
    URL,
)

from cluesmith import InputError, parse
from cluesmith.formats import entries_in, stream

ONE_OF_EACH = {
    "json": KOJUN_JSON,
    "text": SNAIL_TEXT,
    "janko": JANKO,
    "levels": SNAIL_LEVEL,
    "pzprv3": PZPRV3,
    "url": URL.replace("g1j", "h1i"),
    "line": LINE,
    "grid": "\n".join(reversed(ROWS)),
}


@pytest.mark.parametrize("first", ONE_OF_EACH)
@pytest.mark.parametrize("second", ONE_OF_EACH)
def test_a_second_puzzle_is_read_or_reported_whatever_its_format(first, second):
    entries = list(stream(f"{ONE_OF_EACH[first]}\n{ONE_OF_EACH[second]}\n"))
    assert len(entries) == 2 or any(entry.error for entry in entries)


@pytest.mark.parametrize("name", [name for name in SPECIMENS if "<" not in SPECIMENS[name][0]])
@pytest.mark.parametrize("lost", ["a character", "seven characters", "a line"])
def test_a_first_puzzle_that_lost_its_start_is_not_taken_for_a_title(name, lost):
    text, _ = SPECIMENS[name]
    start = {"a character": 1, "seven characters": 7, "a line": text.index("\n") + 1}[lost]
    start = len(text) // 3 if start == len(text) else start
    entries = list(entries_in(text[start:] + text))
    assert len(entries) > 1 or entries[0].error


@pytest.mark.parametrize("name", SPECIMENS)
def test_titles_are_not_taken_for_puzzles(name):
    text, puzzle = SPECIMENS[name]
    titles = ["Week 12, no. 3 (9x9)", "25/12/2024 9:30", "=" * 40, 'From "Mind Games": page 4']
    titles += ["From https://blog.test/2024/12/25/a-hard-one", "数独 123", "Tel. 030 1234 5678"]
    [entry] = entries_in("\n".join([*titles, text]))
    assert entry.puzzle == puzzle


def test_a_link_in_a_title_is_doubtful():
    [entry] = entries_in(f"After {URL}\n{SNAIL_TEXT}")
    assert "the link on line 1 may be a puzzle too" in str(entry.error)


def test_a_link_that_we_cannot_read_says_so_among_others():
    entries = entries_in(f"{LINE}\nhttps://f-puzzles.com/?load={'N4Ig' * 50}\n{LINE}")
    assert ["f-puzzles" in str(entry.error) for entry in entries] == [False, True, False]


def test_a_grid_above_the_first_key_is_reported():
    with pytest.raises(InputError, match=r"line 1: .* looks like a damaged puzzle"):
        parse(". 1 .\n. . .\nregions:\nAAB\nABB", genre="kojun")
