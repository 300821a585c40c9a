"""Whether an answer keeps every law."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from cluesmith.drawing import Drawing
from cluesmith.engine.board.puzzle import Answer, Puzzle
from cluesmith.engine.genre import Broken, genre_of
from cluesmith.errors import InputError
from cluesmith.solving.pictured import Pictured, highlighted


@dataclass(frozen=True)
class Verdict(Pictured):
    """Whether an answer keeps every law."""

    puzzle: Puzzle = field(repr=False)
    broken: tuple[Broken, ...]

    @property
    def valid(self) -> bool:
        return not self.broken

    def to_record(self) -> dict[str, Any]:
        broken = [{"law": b.law, "cells": list(b.cells), "text": b.text} for b in self.broken]
        return {"valid": self.valid, "broken": broken}

    def drawing(self) -> Drawing:
        cells = (cell for broken in self.broken for cell in broken.cells)
        overlay = highlighted(self.puzzle, cells, "mistake")
        return self.puzzle.drawing(answer=self.puzzle.answer, annotated=True, overlay=overlay)

    def _caption(self) -> Sequence[str]:
        return [broken.text for broken in self.broken] or ["The answer keeps every law."]


def check(
    puzzle: Puzzle, answer: Sequence[Any] | None = None, *, use_marks: bool = False
) -> Verdict:
    """Hold an answer against the laws.

    Args:
        puzzle: The board.
        answer: The answer to check; by default, the one that the puzzle stores.
        use_marks: With no `answer`, check the entries in the solver's marks instead.
    """
    if answer is None and use_marks and puzzle.marks:
        answer = _entered(puzzle)
    if answer is not None:
        puzzle = puzzle.replace(answer=answer)
    if puzzle.answer is None:
        raise InputError("this puzzle has no `answer` to check")
    return Verdict(puzzle, tuple(genre_of(puzzle).check(puzzle, puzzle.answer)))


def _entered(puzzle: Puzzle) -> Answer:
    """The answer that the givens and the marks spell. A place with no entry counts as blank."""
    written = {**puzzle.given(), **puzzle.marked()}
    entries = {p: v[0] for p, v in written.items() if len(set(map(puzzle.face_of, v))) == 1}
    return puzzle.answer_from(dict.fromkeys(puzzle.unknowns(), 0) | entries)
