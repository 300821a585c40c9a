"""One picture of a board, which the renderers turn into SVG or characters."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from typing import Any, TypeVar

from cluesmith.drawing.shapes import Label, Shape
from cluesmith.frozen import frozen
from cluesmith.grid import Grid

S = TypeVar("S", bound=Shape)


@frozen
class Drawing:
    """One picture of a board. An `annotated` one also shows coordinates and labels."""

    grid: Grid
    shapes: tuple[Shape, ...]
    annotated: bool = False
    title: str = ""
    author: str = ""

    @property
    def name(self) -> str:
        """What to call the picture for someone who cannot see it."""
        return self.title or f"A {self.grid} board"

    def all(self, kind: type[S]) -> list[S]:
        """The shapes of one kind that are on show."""
        if kind is Label and not self.annotated:
            return []
        return list(self._by_kind.get(kind, ()))

    @cached_property
    def _by_kind(self) -> Mapping[type, list[Any]]:
        kinds: dict[type, list[Shape]] = defaultdict(list)
        for shape in self.shapes:
            kinds[type(shape)].append(shape)
        return kinds

    def svg(self) -> str:
        """The picture as an SVG document."""
        from cluesmith.drawing.svg import render

        return render(self)

    def text(self) -> str:
        """The picture in characters, for a terminal."""
        from cluesmith.drawing.terminal import render

        return render(self)

    def __str__(self) -> str:
        return self.text()

    def _repr_svg_(self) -> str:
        return self.svg()
