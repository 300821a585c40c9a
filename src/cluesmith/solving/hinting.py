"""The next move for a solver who is stuck, or the mistakes that have to go first."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from cluesmith.drawing import Drawing
from cluesmith.engine.board.puzzle import Marks, Puzzle
from cluesmith.engine.board.values import Candidates
from cluesmith.engine.budget import Budget
from cluesmith.engine.explain.steps import Named, Step
from cluesmith.engine.genre import genre_of
from cluesmith.engine.phrases import counted, listed
from cluesmith.engine.solver.position import Position
from cluesmith.engine.solver.result import Status
from cluesmith.engine.solver.search import search
from cluesmith.errors import InputError, OutOfTime, quoted
from cluesmith.grid import Place
from cluesmith.solving.explaining import Solve
from cluesmith.solving.pictured import Pictured, highlighted

# How many easy steps past the first move are searched for one with a shorter lead-up.
LOOK_AHEAD = 25


@dataclass(frozen=True)
class Hint(Pictured):
    """Mistakes, if there are any; else a `step` to write down, and the steps it needs first."""

    puzzle: Puzzle = field(repr=False)
    status: Status
    mistakes: tuple[str, ...] = ()
    step: Step | None = None
    lead_up: tuple[Step, ...] = ()
    solved: bool = False  # The marks are the whole answer already.

    def text(self, stage: int = 3) -> str:
        """What to tell the solver at stage 1 (where to look), 2 (the rule) or 3 (the move)."""
        if stage not in (1, 2, 3):
            raise InputError(f"a hint has stages 1, 2 and 3, not {quoted(stage)}")
        if self.step is None:
            return self._why_no_move()
        if stage == 1:
            return f"Look at {self.step.where}."
        if stage == 3:
            return self.step.text
        rung = genre_of(self.puzzle).rung(self.step.rung)
        first = f" It takes {counted(len(self.lead_up), 'small step')} first." * bool(self.lead_up)
        return f"Use the rule `{rung.name}`. {rung.rule}{first}"

    def _why_no_move(self) -> str:
        if self.mistakes:
            return f"Something is wrong at {listed(self.mistakes)}: no answer fits those marks."
        if self.solved:
            entries = _unwritten(self.puzzle)
            rest = f" once you write what could never be otherwise: {listed(entries)}"
            return f"The board is solved{rest if entries else ''}."
        return {
            "none": "This board has no answer, whatever is marked.",
            "unknown": "Time ran out before a hint was found.",
        }.get(self.status, "This board has several answers, and no rule decides more from here.")

    def _caption(self) -> list[str]:
        return [*(step.text for step in self.lead_up), self.text()]

    def to_record(self) -> dict[str, Any]:
        return {
            "status": self.status,
            "mistakes": list(self.mistakes),
            "step": self.step and self.step.to_record(),
            "lead_up": [step.to_record() for step in self.lead_up],
            "solved": self.solved,
        }

    def drawing(self) -> Drawing:
        if self.step:
            return self.step.drawing()
        overlay = highlighted(self.puzzle, self.mistakes, "mistake")
        return self.puzzle.drawing(annotated=True, overlay=overlay)


def hint(puzzle: Puzzle, *, timeout: float | None = None) -> Hint:
    """Name the mistakes in the puzzle's marks; if there are none, give the easiest move."""
    solve = Solve(puzzle, None, Budget(timeout))
    if solve.status in ("none", "unknown"):
        return Hint(puzzle, solve.status)
    try:
        if not solve.from_marks.count:
            return Hint(puzzle, solve.status, tuple(map(str, _mistakes(solve))))
        if solve.position.answer() is not None:
            return Hint(puzzle, solve.status, solved=True)
        *lead_up, step = min(_moves(solve), key=len, default=[None])
    except OutOfTime:
        return Hint(puzzle, "unknown")
    return Hint(puzzle, solve.status, (), step, tuple(filter(None, lead_up)))


def _unwritten(puzzle: Puzzle) -> list[str]:
    """What is still blank on a solved board: places that start with one value take no step."""
    unknowns, written = puzzle.unknowns(), {*puzzle.given(), *puzzle.marked()}
    blanks = (place for place in puzzle.deciding() if place not in written)
    return [f"{place} is {puzzle.describe(place, unknowns[place][0])}" for place in blanks]


def _mistakes(solve: Solve) -> list[Place]:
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


def _moves(solve: Solve) -> Iterator[list[Step]]:
    """The first move to write down and some that are as easy, each after the steps it needs."""
    rank = [rung.name for rung in solve.ladder].index
    history = _History(solve.model.puzzle, solve.narrator.start)
    steps = solve.steps()
    for step in steps:
        if chain := history.add(step):
            yield chain
            break
    else:
        return
    hardest = max(rank(step.rung) for step in chain)
    if len(chain) == 1 or solve.ladder[hardest] not in solve.model.genre.laws:
        return
    solve.ladder[hardest + 1 :] = []  # Go on, but no higher.
    for step in islice(steps, LOOK_AHEAD):
        if chain := history.add(step):
            yield chain
            if len(chain) == 1:
                return


class _History:
    """The steps so far, and which of them depend on which."""

    def __init__(self, puzzle: Puzzle, start: Marks) -> None:
        self._puzzle = puzzle
        self._start = start
        self._left = {name: set(values) for name, values in start.items()}
        self._steps: list[Step] = []
        self._needs: list[set[int]] = []
        self._removed_by: dict[Named, int] = {}

    def add(self, step: Step) -> list[Step]:
        """Note a step. If it ends in something to write down, return it after those that it needs.

        An entry is always worth writing. Striking a candidate is, if the step is not trivial, or
        if the solver keeps pencil marks in that place.
        """
        changed = list(dict.fromkeys(name for name, _ in step.removed))
        before = {name: self._faces(name) for name in changed}
        for name, value in step.removed:
            self._left[name].remove(value)
        after = {name: self._faces(name) for name in changed}
        visible = [name for name in changed if after[name] != before[name]]
        entries = [name for name in visible if len(after[name]) == 1]
        # An entry also rests on whatever took the place's other candidates.
        needed = [*step.needs, *((name, value) for name in entries for value in self._start[name])]
        # So does striking a face that stands for several values.
        needed += [
            (name, value)
            for name in visible
            for value in self._start[name]
            if self._puzzle.face_of(self._puzzle.alphabet[value][0]) in before[name] - after[name]
        ]
        direct = {self._removed_by[named] for named in needed if named in self._removed_by}
        needs = direct.union(*(self._needs[at] for at in direct))

        self._removed_by.update(dict.fromkeys(step.removed, len(self._steps)))
        self._steps.append(step)
        self._needs.append(needs)
        if entries or any(not step.trivial or name in self._puzzle.marks for name in visible):
            return [*(self._steps[at] for at in sorted(needs)), step]
        return []

    def _faces(self, name: str) -> set[str]:
        alphabet = self._puzzle.alphabet
        return {
            self._puzzle.face_of(value) for word in self._left[name] for value in alphabet[word]
        }
