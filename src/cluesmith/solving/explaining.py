"""A whole solve, step by step."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from cluesmith.drawing import Drawing
from cluesmith.engine.board.puzzle import Answer, Marks, Puzzle
from cluesmith.engine.budget import Budget
from cluesmith.engine.explain.narrator import Narrator
from cluesmith.engine.explain.steps import Step, named
from cluesmith.engine.explain.walk import walk
from cluesmith.engine.genre import genre_of
from cluesmith.engine.rules.rungs import SEARCH, Rung
from cluesmith.engine.rules.wording import Finding
from cluesmith.engine.solver.model import Model
from cluesmith.engine.solver.position import Position
from cluesmith.engine.solver.result import Status
from cluesmith.engine.solver.search import search
from cluesmith.errors import InputError, OutOfTime
from cluesmith.solving.pictured import Pictured


@dataclass(frozen=True)
class Explanation(Pictured):
    """`status` is that of the board itself, whatever its marks say."""

    puzzle: Puzzle = field(repr=False)
    status: Status
    start: Marks = field(repr=False, hash=False)
    steps: tuple[Step, ...] = field(repr=False)
    candidates: Marks = field(repr=False, hash=False)
    contradiction: Step | None
    answer: Answer | None  # What the steps arrive at, if they finish the board.

    @property
    def solved(self) -> bool:
        return self.answer is not None

    def to_record(self) -> dict[str, Any]:
        return {
            "status": self.status,
            "solved": self.solved,
            "puzzle": self.puzzle.to_record(),
            "start": {name: list(values) for name, values in self.start.items()},
            "steps": [step.to_record() for step in self.steps],
            "candidates": {name: list(values) for name, values in self.candidates.items()},
            "contradiction": self.contradiction and self.contradiction.to_record(),
        }

    def drawing(self) -> Drawing:
        """The board where the explanation stops."""
        return self.puzzle.drawing(self.candidates, answer=self.answer, annotated=not self.solved)

    def _caption(self) -> list[str]:
        steps = enumerate(filter(None, (*self.steps, self.contradiction)), 1)
        told = (f"{number}. [{step.rung}] {step.text}" for number, step in steps)
        return [f"status: {self.status}, solved: {self.solved}", *told]


def explain(
    puzzle: Puzzle,
    *,
    up_to: str | None = None,
    without: str | Iterable[str] = (),
    ladder: Sequence[Rung] | None = None,
    timeout: float | None = None,
) -> Explanation:
    """Solve the board as a person would, from its marks, and give the reason for every step.

    `up_to` and `without` limit the genre's ladder, by the names of its rungs. `ladder` replaces it.
    """
    if ladder is None:
        ladder = genre_of(puzzle).rungs(up_to, [without] if isinstance(without, str) else without)
    elif up_to or without:
        raise InputError("give either a `ladder`, or `up_to` and `without`")
    solve = Solve(puzzle, ladder, Budget(timeout))
    status = solve.status
    steps: list[Step] = []
    try:
        steps.extend(solve.steps() if status != "unknown" else ())
    except OutOfTime:
        status = "unknown"
    contradiction = steps.pop() if steps and not steps[-1].removed else None
    answer = None if contradiction or status == "unknown" else solve.position.answer()
    candidates = named(puzzle, solve.narrator.left)
    start = solve.narrator.start
    return Explanation(puzzle, status, start, tuple(steps), candidates, contradiction, answer)


class Solve:
    """A solve from the puzzle's marks that is about to start."""

    def __init__(self, puzzle: Puzzle, ladder: Sequence[Rung] | None, budget: Budget) -> None:
        self.model = Model(puzzle, ladder)
        self.ladder = list(self.model.ladder)  # May be cut short while the solve goes on.
        self.position = Position(self.model, budget, puzzle.marked(), explaining=True)
        self.narrator = Narrator(self.position)
        self.of_board = search(Position(self.model, budget))
        self.from_marks = search(self.position) if puzzle.marks else self.of_board
        self.status = "unknown" if self.from_marks.status == "unknown" else self.of_board.status

    def steps(self) -> Iterator[Step]:
        """Every step. If there is no answer from here, the last is the contradiction."""
        position, found = self.position, self.from_marks
        if position.broken:
            yield self.narrator.tell(self.model.genre.ladder[0], self._overmarked())
            return
        answer = self.model.by_place(found.fillings[0]) if found.status == "unique" else None
        for rung, move in walk(position, self.ladder, answer):
            yield self.narrator.tell(rung, move)
        if not found.count and not position.broken and SEARCH in self.ladder:
            text = "No rule finds the fault, but trying every possibility shows that none works."
            yield self.narrator.tell(SEARCH, Finding((), text))

    def _overmarked(self) -> Finding:
        puzzle = self.model.puzzle
        start = {**self.model.unknowns, **puzzle.given()}
        place = next(p for p, values in puzzle.marked().items() if not {*values} & {*start[p]})
        return Finding(
            (), f"The marks leave {place} no value that it can have.", str(place), [place]
        )
