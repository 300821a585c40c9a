"""Solving and grading the corpus, beside a peer."""

from collections.abc import Sequence
from copy import copy
from functools import cache, partial
from statistics import mean
from typing import Any

import cluesmith
from benchmarks.harness import (
    CLUESMITH,
    CORPUS,
    Section,
    corpus,
    file_of,
    peak_megabytes,
    peer,
    process_seconds,
    take_turns,
    timed,
)
from benchmarks.sudoku import hodoku
from cluesmith.engine import find_genre

GENRES = ("kojun", "snail", "stitches")
# How many times over the command gets each file, so that the boards outweigh its start-up.
SOLVED = {"kojun": 16, "snail": 10, "stitches": 2, "sudoku-17": 16, "sudoku-hard": 16}
GRADED = {"kojun": 4, "snail": 2, "stitches": 1, "sudoku-rated": 1}
TURNS = 10
SUDOKU_STRIDE = 4

SOLVING = f"""
Mean time a board to find an answer and prove it unique, best of {TURNS} runs. The peer is OR-Tools
CP-SAT on one worker, or for Sudoku hodoku-py's `Generator.validate` with its C accelerators. The
peer and `cluesmith.solve` start from rows of numbers. The command, `solve --json --jobs 1`, also
reads and prints; its start-up is subtracted.
"""

GRADING = """
`grade --json --jobs 1`, timed as above, with its peak memory. CP-SAT only solves.
"""


def read(record: dict[str, Any]) -> cluesmith.Puzzle:
    return find_genre(record["genre"]).puzzle.from_record(record)


def cp_sat(records: Sequence[dict[str, Any]]) -> list[float]:
    """CP-SAT's seconds for each of these boards."""
    # The peer gets every field spelled out, so that it needs no defaults.
    puzzles = map(read, records)
    whole = [{"genre": p.genre} | {name: getattr(p, name) for name in p.kinds()} for p in puzzles]
    statuses, seconds = zip(*peer("cpsat", whole), strict=True)
    assert list(statuses) == [record["expected"]["status"] for record in records]
    return list(seconds)


def boards_of(name: str) -> list[str]:
    """The lines of a file of the corpus, each of which is a board."""
    path = CORPUS / (f"{name}.jsonl" if name in GENRES else f"{name}.txt")
    return path.read_text(encoding="utf-8").splitlines(keepends=True)


def by_peer(name: str) -> float:
    if name in GENRES:
        return mean(cp_sat(corpus(name)))
    return mean(hodoku("prove", [line.split()[0] for line in boards_of(name)]))


def command_seconds(verb: str, boards: Sequence[str]) -> float:
    with file_of(boards) as path:
        command = CLUESMITH, verb, "--json", "--jobs=1", path
        return process_seconds(*command, exits=(0, 1))  # Some boards are not unique.


@cache
def start_up(verb: str, board: str) -> float:
    """The best of several: taking off a slow start would flatter the turn that it came in."""
    return min(command_seconds(verb, [board]) for _ in range(TURNS))


def by_command(verb: str, boards: Sequence[str]) -> float:
    """The seconds that each board after the first adds to the command."""
    return (command_seconds(verb, boards) - start_up(verb, boards[0])) / (len(boards) - 1)


def by_library(boards: Sequence[str]) -> float:
    puzzles = cluesmith.parse("".join(boards))
    cluesmith.solve(puzzles[0])  # Loading its modules is not counted.
    # A copy has none of what a puzzle caches as it is checked.
    return mean(timed(lambda puzzle: cluesmith.solve(copy(puzzle)), puzzles))


def solving_row(name: str) -> list[str]:
    boards = boards_of(name)
    many = boards * SOLVED[name]
    sides = partial(by_peer, name), partial(by_library, many), partial(by_command, "solve", many)
    theirs, library, command = take_turns(*sides, rounds=TURNS)
    head = [f"`{name}`", f"{len(boards):,}", str(theirs)]
    return [*head, *library.beside(theirs), *command.beside(theirs)]


def sudoku_beside_cp_sat(name: str) -> list[str]:
    boards = boards_of(name)[::SUDOKU_STRIDE]
    expected = {"expected": {"status": "unique"}}
    records = [puzzle.to_record() | expected for puzzle in cluesmith.parse("".join(boards))]
    ours = partial(by_library, boards * SOLVED[name])
    theirs, library = take_turns(lambda: mean(cp_sat(records)), ours, rounds=TURNS)
    return [f"`{name}`, CP-SAT", f"{len(boards):,}", str(theirs), *library.beside(theirs), "", ""]


def solving() -> Section:
    rows = [["File", "Boards", "Peer", "Library", "Ratio", "Command", "Ratio"]]
    rows += map(solving_row, SOLVED)
    rows += (sudoku_beside_cp_sat(name) for name in SOLVED if name not in GENRES)
    return Section("Solving", SOLVING, rows)


def grading_row(name: str) -> list[str]:
    boards = boards_of(name)
    ours = partial(by_command, "grade", boards * GRADED[name])
    if name in GENRES:
        theirs, command = take_turns(partial(by_peer, name), ours, rounds=TURNS)
        figures = [str(theirs), *command.beside(theirs)]
    else:
        [command] = take_turns(ours, rounds=TURNS)
        figures = ["", str(command), ""]
    with file_of(boards) as path:
        memory = peak_megabytes("grade", "--jobs=1", path)
    return [f"`{name}`", f"{len(boards):,}", *figures, f"{memory:.0f} MB"]


def grading() -> Section:
    head = ["File", "Boards", "CP-SAT", "cluesmith", "Ratio", "Memory"]
    return Section("Grading", GRADING, [head, *map(grading_row, GRADED)])
