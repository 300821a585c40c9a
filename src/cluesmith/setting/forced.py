"""What a layout decides by itself, with no clues at all."""

from dataclasses import dataclass

from cluesmith.drawing import Drawing
from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.engine.budget import Budget
from cluesmith.engine.explain.steps import named
from cluesmith.engine.genre import genre_of
from cluesmith.engine.solver.model import Model
from cluesmith.engine.solver.position import Position
from cluesmith.errors import OutOfTime


@dataclass(frozen=True)
class Forced:
    text: str
    drawing: Drawing


def forced_by_layout(puzzle: Puzzle, budget: Budget) -> Forced:
    """The candidates that the ladder leaves once the puzzle's clues are taken away."""
    bare = puzzle.with_clues({})
    position = Position(Model(bare), budget)
    late = ""
    try:
        position.settle(genre_of(bare).ladder)
    except OutOfTime:
        late = " Time ran out, so there may be more."
    if position.broken:
        return Forced("The shapes alone have no answer.", bare.drawing(annotated=True))
    places = len(list(bare.deciding()))
    decided = places - len(position.undecided())
    text = f"With no clues, the rules decide {decided} of {places} places.{late}"
    return Forced(text, bare.drawing(named(bare, position.candidates), annotated=True))
