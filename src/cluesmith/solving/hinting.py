"""The next move for a solver who is stuck, or the mistakes that have to go first."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Any

from cluesmith.drawing import Drawing
from cluesmith.engine.board.puzzle import Marks, Puzzle
from cluesmith.engine.budget import Budget
from cluesmith.engine.explain.narrator import Narrator
from cluesmith.engine.explain.next_entry import NextEntry
from cluesmith.engine.explain.player import distance, middle
from cluesmith.engine.explain.solve import Solve
from cluesmith.engine.explain.steps import Step
from cluesmith.engine.genre import genre_of
from cluesmith.engine.phrases import counted, listed
from cluesmith.engine.solver.result import Status
from cluesmith.errors import InputError, OutOfTime, quoted
from cluesmith.grid import Place
from cluesmith.solving.mistakes import mistakes
from cluesmith.solving.notes import faces
from cluesmith.solving.pictured import Pictured, highlighted


@dataclass(frozen=True)
class Hint(Pictured):
    """Mistakes, if there are any; else a `step` to write down, and the steps it needs first."""

    puzzle: Puzzle = field(repr=False)
    status: Status
    mistakes: tuple[str, ...] = ()
    step: Step | None = None
    lead_up: tuple[Step, ...] = ()
    solved: bool = False  # Every entry is there already.
    marks: Marks = field(default_factory=dict, hash=False)  # What following the hint writes.

    @property
    def key_step(self) -> Step | None:
        """The hardest step of its route, which is where the solver is stuck."""
        if self.step is None:
            return None
        ladder = [rung.name for rung in genre_of(self.puzzle).rungs(assume_unique=True)]
        return max((self.step, *self.lead_up), key=lambda step: ladder.index(step.rung))

    def text(self, stage: int = 3) -> str:
        """What to tell the solver.

        Args:
            stage: 1 for where to look, 2 for the rule, or 3 for the move.
        """
        if stage not in (1, 2, 3):
            raise InputError(f"a hint has stages 1, 2 and 3, not {quoted(stage)}")
        key = self.key_step
        if self.step is None or key is None:
            return self._why_no_move()
        if stage == 1:
            return f"Look at {key.where}."
        if stage == 3:
            return self.step.text
        rung = genre_of(self.puzzle).rung(key.rung)
        name = "" if key.technique == rung.name else f" ({key.technique})"
        more = f" The hint takes {counted(len(self.lead_up) + 1, 'step')}." if self.lead_up else ""
        return f"Use the rule `{rung.name}`{name}. {rung.rule}{more}"

    def _why_no_move(self) -> str:
        if self.mistakes:
            return f"Something is wrong at {listed(self.mistakes)}: no answer fits those marks."
        if self.solved:
            return "The board is solved."
        return {
            "none": "This board has no answer, whatever is marked.",
            "unknown": "Time ran out before a hint was found.",
        }.get(self.status, "This board has several answers, and no rule leads to another entry.")

    def _caption(self) -> list[str]:
        return [*(step.text for step in self.lead_up), self.text()]

    def to_record(self) -> dict[str, Any]:
        return {
            "status": self.status,
            "mistakes": list(self.mistakes),
            "step": self.step and self.step.to_record(),
            "lead_up": [step.to_record() for step in self.lead_up],
            "solved": self.solved,
            "marks": {name: list(values) for name, values in self.marks.items()},
        }

    def drawing(self) -> Drawing:
        if self.step:
            return self.step.drawing()
        overlay = highlighted(self.puzzle, self.mistakes, "mistake")
        return self.puzzle.drawing(annotated=True, overlay=overlay)


def hint(
    puzzle: Puzzle,
    *,
    near: str | None = None,
    assume_unique: bool = False,
    timeout: float | None = None,
) -> Hint:
    """Name the mistakes in the puzzle's marks; if there are none, give the next entry.

    Args:
        puzzle: The board, with what the player has written in its `marks`.
        near: The cell or gap where the player is working; by default, the last entry in the marks.
        assume_unique: Also use the rungs that hold only if the board has one answer. Raises
            `NotUnique` if it has several.
        timeout: The seconds allowed. Past them the status is `unknown`.
    """
    spot = None if near is None else puzzle.grid.place(near)
    ladder = genre_of(puzzle).rungs(assume_unique=assume_unique)
    solve = Solve(puzzle, ladder, Budget(timeout), assume_unique)
    if solve.status in ("none", "unknown"):
        return Hint(puzzle, solve.status)
    try:
        if not solve.from_marks.count:
            return Hint(puzzle, solve.status, tuple(map(str, mistakes(solve))))
        return _next(solve, spot or solve.last_entry())
    except OutOfTime:
        return Hint(puzzle, "unknown")


def _next(solve: Solve, near: Place | None) -> Hint:
    puzzle, start = solve.puzzle, solve.position.candidates
    if forced := solve.forced():
        point = near and middle(near)
        step = min(forced, key=lambda step: distance(middle(solve.place(step.where)), point))
        return Hint(puzzle, solve.status, step=step, marks={n: (v,) for n, v in step.placed})
    entered = solve.decided(start)
    # Notes count for nothing here: a board is solved once an answer has no entry left to write.
    for filling in solve.from_marks.fillings:
        if _entries_of(solve, filling) <= entered:
            solve.model.answer(filling)  # The checker must agree.
            return Hint(puzzle, solve.status, solved=True)
    route = NextEntry(solve, near).route()
    if not route:
        return Hint(puzzle, solve.status)
    unwritten = set(map(str, solve.decided(route[-1].before) - entered))
    *lead_up, step = (Narrator(puzzle, left, unwritten).tell(told) for told, left in route)
    if entries := list(filter(solve.is_entry, step.placed)):
        # The strikes that are seen at a glance have no steps, so the entry accounts for them.
        name_of = puzzle.name_of
        lost = ((n, name_of(v)) for n, _ in entries for v in start[solve.place(n)])
        removed = dict.fromkeys([*(each for each in lost if each not in entries), *step.removed])
        step = replace(step, removed=tuple(removed))
        marks: Marks = {name: (word,) for name, word in entries}
    else:
        marks = _notes(step)
    return Hint(puzzle, solve.status, (), step, tuple(lead_up), marks=marks)


def _entries_of(solve: Solve, filling: list[int]) -> set[Place]:
    answer = solve.model.by_place(filling)
    return {place for place, values in solve.model.entries.items() if answer[place] in values}


def _notes(step: Step) -> Marks:
    """What is left in the places that a step changes: in faces, unless those would not show it."""
    puzzle, before, gone = step.scene.puzzle, step.scene.start, set(step.removed)

    def written(words: Collection[str]) -> tuple[str, ...]:
        return tuple(faces(puzzle, (puzzle.alphabet[word][0] for word in words)))

    left = {n: tuple(w for w in before[n] if (n, w) not in gone) for n, _ in step.removed}
    return {n: written(ws) for n, ws in left.items() if written(ws) != written(before[n])} or left
