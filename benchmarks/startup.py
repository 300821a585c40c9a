"""One board from start to exit, beside puzzlekit and the first release."""

from functools import partial
from pathlib import Path

from benchmarks.harness import CORPUS, PEERS, Section, process_seconds, take_turns, versions

ROUNDS = 9
BOARDS = {"Kojun": "janko-kojun-01.txt", "Stitches": "janko-stitches-01.txt"}

METHOD = f"""
The whole process that reads one small published board, solves it and prints the answer. The two
versions of `cluesmith solve` take {ROUNDS} turns. Only they prove that the answer is the only one.
"""


def sections() -> list[Section]:
    rows = [["Board", "puzzlekit", "Release", "Today", "To the peer", "To the release"]]
    script = Path(__file__).with_name("peers") / "puzzlekit_solve.py"
    commands = [python.with_name("cluesmith") for python in versions()]
    for genre, name in BOARDS.items():
        path = CORPUS.parent / "samples" / "puzzlekit" / name
        [theirs] = take_turns(partial(process_seconds, PEERS, script, genre.lower(), path))
        sides = [partial(process_seconds, command, "solve", path) for command in commands]
        release, today = take_turns(*sides, rounds=ROUNDS)
        timings = map(str, (theirs, release, today))
        rows.append([genre, *timings, today.beside(theirs), today.beside(release)])
    return [Section("One board, as a whole process", METHOD, rows)]
