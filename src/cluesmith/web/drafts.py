"""A setter's draft: a puzzle's JSON object, which for a moment need not be well formed."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from cluesmith import InputError, Puzzle, check
from cluesmith.drawing import Drawing, Footnote
from cluesmith.engine import Cell, Editor, find_genre
from cluesmith.engine.board.coerce import grid_around
from cluesmith.errors import quoted
from cluesmith.grid import grid_of
from cluesmith.setting.provenance import MADE_WITH, is_generated
from cluesmith.web.requests import Record

_USUAL_DIGITS = tuple("123456789")


def unnoted(drawing: Drawing) -> str:
    """A drawing as SVG, less the notes under it, which stand where a setter types margins."""
    shapes = tuple(shape for shape in drawing.shapes if not isinstance(shape, Footnote))
    return replace(drawing, shapes=shapes).svg()


class Draft:
    """It keeps every field but a solver's marks, until an edit makes one stale."""

    def __init__(self, record: Record) -> None:
        self._class = find_genre(record.get("genre")).puzzle
        kinds = self._class.kinds()
        kept = {name: value for name, value in record.items() if value is not None}
        kept.pop("marks", None)
        self.record: Record = kept | {"genre": self._class.genre}
        grids = (kept[name] for name, kind in kinds.items() if kind.is_grid and name in kept)
        self.grid = grid_around(next(grids, None))
        self.puzzle: Puzzle | None = None
        self.fault: str | None = None
        try:
            self.puzzle = self._class.from_record(self.record)
        except InputError as error:
            self.fault = error.cause

    @classmethod
    def blank(cls, genre: str, size: tuple[int, int]) -> "Draft":
        grid, kinds = grid_of(*size), find_genre(genre).puzzle.kinds().items()
        blanks = {name: kind.editor(grid, _USUAL_DIGITS).blank for name, kind in kinds}
        return cls({"genre": genre, **blanks})

    @cached_property
    def editors(self) -> Mapping[str, Editor]:
        digits: Sequence[str] = _USUAL_DIGITS
        if self.puzzle:
            digits = [word for word in self.puzzle.alphabet if word.isdecimal()] or digits
        return {name: kind.editor(self.grid, digits) for name, kind in self._class.kinds().items()}

    def pressed(self, field: str, spot: str, key: str | None) -> "Draft":
        keypad = self.editors.get(field, Editor()).keypad
        if not keypad or spot not in (keypad.spots or [""]) or key not in (None, *keypad.keys):
            raise InputError(f"{quoted(key)} cannot be written there")
        return self._with(field, keypad.press(self.record.get(field), spot, key))

    def next_key(self, field: str, spot: str) -> str | None:
        """The key after the one that a spot holds. After the last comes None, to rub it out."""
        keypad = self.editors.get(field, Editor()).keypad
        keys = [None, *(keypad.keys if keypad else ())]
        drafts = [self.pressed(field, spot, key).record.get(field) for key in keys]
        held = self.record.get(field)
        return keys[(drafts.index(held) + 1 if held in drafts else 1) % len(keys)]

    def brushed(self, field: str, brush: str, names: Sequence[str]) -> "Draft":
        brushes = {brush.name: brush for brush in self.editors.get(field, Editor()).brushes}
        if brush not in brushes:
            raise InputError(f"there is no brush {quoted(brush)}")
        cells = [place for place in map(self.grid.place, names) if isinstance(place, Cell)]
        if not cells or any(b not in self.grid.neighbours[a] for a, b in pairwise(cells)):
            raise InputError("a stroke goes from cell to neighbouring cell")
        return self._with(field, brushes[brush].drag(self.record.get(field), cells))

    def _with(self, field: str, value: object) -> "Draft":
        """The draft after an edit. Its answer stays for as long as it is one."""
        stale = ["grade", *(MADE_WITH if self.puzzle and is_generated(self.puzzle) else ())]
        record = self.record | dict.fromkeys(stale) | {field: value}
        draft = Draft(record)
        if "answer" not in record or (draft.puzzle and check(draft.puzzle).valid):
            return draft
        return Draft(record | {"answer": None})

    def drawing(self) -> Drawing:
        if self.puzzle:
            return self.puzzle.drawing(annotated=True)
        shapes = []
        for name, editor in self.editors.items():
            with suppress(InputError):  # What is wrong with the field is in `fault`.
                shapes += list(editor.sketch(self.record.get(name)))
        return Drawing(self.grid, tuple(shapes), annotated=True)

    def shown(self) -> Record:
        """The draft, its picture, what is wrong with it, and the tools for editing it."""
        editors = self.editors.items()
        return {
            "draft": self.record,
            "size": self.grid.size,
            "svg": unnoted(self.drawing()),
            "fault": self.fault,
            "keypads": [
                {"field": name, "spots": editor.keypad.spots, "keys": editor.keypad.keys}
                for name, editor in editors
                if editor.keypad
            ],
            "brushes": [
                {"field": name, "name": brush.name, "help": brush.help}
                for name, editor in editors
                for brush in editor.brushes
            ],
        }
