"""Sudoku beside hodoku-py, and `score` beside Sudoku Explainer's ratings."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from functools import partial
from statistics import correlation, mean, median

import cluesmith
from benchmarks.harness import CORPUS, Section, in_turns, ms, peer, timed, times
from cluesmith.builtin.sudoku.board import Sudoku

# What is done, the peer's name for it, our verb, the file, and how far apart the lines are taken.
TASKS: Sequence[tuple[str, str, Callable[[cluesmith.Puzzle], object], str, int]] = (
    ("Prove unique", "prove", cluesmith.solve, "sudoku-17", 1),
    ("Prove unique", "prove", cluesmith.solve, "sudoku-hard", 1),
    ("Grade", "grade", cluesmith.grade, "sudoku-17", 4),
    ("Grade", "grade", cluesmith.grade, "sudoku-hard", 60),
    ("Grade", "grade", cluesmith.grade, "sudoku-rated", 50),
    ("Find fish", "fish", cluesmith.find_fish, "sudoku-hard", 70),
)

SPEED = """
Mean processor time a puzzle, from its 81 characters, on evenly spaced lines of each file. hodoku-py
has its C accelerators. It proves with `Generator.validate` and grades with `Solver.rate`, which has
more techniques than our ladder. Its fish search is for every shape up to size 4, on all digits of
the starting position; ours is complete at any size.
"""

SCORE = """
Spearman's rank correlation of `score` with Sudoku Explainer's rating, over all of `sudoku-rated`
(the Sudoku Exchange puzzle bank, by Grant McLean).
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


def speed() -> Section:
    rows = [["Task", "File", "Puzzles", "hodoku-py", "cluesmith", "Ratio", "Of medians"]]
    for title, task, verb, name, stride in TASKS:
        puzzles = [words[0] for words in lines(name)[::stride]]
        assert task == "fish" or all(verb(read(line)).status == "unique" for line in puzzles)
        from_text = partial(timed, lambda line, verb=verb: verb(read(line)), puzzles)
        theirs, ours = in_turns(partial(hodoku, task, puzzles), from_text)
        ratios = times(sum(theirs), sum(ours)), times(median(theirs), median(ours))
        rows.append([title, name, str(len(puzzles)), ms(mean(theirs)), ms(mean(ours)), *ratios])
    return Section("Sudoku", SPEED, rows)


def ranks(values: Sequence[float]) -> list[float]:
    """Equal values share their mean rank."""
    ordered = sorted(values)
    return [(bisect_left(ordered, value) + bisect_right(ordered, value)) / 2 for value in values]


def score() -> Section:
    rated = lines("sudoku-rated")
    scores = [cluesmith.grade(read(line)).score for line, _ in rated]
    spearman = correlation(ranks(scores), ranks([float(rating) for _, rating in rated]))
    rows = [["Puzzles", "Spearman"], [str(len(rated)), f"{spearman:.3f}"]]
    return Section("Sudoku's score", SCORE, rows)


def sections() -> list[Section]:
    return [speed(), score()]
