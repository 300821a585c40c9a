"""One board from start to exit, beside puzzlekit."""

import subprocess
import sys
from functools import partial
from pathlib import Path

from benchmarks.harness import CORPUS, PEERS, ROOT, Section, process_seconds, take_turns

ROUNDS = 15
BOARDS = {"Kojun": "janko-kojun-01.txt", "Stitches": "janko-stitches-01.txt"}

METHOD = f"""
A process that reads, solves and prints one small board in puzzlekit's format; ours is the best of
{ROUNDS} runs, and also proves uniqueness. Without `--genre`, cluesmith must look for plug-ins.
"""


def installed_command() -> Path:
    """The working tree as a user installs it: an editable install and plug-ins slow the start."""
    home = ROOT / ".venv-bench"
    subprocess.run([sys.executable, "-m", "venv", "--clear", home], check=True)
    install = ["install", "--quiet", ROOT, "--config-settings=build-dir=build/bench"]
    subprocess.run([home / "bin" / "pip", *install], check=True)
    return home / "bin" / "cluesmith"


def section() -> Section:
    rows = [["Board", "puzzlekit", "With `--genre`", "Ratio", "Without", "Ratio"]]
    script = Path(__file__).with_name("peers") / "puzzlekit_solve.py"
    command = installed_command()
    for genre, file in BOARDS.items():
        path = CORPUS.parent / "samples" / "puzzlekit" / file
        [theirs] = take_turns(partial(process_seconds, PEERS, script, genre.lower(), path))
        solve = partial(process_seconds, command, "solve", path)
        named, detected = take_turns(partial(solve, "--genre", genre.lower()), solve, rounds=ROUNDS)
        rows.append([genre, str(theirs), *named.beside(theirs), *detected.beside(theirs)])
    return Section("Start-up", METHOD, rows)
