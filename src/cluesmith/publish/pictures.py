"""A puzzle as a picture."""

from pathlib import Path

from cluesmith.drawing import Drawing
from cluesmith.engine.model import Model
from cluesmith.engine.position import Position
from cluesmith.engine.puzzle import Answer, Puzzle
from cluesmith.engine.steps import named
from cluesmith.errors import InputError, NotUnique, OutOfTime
from cluesmith.files import PathLike, atomically
from cluesmith.solving.answers import check, solve


def draw(
    puzzle: Puzzle,
    path: PathLike | None = None,
    *,
    answer: bool = False,
    candidates: bool = False,
    use_marks: bool = False,
    timeout: float | None = None,
) -> Drawing:
    """A picture of the board, written to `path` if that is given.

    It can show the `answer`, or the `candidates` that the clues start a solver with.
    """
    if answer and candidates:
        raise InputError("a picture shows the answer or the candidates, not both")
    if not use_marks:
        puzzle = puzzle.replace(marks={})
    if answer:
        drawing = puzzle.drawing(answer=_answer(puzzle, timeout))
    elif candidates:
        left = Position(Model(puzzle), marks=puzzle.marked()).candidates
        drawing = puzzle.drawing(named(puzzle, left), annotated=True)
    else:
        drawing = puzzle.drawing()
    if path is not None:
        save(drawing, path)
    return drawing


def save(drawing: Drawing, path: PathLike) -> None:
    if Path(path).suffix.lower() != ".svg":
        raise InputError("the name of a picture ends in .svg").at(str(path))
    with atomically(path) as file:
        file.write(drawing.svg().encode())


def _answer(puzzle: Puzzle, timeout: float | None) -> Answer:
    """The stored answer if it is a valid one, or else the only one."""
    if puzzle.answer is not None and check(puzzle).valid:
        return puzzle.answer
    solution = solve(puzzle, use_marks=True, timeout=timeout)
    if solution.status == "unknown":
        raise OutOfTime
    if solution.answer is None or solution.other_answer is not None:
        raise NotUnique.being(solution.status)
    return solution.answer
