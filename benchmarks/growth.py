"""How time and memory grow with the board."""

from copy import copy
from functools import partial
from random import Random
from statistics import mean, median
from time import process_time

import cluesmith
from benchmarks.harness import Section, file_of, in_turns, ms, peak_megabytes, timed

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

SIDES, SEEDS = (20, 64), range(1, 7)
LARGE_METHOD = f"""
Mean time in the library on {len(SEEDS)} Kojuns of each size, of whatever grade comes. The larger
has ten times the cells. `diagnose` gets the board without a random 30% of its givens.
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


def kojun_seconds(side: int) -> list[float]:
    """To generate, to explain and to diagnose."""
    boards: list[cluesmith.Puzzle] = []
    making = timed(boards.extend, (cluesmith.generate("kojun", size=side, seed=s) for s in SEEDS))
    drafts = []
    for board in boards:
        clues = list(board.clues())
        drafts.append(board.without(Random(1).sample(clues, len(clues) * 3 // 10), answer=None))
    verbs = making, timed(cluesmith.explain, boards), timed(cluesmith.diagnose, drafts)
    return list(map(mean, verbs))


def large_kojuns() -> Section:
    small, large = in_turns(*(partial(kojun_seconds, side) for side in SIDES))
    rows = [["Verb", *(f"{side}x{side}" for side in SIDES), "Growth"]]
    for verb, less, more in zip(("generate", "explain", "diagnose"), small, large, strict=True):
        rows.append([f"`{verb}`", ms(less), ms(more), f"{more / less:.0f} times"])
    return Section("Large Kojuns", LARGE_METHOD, rows)
