"""The next move for a solver who is stuck, or the mistakes that have to go first."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from cluesmith.arguments import Seconds, checked
from cluesmith.budget import Budget
from cluesmith.drawing import Drawing
from cluesmith.engine.board.puzzle import Marks, Puzzle
from cluesmith.engine.explain.player import distance, middle
from cluesmith.engine.explain.routes.hint import NextEntry
from cluesmith.engine.explain.start import Start
from cluesmith.engine.explain.step import Step
from cluesmith.engine.explain.step_builder import StepBuilder
from cluesmith.engine.genre import genre_of
from cluesmith.engine.phrases import counted, listed
from cluesmith.engine.solver.result import Status
from cluesmith.errors import InputError, OutOfTime, quoted
from cluesmith.grid import Place
from cluesmith.solving.mistakes import mistakes, why_wrong
from cluesmith.solving.notes import faces
from cluesmith.solving.pictured import Pictured, highlighted


@dataclass(frozen=True)
class Hint(Pictured):
    """Mistakes, if there are any; else a `step` to write down, and the steps it needs first.

    Attributes:
        status: That of the board itself, whatever its marks say.
        mistakes: The places whose marks no answer fits.
        step: The move to write down.
        lead_up: The steps that it rests on.
        solved: Whether every entry is there already.
        marks: What following the hint writes.
        why_wrong: The steps from a mistake to a clash. There are none for a list of pencil marks
            that lacks the true value, since they would give that value away.
    """

    puzzle: Puzzle = field(repr=False)
    status: Status
    mistakes: tuple[str, ...] = ()
    step: Step | None = None
    lead_up: tuple[Step, ...] = ()
    solved: bool = False
    marks: Marks = field(default_factory=dict, hash=False)
    why_wrong: tuple[Step, ...] = ()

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
            stage: 1 for where to look, 2 for the rule, or 3 for the move with all its steps.
        """
        if stage not in (1, 2, 3):
            raise InputError(f"a hint has stages 1, 2 and 3, not {quoted(stage)}")
        key = self.key_step
        if self.step is None or key is None:
            return self._why_no_move(stage)
        if stage == 1:
            return f"Look at {key.where}."
        if stage == 3:
            return _in_full([*self.lead_up, self.step])
        rung = genre_of(self.puzzle).rung(key.rung)
        name = "" if key.technique == rung.name else f" ({key.technique})"
        more = f" The hint takes {counted(len(self.lead_up) + 1, 'step')}." if self.lead_up else ""
        return f"Use the rule `{rung.name}`{name}. {rung.rule_for(self.puzzle)}{more}"

    def _why_no_move(self, stage: int) -> str:
        if self.mistakes:
            wrong = about_mistakes(self.mistakes)
            if stage < 3:
                return wrong
            lacking = "The true value is not among the pencil marks there."
            return f"{wrong}\n{_in_full(self.why_wrong) or lacking}"
        if self.solved:
            return "The board is solved."
        return {
            "none": "This board has no answer, whatever is marked.",
            "unknown": "Time ran out before a hint was found.",
        }.get(self.status, "This board has several answers, and no rule leads to another entry.")

    def _caption(self) -> list[str]:
        return self.text().splitlines()

    def to_record(self) -> dict[str, Any]:
        return {
            "status": self.status,
            "mistakes": list(self.mistakes),
            "why_wrong": [step.to_record() for step in self.why_wrong],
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


def about_mistakes(names: Sequence[str]) -> str:
    return f"Something is wrong at {listed(names)}: no answer fits those marks."


def _in_full(steps: Iterable[Step]) -> str:
    """Some steps as plain text, with their proofs and tables."""
    lines = []
    for depth, part in (each for step in steps for each in step.paragraphs()):
        rows = [part] if isinstance(part, str) else [" | ".join(row) for row in part]
        lines += ["  " * depth + ("- " if depth else "") + row for row in rows]
    return "\n".join(lines)


@checked
def hint(
    puzzle: Puzzle,
    *,
    near: str | None = None,
    assume_unique: bool = False,
    timeout: Seconds | None = None,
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
    start = Start(puzzle, ladder, Budget(timeout), assume_unique)
    if start.status in ("none", "unknown"):
        return Hint(puzzle, start.status)
    try:
        if not start.from_marks.count:
            wrong = mistakes(start)
            names = tuple(map(str, wrong))
            return Hint(puzzle, start.status, names, why_wrong=why_wrong(start, wrong))
        return _next(start, spot or start.last_entry())
    except OutOfTime:
        return Hint(puzzle, "unknown")


def _next(start: Start, near: Place | None) -> Hint:
    puzzle, at_first = start.puzzle, start.position.candidates
    if forced := start.forced():
        point = near and middle(near)
        nearest = min(forced, key=lambda entry: distance(middle(entry[0]), point))
        builder = StepBuilder(puzzle, at_first, (place for place, _ in forced), hint=True)
        step = builder.take(*start.describe_forced([nearest]))
        return Hint(puzzle, start.status, step=step, marks={n: (v,) for n, v in step.placed})
    entered = start.decided(at_first)
    # Notes count for nothing here: a board is solved once an answer has no entry left to write.
    for filling in start.from_marks.fillings:
        if _entries_of(start, filling) <= entered:
            start.model.answer(filling)  # The checker must agree.
            return Hint(puzzle, start.status, solved=True)
    route = NextEntry(start, near).route()
    if not route:
        return Hint(puzzle, start.status)
    lead_up = [
        StepBuilder(puzzle, before, start.decided(before) - entered, hint=True).take(description)
        for description, before in route
    ]
    step = lead_up.pop()
    if entries := list(filter(start.is_entry, step.placed)):
        # The strikes that are seen at a glance have no steps, so the entry accounts for them.
        name_of = puzzle.name_of
        lost = ((n, name_of(v)) for n, _ in entries for v in at_first[start.place(n)])
        removed = dict.fromkeys([*(each for each in lost if each not in entries), *step.removed])
        step = replace(step, removed=tuple(removed))
        marks: Marks = {name: (word,) for name, word in entries}
    else:
        marks = _notes(step)
    return Hint(puzzle, start.status, (), step, tuple(lead_up), marks=marks)


def _entries_of(start: Start, filling: Sequence[int]) -> set[Place]:
    answer = start.model.by_place(filling)
    return {place for place, values in start.model.entries.items() if answer[place] in values}


def _notes(step: Step) -> Marks:
    """What is left in the places that a step changes: in faces, unless those would not show it."""
    puzzle, before, gone = step.scene.puzzle, step.scene.start, set(step.removed)

    def written(words: Collection[str]) -> tuple[str, ...]:
        return tuple(faces(puzzle, (puzzle.alphabet[word][0] for word in words)))

    left = {n: tuple(w for w in before[n] if (n, w) not in gone) for n, _ in step.removed}
    return {n: written(ws) for n, ws in left.items() if written(ws) != written(before[n])} or left
