"""Answers as janko.at and puzzlekit print them: numbers, or compass points for a list of gaps."""

from collections.abc import Sequence

from cluesmith.engine import DigitGrid, GapList, Genre
from cluesmith.engine.board.coerce import BLANKS, number_in
from cluesmith.errors import quoted
from cluesmith.formats.reading.cells import words
from cluesmith.formats.reading.lines import TextLine
from cluesmith.grid import Cell, Gap

_STEPS = {"n": (-1, 0), "s": (1, 0), "e": (0, 1), "w": (0, -1)}


def answer_in(rows: Sequence[TextLine], genre: Genre) -> object:
    """The JSON answer that these rows print."""
    kind = genre.puzzle.answer_kind
    if not isinstance(kind, GapList):
        blank = 0 if isinstance(kind, DigitGrid) and kind.empties else None
        return [[number_in(word) or blank for word in words(row.text)] for row in rows]
    gaps = set()
    for r, row in enumerate(rows):
        for c, word in enumerate(words(row.text.lower())):
            if word in _STEPS:
                down, right = _STEPS[word]
                gaps.add(Gap(*sorted((Cell(r, c), Cell(r + down, c + right)))))
            elif word not in BLANKS:
                raise row.fault(f"{Cell(r, c)} holds {quoted(word)}, not n, s, e, w or -", "answer")
    return list(map(str, sorted(gaps)))
