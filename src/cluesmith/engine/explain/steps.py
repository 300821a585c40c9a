"""A step of an explanation, as users get it: in names and sentences."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, TypeAlias

from cluesmith.drawing import Drawing, Highlight, Pencil, Shape, Strike
from cluesmith.drawing.shapes import Role
from cluesmith.engine.board.coerce import as_lists
from cluesmith.engine.board.puzzle import Marks, Puzzle
from cluesmith.grid import Cell

Named: TypeAlias = tuple[str, str]  # A cell or gap and one of its values, by name.


@dataclass(frozen=True)
class Scene:
    """The board just before a step. The steps of a solve share one log, so each costs little."""

    puzzle: Puzzle
    start: Marks
    log: Sequence[Named]
    so_far: int
    supposed: Sequence[Named] = ()  # Inside a probe: what its proof has removed until now.
    shapes: Sequence[Shape] = ()

    def candidates(self) -> Marks:
        return _without(self.start, (*self.log[: self.so_far], *self.supposed))


@dataclass(frozen=True)
class Step:
    """One deduction. One that removes nothing is a contradiction."""

    rung: str
    text: str
    removed: tuple[Named, ...]  # A placement is here too, as the loss of the other values.
    placed: tuple[Named, ...]
    because: tuple[str, ...]
    where: str  # Finishes the sentence "Look at ...".
    focus: tuple[str, ...]  # The same, as cells and gaps.
    needs: tuple[Named, ...]  # The candidates that had to be gone first.
    scene: Scene = field(repr=False, compare=False)
    trivial: bool = False  # Bookkeeping, which an explanation may fold away.
    assume: Named | None = None
    proof: tuple["Step", ...] = ()
    fish: str | None = None
    table: tuple[tuple[str, ...], ...] = ()
    technique: str = ""  # Its name among players, or else the rung's.
    chain: str | None = None  # For a chain, its Eureka notation.

    def to_record(self) -> dict[str, Any]:
        """The step as a JSON object."""
        always = ("rung", "technique", "text", "removed", "placed", "because", "where", "trivial")
        record = {name: as_lists(getattr(self, name)) for name in always}
        proof = [step.to_record() for step in self.proof]
        extra = {"assume": self.assume, "proof": proof, "fish": self.fish, "table": self.table}
        extra["chain"] = self.chain
        return record | {name: as_lists(value) for name, value in extra.items() if value}

    def drawing(self) -> Drawing:
        """The board as the step finds it, with its cause and its effect."""
        puzzle = self.scene.puzzle
        place = puzzle.grid.place
        changed = dict.fromkeys(name for name, _ in self.removed)
        focus: Role = "focus" if self.removed else "mistake"
        overlay: list[Shape] = [Highlight(place(name), focus) for name in self.focus]
        overlay += self.scene.shapes
        overlay += [Highlight(place(name), "cause") for name in self.because if name not in changed]
        overlay += [Highlight(place(name), "effect") for name in changed]
        overlay += [Strike(p, v) for name, v in self.removed if isinstance(p := place(name), Cell)]
        for name, _ in [self.assume] if self.assume else self.scene.supposed[:1]:
            overlay.append(Highlight(place(name), "assumed"))
        return puzzle.drawing(self._shown(), annotated=True, overlay=overlay)

    def _shown(self) -> Marks:
        """The candidates before the step. A place with no marks to strike shows its outcome."""
        shown = self.scene.candidates()
        changed = self.scene.puzzle.drawing({name: shown[name] for name, _ in self.removed})
        pencilled = {str(pencil.cell) for pencil in changed.all(Pencil)}
        return _without(shown, (pair for pair in self.removed if pair[0] not in pencilled))

    def _repr_svg_(self) -> str:
        return self.drawing().svg()

    def _repr_html_(self) -> str:
        from cluesmith.drawing.markup import figure, table

        told = [f"[{self.rung}] {self.text}", *(f"– {link.text}" for link in self.proof)]
        return figure([self.drawing()], told) + table(self.table)


def _without(candidates: Marks, removals: Iterable[Named]) -> Marks:
    left = dict(candidates)
    for name, gone in removals:
        left[name] = _less(left[name], gone)
    return left


@lru_cache(maxsize=4096)
def _less(values: tuple[str, ...], gone: str) -> tuple[str, ...]:
    return tuple(value for value in values if value != gone)


def named(puzzle: Puzzle, candidates: Mapping[Any, Sequence[int]]) -> Marks:
    """Candidates by name."""
    return {str(place): tuple(map(puzzle.name_of, values)) for place, values in candidates.items()}
