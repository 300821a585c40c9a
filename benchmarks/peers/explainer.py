"""Explains boards and asks for hints. It uses only what every release of cluesmith has."""

import json
import sys
from collections.abc import Iterator
from time import process_time
from typing import Any

import cluesmith
from cluesmith.engine import find_genre


def words(step: cluesmith.Step) -> int:
    texts = [step.text, *(cell for row in step.table for cell in row)]
    links = sum(words(link) for link in step.proof if not link.trivial)
    return sum(len(text.split()) for text in texts) + links


def positions(told: cluesmith.Explanation) -> Iterator[dict[str, Any]]:
    puzzle = told.puzzle
    entries = find_genre(puzzle.genre).entries(puzzle)
    placed = [
        (name, [word])
        for step in told.steps
        for name, word in step.placed
        if puzzle.alphabet[word][0] in entries.get(puzzle.grid.place(name), ())
    ]
    for thirds in range(3):
        yield puzzle.replace(marks=dict(placed[: len(placed) * thirds // 3])).to_record()


def read(record: dict[str, Any]) -> cluesmith.Puzzle:
    return find_genre(record["genre"]).puzzle.from_record(record)


request = json.load(sys.stdin)
reply: dict[str, list[Any]] = {"words": [], "explain": [], "hint": [], "positions": []}
for puzzle in map(read, request["boards"]):
    start = process_time()
    told = cluesmith.explain(puzzle)
    reply["explain"].append(process_time() - start)
    rung = find_genre(puzzle.genre).rung
    reply["words"] += (words(step) for step in told.steps if rung(step.rung).label != "easy")
    if "positions" not in request:
        reply["positions"] += positions(told)
for puzzle in map(read, request.get("positions", reply["positions"])):
    start = process_time()
    cluesmith.hint(puzzle)
    reply["hint"].append(process_time() - start)
json.dump(reply, sys.stdout)
