"""What the setter's verbs need to know of grades, scores and explanations."""

from collections import Counter
from collections.abc import Mapping

from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.engine.budget import Budget
from cluesmith.engine.explain.solve import Solve
from cluesmith.engine.explain.whole_route import harder_steps
from cluesmith.engine.genre import Genre, genre_of
from cluesmith.engine.rules.rungs import LABELS, Rung
from cluesmith.errors import OutOfTime, not_one_of
from cluesmith.solving.explaining import explain
from cluesmith.solving.grading import grade


def rungs_within(puzzle: Puzzle, grade: str | None) -> tuple[Rung, ...]:
    """The rungs that are no harder than a rung or a label; all of them for None."""
    rungs = genre_of(puzzle).rungs()
    if not grade:
        return rungs
    matching = [at for at, rung in enumerate(rungs) if grade.lower() in (rung.name, rung.label)]
    if not matching:
        labels = [label for label in LABELS if any(rung.label == label for rung in rungs)]
        raise not_one_of(grade, f"{puzzle.genre} rung", [*(rung.name for rung in rungs), *labels])
    return rungs[: matching[-1] + 1]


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


def steps_taken(puzzle: Puzzle, budget: Budget, *, easy_too: bool) -> Counter[tuple[str, str]]:
    """How many steps of a unique board's explanation have each rung and technique.

    It is much quicker to count only those above the easy rungs.
    """
    if easy_too:
        steps = [(step.rung, step.technique) for step in explain(puzzle, timeout=budget.left).steps]
    else:
        told = (option.told for option in harder_steps(Solve(puzzle, None, budget)))
        steps = [(each.rung.name, each.finding.technique or each.rung.name) for each in told]
    budget.check()
    return Counter(steps)
