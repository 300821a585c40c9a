"""What a layout decides by itself, with no clues at all."""

from dataclasses import dataclass
from random import Random

from cluesmith.budget import Budget
from cluesmith.drawing import Drawing
from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.engine.board.values import Literal, literals_in
from cluesmith.engine.explain.step import named
from cluesmith.engine.genre import genre_of
from cluesmith.engine.solver.model import Model
from cluesmith.engine.solver.position import Position
from cluesmith.engine.solver.search import NODE_LIMIT, backtrack
from cluesmith.errors import OutOfTime

_TRIES = 3  # A random search now and then goes astray.


@dataclass(frozen=True)
class LayoutDeductions:
    text: str
    drawing: Drawing


def deduce_from_layout(puzzle: Puzzle, budget: Budget) -> LayoutDeductions:
    """The candidates that the ladder leaves once the puzzle's clues are taken away."""
    bare = puzzle.with_clues({})
    position = Position(Model(bare), budget)
    late = ""
    try:
        if not _uses_every_candidate(position):
            position.settle(genre_of(bare).ladder)
    except OutOfTime:
        late = " Time ran out, so there may be more."
    if position.broken:
        return LayoutDeductions("The shapes alone have no answer.", bare.drawing(annotated=True))
    places = len(list(bare.deciding()))
    decided = places - len(position.undecided())
    text = f"With no clues, the rules decide {decided} of {places} places.{late}"
    return LayoutDeductions(text, bare.drawing(named(bare, position.candidates), annotated=True))


def _uses_every_candidate(position: Position) -> bool:
    """Whether short searches find an answer with each, so that no rung can remove any.

    So it is in a Sudoku, where the hard rungs take minutes to find that they have no move.
    """
    model, used, random = position.model, set[Literal](), Random(0)
    for place, value in literals_in(position.candidates):
        if (place, value) not in used:
            held = Position(model, position.budget, {place: (value,)})
            tries = (backtrack(held, 1, NODE_LIMIT, random.getrandbits(63)) for _ in range(_TRIES))
            found = next((each for each in tries if not each.gave_up), None)
            if not (found and found.count):
                return False
            used.update(model.by_place(found.fillings[0]).items())
    return True
