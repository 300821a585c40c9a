"""One board from start to exit, beside puzzlekit."""

import subprocess
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks.harness import CLUESMITH, CORPUS, PEERS, Section, ms, times

RUNS = 9
BOARDS = {"Kojun": "janko-kojun-01.txt", "Stitches": "janko-stitches-01.txt"}

METHOD = f"""
The whole process that reads one small published board, solves it and prints the answer: the median
of {RUNS} runs, by the clock. Only cluesmith proves that the answer is the only one.
"""


def seconds(*command: str | Path) -> float:
    laps = []
    for _ in range(RUNS):
        start = perf_counter()
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        laps.append(perf_counter() - start)
    return median(laps)


def sections() -> list[Section]:
    rows = [["Board", "puzzlekit", "`cluesmith solve`", "Ratio"]]
    script = Path(__file__).with_name("peers") / "puzzlekit_solve.py"
    for genre, name in BOARDS.items():
        path = CORPUS.parent / "samples" / "puzzlekit" / name
        theirs = seconds(PEERS, script, genre.lower(), path)
        ours = seconds(CLUESMITH, "solve", path)
        rows.append([genre, ms(theirs), ms(ours), times(theirs, ours)])
    return [Section("One board, as a whole process", METHOD, rows)]
