"""Generating, beside Simon Tatham's generators."""

import shutil
from functools import partial
from pathlib import Path
from statistics import mean

import cluesmith
from benchmarks.harness import CLUESMITH, ROUNDS, Section, process_seconds, take_turns, timed, times

KEEN = "sgt-keen", "9dx"
ORDERS = [
    ("kojun", 10, ("neigh", "once", "order", "region", "touch")),
    ("stitches", 10, ("line", "hall", "quota", "band", "probe")),
    ("snail", 8, ("path", "window", "weave", "probe")),
]
# Each grade with Solo's level of the same techniques, and as many boards as take some seconds.
SOLO = {
    "single": ("3x3db", 3000),
    "locked": ("3x3di", 500),
    "subset": ("3x3da", 150),
    "chain": ("3x3de", 200),
}
BOARDS, PEERS_BOARDS = 150, 12
# Solo's nearest level to each label: Extreme has both fish and chains. Its 4x4 is a box's shape.
LARGE = {"easy": "4x4db", "medium": "4x4da", "hard": "4x4de", "expert": "4x4de"}
SEEDS = range(1, 6)

METHOD = f"""
Mean time a board over {BOARDS} boards. No other tool generates Kojun, Stitches or Snail, so their
yardstick is Simon Tatham's KenKen generator at its hardest, `{" ".join(KEEN)}`: {{keen}}, over
{PEERS_BOARDS} boards.
"""

SOLO_METHOD = """
Mean time a board by the command, `generate --jobs 1`, less its start-up. The peer is Simon Tatham's
`sgt-solo` at the level with the nearest techniques. Both make boards with rotational symmetry.
"""

LARGE_METHOD = f"""
Processor time for one board, over seeds {SEEDS[0]} to {SEEDS[-1]}. Beside it is the mean of
`sgt-solo` at its nearest level, which does not aim for three steps of that level.
"""


def tatham(program: str, setting: str, boards: int = PEERS_BOARDS) -> float:
    path = shutil.which(program) or Path("/usr/games", program)
    return process_seconds(path, "--generate", str(boards), f"{setting}#1") / boards


def ours(genre: str, size: int, grade: str) -> float:
    list(cluesmith.generate(genre, seed=1, grade="easy"))  # Loading its modules is not counted.
    boards = cluesmith.generate(genre, size=size, grade=grade, count=BOARDS, seed=1)
    return sum(timed(list, [boards])) / BOARDS


def section() -> Section:
    [keen] = take_turns(partial(tatham, *KEEN))
    rows = [["Boards", "cluesmith", "Ratio"]]
    for genre, size, grades in ORDERS:
        for grade in grades:
            [timing] = take_turns(partial(ours, genre, size, grade))
            rows.append([f"{genre.title()} {size}x{size}, `{grade}`", *timing.beside(keen)])
    return Section("Generating", METHOD.format(keen=keen), rows)


def by_command(grade: str, boards: int) -> float:
    command = CLUESMITH, "generate", "sudoku", f"--grade={grade}", "--seed=1", "--jobs=1", "-n"
    start_up = min(process_seconds(*command, "0") for _ in range(ROUNDS))
    return (process_seconds(*command, str(boards)) - start_up) / boards


def beside_solo() -> Section:
    rows = [["Grade", "Boards", "Solo's level", "Solo", "cluesmith", "Ratio"]]
    for grade, (level, boards) in SOLO.items():
        sides = partial(tatham, "sgt-solo", level, boards), partial(by_command, grade, boards)
        solo, own = take_turns(*sides)
        rows.append([f"`{grade}`", f"{boards:,}", f"`{level}`", str(solo), *own.beside(solo)])
    return Section("Generating a 9x9 Sudoku", SOLO_METHOD, rows)


def large() -> Section:
    list(cluesmith.generate("sudoku", seed=1, grade="hard"))  # Loading its modules is not counted.
    solo = {level: tatham("sgt-solo", level, len(SEEDS)) for level in set(LARGE.values())}
    rows = [["Label", "Mean", "Slowest", "Solo's level", "Solo", "Ratio"]]
    for label, level in LARGE.items():
        batches = (cluesmith.generate("sudoku", size=16, grade=label, seed=s) for s in SEEDS)
        spent = timed(list, batches)
        theirs = solo[level]
        own = [f"{seconds:.2f} s" for seconds in (mean(spent), max(spent))]
        rows.append([label, *own, f"`{level}`", f"{theirs:.2f} s", times(theirs, mean(spent))])
    return Section("Generating a 16x16 Sudoku", LARGE_METHOD, rows)
