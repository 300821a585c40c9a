"""Generating, beside Simon Tatham's generators."""

import shutil
from functools import partial
from pathlib import Path

import cluesmith
from benchmarks.harness import Section, process_seconds, take_turns, timed

KEEN, SOLO = ("sgt-keen", "9dx"), ("sgt-solo", "3x3du")
ORDERS = [
    ("kojun", 10, ("neigh", "once", "order", "region", "touch"), KEEN),
    ("stitches", 10, ("line", "hall", "quota", "band", "probe"), KEEN),
    ("snail", 8, ("path", "window", "weave", "probe"), KEEN),
    ("sudoku", 9, ("chain",), SOLO),
]
BOARDS, PEERS_BOARDS = 150, 12

METHOD = f"""
Mean time a board over {BOARDS} boards. No other tool generates Kojun, Stitches or Snail, so their
yardstick is Simon Tatham's KenKen generator at its hardest, `{" ".join(KEEN)}`: {{keen}}.
Sudoku's peer is his `{" ".join(SOLO)}`: {{solo}}. Each of those makes {PEERS_BOARDS} boards.
"""


def tatham(program: str, setting: str) -> float:
    path = shutil.which(program) or Path("/usr/games", program)
    return process_seconds(path, "--generate", str(PEERS_BOARDS), f"{setting}#1") / PEERS_BOARDS


def ours(genre: str, size: int, grade: str) -> float:
    list(cluesmith.generate(genre, seed=1, grade="easy"))  # Loading its modules is not counted.
    boards = cluesmith.generate(genre, size=size, grade=grade, count=BOARDS, seed=1)
    return sum(timed(list, [boards])) / BOARDS


def section() -> Section:
    keen, solo = take_turns(partial(tatham, *KEEN), partial(tatham, *SOLO))
    rows = [["Boards", "cluesmith", "Ratio"]]
    for genre, size, grades, rival in ORDERS:
        for grade in grades:
            [timing] = take_turns(partial(ours, genre, size, grade))
            name = f"{genre.title()} {size}x{size}, `{grade}`"
            rows.append([name, *timing.beside(keen if rival is KEEN else solo)])
    return Section("Generating", METHOD.format(keen=keen, solo=solo), rows)
