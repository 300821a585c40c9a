"""What belongs to a puzzle is not read as more puzzles, and another puzzle is not swallowed."""

import os
from contextlib import contextmanager
from pathlib import Path
from textwrap import wrap
from threading import Timer

import pytest
from formats.specimens import (
    LINE,
    PENCILBOX_WORK,
    SOLVED,
    SOLVED_ROWS,
    SPACED,
    SUDOKU,
    WORKED,
    framed,
)

from cluesmith import parse, write
from cluesmith.formats import detect, entries_in
from cluesmith.formats.reading.lines import lines_of
from cluesmith.formats.sudoku import joining

STATE, OTHER = "123" + LINE[3:], LINE[::-1]
ANSWERED, ENTERED = SUDOKU.replace(answer=SOLVED_ROWS), SUDOKU.place("r1c3", 3)
PENCILLED = write(WORKED, "pencilmarks").replace("+3", "3 ")
NOTES = ",,,,357,,,,\n" + ",,,,,,,,\n" * 8
QQWING_NOTES = """1. Round: 1 - Mark given (Row: 1 - Column: 1 - Value: 1)
The solution to the puzzle is unique.
Time: 0.153 milliseconds
Number of Pointing Pairs/Triples: 0
Difficulty: Easy
"""


def compact(line):
    return "\n".join(wrap(line, 9)) + "\n"


def readable(line):
    return framed(wrap(line, 9))


def one_line(line):
    return line + "\n"


def simple_sudoku(line):
    return f" *-----------*\n{compact(line)} *-----------*\n\n"


@pytest.mark.parametrize("shape", [compact, readable, one_line])
@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize("notes", ["", QQWING_NOTES])
def test_qqwing_s_solutions_are_answers(shape, gap, notes):
    record = shape(LINE) + gap + shape(SOLVED) + gap + notes
    unsolved = shape(OTHER) + "Puzzle has no solution.\n"
    text = record + unsolved + record + "3 puzzles generated in 0.01 seconds.\n"
    assert parse(text) == [ANSWERED, *parse(OTHER), ANSWERED]


@pytest.mark.parametrize(
    ("text", "puzzle"),
    [
        (readable(LINE) + LINE, SUDOKU),
        (f"{LINE}\n\n{readable(LINE)}Any ideas?", SUDOKU),
        (f"{LINE}\nSolution:\n{compact(SOLVED)}", ANSWERED),
        (simple_sudoku(LINE) * 2, SUDOKU),
        (simple_sudoku(LINE) + simple_sudoku(STATE), ENTERED),
        (f"#AMe\n{compact(LINE)}[State]\n{compact(STATE)}[Colours]\n{compact('0' * 81)}", ENTERED),
        (f"[Puzzle]\n{compact(LINE)}[State]\n{compact(STATE)}[PencilMarks]\n{NOTES}", WORKED),
        (f"{compact(LINE)}[PencilMarks]\n{NOTES.replace('357', '5')}", SUDOKU.place("r1c5", 5)),
        (f"9\n{SPACED}{PENCILBOX_WORK.replace('0', '9', 1)}", SUDOKU.place("r1c3", 9)),
        (SPACED.replace(".", "u1", 1), SUDOKU.place("r1c3", 1)),
    ],
)
def test_one_puzzle_in_several_parts(text, puzzle):
    [entry] = entries_in(text)
    assert entry.puzzle == puzzle


@pytest.mark.parametrize(
    "text",
    [f"{readable(LINE)}After basics:\n{PENCILLED}", f"{LINE}\n{PENCILLED}", PENCILLED + LINE],
)
def test_the_givens_tell_which_of_the_pencil_marks_are_entries(text):
    [puzzle] = parse(text)
    assert puzzle.givens == SUDOKU.givens
    assert (puzzle.marks["r1c3"], puzzle.marks["r1c5"]) == (("3",), ("3", "5", "7"))


def test_a_finished_state_is_the_player_s_and_no_answer():
    [puzzle] = parse(f"{compact(LINE)}[State]\n{compact(SOLVED)}")
    assert puzzle.answer is None and len(puzzle.marks) == LINE.count(".")


@pytest.mark.parametrize(
    "text",
    [
        f"{LINE}\n{LINE}",
        f"{LINE}\n{STATE}",
        f"{SOLVED}\n{SOLVED}",
        compact(LINE) * 2,
        compact(LINE) + OTHER,
        compact("." * 81) + compact(LINE),
        f"[Puzzle]\n{compact(LINE)}[Puzzle]\n{compact(STATE)}",
        f"puzzle,rating\n{LINE},1\n{SOLVED},0",
        PENCILLED * 2,
        f"{LINE}\n{SOLVED[::-1]}",
        f"Monday\n{compact(LINE)}Tuesday\n{compact(STATE)}",
        f"# 1\n{compact(LINE)}# 2\n{compact(STATE)}",
    ],
)
def test_two_puzzles_stay_two(text):
    assert len(parse(text)) == 2


