"""Solving and grading the corpus, beside a peer and the first release."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from typing import Any

import cluesmith
from benchmarks.harness import (
    CORPUS,
    Section,
    Timing,
    corpus,
    peak_megabytes,
    peer,
    process_seconds,
    take_turns,
    versions,
)
from benchmarks.sudoku import hodoku
from cluesmith.engine import find_genre

GENRES = ("kojun", "snail", "stitches")
# How many times over the command gets each file, so that the boards outweigh its start-up.
SOLVED = {"kojun": 16, "snail": 10, "stitches": 2, "sudoku-17": 4, "sudoku-hard": 4}
GRADED = {"kojun": 4, "snail": 2, "stitches": 1, "sudoku-rated": 1}
TURNS = 10
RATED_STRIDE, SUDOKU_STRIDE = 5, 4

COMMAND = f"""
`cluesmith solve --json --jobs 1` on each file of the corpus, as mean time a board: reading it,
finding an answer, proving that there is no other, checking it and printing it. A short file is
given several times over, and the best time of its first board alone is taken off, as start-up.
The peer is OR-Tools CP-SAT on one worker, and for Sudoku hodoku-py's `Generator.validate` with its
C accelerators. A peer builds its model, solves and proves, but reads and prints nothing.
This table and the next two take {TURNS} turns.
"""

LIBRARY = f"""
`cluesmith.solve` on the same boards, already read. As the peer does, it starts from their rows of
numbers. Today's also holds each answer against the genre's checker, which the release's did not.
The rows that name CP-SAT give a Sudoku that peer too, on every {SUDOKU_STRIDE}th puzzle.
"""

GRADING = f"""
`cluesmith grade --json --jobs 1`, timed as `solve` is. Grading includes the proof that there is one
answer, and today's ladders have more rungs than the release's. Of `sudoku-rated` every
{RATED_STRIDE}th line is taken. CP-SAT merely solves. Memory is the peak of today's command.
"""

COLUMNS = ["File", "Boards", "Peer", "Release", "Today", "To the peer", "To the release"]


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
    stride = RATED_STRIDE if name == "sudoku-rated" else 1
    return path.read_text(encoding="utf-8").splitlines(keepends=True)[::stride]


def by_peer(name: str) -> float:
    if name in GENRES:
        return mean(cp_sat(corpus(name)))
    return mean(hodoku("prove", [line.split()[0] for line in boards_of(name)]))


def sudoku_beside_cp_sat(name: str) -> list[str]:
    boards = boards_of(name)[::SUDOKU_STRIDE]
    expected = {"expected": {"status": "unique"}}
    records = [puzzle.to_record() | expected for puzzle in cluesmith.parse("".join(boards))]
    ours = (partial(by_library, python, boards * SOLVED[name]) for python in versions())
    timings = take_turns(lambda: mean(cp_sat(records)), *ours, rounds=TURNS)
    return [f"`{name}`, CP-SAT", f"{len(boards):,}", *row(name, *timings)[2:]]


@contextmanager
def file_of(boards: Sequence[str]) -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        path = Path(folder, "boards")
        path.write_text("".join(boards), encoding="utf-8")
        yield path


def command_seconds(python: Path, verb: str, boards: Sequence[str]) -> float:
    with file_of(boards) as path:
        command = python.with_name("cluesmith"), verb, "--json", "--jobs=1", path
        return process_seconds(*command, exits=(0, 1))  # Some boards are not unique.


@cache
def start_up(python: Path, verb: str, board: str) -> float:
    """The best of several: taking off a slow start would flatter the turn that it came in."""
    return min(command_seconds(python, verb, [board]) for _ in range(TURNS))


def by_command(python: Path, verb: str, boards: Sequence[str]) -> float:
    """The seconds that each board after the first adds to the command."""
    added = command_seconds(python, verb, boards) - start_up(python, verb, boards[0])
    return added / (len(boards) - 1)


def by_library(python: Path, boards: Sequence[str]) -> float:
    return float(peer("library", {"verb": "solve", "text": "".join(boards)}, python))


def row(name: str, theirs: Timing | None, release: Timing, today: Timing) -> list[str]:
    head = [f"`{name}`", f"{len(boards_of(name)):,}", str(theirs or ""), str(release), str(today)]
    return [*head, today.beside(theirs) if theirs else "", today.beside(release)]


def sections() -> list[Section]:
    command, library, grading = [COLUMNS], [COLUMNS], [[*COLUMNS, "Memory"]]
    for name in SOLVED | GRADED:
        boards = boards_of(name)
        sides: list[Callable[[], float]] = []
        if name in SOLVED:
            many = boards * SOLVED[name]
            sides += [partial(by_peer, name)]
            sides += [partial(by_command, python, "solve", many) for python in versions()]
            sides += [partial(by_library, python, many) for python in versions()]
        if name in GRADED:
            many = boards * GRADED[name]
            sides += [partial(by_command, python, "grade", many) for python in versions()]
        timings = take_turns(*sides, rounds=TURNS)
        theirs = timings[0] if name in SOLVED else None
        if name in SOLVED:
            command.append(row(name, theirs, *timings[1:3]))
            library.append(row(name, theirs, *timings[3:5]))
        if name in GRADED:
            grading.append([*row(name, theirs, *timings[-2:]), grading_memory(boards)])
    library += (sudoku_beside_cp_sat(name) for name in SOLVED if name not in GENRES)
    return [
        Section("Solving, by command", COMMAND, command),
        Section("Solving, from the library", LIBRARY, library),
        Section("Grading, by command", GRADING, grading),
    ]


def grading_memory(boards: Sequence[str]) -> str:
    with file_of(boards) as path:
        return f"{peak_megabytes('grade', '--jobs=1', path):.0f} MB"
