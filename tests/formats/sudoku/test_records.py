"""A record's fields mean the same in CSV and in JSON."""

import csv
import io
import json
from textwrap import wrap

import pytest
from formats.specimens import KOJUN, LINE, ROWS, SOLO, SOLVED, SOLVED_ROWS, SUDOKU, URL, WIKI

from cluesmith import InputError, parse, read, write
from cluesmith.formats import entries_in

ZEROS, STATE, OTHER = LINE.replace(".", "0"), "123" + LINE[3:], LINE[::-1]
ANSWERED, ENTERED = SUDOKU.replace(answer=SOLVED_ROWS), SUDOKU.place("r1c3", 3)
JIGSAW = "".join(str(n) * 9 for n in range(1, 10))
BOXES = "".join(str(r // 3 * 3 + c // 3 + 1) for r in range(9) for c in range(9))
LOGGED = {"start": "2026-01-31T10:00:00.123456", "user": "123456789012345678"}
MASK = "".join("0" if cell == "." else "1" for cell in LINE)


def rows(line, blank=0):
    return [[blank if cell == "." else int(cell) for cell in row] for row in wrap(line, 9)]


def as_csv(record):
    file = io.StringIO()
    csv.writer(file).writerows([record, record.values()])
    return file.getvalue()


either_format = pytest.mark.parametrize("saved", [as_csv, json.dumps])


@either_format
@pytest.mark.parametrize(
    ("record", "puzzle"),
    [
        ({"question": LINE, "answer": SOLVED}, ANSWERED),
        ({"grid": SOLVED, "task": LINE}, ANSWERED),
        ({"grid": LINE, "board": SOLVED}, ANSWERED),
        ({"solution": LINE, "puzzle": SOLVED}, ANSWERED),
        ({"board": rows(LINE), "solution": rows(SOLVED)}, ANSWERED),
        *(({"id": "a", "value": rows(LINE, b)}, SUDOKU.replace(id="a")) for b in (-1, None, "")),
        ({"puzzle": "\n".join(ROWS), "solution": SOLVED}, ANSWERED),
        ({"note": 'A\n\n"b", c', "puzzle": LINE}, SUDOKU.replace(extra={"note": 'A\n\n"b", c'})),
        ({"puzzle": ROWS, "Solution": " ".join(SOLVED)}, ANSWERED),
        ({"puzzle": WIKI + ZEROS, "solution": SOLVED}, ANSWERED),
        ({"id": "a", "link": WIKI + ZEROS}, SUDOKU.replace(id="a")),
        ({"board": STATE, "initial_board": ZEROS}, ENTERED),
        ({"currentBoard": STATE, "board": LINE}, ENTERED),
        ({"puzzle_state": "..3" + "." * 78, "puzzle": LINE}, ENTERED),
        ({"puzzle": STATE, "original": LINE}, ENTERED),
        (
            {"Title": "Monday", "puzzle": LINE, "author": "Ann", "source": "club", "rating": "2.6"},
            SUDOKU.replace(title="Monday", author="Ann", source="club", extra={"rating": "2.6"}),
        ),
        ({"puzzle": LINE, "fixed": MASK}, SUDOKU.replace(extra={"fixed": MASK})),
        ({"puzzle": LINE, **LOGGED}, SUDOKU.replace(extra=LOGGED)),
        ({"puzzle": LINE, "mark": "A"}, SUDOKU.replace(extra={"mark_column": "A"})),
    ],
)
def test_names_and_contents_decide_together(saved, record, puzzle):
    assert parse(saved(record)) == [puzzle]
    assert parse(write(puzzle)) == parse(write(puzzle, "text")) == [puzzle]


@either_format
def test_a_finished_game_is_no_answer(saved):
    [puzzle] = parse(saved({"puzzle": LINE, "current": SOLVED}))
    assert puzzle.answer is None and len(puzzle.marks) == LINE.count(".")


@either_format
@pytest.mark.parametrize(
    ("fields", "is_variant"),
    [
        ({"boxes": JIGSAW}, True),
        ({"shape": JIGSAW}, True),
        ({"boxes": BOXES}, False),
        ({"cages": [[10, "r1c3", "r2c3"]]}, True),
        ({"cages": [], "diagonal": False}, False),
        ({"is_killer_sudoku": 0}, False),
        ({"type": "Killer"}, True),
        ({"rules": "Normal sudoku rules apply.", "visual_elements": "[]"}, False),
        ({"rules": "Normal sudoku rules apply.", "visual_elements": '[{"a": 1}]'}, True),
    ],
)
def test_a_variant_s_fields_are_kept(saved, fields, is_variant):
    [puzzle] = parse(saved({"data": LINE, **fields}))
    assert (puzzle.givens, puzzle.answer) == (SUDOKU.givens, None)
    assert bool(puzzle.variant) == is_variant


@either_format
@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ({"puzzle": LINE, "board": OTHER}, "several puzzles"),
        ({"puzzle": STATE, "reduced": LINE}, "may be the puzzle"),
        ({"initial_board": LINE[1:], "board": STATE}, "this one has 80"),
        ({"initial_board": "", "board": STATE}, "the puzzle is missing"),
        ({"id": 1, "current_board": STATE}, "entries among its givens"),
        ({"puzzle": LINE, "solution": SOLVED[1:]}, "solution is damaged"),
        ({"puzzle": LINE, "solution": SOLVED[::-1]}, "differs from the givens"),
        ({"solution": SOLVED, "puzzle": [[10, *rows(LINE)[0][2:]], *rows(LINE)[1:]]}, "81 cells"),
    ],
)
def test_what_is_unclear_is_refused(saved, record, cause):
    with pytest.raises(InputError, match=cause):
        parse(saved(record))


