"""What a layout decides by itself, with no clues at all."""

from dataclasses import dataclass

from cluesmith.budget import Budget
from cluesmith.drawing import Drawing
from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.engine.explain.step import named
from cluesmith.engine.genre import genre_of
from cluesmith.engine.solver.model import Model
from cluesmith.engine.solver.position import Position
from cluesmith.errors import OutOfTime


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
        position.settle(genre_of(bare).ladder)
    except OutOfTime:
        late = " Time ran out, so there may be more."
    if position.broken:
        return LayoutDeductions("The shapes alone have no answer.", bare.drawing(annotated=True))
    places = len(list(bare.deciding()))
    decided = places - len(position.undecided())
    text = f"With no clues, the rules decide {decided} of {places} places.{late}"
    return LayoutDeductions(text, bare.drawing(named(bare, position.candidates), annotated=True))
