"""Whichever cluesmith this Python has, from the library. It gives the mean seconds a board."""

import json
import sys
from copy import copy
from time import process_time

import cluesmith


def solve(text: str) -> float:
    puzzles = cluesmith.parse(text)
    cluesmith.solve(puzzles[0])  # Loading its modules is not counted.
    start = process_time()
    for puzzle in puzzles:
        # A copy has none of what a puzzle works out, and remembers, as it is checked.
        cluesmith.solve(copy(puzzle))
    return (process_time() - start) / len(puzzles)


def generate(genre: str, size: int, grade: str, count: int) -> float:
    list(cluesmith.generate(genre, seed=1, grade="easy"))  # Nor is it here.
    start = process_time()
    list(cluesmith.generate(genre, size=size, grade=grade, count=count, seed=1))
    return (process_time() - start) / count


request = json.load(sys.stdin)
print(solve(**request) if request.pop("verb") == "solve" else generate(**request))
