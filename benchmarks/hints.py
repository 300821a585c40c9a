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
Every {STRIDE}th corpus board, asked of a running `cluesmith play` over HTTP: on the blank board,
and with the marks that half of its explanation leaves. A hint is timed by the wall clock, from
sending the request to decoding the reply. CP-SAT is timed as under solving. The aim is a median
hint that costs at most three times CP-SAT's median solve, which is a ratio of 0.33 or more.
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


def sections() -> list[Section]:
    rows = [["Genre", "Hints", "CP-SAT, median", "Hint, median", "Ratio", "Hint, 95th percentile"]]
    all_theirs, all_ours = [], []
    for genre in GENRES:
        records = corpus(genre)[::STRIDE]
        asked = [position for record in records for position in positions(record)]
        theirs, ours = in_turns(partial(cp_sat, records), partial(hints, asked))
        rows.append(row(genre.title(), theirs, ours))
        all_theirs += theirs
        all_ours += ours
    rows.append(row("All", all_theirs, all_ours))
    return [Section("Hints in the workbench", METHOD, rows)]
