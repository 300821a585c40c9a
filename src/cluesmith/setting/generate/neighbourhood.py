"""Large neighbourhood search: new answers that keep most of the values of a known one.

Say that r4c4 must change. With every other cell held, no answer may fit. So the cells within 1.5 of
it are freed and solved again, then those within 2.5, and so on until an answer is found.
"""

from collections.abc import Iterable, Mapping
from math import dist, inf

from cluesmith.engine.attempt import Attempt
from cluesmith.engine.board.puzzle import Answer, Puzzle
from cluesmith.engine.board.values import Candidates
from cluesmith.engine.solver.model import Model
from cluesmith.engine.solver.position import Position
from cluesmith.engine.solver.search import backtrack
from cluesmith.grid import Cell, Place, cells_in

RADII = (0, 1.5, 2.5, 4, inf)  # In cells. The places within each in turn are solved anew.
NODES = 300


def other_values(board: Puzzle, old: Mapping[Place, int], places: Iterable[Place]) -> Candidates:
    """Marks that keep these places from looking as they do in the old answer."""
    face, unknowns = board.face_of, board.unknowns()
    return {p: tuple(v for v in unknowns[p] if face(v) != face(old[p])) for p in places}


def answer_with(model: Model, marks: Candidates, attempt: Attempt) -> Answer | None:
    """A random answer that fits the marks, if one is quick to find."""
    position = Position(model, attempt.budget, marks)
    found = backtrack(position, 1, NODES, attempt.random.getrandbits(63), model.genre.laws)
    attempt.budget.check()
    return model.answer(found.fillings[0]) if found.count else None


def answer_around(
    layout: Puzzle, old: Mapping[Place, int], centre: Cell, marks: Candidates, attempt: Attempt
) -> Answer | None:
    """An answer that fits the marks, and has the old values wherever it is far from the centre."""
    model = Model.borrowed(layout)
    kept = [place for place in layout.deciding() if old.get(place) in model.unknowns[place]]
    away = {place: dist(centre, cells_in([place])[0]) for place in kept}
    for radius in RADII:
        held = {place: (old[place],) for place in kept if away[place] >= radius}
        if answer := answer_with(model, {**held, **marks}, attempt):
            return answer
    return None


def moved_borders(old: Puzzle, new: Puzzle) -> Iterable[Cell]:
    """The cells beside each edge that is a border in only one of two layouts."""
    grid = old.grid
    for name, kind in old.kinds().items():
        if kind.is_grid:
            before, after = (grid.by_cell(getattr(board, name)) for board in (old, new))
            for one, other in grid.gaps:
                if (before[one] == before[other]) != (after[one] == after[other]):
                    yield from (one, other)
