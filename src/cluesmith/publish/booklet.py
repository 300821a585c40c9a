"""A printable booklet: rules, puzzles from easy to expert, and their answers."""

from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from math import prod
from pathlib import Path
from typing import Any

from cluesmith.engine.board.puzzle import Answer, Puzzle
from cluesmith.engine.genre import Genre, find_genre
from cluesmith.engine.phrases import counted, listed
from cluesmith.engine.rules.rungs import LABELS
from cluesmith.errors import Error, InputError, NotUnique, OutOfTime, Unmet, not_one_of
from cluesmith.files import PathLike, write_whole
from cluesmith.publish.typeset import figure, typeset, warn_of_missing_glyphs, words
from cluesmith.setting.generating import generate
from cluesmith.solving.answers import solve
from cluesmith.solving.grading import grade
from cluesmith.workers import in_order

_TILES = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3)}  # Boards on a page: across and down.
_PAPERS = {"a4": "a4", "letter": "us-letter"}
# Answers are only looked up, so they are printed small: the tiles for boards up to each side.
_ANSWER_TILES = {12: (3, 4), 22: (2, 3), 64: (1, 1)}


@dataclass(frozen=True)
class Graded:
    """A board that is fit to print."""

    puzzle: Puzzle
    label: str
    score: float
    answer: Answer


def book(
    puzzles: Iterable[Puzzle],
    path: PathLike,
    *,
    title: str = "Puzzles",
    per_page: int = 4,
    paper: str = "a4",
    use_marks: bool = False,
    timeout: float | None = None,
    jobs: int = 1,
) -> None:
    """Write a PDF booklet with 1, 2, 4 or 6 boards a page, on "a4" or "letter" paper.

    Every board is graded afresh. If any is not unique, `NotUnique` names them all and nothing is
    written. The `timeout` is for each board.
    """
    booklet = Booklet(path, title, per_page, paper)
    puzzles = list(puzzles)
    results = list(regrade(puzzles, use_marks, timeout, jobs))
    faults = {
        number: result for number, result in enumerate(results, 1) if isinstance(result, Error)
    }
    if faults:
        told = "; ".join(f"{_name(puzzles[n - 1], n)}: {fault}" for n, fault in faults.items())
        just_slow = all(isinstance(fault, OutOfTime) for fault in faults.values())
        raise (OutOfTime if just_slow else NotUnique)(f"no booklet was written. {told}")
    booklet.write([result for result in results if isinstance(result, Graded)])


def _name(puzzle: Puzzle, number: int) -> str:
    name = puzzle.id if isinstance(puzzle.id, str) else f"puzzle {puzzle.id or number}"
    return words(f'{name}, "{puzzle.title}"' if puzzle.title else name)


def regrade(
    puzzles: Iterable[Puzzle], use_marks: bool, timeout: float | None, jobs: int
) -> Generator[Graded | Error, None, None]:
    """Each board with its grade and its answer, or else the reason why it cannot be printed."""
    boards = (p.replace(marks={}) if p.marks and not use_marks else p for p in puzzles)
    return in_order(partial(_regrade, timeout=timeout), boards, jobs)


def _regrade(puzzle: Puzzle, timeout: float | None) -> Graded | Error:
    graded = grade(puzzle, use_marks=True, timeout=timeout)
    if graded.label is None or graded.score is None:
        return OutOfTime() if graded.status == "unknown" else NotUnique.being(graded.status)
    answer = solve(puzzle, use_marks=True, timeout=timeout).answer
    return OutOfTime() if answer is None else Graded(puzzle, graded.label, graded.score, answer)


