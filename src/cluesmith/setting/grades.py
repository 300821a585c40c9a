"""What the setter's verbs need to know of grades, scores and explanations."""

from collections import Counter
from collections.abc import Mapping

from cluesmith.budget import Budget
from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.engine.explain.routes.explanation import harder_steps
from cluesmith.engine.explain.start import Start
from cluesmith.engine.genre import Genre, genre_of
from cluesmith.engine.rules.rungs import Rung
from cluesmith.errors import OutOfTime
from cluesmith.names import look_up
from cluesmith.solving.explain import explain
from cluesmith.solving.grade import grade


def rungs_within(puzzle: Puzzle, grade: str | None) -> tuple[Rung, ...]:
    """The rungs that are no harder than a rung or a label; all of them for None."""
    rungs = genre_of(puzzle).rungs()
    if not grade:
        return rungs
    tops = {rung.name: rung for rung in rungs} | {rung.label: rung for rung in rungs}
    return rungs[: rungs.index(look_up(grade, f"{puzzle.genre} rung", tops)) + 1]


def scores_of(genre: Genre, rung: Rung) -> tuple[float, float]:
    """The least and the most that a board of this grade can score."""
    least = 10 * genre.rungs().index(rung)
    return least, least + 9.99


def graded(puzzle: Puzzle, budget: Budget) -> tuple[float, Mapping[str, int]]:
    """The score of a unique board, and the steps that grading takes of each rung."""
    found = grade(puzzle, timeout=budget.left)
    if found.score is None:
        raise OutOfTime
    return found.score, found.uses


def steps_taken(
    puzzle: Puzzle, budget: Budget, *, easy_too: bool, assume_unique: bool = False
) -> Counter[tuple[str, str]]:
    """How many steps of a unique board's explanation have each rung and technique.

    It is much quicker to count only those above the easy rungs.
    """
    if easy_too:
        explanation = explain(puzzle, assume_unique=assume_unique, timeout=budget.left)
        steps = [(step.rung, step.technique) for step in explanation.steps]
    else:
        start = Start(puzzle, genre_of(puzzle).rungs(assume_unique=assume_unique), budget)
        taken = (option.description for option in harder_steps(start.position))
        steps = [(each.rung.name, each.technique.name) for each in taken]
    budget.check()
    return Counter(steps)
