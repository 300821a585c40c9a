"""How time and memory grow with the board."""

from copy import copy
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

import cluesmith
from benchmarks.harness import Section, ms, peak_megabytes, timed

BOARDS = 3
ORDERS = [
    ("kojun", "order", (10, 16, 24)),
    ("snail", "path", (10, 16, 24)),
    ("stitches", "probe", (10, 16, 24)),
]

METHOD = f"""
{BOARDS} generated boards a row: the mean processor time to generate one, and the median to solve
and to grade one. Memory is the peak of `cluesmith explain` over them.
"""


def row(genre: str, grade: str, side: int) -> list[str]:
    start = process_time()
    boards = list(cluesmith.generate(genre, size=side, grade=grade, count=BOARDS, seed=1))
    seconds = [(process_time() - start) / BOARDS]
    seconds += [
        median(timed(verb, map(copy, boards))) for verb in (cluesmith.solve, cluesmith.grade)
    ]
    with TemporaryDirectory() as folder:
        path = Path(folder, "boards.jsonl")
        path.write_text(cluesmith.write(boards))
        memory = peak_megabytes("explain", "--jobs=1", path)
    return [f"{genre.title()}, `{grade}`", f"{side}x{side}", *map(ms, seconds), f"{memory:.0f} MB"]


def sections() -> list[Section]:
    rows = [["Boards", "Size", "Generate", "Solve", "Grade", "Memory"]]
    rows += [row(genre, grade, side) for genre, grade, sides in ORDERS for side in sides]
    return [Section("Growth with size", METHOD, rows)]
