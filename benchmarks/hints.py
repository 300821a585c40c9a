"""A hint as the workbench's page gets it, beside CP-SAT's solve."""

import json
import re
import signal
import subprocess
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from statistics import median, quantiles
from time import perf_counter
from typing import Any

from benchmarks.harness import CLUESMITH, Section, corpus, in_turns, ms, times
from benchmarks.solving import GENRES, cp_sat, read
from cluesmith import explain

STRIDE = 8

METHOD = f"""
Wall-clock time of a hint over HTTP, on every {STRIDE}th corpus board, blank and half solved, beside
CP-SAT's solve.
"""


@contextmanager
def workbench() -> Iterator[HTTPConnection]:
    command = [CLUESMITH, "play", "--port=0", "--no-browser"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert server.stderr
            [address] = re.findall(r"http://([^/]+)", server.stderr.readline())
            with closing(HTTPConnection(address)) as connection:
                yield connection
        finally:
            server.send_signal(signal.SIGINT)


def hint_seconds(connection: HTTPConnection, puzzle: dict[str, Any]) -> float:
    start = perf_counter()
    body = json.dumps({"puzzle": puzzle})
    connection.request("POST", "/api/hint", body, {"Content-Type": "application/json"})
    reply = json.load(connection.getresponse())
    assert reply["stages"]
    return perf_counter() - start


def hints(puzzles: list[dict[str, Any]]) -> list[float]:
    with workbench() as connection:
        hint_seconds(connection, puzzles[0])  # Starting its worker is not counted.
        return [hint_seconds(connection, puzzle) for puzzle in puzzles]


def positions(record: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """The blank board, and the board halfway through, with what a player would have entered."""
    puzzle = read({name: value for name, value in record.items() if name != "expected"})
    yield puzzle.to_record()
    steps = explain(puzzle).steps
    placed = (placement for step in steps[: len(steps) // 2] for placement in step.placed)
    marks = {name: [puzzle.face_of(puzzle.alphabet[word][0])] for name, word in placed}
    yield puzzle.replace(marks=marks).to_record()


def row(name: str, theirs: list[float], ours: list[float]) -> list[str]:
    medians = median(theirs), median(ours)
    slow = quantiles(ours, n=20)[-1]
    return [name, str(len(ours)), *map(ms, medians), times(*medians), ms(slow)]


def section() -> Section:
    rows = [["Genre", "Hints", "CP-SAT, median", "Hint, median", "Ratio", "Hint, 95th percentile"]]
    for genre in GENRES:
        records = corpus(genre)[::STRIDE]
        asked = [position for record in records for position in positions(record)]
        theirs, ours = in_turns(partial(cp_sat, records), partial(hints, asked))
        rows.append(row(genre.title(), theirs, ours))

    return Section("Hints in the workbench", METHOD, rows)
