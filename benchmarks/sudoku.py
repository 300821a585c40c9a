"""Sudoku's grading and fish, beside hodoku-py."""

from collections.abc import Callable, Sequence
from statistics import mean, median

import cluesmith
from benchmarks.harness import CORPUS, Section, ms, peer, timed, times
from cluesmith.builtin.sudoku.board import Sudoku

# What is done, the peer's name for it, our verb, the file, and how far apart the lines are taken.
TASKS: Sequence[tuple[str, str, Callable[[cluesmith.Puzzle], object], str, int]] = (
    ("Grade", "grade", cluesmith.grade, "sudoku-17", 20),
    ("Grade", "grade", cluesmith.grade, "sudoku-rated", 200),
    ("Find fish", "fish", cluesmith.find_fish, "sudoku-hard", 200),
)

METHOD = """
Mean time a puzzle, in one run on few puzzles: read the ratios as orders of magnitude. hodoku-py's
`Solver.rate` has more techniques than our ladder. It finds fish up to size 4, and we find any size.
"""


def lines(name: str) -> list[list[str]]:
    return [line.split() for line in (CORPUS / f"{name}.txt").read_text().splitlines()]


def read(line: str) -> cluesmith.Puzzle:
    cells = [None if cell == "." else int(cell) for cell in line]
    return Sudoku(givens=[cells[at : at + 9] for at in range(0, 81, 9)])


def hodoku(task: str, puzzles: Sequence[str]) -> Sequence[float]:
    verdicts, seconds = zip(*peer("hodoku_py", {"task": task, "lines": puzzles}), strict=True)
    assert task != "prove" or set(verdicts) == {"valid"}
    return seconds


def from_text(verb: Callable[[cluesmith.Puzzle], object], puzzles: Sequence[str]) -> list[float]:
    for line in puzzles:
        verb(read(line))  # Loading its modules is not counted.
    return timed(lambda line: verb(read(line)), puzzles)


def section() -> Section:
    rows = [["Task", "File", "Puzzles", "hodoku-py", "cluesmith", "Ratio", "Of medians"]]
    for title, task, verb, name, stride in TASKS:
        puzzles = [words[0] for words in lines(name)[::stride]]
        theirs, ours = hodoku(task, puzzles), from_text(verb, puzzles)
        ratios = times(sum(theirs), sum(ours)), times(median(theirs), median(ours))
        rows.append([title, name, str(len(puzzles)), ms(mean(theirs)), ms(mean(ours)), *ratios])
    return Section("Sudoku's grading and fish", METHOD, rows)
