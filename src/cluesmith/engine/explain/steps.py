"""A step of an explanation, as users get it: in names and sentences."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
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
    assumed: Sequence[str] = ()  # Inside a probe: the places that it makes assumptions about.
    shapes: Sequence[Shape] = ()
    # In a hint: the places that have one candidate left, but that the player has not filled.
    # Its picture leaves them blank, and adds to the player's marks only what the step speaks of.
    unwritten: Collection[str] | None = None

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
    trivial: bool = False  # Seen at a glance, or needed by no other step: a reader is not shown it.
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
        return self.scene.puzzle.drawing(self._shown(), annotated=True, overlay=self.overlay())

    def overlay(self) -> list[Shape]:
        """The shapes that show the step's cause and its effect."""
        place = self.scene.puzzle.grid.place
        changed = dict.fromkeys(name for name, _ in self.removed)
        focus: Role = "focus" if self.removed else "mistake"
        overlay: list[Shape] = [Highlight(place(name), focus) for name in self.focus]
        overlay += self.scene.shapes
        overlay += [Highlight(place(name), "cause") for name in self.because if name not in changed]
        overlay += [Highlight(place(name), "effect") for name in changed]
        overlay += [Strike(p, v) for name, v in self.removed if isinstance(p := place(name), Cell)]
        assumed = [*self.scene.assumed, *self.assume[:1]] if self.assume else self.scene.assumed
        return overlay + [Highlight(place(name), "assumed") for name in assumed]

    def _shown(self) -> Marks:
        """The candidates before the step. A place with no marks to strike shows its outcome."""
        scene, shown = self.scene, self.scene.candidates()
        changed = {name: shown[name] for name, _ in self.removed}
        pencilled = {str(pencil.cell) for pencil in scene.puzzle.drawing(changed).all(Pencil)}
        if scene.unwritten is not None:
            used = (name for name, _ in (*self.needs, *scene.supposed))
            spoken_of = {*self.focus, *self.because, *used, *changed}.difference(scene.unwritten)
            shown = {**scene.puzzle.marks, **{name: shown[name] for name in spoken_of}}
        outcomes = (pair for pair in self.removed if pair[0] not in pencilled and pair[0] in shown)
        return _without(shown, outcomes)

    def links(self, depth: int = 0) -> Iterator[tuple[int, "Step"]]:
        """The links of its proof that a reader is shown, each with how deep it is nested."""
        for link in self.proof:
            if not link.trivial:
                yield depth, link
                yield from link.links(depth + 1)

    def _repr_svg_(self) -> str:
        return self.drawing().svg()

    def _repr_html_(self) -> str:
        from cluesmith.drawing.markup import figure, table

        told = [f"[{self.rung}] {self.text}"]
        told += (f"{'–' * (depth + 1)} {link.text}" for depth, link in self.links())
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
