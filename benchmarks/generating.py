"""Generating, beside Simon Tatham's generators; and how it scales."""

import resource
import shutil
import subprocess
from pathlib import Path
from time import perf_counter, process_time

import cluesmith
from benchmarks.harness import CLUESMITH, Section, ms, peak_megabytes, times

KEEN, SOLO = ("sgt-keen", "9dx"), ("sgt-solo", "3x3du")
ORDERS = [
    ("kojun", 10, ("neigh", "once", "order", "region", "touch"), KEEN),
    ("stitches", 10, ("line", "hall", "quota", "band", "probe"), KEEN),
    ("snail", 8, ("path", "window", "weave", "probe"), KEEN),
    ("sudoku", 9, ("chain",), SOLO),
]
BOARDS = 60

METHOD = f"""
Mean processor time a board over {BOARDS} boards, on one core. No other tool generates the first
three genres, so the peers are the hardest settings of two generators that grade by a ladder as
well, from Simon Tatham's collection: `{" --generate N ".join(KEEN)}` and, for Sudoku,
`{" --generate N ".join(SOLO)}`.
"""

SCALING = """
The whole command `cluesmith generate`. Jobs are compared by the clock, on 1,000 Kojun of 10x10.
Memory is the peak on one job, making 6x6 Kojun boards.
"""


def tatham(program: str, setting: str) -> float:
    path = shutil.which(program) or Path("/usr/games", program)
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    command = [path, "--generate", str(BOARDS), f"{setting}#1"]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return (sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before) / BOARDS


def ours(genre: str, size: int, grade: str) -> float:
    start = process_time()
    list(cluesmith.generate(genre, size=size, grade=grade, count=BOARDS, seed=1))
    return (process_time() - start) / BOARDS


def by_the_clock(jobs: int) -> float:
    request = f"generate kojun --size 10 --grade order --seed 1 -n 1000 --jobs {jobs}"
    start = perf_counter()
    subprocess.run([CLUESMITH, *request.split()], stdout=subprocess.DEVNULL, check=True)
    return perf_counter() - start


def sections() -> list[Section]:
    peers = {peer: tatham(*peer) for peer in (KEEN, SOLO)}
    rows = [["Boards", "Grade", "Peer", "cluesmith", "Ratio"]]
    for genre, size, grades, peer in ORDERS:
        for grade in grades:
            seconds = ours(genre, size, grade)
            name = f"{genre.title()} {size}x{size}"
            rows.append(
                [name, f"`{grade}`", ms(peers[peer]), ms(seconds), times(peers[peer], seconds)]
            )

    one, two = by_the_clock(1), by_the_clock(2)
    request = ["generate", "kojun", "--size=6", "--seed=1", "--jobs=1"]
    few, many = (peak_megabytes(*request, f"--count={count}") for count in (1_000, 10_000))
    scaling = [
        ["Measure", "Small", "Large", "Change"],
        ["1 job, 2 jobs", f"{one:.1f} s", f"{two:.1f} s", times(one, two)],
        [
            "1,000 boards, 10,000",
            f"{few:.1f} MB",
            f"{many:.1f} MB",
            f"{(many - few) * 2**20 / 9000:.0f} bytes a board",
        ],
    ]
    return [Section("Generating", METHOD, rows), Section("Large batches", SCALING, scaling)]
