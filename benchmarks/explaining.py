"""Explanations and hints beside those of the first release, and the score beside people."""

import json
import subprocess
import sys
from pathlib import Path
from statistics import correlation, median, quantiles
from typing import Any

import cluesmith
from benchmarks.harness import CORPUS, Section, corpus, ms, release_python

WORKER = Path(__file__).with_name("peers") / "explainer.py"
SUDOKUS = 10  # Every tenth of the rated Sudokus is taken.

WORDS = """
The words of all steps above `easy`, with their tables and the links of their proofs that a reader
is shown: on every board of the corpus, and on every tenth Sudoku of `sudoku-rated.txt`. The aim is
at most 40% of the first release's words in Stitches, 50% in Sudoku and 60% in Snail, with 99% of
the steps at 200 words or fewer.
"""
TIMES = """
Processor time on the same boards, in one turn. Hints are asked on the blank board, and with the
first third and two thirds of the entries that `explain` makes. The aim is a median `explain` within
3 times the release's, no board over 5 seconds, and a 95th percentile of hints within 2 times.
"""
SCORES = """
Spearman's rank correlation of `score` with the mean time of ten or more players (Cloud Sudoku
records; S.-W. Wang, IEEE Access 2024), and with Sudoku Explainer's rating (the Sudoku Exchange
bank). The aims are 0.65 and 0.90. The other genres have no such data.
"""


def sudokus(name: str) -> list[tuple[cluesmith.Puzzle, float]]:
    lines = map(str.split, (CORPUS / f"sudoku-{name}.txt").read_text().splitlines())
    return [(cluesmith.parse(board)[0], float(figure)) for board, figure in lines]


def boards(genre: str) -> list[dict[str, Any]]:
    if genre == "sudoku":
        return [puzzle.to_record() for puzzle, _ in sudokus("rated")[::SUDOKUS]]
    return corpus(genre)


def ask(python: Path | str, request: object) -> Any:
    reply = subprocess.check_output([python, WORKER], input=json.dumps(request), text=True)
    return json.loads(reply)


def ranks(values: list[float]) -> list[float]:
    """Ties share the mean of their ranks."""
    ordered = sorted(values)
    return [ordered.index(value) + (ordered.count(value) - 1) / 2 for value in values]


def agreement(name: str) -> list[str]:
    puzzles, figures = zip(*sudokus(name), strict=True)
    scores = [cluesmith.grade(puzzle).score or 0 for puzzle in puzzles]
    spearman = correlation(ranks(scores), ranks(list(figures)))
    return [f"`sudoku-{name}.txt`", str(len(scores)), f"{spearman:.3f}"]


def beside(ours: float, theirs: float) -> str:
    return f"{ms(ours)} (**{ours / theirs:.1f}x**)"


def sections() -> list[Section]:
    words = [["Genre", "Boards", "Words, release", "Words", "Share", "Steps", "At most 200 words"]]
    times = [["Genre", "Explain, median", "Explain, slowest", "Hint, 95th percentile"]]
    for genre in ("kojun", "snail", "stitches", "sudoku"):
        records = boards(genre)
        ours = ask(sys.executable, {"boards": records})
        theirs = ask(release_python(), {"boards": records, "positions": ours["positions"]})
        now, then, steps = sum(ours["words"]), sum(theirs["words"]), len(ours["words"])
        short = sum(count <= 200 for count in ours["words"]) / steps
        figures = [f"{len(records)}", f"{then:,}", f"{now:,}", f"**{now / then:.0%}**"]
        words.append([genre.title(), *figures, f"{steps:,}", f"{short:.1%}"])
        medians = (median(side["explain"]) for side in (ours, theirs))
        slow_hints = (quantiles(side["hint"], n=20)[-1] for side in (ours, theirs))
        times.append(
            [genre.title(), beside(*medians), ms(max(ours["explain"])), beside(*slow_hints)]
        )
    scores = [["Set", "Puzzles", "Spearman"], agreement("times"), agreement("rated")]
    return [
        Section("The length of explanations", WORDS, words),
        Section("The time to explain and to hint, as a multiple of the release's", TIMES, times),
        Section("The score", SCORES, scores),
    ]
