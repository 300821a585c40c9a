"""The length of explanations, the time to explain and to hint, and the score beside people."""

from collections.abc import Iterator
from copy import copy
from statistics import correlation, median, quantiles
from time import process_time

import cluesmith
from benchmarks.harness import CORPUS, Section, corpus, ms, timed
from benchmarks.solving import read
from cluesmith.engine import find_genre

SUDOKUS = 10  # Every tenth of the rated Sudokus is taken.

EXPLANATIONS = """
One run on the corpus, with every tenth rated Sudoku. Steps are those above `easy`; words include
tables and proofs. Hints are asked with none, a third and two thirds of the entries made.
"""
SCORES = """
Spearman's rank correlation of `score` with the mean time of ten or more players (Cloud Sudoku;
S.-W. Wang, IEEE Access 2024), and with Sudoku Explainer's rating. Other genres have no such data.
"""


def sudokus(name: str) -> list[tuple[cluesmith.Puzzle, float]]:
    lines = map(str.split, (CORPUS / f"sudoku-{name}.txt").read_text().splitlines())
    return [(cluesmith.parse(board)[0], float(figure)) for board, figure in lines]


def boards(genre: str) -> list[cluesmith.Puzzle]:
    if genre == "sudoku":
        return [puzzle for puzzle, _ in sudokus("rated")[::SUDOKUS]]
    return list(map(read, corpus(genre)))


def words(step: cluesmith.Step) -> int:
    texts = [step.text, *(cell for row in step.table for cell in row)]
    links = sum(words(link) for link in step.proof if not link.trivial)
    return sum(len(text.split()) for text in texts) + links


def positions(explanation: cluesmith.Explanation) -> Iterator[cluesmith.Puzzle]:
    puzzle = explanation.puzzle
    entries = find_genre(puzzle.genre).entries(puzzle)
    placed = [
        (name, [word])
        for step in explanation.steps
        for name, word in step.placed
        if puzzle.alphabet[word][0] in entries.get(puzzle.grid.place(name), ())
    ]
    for thirds in range(3):
        yield puzzle.replace(marks=dict(placed[: len(placed) * thirds // 3]))


def row(genre: str) -> list[str]:
    rung = find_genre(genre).rung
    lengths, explaining, hinting = [], [], []
    for puzzle in map(copy, boards(genre)):
        start = process_time()
        explanation = cluesmith.explain(puzzle)
        explaining.append(process_time() - start)
        lengths += (words(step) for step in explanation.steps if rung(step.rung).label != "easy")
        hinting += timed(cluesmith.hint, positions(explanation))
    short = sum(length <= 200 for length in lengths) / len(lengths)
    seconds = median(explaining), max(explaining), quantiles(hinting, n=20)[-1]
    return [
        genre.title(),
        f"{len(lengths):,}",
        f"{sum(lengths):,}",
        f"{short:.1%}",
        *map(ms, seconds),
    ]


def explanations() -> Section:
    head = ["Genre", "Steps", "Words", "Steps within 200 words"]
    head += ["Explain, median", "Slowest", "Hint, 95th percentile"]
    rows = map(row, ("kojun", "snail", "stitches", "sudoku"))
    return Section("Explanations", EXPLANATIONS, [head, *rows])


def ranks(values: list[float]) -> list[float]:
    """Ties share the mean of their ranks."""
    ordered = sorted(values)
    return [ordered.index(value) + (ordered.count(value) - 1) / 2 for value in values]


def agreement(name: str) -> list[str]:
    puzzles, figures = zip(*sudokus(name), strict=True)
    scores = [cluesmith.grade(puzzle).score or 0 for puzzle in puzzles]
    spearman = correlation(ranks(scores), ranks(list(figures)))
    return [f"`sudoku-{name}.txt`", str(len(scores)), f"{spearman:.3f}"]


def score() -> Section:
    rows = [["Set", "Puzzles", "Spearman"], agreement("times"), agreement("rated")]
    return Section("The score", SCORES, rows)