@pytest.mark.parametrize(("first", "second"), [("", ""), ("Monday\n", "Where I got to:\n")])
def test_two_grids_that_may_be_one_game_are_doubtful(first, second):
    text = first + compact(LINE) + second + compact(STATE)
    [strict], [lenient] = entries_in(text), entries_in(text, lenient=True)
    assert "has these givens and more" in str(strict.error) and lenient.puzzle == ENTERED


def test_a_damaged_solution_is_no_puzzle():
    _, entry = entries_in(f"{LINE}\n9{SOLVED[1:]}")
    assert "nearly an answer to the puzzle above" in str(entry.error)


@pytest.mark.parametrize(
    "text",
    [
        f"{LINE[1:]}\n{SOLVED}",
        compact(LINE)[10:] + "\n" + compact(SOLVED),
        f"{compact(LINE)[10:]}[State]\n{compact(STATE)}",
        SPACED.replace("4", "?", 1) + PENCILBOX_WORK,
    ],
)
def test_what_belongs_to_a_damaged_puzzle_is_not_read_in_its_place(text):
    assert [entry.puzzle for entry in entries_in(text)] == [None, None]


@contextmanager
def piped():
    """A pipe's end to write to, and the entries that come of it."""
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb") as source, os.fdopen(writing, "w", buffering=1) as sender:
        yield sender, detect.read(lines_of(source), None)


@pytest.mark.parametrize("text", ["{}\n", "{}\n\n", "# Next\n{}\nDifficulty: Easy\n"])
def test_a_program_at_a_pipe_gets_each_reply_before_it_sends_more(monkeypatch, text):
    monkeypatch.setattr(joining, "_PATIENCE", 0.01)
    with piped() as (sender, entries):
        for line in (OTHER, LINE, SOLVED):
            sender.write(text.format(line))
            entry = next(entries)
            assert write(entry.puzzle, "line") == line + "\n"
        assert "came after our reply" in entry.doubts[0]


def test_a_solution_that_a_pipe_sends_after_its_puzzle_is_joined_to_it(monkeypatch):
    monkeypatch.setattr(joining, "_PATIENCE", 60)
    with piped() as (sender, entries):
        sender.write(LINE + "\n")
        Timer(0.2, lambda: (sender.write(SOLVED + "\n"), sender.close())).start()
        assert [entry.puzzle for entry in entries] == parse(f"{LINE} {SOLVED}")


def nine_rows(line, gap=""):
    return gap.join("\n".join(wrap(band, 9)) + "\n" for band in wrap(line, 27)) + "\n"


def test_a_solution_may_stand_above_its_puzzle():
    assert parse(nine_rows(SOLVED) + nine_rows(LINE)) == parse(f"{LINE} {SOLVED}")


@pytest.mark.parametrize("row", [SOLVED, f"7,{SOLVED}", f"7,,{SOLVED}", "7,too short,no answer"])
def test_a_row_that_has_lost_its_puzzle_is_an_error(row):
    lost, sound = entries_in(f"id,puzzle,solution\n{row}\n8,{LINE},{SOLVED}\n")
    assert (lost.error.line, sound.puzzle.id) == (2, "8")


def test_a_solution_beside_an_empty_field_is_refused_where_there_is_no_header():
    [entry] = entries_in(f"7,,{SOLVED}")
    assert "is the puzzle missing?" in str(entry.error)


def test_a_puzzle_in_the_solution_s_column_is_still_the_puzzle():
    assert parse(f"puzzle,solution\n{SOLVED},{LINE}") == parse(f"{LINE} {SOLVED}")


@pytest.mark.parametrize("field", [f"'{SOLVED}", f'="{SOLVED}"', SOLVED.replace("1", "１")])
def test_a_table_may_have_a_rule_and_spell_its_solutions_as_a_sheet_does(field):
    assert parse(f"puzzle,solution\n-,-\n{LINE},{field}") == parse(f"{LINE} {SOLVED}")


def test_a_row_too_many_does_not_spill_into_the_next_grid():
    text = LINE[:9] + "\n" + nine_rows(LINE, gap="\n") + nine_rows(OTHER, gap="\n")
    assert [entry.puzzle for entry in entries_in(text)] == [None, *parse(OTHER)]


@pytest.mark.parametrize(
    ("name", "sound", "damaged", "message"),
    [
        ("pencilbox-sudoku.txt", ". . 0 0 . . 0 0 0", ". . 0 . . . 0 0 0", "does not fit"),
        ("pzprv3-sudoku.txt", "9 5 .", "9 5 . . 8 4 . . .\n9 5 .", "there twice"),
        ("simple-sudoku-three-grids.txt", "|95.|", "|95|", "entries as givens"),
    ],
)
def test_damage_does_not_turn_a_player_s_work_into_a_puzzle_unseen(name, sound, damaged, message):
    text = (Path(__file__).parents[1] / "inputs" / name).read_text()
    *_, last = entries_in(text.replace(sound, damaged, 1))
    assert message in str(last.error)
