"""A puzzle as a picture."""

from collections.abc import Sequence
from pathlib import Path

from cluesmith.arguments import Seconds, checked
from cluesmith.budget import Budget
from cluesmith.drawing import Drawing
from cluesmith.engine.board.puzzle import Answer, Puzzle
from cluesmith.engine.explain.step import named
from cluesmith.engine.solver.model import Model
from cluesmith.engine.solver.position import Position
from cluesmith.errors import InputError, NotUnique, OutOfTime
from cluesmith.files import Outputs, PathLike
from cluesmith.publish.typeset import figure, one_line, typeset, warn_of_missing_glyphs
from cluesmith.solving.check import check
from cluesmith.solving.solve import solve

_CELL_POINTS = 36  # Half an inch.
_CELL_PIXELS, _MOST_PIXELS = 144, 4800


@checked
def draw(
    puzzle: Puzzle,
    path: PathLike | None = None,
    *,
    answer: bool = False,
    candidates: bool = False,
    use_marks: bool = False,
    timeout: Seconds | None = None,
    force: bool = False,
) -> Drawing:
    """A picture of the board.

    Args:
        puzzle: The board.
        path: A .svg, .png or .pdf file to write it to, if any. A PDF shows the title and author.
        answer: Show the stored answer if it is valid, or else the only one.
        candidates: Show the candidates that the clues start a solver with.
        use_marks: Show the solver's marks.
        timeout: The seconds allowed for solving and drawing. After that, `OutOfTime` is raised
            and nothing is written.
        force: Replace a file that holds anything but a picture of this kind.
    """
    budget, outputs = Budget(timeout), Outputs(force=force)
    if path is not None:
        outputs.check(path, kind_of(path))
    if answer and candidates:
        raise InputError("a picture shows the answer or the candidates, not both")
    if not use_marks:
        puzzle = puzzle.replace(marks={})
    if answer:
        drawing = puzzle.drawing(answer=_answer(puzzle, budget.left))
    elif candidates:
        left = Position(Model(puzzle), budget, marks=puzzle.marked()).candidates
        drawing = puzzle.drawing(named(puzzle, left), annotated=True)
    else:
        drawing = puzzle.drawing()
    budget.check()
    if path is not None:
        with outputs:
            outputs.write(path, encoded(drawing, kind_of(path), budget), kind_of(path))
    return drawing


def kind_of(path: PathLike) -> str:
    """The kind of picture that a file's name asks for: svg, png or pdf."""
    kind = Path(path).suffix.lower().removeprefix(".")
    if kind not in ("svg", "png", "pdf"):
        raise InputError("the name of a picture ends in .svg, .png or .pdf").at(str(path))
    return kind


def pdf(drawings: Sequence[Drawing], budget: Budget) -> bytes:
    """A page for each drawing, cut to its size, with its title and author above it."""
    pages = []
    for drawing in drawings:
        budget.check()
        author = one_line(drawing.author)
        head = {"title": one_line(drawing.title), "byline": f"by {author}" if author else ""}
        pages.append(figure(drawing) | head)
    warn_of_missing_glyphs(page["title"] + page["byline"] for page in pages)
    return typeset("pictures.typ", {"pages": pages, "cell": _CELL_POINTS}, "pdf", budget)


def png(drawing: Drawing, budget: Budget) -> bytes:
    page = figure(drawing)
    page.update(title="", byline="")
    cell = min(_CELL_PIXELS, _MOST_PIXELS // max(page["width"], page["height"]))
    return typeset("pictures.typ", {"pages": [page], "cell": cell}, "png", budget)


def encoded(drawing: Drawing, kind: str, budget: Budget | None = None) -> bytes:
    """The drawing as a file of this kind: svg, png or pdf."""
    budget = budget or Budget()
    if kind == "svg":
        content = drawing.svg().encode()
    else:
        content = png(drawing, budget) if kind == "png" else pdf([drawing], budget)
    budget.check()
    return content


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
