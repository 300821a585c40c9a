"""Generating, beside Simon Tatham's generators and the first release; and a batch's memory."""

import shutil
from functools import partial
from pathlib import Path

from benchmarks.harness import (
    Section,
    Timing,
    peak_megabytes,
    peer,
    process_seconds,
    take_turns,
    versions,
)

KEEN, SOLO = ("sgt-keen", "9dx"), ("sgt-solo", "3x3du")
ORDERS = [
    ("kojun", 10, ("neigh", "once", "order", "region", "touch"), KEEN),
    ("stitches", 10, ("line", "hall", "quota", "band", "probe"), KEEN),
    ("snail", 8, ("path", "window", "weave", "probe"), KEEN),
    ("sudoku", 9, ("chain",), SOLO),
]
NEW_GRADES = ("touch", "band", "chain")
BOARDS, PEERS_BOARDS, ROUNDS = 150, 12, 3

METHOD = f"""
Mean processor time a board over {BOARDS} boards, from the library, on one core, in {ROUNDS} turns.
A board is found by chance and each version draws its own, so a ratio under 1.3 either way says
little. Today's Stitches maps wind like published ones, and take more sewing than the release's did.
No other tool generates the first three genres, so the peers are the hardest settings of two
generators that grade by a ladder as well, from Simon Tatham's collection, with N = {PEERS_BOARDS}:
`{" --generate N ".join(KEEN)}` and, for Sudoku, `{" --generate N ".join(SOLO)}`.
"""

MEMORY = "The peak of `cluesmith generate` on one job, making 6x6 Kojun boards."


def tatham(program: str, setting: str) -> float:
    path = shutil.which(program) or Path("/usr/games", program)
    return process_seconds(path, "--generate", str(PEERS_BOARDS), f"{setting}#1") / PEERS_BOARDS


def ours(python: Path, genre: str, size: int, grade: str) -> float:
    order = {"genre": genre, "size": size, "grade": grade, "count": BOARDS}
    return float(peer("library", {"verb": "generate", **order}, python))


def row(genre: str, size: int, grade: str, theirs: Timing) -> list[str]:
    sides = [partial(ours, python, genre, size, grade) for python in versions()]
    head = [f"{genre.title()} {size}x{size}", f"`{grade}`", str(theirs)]
    if grade in NEW_GRADES:
        [today] = take_turns(sides[1], rounds=ROUNDS)
        return [*head, "", str(today), today.beside(theirs), ""]
    release, today = take_turns(*sides, rounds=ROUNDS)
    return [*head, str(release), str(today), today.beside(theirs), today.beside(release)]


def memory() -> Section:
    request = ["generate", "kojun", "--size=6", "--seed=1", "--jobs=1"]
    rows = [[f"{n:,}", f"{peak_megabytes(*request, f'--count={n}'):.1f} MB"] for n in (200, 2_000)]
    return Section("The memory of a batch", MEMORY, [["Boards", "Memory"], *rows])


def sections() -> list[Section]:
    keen, solo = take_turns(partial(tatham, *KEEN), partial(tatham, *SOLO), rounds=ROUNDS)
    rows = [["Boards", "Grade", "Peer", "Release", "Today", "To the peer", "To the release"]]
    for genre, size, grades, rival in ORDERS:
        rows += [row(genre, size, grade, keen if rival is KEEN else solo) for grade in grades]
    return [Section("Generating", METHOD, rows), memory()]
