"""How results draw themselves."""

from collections.abc import Iterable, Sequence

from cluesmith import drawing
from cluesmith.drawing import Drawing, Highlight
from cluesmith.drawing.shapes import Role
from cluesmith.engine.board.puzzle import Puzzle


class Pictured:
    """A result about a puzzle. In a notebook it shows its drawing, with a caption."""

    puzzle: Puzzle

    def drawing(self) -> Drawing:
        return self.puzzle.drawing()

    def _repr_svg_(self) -> str:
        return self.drawing().svg()

    def _repr_html_(self) -> str:
        return drawing.markup.figure(self._pictures(), self._caption())

    def _pictures(self) -> Sequence[Drawing]:
        return [self.drawing()]

    def _caption(self) -> Sequence[str]:
        """What the picture cannot show, in paragraphs. By default, the fields that are short."""
        fields = vars(self).items()
        return [", ".join(f"{n}: {v}" for n, v in fields if isinstance(v, str | int | float))]


def highlighted(puzzle: Puzzle, names: Iterable[str], role: Role) -> list[Highlight]:
    return [Highlight(puzzle.grid.place(name), role) for name in dict.fromkeys(names)]
