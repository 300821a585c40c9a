"""The pictures of a walkthrough as a film: each piece of SVG is stored once, and a frame lists the
pieces that come or go since the frame before.

Drawing the whole board for every step would take the square of the board's size. So a frame comes
from drawing just the places that change, as they were and as they become:

    step 7 strikes 2 from r1c1;  step 8 strikes 3 from r5c5
    the change between them  =  {r1c1, r5c5} as step 7 shows them  xor  as step 8 shows them

That needs each place's look to depend on its own candidates alone. It is checked against a few
whole drawings, and a genre that draws otherwise gets whole drawings throughout.
"""

import json
import zlib
from base64 import b64encode
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, pairwise, zip_longest
from typing import TypeAlias

from cluesmith.budget import Budget
from cluesmith.drawing import Arrow, Drawing, Pencil, Shape, markup, svg
from cluesmith.drawing.shapes import Conclusion
from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.engine.explain.step import Step
from cluesmith.grid import Cell, Corner, Gap, Place, cells_in

Piece: TypeAlias = tuple[int, str]  # A layer, and some markup on it.
State: TypeAlias = tuple[Place, tuple[str, ...]]  # A place with some candidates.

SMALL = 5_000  # Up to this many cells in all frames together, whole drawings are as quick.
_CHECKS = 3


def film(puzzle: Puzzle, frames: Sequence[Step | Drawing], budget: Budget) -> str:
    """The film as JSON, compressed, in base 64."""
    is_small = len(frames) * len(puzzle.grid.cells) <= SMALL
    changes = None if is_small else _changes(frames, _Replay(puzzle, frames, budget), budget)
    changes = changes or _changes(frames, None, budget) or []
    pieces: dict[Piece, int] = {}
    keys: dict[str, int] = {}
    numbered = []
    for frame, change in zip(frames, changes, strict=True):
        lit = frame if isinstance(frame, Drawing) else Drawing(puzzle.grid, tuple(frame.overlay()))
        toggled = sorted(pieces.setdefault(piece, len(pieces)) for piece in sorted(change))
        numbered.append((toggled, keys.setdefault(markup.key(lit), len(keys))))
    record = {"pieces": list(pieces), "frames": numbered, "keys": list(keys)}
    return b64encode(zlib.compress(json.dumps(record, separators=(",", ":")).encode())).decode()


