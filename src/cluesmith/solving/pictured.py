"""How results draw themselves."""

from collections.abc import Iterable

from cluesmith.drawing import Drawing, Highlight
from cluesmith.drawing.shapes import Role
from cluesmith.engine.puzzle import Puzzle


class Pictured:
    """A result about a puzzle. In a notebook it shows its drawing."""

    puzzle: Puzzle

    def drawing(self) -> Drawing:
        return self.puzzle.drawing()

    def _repr_svg_(self) -> str:
        return self.drawing().svg()


def highlighted(puzzle: Puzzle, names: Iterable[str], role: Role) -> list[Highlight]:
    return [Highlight(puzzle.grid.place(name), role) for name in dict.fromkeys(names)]
