"""The verbs of the Play tab. A puzzle comes with the player's marks, written in faces."""

from collections import defaultdict

import cluesmith
from cluesmith import Puzzle
from cluesmith.drawing import Cross, Pencil, Shape
from cluesmith.engine import Budget, Cell, Place
from cluesmith.grid import cells_in
from cluesmith.solving.notes import faces, open_places, pencil_marks
from cluesmith.solving.pictured import highlighted
from cluesmith.web.requests import AboutPuzzle, Record

CROSS = "×"

# What one move writes in each place that it changes. Nothing rubs the place out.
MarkChange = dict[str, list[str]]


class Layout(AboutPuzzle):
    """Where a player may write, with which keys, and the puzzle's own marks as a first move."""

    def answer(self, seconds: float) -> Record:
        puzzle = self.read()
        free = open_places(puzzle)
        # A place of each sort, cell or gap, that takes each face.
        takers: dict[str, dict[type, Place]] = defaultdict(dict)
        for place, values in free.items():
            for face in faces(puzzle, values):
                takers[face].setdefault(type(place), place)
        labels = {face: _label(puzzle, face, [*some.values()]) for face, some in takers.items()}
        keys = sorted(labels, key=lambda face: (labels[face] == CROSS, puzzle.alphabet[face]))
        return {
            "size": puzzle.grid.size,
            "places": {str(place): faces(puzzle, values) for place, values in free.items()},
            "keys": [{"value": face, "label": labels[face]} for face in keys],
            "marks": {str(p): faces(puzzle, v) for p, v in puzzle.marked().items() if p in free},
        }


def _label(puzzle: Puzzle, face: str, places: list[Place]) -> str:
    """What a key says: a cross if it draws one, and else what it makes of these places."""
    if any(isinstance(shape, Cross) for shape in puzzle.shapes({places[0]: (face,)})):
        return CROSS
    value = puzzle.alphabet[face][0]
    return ", ".join(dict.fromkeys(puzzle.describe(place, value) for place in places))


class Draw(AboutPuzzle):
    """The board with its marks. A `jotted` value is a lone pencil mark, and so not an entry."""

    jotted: MarkChange = {}  # noqa: RUF012 (msgspec copies it)
    focus: tuple[str, ...] = ()
    mistakes: tuple[str, ...] = ()

    def answer(self, seconds: float) -> Record:
        puzzle = self.read()
        verdict = cluesmith.check(puzzle, use_marks=True) if puzzle.marks else None
        if verdict and verdict.valid:
            return {"svg": puzzle.drawing(answer=verdict.puzzle.answer).svg(), "solved": True}
        jotted = puzzle.replace(marks=self.jotted).marked() if self.jotted else {}
        # A thread would hide the mark on its own gap, so the cells at its ends are marked too.
        ends = map(str, cells_in(map(puzzle.grid.place, self.mistakes)))
        overlay: list[Shape] = [
            *highlighted(puzzle, self.focus, "focus"),
            *highlighted(puzzle, [*self.mistakes, *ends], "mistake"),
            *(Pencil(p, tuple(faces(puzzle, v))) for p, v in jotted.items() if type(p) is Cell),
        ]
        drawing = puzzle.drawing(annotated=bool(self.focus or self.mistakes), overlay=overlay)
        given = puzzle.given()
        full = all(p in given or len(puzzle.marks.get(str(p), ())) == 1 for p in puzzle.deciding())
        fault = verdict.broken[0].text if verdict and full else None
        return {"svg": drawing.svg(), "solved": False, "fault": fault}


class PencilIn(AboutPuzzle):
    """The candidates of each open place, less those that the entries plainly rule out."""

    def answer(self, seconds: float) -> Record:
        return {"marks": pencil_marks(self.read(), Budget(seconds))}
