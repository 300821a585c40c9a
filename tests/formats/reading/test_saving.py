"""One board, saved in the ways that people and their programs save it."""

import csv
import io

import pytest
from formats.specimens import KOJUN, LINE, ROWS, SNAIL, SPECIMENS, STITCHES, SUDOKU, URL
from support.boards import snail

from cluesmith import parse
from cluesmith.formats import stream

WAYS = {
    "as it is": str,
    "utf-8": str.encode,
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "windows-1252": lambda text: f"Rätsel für José\n{text}".encode("cp1252"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r"),
    "no last line end": str.rstrip,
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "titles": lambda text: f"My puzzles, 2024\n[Puzzle]\nFrom https://a.test/b\n\n{text}",
    "a date": lambda text: f"25.12.2024\n{text}",
    "inline forum tags": lambda text: f"[code]{text.rstrip()}[/code]",
    "blank rows": lambda text: "\n" + text.replace("\n", "\n\n"),
    "markdown": lambda text: f"Stuck on this:\n```text\n{text}```\nThanks, 2 days now!\n",
    "forum": lambda text: f"[code]\n{text}[/code]\n",
}
TYPED = [name for name in SPECIMENS if "text" in name or "puzzlekit" in name] + ["framed", "sdk"]


@pytest.mark.filterwarnings("ignore:.*not Unicode")
@pytest.mark.parametrize("way", WAYS)
def test_every_format_survives(way):
    for name, (text, puzzle) in SPECIMENS.items():
        assert parse(WAYS[way](text)) == [puzzle], name


@pytest.mark.parametrize("name", TYPED)
@pytest.mark.parametrize("end", ["", ",", ";;", "\t"])
@pytest.mark.parametrize("indent", ["", "    ", "\t"])
def test_indents_and_trailing_separators_are_no_cells(name, end, indent):
    text, puzzle = SPECIMENS[name]
    assert parse("".join(f"{indent}{line}{end}\n" for line in text.splitlines())) == [puzzle]


@pytest.mark.parametrize("name", [*TYPED, "janko", "pzprv3", "line"])
def test_tabs_are_spaces(name):
    text, puzzle = SPECIMENS[name]
    assert parse(text.replace(" ", "\t")) == [puzzle]


def saved(rows, separator, quoting, spare):
    width, file = max(map(len, rows)) + spare, io.StringIO()
    padded = ([*row, *[""] * (width - len(row))] for row in rows)
    csv.writer(file, delimiter=separator, quoting=quoting).writerows(padded)
    return file.getvalue()


SHEETS = [
    (
        [
            ["Week 3"],
            [],
            ["Genre:", "Cojun"],
            ["title:", 'One, "two"; three'],
            ["Regions:"],
            "AAB",
            "ABB",
            [],
            ["Givens:"],
            ["", 1],
            [],
            [],
        ],
        KOJUN.replace(title='One, "two"; three'),
    ),
    (
        [
            ["genre: kojun"],
            ["title: a, b"],
            ["regions:"],
            ["AAB"],
            ["ABB"],
            ["givens:"],
            ".1.",
            "...",
        ],
        KOJUN.replace(title="a, b"),
    ),
    (
        [
            ["genre:", "Join Me!"],
            ["regions:"],
            *("AAB", "AAB", "CCC"),
            ["ROW_HOLES:", "", 2, ""],
            ["col holes:", 2, "", 3],
        ],
        STITCHES.replace(row_holes=[None, 2, None]),
    ),
    (
        [["genre: Magic Snail"], ["digits:", 2], ["givens:"], [1], ["", "x", ""], ["", "", "."]],
        SNAIL,
    ),
    ([[2, 3], ["", 1], "---", "112", "122"], KOJUN),
    ([[c.strip(".") for c in row] for row in ROWS], SUDOKU),
    ([["Monday"], [], *([c.strip(".") for c in row] for row in ROWS), []], SUDOKU),
    (
        [["id", "puzzle", "rating"], ["a1", LINE, "1,2"], []],
        SUDOKU.replace(id="a1", extra={"rating": "1,2"}),
    ),
]


@pytest.mark.parametrize(("rows", "puzzle"), SHEETS)
@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("spare", [0, 2])
def test_a_spreadsheet_is_read(rows, puzzle, separator, quoting, spare):
    assert parse(saved(rows, separator, quoting, spare)) == [puzzle]


def test_a_bare_grid_is_read_once_its_genre_is_given():
    assert parse("1,,\n,x,\n,,.\n", genre="snail") == [snail("1../.0./...")]
    nine = ["1........", *["." * 9] * 8]
    assert parse("\n".join(nine), genre="snail") == [snail("/".join(nine))]


def test_a_sheet_that_leaves_the_size_open_is_doubtful():
    [unsure], [sure] = (stream(f"genre: snail\ngivens:\n1,,\n,,\n,,{last}") for last in ("", "."))
    assert sure.puzzle == snail("1../.../...")
    assert "check that the board has 3 rows" in str(unsure.error)


def test_one_warning_does_not_hide_another():
    [entry] = stream("genre: snail\nvariant: diagonal\ngivens:\n1,,\n,,\n,,", lenient=True)
    assert "has 3 rows" in entry.warnings[0] and "variant" in entry.warnings[1]


@pytest.mark.parametrize("title", ["12 25", ".........", f"# After {URL}"])
def test_a_title_may_look_like_the_start_of_another_format(title):
    assert parse(f"{title}\n\n{SPECIMENS['snail text'][0]}") == [SNAIL]


def test_digits_may_be_typed_in_groups():
    rows = [f"{row[:3]} {row[3:6]} {row[6:]}" for row in ROWS]
    assert parse("\n".join(["genre: sudoku", "givens:", *rows])) == [SUDOKU]


def test_a_word_processor_s_dots_and_dashes_are_blanks():
    assert parse("genre: kojun\nregions:\nAAB\nABB\ngivens:\n–１–\n…") == [KOJUN]
    assert parse(LINE.replace("...", "…")) == [SUDOKU]


@pytest.mark.filterwarnings("ignore:.*not Unicode")
def test_windows_text_keeps_its_letters():
    text = SPECIMENS["kojun text"][0] + "title: Café – €5"
    assert parse(text.encode("cp1252"))[0].title == "Café – €5"


def test_json_from_a_data_frame_or_a_form_is_read():
    text = """{"Format": 1.0, "Genre": "JOIN ME", "regions": [[1,1,2],[1,1,2.0],[3,3,3]],
        "stitches": "1", "rowHoles": ["2", 2, 2], "Col Holes": [2.0, NaN, 3.0]}"""
    assert parse(text) == [STITCHES]
