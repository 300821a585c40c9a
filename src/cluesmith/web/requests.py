"""What the verbs share: the form of a request, and puzzles and steps as the page holds them."""

from typing import Any, TypeAlias

import msgspec

from cluesmith import Puzzle, Step
from cluesmith.engine import find_genre

Record: TypeAlias = dict[str, Any]


class Request(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    """A verb. Its fields are what the page sends."""

    def answer(self, seconds: float) -> Record:
        """The reply, worked out in about this many seconds at most."""
        raise NotImplementedError


class AboutPuzzle(Request):
    puzzle: Record

    def read(self) -> Puzzle:
        return puzzle_of(self.puzzle)


def puzzle_of(record: Record) -> Puzzle:
    return find_genre(record.get("genre")).puzzle.from_record(record)


def told(step: Step) -> Record:
    """A step's words. Its picture is asked for when it is wanted."""
    record: Record = {"rung": step.rung, "text": step.text, "trivial": step.trivial}
    if step.assume:
        puzzle, (name, word) = step.scene.puzzle, step.assume
        supposed = puzzle.describe(puzzle.grid.place(name), puzzle.alphabet[word][0])
        record["suppose"] = f"Suppose {name} is {supposed}."
    extra = {"proof": list(map(told, step.proof)), "fish": step.fish, "table": step.table}
    return record | {name: value for name, value in extra.items() if value}
