"""The dialects of our own formats, and the message for each fault."""

import pytest
from formats.specimens import (
    KOJUN,
    KOJUN_JSON,
    KOJUN_TEXT,
    SNAIL_TEXT,
    STITCHES,
    STITCHES_TEXT,
    SUDOKU,
)
from support.boards import kojun

from cluesmith import InputError, parse, write
from cluesmith.formats import stream

TWELVE = "genre: kojun\nregions:\nAAAAAAAAAAAABB\nmarks:\n{} . . . . . . . . . . . 12 .\n"

DIALECTS = [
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
    (KOJUN_TEXT + "marks:\nmrks:\n2 . .\n. . .", "line 9: mrks: .* did you mean 'marks'"),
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
]


@pytest.mark.parametrize(("text", "message"), FAULTS, ids=[message for _, message in FAULTS])
def test_faults(text, message):
    with pytest.raises(InputError, match=message):
        parse(text)


@pytest.mark.parametrize("format", ["json", "text"])
def test_a_variant_stays_one_in_our_own_formats(format):
    [entry] = stream(write(SUDOKU.replace(extra={"variant": "diagonal"}), format))
    assert entry.puzzle.variant == "diagonal"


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


@pytest.mark.parametrize("key", ["genre:", " Genre : x", "genre：", "givens:"])
def test_an_unknown_key_that_looks_like_a_puzzle_s_start_survives_the_text_format(key):
    puzzle = KOJUN.replace(extra={key: 1})
    assert parse(write(puzzle, "text")) == [puzzle]
