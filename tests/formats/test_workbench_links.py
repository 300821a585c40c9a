"""Links that open a board in the workbench."""

import base64
import textwrap
import zlib
from urllib.parse import quote

import pytest

import cluesmith
from cluesmith import InputError, formats

SITE = "https://example.org/puzzles/"
BOARD = cluesmith.bank("kojun")[0]
BARE = BOARD.replace(answer=None, extra={})
LINK = cluesmith.write(BOARD, "link", site=SITE).strip()


def packed(content):
    return f"{SITE}#open=z1.{base64.urlsafe_b64encode(zlib.compress(content)).decode()}"


@pytest.mark.parametrize("genre", ["kojun", "snail", "stitches", "sudoku"])
def test_a_link_keeps_the_board_and_its_marks_and_nothing_that_may_hold_the_answer(genre):
    board = cluesmith.bank(genre)[0]
    place, values = list(board.unknowns().items())[-1]
    board = board.place(str(place), board.face_of(values[0])).replace(title="Märchen #open= 数")
    board = board.replace(extra={"expected": board.answer, "date": "2027-01-31"})
    link = cluesmith.write(board, "link", site=SITE).strip()
    assert link.startswith(f"{SITE}#open=z1.")
    assert cluesmith.read(link) == [board.replace(answer=None, extra={"date": "2027-01-31"})]


def test_a_variant_stays_one():
    link = cluesmith.write(BOARD.replace(extra={"variant": "diagonal"}), "link", site=SITE)
    assert cluesmith.parse(link)[0].variant


def test_a_link_that_was_once_written_opens():
    [board] = cluesmith.parse(
        "https://a.org/#open=z1.eNqrVkrLL8pNLFGyMtRRSk_NK0pVslLKzs8qzVPSUSpK"
        "Tc_MzytWsoqONtQx1DGK1QHSRkA6Fqg2sywVIpVXmpMDlAVRQAVgHpyIja0FAAI4IDc"
    )
    assert board.clues() == cluesmith.parse("https://puzz.link/p?cojun/3/2/c8g1j")[0].clues()


@pytest.mark.parametrize("format", ["json", "text", "url", "pzprv3", "line", "pencilmarks"])
@pytest.mark.parametrize("ending", ["", "&embed"])
def test_the_text_may_be_any_format(format, ending):
    board = cluesmith.bank("sudoku")[0]
    text = quote(cluesmith.write(board, format), safe="")
    assert cluesmith.read(f"{SITE}#open={text}{ending}")[0].clues() == board.clues()


@pytest.mark.parametrize(
    "text",
    [
        f"Try {LINK}.",
        f"[Monday]({LINK})",
        f'<iframe src="{LINK}&amp;embed"></iframe>',
        textwrap.fill(LINK, 72, break_on_hyphens=False) + "\nThanks",
        f"# A comment\n\n{LINK}\r\n",
    ],
)
def test_a_link_is_found_as_people_send_it(text):
    assert cluesmith.parse(text) == [BARE]


def test_a_link_that_is_cut_anywhere_says_so():
    for end in range(len(f"{SITE}#open="), len(LINK)):
        with pytest.raises(InputError, match="cut short"):
            cluesmith.parse(LINK[:end])


def test_a_bad_link_costs_only_its_own_line():
    found = list(formats.entries_in(f"{LINK}\n{LINK[:-9]}\n{SITE}#open=%7B%22a\n{LINK}"))
    assert [entry.puzzle for entry in found] == [BARE, None, None, BARE]
    assert [entry.error.line for entry in found[1:3]] == [2, 3]


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        (LINK[:-4] + "AAAA", "damaged"),
        (LINK.replace("z1.", "z2."), "later version"),
        (packed(bytes(10**7)), "past the limit of 524,288 bytes"),
        (packed(LINK.encode()), "holds another link"),
        (f"{SITE}#open=%7B%2", "cut short"),
    ],
    ids=range(5),
)
def test_a_bad_link_names_its_fault(link, cause):
    with pytest.raises(InputError, match=cause):
        cluesmith.parse(link)


@pytest.mark.parametrize("site", [None, "example.org", "https://example.org/#play", "https://a b"])
def test_a_link_needs_a_site(site):
    with pytest.raises(InputError, match=r"such as https://example\.org/puzzles/"):
        cluesmith.write(BOARD, "link", site=site)
