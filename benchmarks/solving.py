"""Solving and grading the corpus, beside CP-SAT."""

from collections.abc import Callable
from copy import copy
from functools import partial
from statistics import mean, median
from typing import Any

import cluesmith
from benchmarks.harness import (
    CORPUS,
    Section,
    corpus,
    in_turns,
    ms,
    peak_megabytes,
    peer,
    timed,
    times,
)
from cluesmith.engine import find_genre

GENRES = ("kojun", "snail", "stitches")

METHOD = """
Every board of the corpus, as mean processor time a board. Both sides start from the board's rows
of numbers, build their model, find an answer and prove that there is no other. OR-Tools CP-SAT
runs on one worker. Grading includes that proof. Memory is the peak of one `cluesmith grade` over
the file.
"""


def read(record: dict[str, Any]) -> cluesmith.Puzzle:
    return find_genre(record["genre"]).puzzle.from_record(record)


def cp_sat(genre: str) -> list[float]:
    """CP-SAT's seconds for each board of a genre."""
    records = corpus(genre)
    # The peer gets every field spelled out, so that it needs no defaults.
    puzzles = map(read, records)
    whole = [{"genre": genre} | {name: getattr(p, name) for name in p.kinds()} for p in puzzles]
    statuses, seconds = zip(*peer("cpsat", whole), strict=True)
    assert list(statuses) == [record["expected"]["status"] for record in records]
    return list(seconds)


def ours(verb: Callable[[cluesmith.Puzzle], object], genre: str) -> list[float]:
    # A copy has none of what a puzzle works out, and remembers, as it is checked.
    return timed(verb, [copy(read(record)) for record in corpus(genre)])


def sections() -> list[Section]:
    rows = [
        ["Genre", "Boards", "CP-SAT", "Solve", "Ratio", "Of medians", "Grade", "Ratio", "Memory"]
    ]
    for genre in GENRES:
        verbs = (partial(ours, verb, genre) for verb in (cluesmith.solve, cluesmith.grade))
        theirs, solving, grading = in_turns(partial(cp_sat, genre), *verbs)
        memory = peak_megabytes("grade", "--jobs=1", CORPUS / f"{genre}.jsonl")
        solve = [ms(mean(solving)), times(sum(theirs), sum(solving))]
        solve.append(times(median(theirs), median(solving)))
        grade = [ms(mean(grading)), times(sum(theirs), sum(grading))]
        head = [genre.title(), str(len(theirs)), ms(mean(theirs))]
        rows.append([*head, *solve, *grade, f"{memory:.0f} MB"])
    return [Section("Solving and grading", METHOD, rows)]