def _changes(
    frames: Sequence[Step | Drawing], replay: "_Replay | None", budget: Budget
) -> list[set[Piece]] | None:
    """The pieces that come or go with each frame; None if the replay is found to draw wrongly."""
    checked = {len(frames) * n // (_CHECKS + 1) for n in range(1, _CHECKS + 1)}
    changes: list[set[Piece]] = []
    showing: set[Piece] = set()
    for number, frame in enumerate(frames):
        budget.check()
        change = replay.change_at(number) if replay else None
        if change is None or number in checked:
            whole = showing ^ _pieces(frame if isinstance(frame, Drawing) else frame.drawing())
            if change not in (None, whole):
                return None
            change = whole
        changes.append(change)
        showing ^= change
    return changes


def _pieces(drawing: Drawing) -> set[Piece]:
    return {(depth, piece) for depth, layer in enumerate(svg.layers(drawing)) for piece in layer}


class _Replay:
    """Draws a few places at a time, as any step of one solve shows them."""

    def __init__(self, puzzle: Puzzle, frames: Sequence[Step | Drawing], budget: Budget) -> None:
        self._grid = puzzle.grid
        steps = {n: frame for n, frame in enumerate(frames) if isinstance(frame, Step)}
        steps = {n: step for n, step in steps.items() if not step.scene.unwritten}
        self._steps = steps
        self._removals: dict[str, list[tuple[int, str]]] = defaultdict(list)
        self._places_at: dict[Cell, list[Place]] = defaultdict(list)
        self._bare: dict[Place, list[Shape]] = defaultdict(list)
        # For each frame that follows another step: the cells that differ, and the states there.
        self._around: dict[int, tuple[set[Cell], list[State], list[State]]] = {}
        for time, (name, value) in enumerate(steps[min(steps)].scene.log if steps else ()):
            self._removals[name].append((time, value))
        for place in puzzle.unknowns():
            for cell in cells_in([place]):
                self._places_at[cell].append(place)
        for shape in puzzle.drawing({}).shapes:
            for place in _places_of(shape):
                self._bare[place].append(shape)
        states: dict[State, None] = {}
        for (_, before), (number, after) in pairwise(steps.items()):
            budget.check()
            cells = set(cells_in(self._differing(before, after)))
            was, now = self._states(before, cells), self._states(after, cells)
            self._around[number] = cells, was, now
            states |= dict.fromkeys(
                chain(was, now, *(_outcomes(*two) for two in ((before, was), (after, now))))
            )
        self._looks = dict(_looks(puzzle, states, budget))

    def change_at(self, number: int) -> set[Piece] | None:
        """None unless this frame and the one before are both steps."""
        if number not in self._around:
            return None
        cells, was, now = self._around[number]
        before, after = self._steps[number - 1], self._steps[number]
        return self._drawn(before, cells, was) ^ self._drawn(after, cells, now)

    def _differing(self, one: Step, other: Step) -> Iterator[Place]:
        first, last = sorted((one.scene.so_far, other.scene.so_far))
        supposed = set(one.scene.supposed).symmetric_difference(other.scene.supposed)
        for name, _ in (*one.scene.log[first:last], *supposed):
            yield self._grid.place(name)
        for shape in (*one.overlay(), *other.overlay()):
            # An arrow goes round all that is written, so it needs the whole board.
            yield from self._grid.cells if isinstance(shape, Arrow) else _places_of(shape)

    def _states(self, step: Step, cells: Iterable[Cell]) -> list[State]:
        """The candidates that the step finds in the places that touch these cells."""
        scene, supposed = step.scene, set(step.scene.supposed)
        states = []
        for place in dict.fromkeys(place for cell in cells for place in self._places_at[cell]):
            name = str(place)
            gone = [value for time, value in self._removals[name] if time < scene.so_far]
            left = (v for v in scene.start[name] if v not in gone and (name, v) not in supposed)
            states.append((place, tuple(left)))
        return states

    def _drawn(self, step: Step, cells: Iterable[Cell], states: Sequence[State]) -> set[Piece]:
        shapes = [shape for cell in cells for shape in self._bare[cell]]
        for state, outcome in zip(states, _outcomes(step, states), strict=True):
            look = self._looks[state]
            shapes += look
            if not any(isinstance(shape, Pencil) for shape in look):  # As in `Step.drawing`.
                shapes += (Conclusion(new) for new in self._looks[outcome] if new not in look)
        return _pieces(Drawing(self._grid, (*shapes, *step.overlay()), annotated=True))


def _outcomes(step: Step, states: Iterable[State]) -> Iterator[State]:
    """The same places after the step."""
    removed = {(step.scene.puzzle.grid.place(name), value) for name, value in step.removed}
    return ((p, tuple(v for v in values if (p, v) not in removed)) for p, values in states)


def _looks(
    puzzle: Puzzle, states: Collection[State], budget: Budget
) -> Iterator[tuple[State, list[Shape]]]:
    """The shapes that each state adds to the bare board.

    Places that share no cell are drawn together: all cells, every other gap of each line, or
    the corners of every other row.
    """
    bare = set(puzzle.drawing({}).shapes)
    groups: dict[object, dict[Place, list[State]]] = defaultdict(lambda: defaultdict(list))
    for state in states:
        place = state[0]
        group: object = None
        if isinstance(place, Gap):
            group = place.upright, sum(place.first) % 2
        elif isinstance(place, Corner):
            group = "corner", place.first.row % 2
        groups[group][place].append(state)
    for places in groups.values():
        for padded in zip_longest(*places.values()):
            budget.check()
            batch: list[State] = list(filter(None, padded))
            added: dict[Cell, list[Shape]] = defaultdict(list)
            shown = puzzle.faces({str(place): values for place, values in batch})
            for shape in puzzle.drawing(shown).shapes:
                if shape not in bare:
                    for cell in cells_in(_places_of(shape))[:1]:
                        added[cell].append(shape)
            for state in batch:
                yield state, [shape for cell in cells_in([state[0]]) for shape in added[cell]]


def _places_of(shape: Shape) -> list[Place]:
    """The cells and gaps that a shape stands on."""
    return [field for field in vars(shape).values() if isinstance(field, Place)]
