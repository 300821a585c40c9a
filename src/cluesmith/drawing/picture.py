"""A picture that can show itself."""

from cluesmith import drawing
from cluesmith.drawing import terminal
from cluesmith.drawing.display_list import DisplayList


class Drawing(DisplayList):
    """One picture of a board. An `annotated` one also shows coordinates and labels."""

    def svg(self) -> str:
        """The picture as an SVG document."""
        return drawing.svg.render(self)

    def text(self) -> str:
        """The picture in characters, for a terminal."""
        return terminal.render(self)

    def __str__(self) -> str:
        return self.text()

    def _repr_svg_(self) -> str:
        return self.svg()
