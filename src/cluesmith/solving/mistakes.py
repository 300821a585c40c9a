"""The marks that shut out every answer, and why they do."""

from collections.abc import Sequence

from cluesmith.engine.board.values import Candidates
from cluesmith.engine.explain.routes.mistake import height, refutation
from cluesmith.engine.explain.start import Start
from cluesmith.engine.explain.step import Step
from cluesmith.engine.explain.step_builder import StepBuilder
from cluesmith.engine.solver.position import Position
from cluesmith.engine.solver.search import search
from cluesmith.engine.subsets import irreducible
from cluesmith.errors import OutOfTime
from cluesmith.grid import Place

_COMPARED = 4  # The latest mistakes, of which the easiest to refute is explained.


def mistakes(start: Start) -> list[Place]:
    """Those that no answer allows; or, if each is possible alone, a few that clash."""
    marks = start.model.puzzle.marked()
    answers = [start.model.by_place(filling) for filling in start.of_board.fillings]

    def possible(some: Candidates) -> bool:
        if any(all(answer[place] in some[place] for place in some) for answer in answers):
            return True
        if start.status == "unique":
            return False
        found = search(Position(start.model, start.position.budget, some), limit=1)
        if found.gave_up:
            raise OutOfTime
        answers.extend(start.model.by_place(filling) for filling in found.fillings)
        return bool(found.count)

    if wrong := [place for place, values in marks.items() if not possible({place: values})]:
        return wrong
    # Each mark fits some answer, but no answer fits them all: keep just those that clash.
    return irreducible(list(marks), lambda some: not possible({p: marks[p] for p in some}))


def why_wrong(start: Start, wrong: Sequence[Place]) -> tuple[Step, ...]:
    """The steps from one of the `wrong` marks to a clash; or from all, if only together they fail.

    A list of pencil marks gets none: to show that each is false would name the true value.
    """
    puzzle, marked = start.puzzle, start.puzzle.marked()
    written = [place for place in wrong if len(set(map(puzzle.face_of, marked[place]))) <= 1]
    if not written:
        return ()
    tries = []
    for some in (
        [[place] for place in written[-_COMPARED:]] if start.status == "unique" else [wrong]
    ):
        others = set(map(str, wrong)) - set(map(str, some))
        board = puzzle.replace(
            marks={n: held for n, held in puzzle.marks.items() if n not in others}
        )
        tries.append((Start(board, start.model.ladder, start.position.budget), some))
    easiest, some = min(reversed(tries), key=lambda each: height(each[0]))
    route = refutation(easiest, some)
    return tuple(StepBuilder(easiest.puzzle, left, hint=True).take(each) for each, left in route)
