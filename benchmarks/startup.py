"""One board from start to exit, beside puzzlekit and the first release."""

from functools import partial
from pathlib import Path

from benchmarks.harness import (
    CORPUS,
    PEERS,
    ROOT,
    Section,
    Timing,
    process_seconds,
    take_turns,
    versions,
)

ROUNDS = 15
BOARDS = {"Kojun": "janko-kojun-01.txt", "Stitches": "janko-stitches-01.txt"}

METHOD = f"""
The whole process that reads one small board, solves it and prints the answer. The two
versions of `cluesmith solve` take {ROUNDS} turns. Only they prove that the answer is the only one.
Each is installed as an ordinary package, in an environment of its own with no plug-in.
A text in puzzlekit's format names no genre. The peer is told it. Without `--genre`, today's version
must look for plug-ins, in case the text could be one of theirs too, which the release did not.
"""


def by_command(*arguments: str | Path) -> list[Timing]:
    commands = [python.with_name("cluesmith") for python in versions()]
    sides = [partial(process_seconds, command, "solve", *arguments) for command in commands]
    return take_turns(*sides, rounds=ROUNDS)


def sections() -> list[Section]:
    rows = [["Board", "puzzlekit", "Release", "Today", "To the peer", "To the release"]]
    script = Path(__file__).with_name("peers") / "puzzlekit_solve.py"
    for genre, file in BOARDS.items():
        path = CORPUS.parent / "samples" / "puzzlekit" / file
        [theirs] = take_turns(partial(process_seconds, PEERS, script, genre.lower(), path))
        for told, options in (("with", ["--genre", genre.lower()]), ("without", [])):
            release, today = by_command(path, *options)
            timings = map(str, (theirs, release, today))
            name = f"{genre}, puzzlekit's format, {told} `--genre`"
            rows.append([name, *timings, today.beside(theirs), today.beside(release)])
    for genre in BOARDS:
        release, today = by_command(ROOT / "examples" / f"{genre.lower()}.txt")
        name = f"{genre}, our format"
        rows.append([name, "", str(release), str(today), "", today.beside(release)])
    return [Section("One board, as a whole process", METHOD, rows)]
