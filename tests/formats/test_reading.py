"""The dialects of each format, and the message for each fault."""

import json
from urllib.parse import quote

import pytest
from formats.specimens import (
    JANKO,
    JOIN_ME,
    KOJUN,
    KOJUN_TEXT,
    LINE,
    OPEN_SNAIL,
    PUZZLEKIT,
    PZPRV3,
    ROWS,
    SNAIL_LEVEL,
    SNAIL_TEXT,
    STITCHES,
    STITCHES_TEXT,
    SUDOKU,
    URL,
)
from support.boards import digits, kojun, stitches

from cluesmith import InputError, parse, write
from cluesmith.engine import grid_of
from cluesmith.engine.codecs import QUESTION, LinkBody
from cluesmith.formats import stream

SOLVED = "".join(str((3 * r + r // 3 + c) % 9 + 1) for r in range(9) for c in range(9))
SOLVED_ROWS = digits("/".join(SOLVED[at : at + 9] for at in range(0, 81, 9)))
KOJUN_JSON = json.dumps(KOJUN.to_record())
TWELVE = "genre: kojun\nregions:\nAAAAAAAAAAAABB\nmarks:\n{} . . . . . . . . . . . 12 .\n"
TWO_WAYS = "2 2\n1 1\n1 1\n1 2\n3 4\n"
PAGE = f"""<!DOCTYPE html>
<html><body><a href="https://puzz.link/p?sudoku/9/9/">x</a>
<script id="data" type="application/x-janko">
{JANKO}</script></body></html>"""

DIALECTS = [
    ("http://pzv.jp/p.html?type=editor&cojun_edit/3/2/c8g1j/", KOJUN),
    ("?cojun_play/x/3/2/c8g1", KOJUN),
    ("https://puzz.li\nnk/p?coj\nun/3/2/c\n8g\n1j", KOJUN),
    ("https://puzz.link/p?cojun/3/2/c8g\n1j", KOJUN),
    (f"Try [this]({URL}), it is fun.", KOJUN),
    (f"{URL}\nthanks", KOJUN),
    (f"{URL}00", KOJUN),
    (URL.replace("g1j", ".1j"), KOJUN),
    ("https://puzz.link/p?cojun/3/2", kojun("AAA/AAA")),
    ("https://puzz.link/p?cojun/3/2/g0", kojun("AAA/AAA")),
    (PZPRV3.replace("\n", "/"), KOJUN),
    ("https://puzz.link/p?" + quote(PZPRV3.replace("\n", "/")), KOJUN),
    (PZPRV3.replace("v3", "v3.1") + "history:{\n 1 2\n}", KOJUN),
    (PZPRV3.removesuffix(". . . \n. . . \n").replace(". 1 .", "- 1 ."), KOJUN),
    (
        PZPRV3.removesuffix(". . . \n") + ".[1,,2,] + 1",
        KOJUN.replace(marks={"r2c1": ["1", "2"], "r2c3": ["1"]}),
    ),
    ("2 3\n1 1 2\n1 2 2", kojun("AAB/ABB")),
    ("3 3\n2 - 3\n2 2 2\n- - -\n- - -\n- - -\n1 1 2\n1 1 2\n3 3 3", STITCHES),
    (PAGE, OPEN_SNAIL),
    (JANKO.replace("5\nend", "5end"), OPEN_SNAIL),
    (JANKO.replace("lines", "1 - -\n- - -\n- - -\n[lines]"), OPEN_SNAIL),
    (JANKO.replace("end", "[moves]\nab,1;cd,2;\n[end]"), OPEN_SNAIL),
    (
        JANKO.replace("end", "solution\n1 2 -\n2 - 1\n- 1 2\n" * 2 + "end"),
        OPEN_SNAIL.replace(answer=digits("120/201/012")),
    ),
    ("<html>\n<script>var task = '2.2.2.2;1,2,1,2';</script>", stitches("AB/AB", "22", "22", 2)),
    (f"00af31 {LINE.replace('.', '0')}  3.4 # nice", SUDOKU),
    (LINE.replace(".", "X"), SUDOKU),
    (" ".join(LINE), SUDOKU),
    (f"quizzes,solutions\n{LINE},{SOLVED}", SUDOKU.replace(answer=SOLVED_ROWS)),
    ("Grid 01\n" + "\n".join(ROWS).replace(".", "0"), SUDOKU),
    ("\n".join(" ".join(row.replace(".", "-")) for row in ROWS), SUDOKU),
    ("\n".join("|" + "|".join(row.replace(".", " ")) + "|" for row in ROWS), SUDOKU),
    (KOJUN_TEXT.replace("AAB\nABB", "a a A # left\n# note\na A A"), KOJUN),
    (KOJUN_TEXT + "title: Puzzle #3 # mine\nid: 007", KOJUN.replace(title="Puzzle #3", id="007")),
    (
        KOJUN_TEXT + "My notes:\nso\nhard\nseed: 4",
        KOJUN.replace(extra={"my_notes": "so\nhard", "seed": 4}),
    ),
    (KOJUN_JSON.replace("}", ', "remarks": 1}'), KOJUN.replace(extra={"remarks": 1})),
    (
        STITCHES_TEXT + "sewn: r1c3-r1c2\nunsewn: r2c2-r2c3,\n r2c2-r3c2",
        STITCHES.replace(marks={"r1c2-r1c3": ["yes"], "r2c2-r2c3": ["no"], "r2c2-r3c2": ["no"]}),
    ),
    (
        TWELVE.format("12/"),
        kojun("AAAAAAAAAAAABB").replace(marks={"r1c1": ["12"], "r1c13": ["1", "2"]}),
    ),
]


@pytest.mark.parametrize(("text", "puzzle"), DIALECTS, ids=range(len(DIALECTS)))
def test_dialects(text, puzzle):
    assert parse(text) == [puzzle]


FAULTS = [
    (KOJUN_TEXT + "\nNext puzzle", "line 9: givens: there are 3 rows"),
    (KOJUN_TEXT.replace(". . .", ". ."), "line 7: givens: row 2 has 2 cells"),
    (KOJUN_TEXT.replace(". . .", "\n. 9 ."), "line 8: givens: r2c2 is given as 9"),
    (KOJUN_TEXT.replace("ABB", "BBA"), "line 4: regions: .* 'A' .* r1c1 and r2c3"),
    (KOJUN_TEXT.replace("givens", "givns"), "line 5: givns: .* did you mean 'givens'"),
    (KOJUN_TEXT.replace("givens", "clues"), "line 5: clues: .* did you mean 'givens'"),
    (KOJUN_TEXT.replace("givens:", "title: x"), "line 6: expected a key"),
    (KOJUN_TEXT + "givens:\n...\n...", "line 8: givens: this key is on line 5 too"),
    (KOJUN_TEXT + "marks:\n. . .\n. 7 .", "line 10: marks: r2c2 is marked '7'"),
    (KOJUN_TEXT + "format: 2", "line 8: format: .* not format 2"),
    (KOJUN_TEXT.replace("kojun", "kakuro"), "line 1: there is no genre 'kakuro'"),
    (KOJUN_TEXT.replace("genre: kojun\n", ""), "genre is not named"),
    (STITCHES_TEXT.replace("col holes", "columns"), "line 7: columns: .* did you mean"),
    (STITCHES_TEXT.replace("2 . 3", "2 3"), "line 7: col_holes: there are 2 margins"),
    (STITCHES_TEXT + "sewn: r1c1-r1c2", "line 8: sewn: there is nothing to decide"),
    ("digits: 4\n" + SNAIL_TEXT, "line 1: this field stands above the genre"),
    (SNAIL_TEXT.replace("digits", "digit"), "did you mean 'digits'"),
    (SNAIL_TEXT.replace("digits: 2", "digits: 10"), "line 2: digits: .* 1 to 9, not 10"),
    (TWELVE.format("12"), "line 5: marks: r1c1 is marked 12, which reads two ways"),
    ("genre: kojun\nregions:\n" + "A" * 65, "to 64x64, not 1x65"),
    ("genre: kojun\nregions:\n" + "A" * 33, "the limit is 32"),
    (KOJUN_JSON.replace("givens", "gievns"), "gievns: .* did you mean 'givens'"),
    (KOJUN_JSON.replace("givens", "puzzle"), "did you mean 'givens'"),
    (KOJUN_JSON.replace("}", ', "givens": null}'), "'givens' is there twice"),
    (KOJUN_JSON.replace("}", ",}"), "a comma stands before a closing bracket"),
    (KOJUN_JSON.replace('"format": 1', '"format": 2'), "not format 2"),
    (KOJUN_JSON.replace("[null, null, null]", "\n\n[null, 1.5, null]"), "line 3: givens: r2c2"),
    (f"[{KOJUN_JSON},", "the array is not closed"),
    ('{"a": ' + "[" * 10**5 + "}", "nested more than 50 deep"),
    (TWO_WAYS, "both a Kojun and a Stitches .give --genre"),
    (PUZZLEKIT.replace("1 2 2", "1 2 2 2"), "line 5: this row has 4 items, not 3"),
    (PUZZLEKIT.replace("- - -\n", ""), "line 1: 3 rows follow the size 2x3"),
    ("https://www.janko.at/Raetsel/Kojun/001.a.htm", "save the page"),
    ("https://www.puzzle-stitches.com/?e=MDoxLDIzNA==", "holds no board; give the `task`"),
    ("https://swaroopg92.github.io/penpa-edit/?m=solve&p=tV/3b+", "Penpa"),
    ("https://puzz.link/p?nurikabe/5/5/zk", "genre 'nurikabe' are not read"),
    ("https://puzz.link/p?cojun/9999/9999/", "to 64x64"),
    ("https://puzz.link/p?cojun/3/2/c", "cut short"),
    (f"{URL}g0", "blocked cells"),
    ("https://puzz.link/p?magic-snail/3/3/2/1q1n", "variant rule that we lack"),
    (PZPRV3.replace(". 1 .", "# 1 ."), "line 8: blocked cells"),
    (JANKO.replace("8 9 4", "8 4 9"), "line 11: path: the path jumps"),
    (JANKO.replace("numbermaze", "hitori"), "genre 'hitori' are not read"),
    ("<html>\n<p>Hello</p>", "this web page holds no puzzle"),
    ("2_1_3_2_2_3;1,1,2,1,1,2,3,3", "6 margins and 8 cells"),
    ("1_0_1_0;1,2,1,2", "do not tell how many stitches"),
    (JOIN_ME.replace("|     | 2", "|     |2"), "line 10: this line has 8 characters, not 9"),
    (SNAIL_LEVEL.replace("3  ", "3 ?"), r"line 6: givens: r4c3 holds '\?'"),
    (SNAIL_LEVEL.replace("</puzzle>", ""), "not valid XML"),
    ('<!DOCTYPE puzzle [<!ENTITY a "1">]>\n' + SNAIL_LEVEL, "defines entities"),
    ('<!DOCTYPE puzzle SYSTEM "levels.dtd">\n' + SNAIL_LEVEL, "defines entities"),
    (LINE[:-1], "this one has 80"),
    (LINE + "1", "this one has 82"),
    (LINE.replace("4", "A", 1), "r1c4 holds 'A'"),
    (f"{LINE} {LINE}", "several puzzles on this line"),
    ("puzzle\n1.20406E+80", "line 2: a spreadsheet rounded"),
    ("\n".join(ROWS[:8]), "this grid has 8"),
    ("\n".join(ROWS).replace("2.4.6.8.1", "2.4.6.8."), "line 4: row 4 has 8 cells"),
    (b"PK\3\4\0\0", "save the sheet as CSV"),
    (b"\0" * 100, "not a text file"),
    (" \n# nothing\n", "there is no puzzle here"),
    (KOJUN_TEXT + "A" * 2**20, "line 8: this line is past the limit"),
    (KOJUN_TEXT + "\n" * 10**5, "line 1: this puzzle is past the limit"),
    ('{"title": "' + "a" * 2**23, "this puzzle is past the limit"),
    ("<puzzle>\n" + (" " * 2**19 + "\n") * 16, "this XML file is past the limit"),
]


@pytest.mark.parametrize(("text", "message"), FAULTS, ids=[message for _, message in FAULTS])
def test_faults(text, message):
    with pytest.raises(InputError, match=message):
        parse(text)


def test_the_genre_asked_for_settles_only_what_the_text_leaves_open():
    assert parse(TWO_WAYS, genre="Cojun") == [kojun("12/34", "11/11")]
    assert parse(TWO_WAYS, genre="stitches") == [stitches("12/34", "11", "11")]
    assert parse(KOJUN_TEXT.replace("genre: kojun\n", ""), genre="kojun") == [KOJUN]
    assert parse(KOJUN_JSON.replace('"genre": "kojun",', ""), genre="kojun") == [KOJUN]
    assert parse(KOJUN_TEXT, genre="snail") == [KOJUN]


def test_a_link_s_numbers_and_runs():
    blanks = [None] * 23
    assert LinkBody(grid_of(5, 10), "-10czi+12c.zi").numbers(50) == [
        16,
        12,
        *blanks,
        300,
        QUESTION,
        *blanks,
    ]


def test_a_variant_is_read_with_a_warning_and_stays_marked():
    link = URL.replace("cojun", "cojun/v:anti")
    [entry] = stream(link)
    assert entry.puzzle.givens == KOJUN.givens and "variant" in entry.warning
    assert write(parse(write(entry.puzzle, "pzprv3")), "url") == link + "\n"


def test_hodoku_s_placed_digits_and_struck_candidates_are_marks():
    [puzzle] = parse(f":0000:x:12+3{LINE[3:]}:551 559::")
    assert puzzle.givens == SUDOKU.givens
    assert [puzzle.marks[cell] for cell in ("r1c3", "r1c5", "r5c1")] == [("3",), ("5",), ("7", "9")]


@pytest.mark.parametrize("format", ["json", "text"])
def test_a_variant_warns_in_our_own_formats_too(format):
    [entry] = stream(write(SUDOKU.replace(extra={"variant": "diagonal"}), format))
    assert "variant" in entry.warning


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


def test_a_board_that_lost_its_genre_line_is_not_taken_for_a_title():
    with pytest.raises(InputError, match="line 1: this field stands above the genre"):
        parse("givens:\n1 . .\n. . .\n. . .\n" + STITCHES_TEXT)


@pytest.mark.parametrize(
    ("text", "meant"),
    [("stitches\nk: 2\nregions:\nAB\nAB", "stitches"), ("snail\nm: 2\ngivens:\n1.\n..", "digits")],
)
def test_the_letters_of_the_rules_are_not_kept_as_unknown_fields(text, meant):
    with pytest.raises(InputError, match=f"did you mean '{meant}'"):
        parse(f"genre: {text}")
