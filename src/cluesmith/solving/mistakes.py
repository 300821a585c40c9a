"""The marks that shut out every answer."""

from cluesmith.engine.board.values import Candidates
from cluesmith.engine.explain.solve import Solve
from cluesmith.engine.solver.position import Position
from cluesmith.engine.solver.search import search
from cluesmith.errors import OutOfTime
from cluesmith.grid import Place


def mistakes(solve: Solve) -> list[Place]:
    """Those that no answer allows; or, if each is possible alone, a few that clash."""
    marks = solve.model.puzzle.marked()
    answers = [solve.model.by_place(filling) for filling in solve.of_board.fillings]

    def possible(some: Candidates) -> bool:
        if any(all(answer[place] in some[place] for place in some) for answer in answers):
            return True
        if solve.status == "unique":
            return False
        found = search(Position(solve.model, solve.position.budget, some), limit=1)
        if found.gave_up:
            raise OutOfTime
        answers.extend(solve.model.by_place(filling) for filling in found.fillings)
        return bool(found.count)

    if wrong := [place for place, values in marks.items() if not possible({place: values})]:
        return wrong
    # Each mark fits some answer, but no answer fits them all: keep just those that clash.
    for place in list(marks):
        others = {other: values for other, values in marks.items() if other != place}
        if not possible(others):
            marks = others
    return list(marks)
