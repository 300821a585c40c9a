"""Solving with the plug-ins of examples/, beside CP-SAT."""

import sys
from copy import copy
from functools import partial
from importlib import import_module
from statistics import mean, median
from typing import Any

import cluesmith
from benchmarks.harness import ROOT, Section, corpus, in_turns, ms, peer, timed, times
from cluesmith.engine import Genre, register

GENRES = ("hitori", "slitherlink", "starbattle")

METHOD = """
Mean time to solve a published board and prove it unique. CP-SAT connects Hitori's cells by lazy
cuts; for Slitherlink it gets the faster of a circuit constraint and cuts.
"""


def plug_in(name: str) -> Genre:
    """The example, whether or not it is installed."""
    sys.path.append(str(ROOT / "examples" / name))
    return register(import_module(name).GENRE)


def cp_sat(records: list[dict[str, Any]]) -> list[float]:
    statuses, seconds = zip(*peer("cpsat_examples", records), strict=True)
    assert set(statuses) == {"unique"}
    return list(seconds)


def ours(genre: Genre, records: list[dict[str, Any]]) -> list[float]:
    return timed(cluesmith.solve, [copy(genre.puzzle.from_record(each)) for each in records])


def section() -> Section:
    rows = [["Genre", "Boards", "CP-SAT", "Solve", "Ratio", "Of medians", "Worst board"]]
    for genre in map(plug_in, GENRES):
        records = [record for record in corpus("outside") if record["genre"] == genre.name]
        theirs, mine = in_turns(partial(cp_sat, records), partial(ours, genre, records))
        worst = min(zip(theirs, mine, strict=True), key=lambda two: two[0] / two[1])
        ratios = times(sum(theirs), sum(mine)), times(median(theirs), median(mine)), times(*worst)
        rows.append([genre.display_name, str(len(mine)), ms(mean(theirs)), ms(mean(mine)), *ratios])
    return Section("The example genres", METHOD, rows)
