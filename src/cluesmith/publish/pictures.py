"""A puzzle as a picture."""

from collections.abc import Sequence
from pathlib import Path

from cluesmith.drawing import Drawing
from cluesmith.engine.board.puzzle import Answer, Puzzle
from cluesmith.engine.explain.steps import named
from cluesmith.engine.solver.model import Model
from cluesmith.engine.solver.position import Position
from cluesmith.errors import InputError, NotUnique, OutOfTime
from cluesmith.files import PathLike, write_whole
from cluesmith.publish.typeset import figure, typeset, warn_of_missing_glyphs, words
from cluesmith.solving.answers import check, solve

_CELL_POINTS = 36  # Half an inch.
_CELL_PIXELS, _MOST_PIXELS = 144, 4800


def draw(
    puzzle: Puzzle,
    path: PathLike | None = None,
    *,
    answer: bool = False,
    candidates: bool = False,
    use_marks: bool = False,
    timeout: float | None = None,
) -> Drawing:
    """A picture of the board, written to `path` (.svg, .png or .pdf) if that is given.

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
        write_whole(path, encoded(drawing, kind_of(path)))
    return drawing


def kind_of(path: PathLike) -> str:
    """The kind of picture that a file's name asks for: svg, png or pdf."""
    kind = Path(path).suffix.lower().removeprefix(".")
    if kind not in ("svg", "png", "pdf"):
        raise InputError("the name of a picture ends in .svg, .png or .pdf").at(str(path))
    return kind


def pdf(drawings: Sequence[Drawing]) -> bytes:
    """A page for each drawing, cut to its size, with its title above it."""
    titles = [words(drawing.title) for drawing in drawings]
    warn_of_missing_glyphs(titles)
    pages = [figure(d) | {"title": title} for d, title in zip(drawings, titles, strict=True)]
    return typeset("pictures.typ", {"pages": pages, "cell": _CELL_POINTS})


def png(drawing: Drawing) -> bytes:
    page = figure(drawing)
    cell = min(_CELL_PIXELS, _MOST_PIXELS // max(page["width"], page["height"]))
    return typeset("pictures.typ", {"pages": [page | {"title": ""}], "cell": cell}, "png")


def encoded(drawing: Drawing, kind: str) -> bytes:
    if kind == "svg":
        return drawing.svg().encode()
    return png(drawing) if kind == "png" else pdf([drawing])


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