@pytest.mark.parametrize("givens", [ZEROS, rows(LINE), ROWS])
def test_our_own_field_may_be_spelled_as_others_spell_theirs(givens):
    assert parse(json.dumps({"genre": "sudoku", "givens": givens, "answer": SOLVED})) == [ANSWERED]


def test_a_service_may_wrap_its_records():
    reply = {"newboard": {"grids": [{"value": rows(LINE), "solution": rows(SOLVED)}] * 2}}
    assert parse(json.dumps(reply)) == [ANSWERED] * 2
    assert parse(json.dumps({"puzzles": [KOJUN.to_record()]})) == [KOJUN]
    assert parse(json.dumps({"diagonal": True, "data": {"board": LINE}}))[0].variant == "diagonal"


@pytest.mark.parametrize("below", ["", f'{OTHER},"b"\n{OTHER},"c\n'])
def test_a_quotation_mark_that_is_not_closed_swallows_no_row_in_silence(below):
    with pytest.raises(InputError, match="line 2: a quotation mark"):
        parse(f'puzzle,note\n{LINE},"a\n{below}')


def test_a_table_with_no_rows_says_so():
    with pytest.raises(InputError, match="no puzzle"):
        parse("id,puzzle,solution\n")


PAIRS = ["00", "03", "05", "09", "0h", "11", "21", "41", "81", "g1"]
PACKED = "".join(PAIRS[int(cell)] for cell in ZEROS)


def test_sudokuwiki_s_cells_need_no_link():
    assert parse(f"{PACKED}\n{PACKED} hard\n") == read(PACKED) * 2 == [SUDOKU] * 2


@pytest.mark.parametrize("first", [WIKI + ZEROS, SOLO, PACKED])
@pytest.mark.parametrize("second", [WIKI + OTHER, OTHER, URL])
def test_a_second_board_on_a_link_s_line_is_not_dropped(first, second):
    entries = list(entries_in(f"{first} {second}"))
    assert len(entries) == 2 or entries[0].error


def test_a_link_may_stand_twice_on_its_line():
    assert parse(f"[{WIKI}{ZEROS}]({WIKI}{ZEROS})") == [SUDOKU]
