"""How time and memory grow with the board."""

from copy import copy
from statistics import median
from time import process_time

import cluesmith
from benchmarks.harness import Section, file_of, ms, peak_megabytes, timed

BOARDS = 3
ORDERS = [
    ("kojun", "order", (10, 24)),
    ("snail", "path", (10, 24)),
    ("stitches", "probe", (10, 24)),
]

METHOD = f"""
{BOARDS} boards a row: the mean time to generate, the median to solve and to grade, and the peak
memory of `explain`.
"""


def row(genre: str, grade: str, side: int) -> list[str]:
    start = process_time()
    boards = list(cluesmith.generate(genre, size=side, grade=grade, count=BOARDS, seed=1))
    seconds = [(process_time() - start) / BOARDS]
    seconds += [
        median(timed(verb, map(copy, boards))) for verb in (cluesmith.solve, cluesmith.grade)
    ]
    with file_of([cluesmith.write(boards)]) as path:
        memory = peak_megabytes("explain", "--jobs=1", path)
    return [f"{genre.title()} {side}x{side}, `{grade}`", *map(ms, seconds), f"{memory:.0f} MB"]


def section() -> Section:
    rows = [["Boards", "Generate", "Solve", "Grade", "Memory"]]
    rows += [row(genre, grade, side) for genre, grade, sides in ORDERS for side in sides]
    return Section("Growth with size", METHOD, rows)
