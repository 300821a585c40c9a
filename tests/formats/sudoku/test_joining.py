"""What belongs to a puzzle is not read as more puzzles, and another puzzle is not swallowed."""

import subprocess
import sys
from textwrap import wrap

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
from cluesmith.formats import entries_in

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
    assert (entry.puzzle, entry.warning) == (puzzle, None)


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
    ],
)
def test_two_puzzles_stay_two(text):
    assert [(entry.error, entry.warning) for entry in entries_in(text)] == [(None, None)] * 2


def test_what_reads_two_ways_earns_a_warning():
    [entry] = entries_in(compact(LINE) + compact(STATE))
    assert entry.puzzle == ENTERED and "line 10 has these givens and more" in entry.warning
    _, entry = entries_in(f"{LINE}\n{SOLVED[::-1]}")
    assert "no answer to the puzzle above" in entry.warning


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


def test_a_program_at_a_pipe_gets_each_reply_before_it_sends_more():
    command = [sys.executable, "-u", "-m", "cluesmith", "convert", "-", "--to", "line"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as process:
        for line in (LINE, OTHER):
            print(line, file=process.stdin, flush=True)
            assert process.stdout.readline() == line + "\n"
        assert process.communicate(SOLVED[::-1]) == ("", None)
