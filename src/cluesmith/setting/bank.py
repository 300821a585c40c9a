"""The boards that ship with cluesmith. `make bank` generates them."""

import json
from pathlib import Path

from cluesmith.arguments import checked
from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.engine.genre import find_genre, genres
from cluesmith.engine.rules.rungs import LABELS
from cluesmith.names import one_of


@checked
def bank(genre: str | None = None, grade: str | None = None) -> list[Puzzle]:
    """The boards that ship with cluesmith, each with its `answer` and its `grade`.

    Args:
        genre: Only those of this genre.
        grade: Only those of this rung or label.
    """
    chosen = {each.name: each for each in (genres() if genre is None else [find_genre(genre)])}
    if grade is not None:
        rungs = (rung.name for each in chosen.values() for rung in each.rungs())
        grade = one_of(grade, "grade", [*rungs, *LABELS])
    puzzles = []
    for line in Path(__file__).with_name("bank.jsonl").read_text("utf-8").splitlines():
        record = json.loads(line)
        own = chosen.get(record["genre"])
        if own and grade in (None, record["grade"], own.rung(record["grade"]).label):
            puzzles.append(own.puzzle.from_record(record))
    return puzzles
