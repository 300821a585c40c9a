"""What the setter's verbs all ask of a draft."""

from cluesmith.engine.board.puzzle import Answer, Puzzle
from cluesmith.engine.genre import genre_of
from cluesmith.engine.rules.rungs import LABELS, Rung
from cluesmith.errors import not_one_of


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


def valid_answer(puzzle: Puzzle) -> Answer | None:
    """The stored answer as a search would spell it, unless it breaks a law."""
    if puzzle.answer is None or any(genre_of(puzzle).check(puzzle, puzzle.answer)):
        return None
    # The checker accepts a blank for an empty cell; the answers of a search have none.
    return puzzle.answer_from(puzzle.values_in(puzzle.answer))