@dataclass(frozen=True)
class Booklet:
    """Where a booklet goes and how it is laid out. It is checked before any board is graded."""

    path: PathLike
    title: str
    per_page: int
    paper: str

    def __post_init__(self) -> None:
        if Path(self.path).suffix.lower() != ".pdf":
            raise InputError("the name of a booklet ends in .pdf").at(str(self.path))
        if self.per_page not in _TILES:
            raise InputError(f"a page holds {listed(_TILES, 'or')} boards, not {self.per_page}")
        if self.paper.lower() not in _PAPERS:
            raise not_one_of(self.paper, "paper", _PAPERS)

    def write(self, boards: Iterable[Graded]) -> None:
        ordered = sorted(boards, key=lambda board: (LABELS.index(board.label), board.score))
        if not ordered:
            raise InputError("a booklet needs at least one puzzle")
        genres = sorted({board.puzzle.genre for board in ordered})
        puzzles = [_entry(board, number) for number, board in enumerate(ordered, 1)]
        title = words(self.title)
        warn_of_missing_glyphs([title, *(p["title"] + p["byline"] for p in puzzles)])
        data = {
            "title": title,
            "summary": f"{counted(len(ordered), 'puzzle')}: {listed(map(_heading, genres))}",
            "paper": _PAPERS[self.paper.lower()],
            "tiles": _TILES[self.per_page],
            "answer_pages": _answer_pages([max(board.puzzle.grid.size) for board in ordered]),
            "genres": [_rules(find_genre(name), ordered) for name in genres],
            "puzzles": puzzles,
        }
        write_whole(self.path, typeset("booklet.typ", data))


def _answer_pages(sides: Sequence[int]) -> list[tuple[tuple[int, int], list[int]]]:
    """For each page, its tiles and the boards on it. A large board thins out its own page only."""

    def tiles(boards: Iterable[int]) -> tuple[int, int]:
        side = max(sides[at] for at in boards)
        return next(tiles for most, tiles in _ANSWER_TILES.items() if side <= most)

    pages: list[list[int]] = []
    for at in range(len(sides)):
        if not pages or len(pages[-1]) >= prod(tiles([*pages[-1], at])):
            pages.append([])
        pages[-1].append(at)
    return [(tiles(page), page) for page in pages]


def _heading(genre: str) -> str:
    return genre.replace("_", " ").replace("-", " ").title()


def _entry(board: Graded, number: int) -> dict[str, Any]:
    puzzle = board.puzzle
    genre, size = _heading(puzzle.genre), f"{puzzle.grid.height}×{puzzle.grid.width}"
    title, author = words(puzzle.title), words(puzzle.author)
    return {
        "number": number,
        "title": title or genre,
        "byline": (f"{genre}, {size}" if title else size) + (author and f", by {author}"),
        "label": board.label,
        "board": figure(puzzle.drawing()),
        "answer": figure(puzzle.drawing(answer=board.answer)),
    }


def _rules(genre: Genre, boards: Sequence[Graded]) -> dict[str, Any]:
    """A genre's rules, with a solved example."""
    own = {n: board for n, board in enumerate(boards, 1) if board.puzzle.genre == genre.name}
    example, caption = _fresh_example(genre, (board.puzzle for board in own.values())), "An example"
    if example is None:  # Give the smallest puzzle away, which beats rules with no example.
        number = min(own, key=lambda n: len(own[n].puzzle.grid.cells))
        example, caption = own[number].puzzle.replace(answer=own[number].answer), f"Puzzle {number}"
    return {
        "name": _heading(genre.name),
        "rules": genre.rules,
        "caption": caption,
        "example": figure(example.drawing()),
        "answer": figure(example.drawing(answer=example.answer)),
    }


def _fresh_example(genre: Genre, printed: Iterable[Puzzle]) -> Puzzle | None:
    """A small, easy board that is none of those `printed`, if the genre's generator has one."""
    if genre.sampler is None:
        return None
    size, easiest = genre.sampler.example_size, genre.sampler.grades[0].label
    alike = [puzzle for puzzle in printed if puzzle.grid.size == size]
    try:
        [example] = generate(genre.name, size=size, grade=easiest, seed=0, exclude=alike)
    except Unmet:
        return None
    return example
