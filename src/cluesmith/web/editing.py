"""The verbs of the Set tab."""

from base64 import b64encode
from contextlib import suppress
from typing import Literal

import cluesmith
from cluesmith import InputError, OutOfTime, Puzzle, Solution
from cluesmith.drawing import Drawing
from cluesmith.engine import Budget, Position, counted, listed
from cluesmith.engine.explain.steps import named
from cluesmith.engine.genre import genre_of
from cluesmith.engine.solver.model import Model
from cluesmith.errors import Error
from cluesmith.formats import WRITABLE
from cluesmith.grid import cells_in
from cluesmith.publish import pictures
from cluesmith.setting.provenance import successor
from cluesmith.solving.pictured import highlighted
from cluesmith.web.drafts import Draft, unnoted
from cluesmith.web.requests import AboutPuzzle, Record, Request

_MOST_NAMED = 8


class Blank(Request):
    genre: str
    size: tuple[int, int]

    def answer(self, seconds: float) -> Record:
        return Draft.blank(self.genre, self.size).shown()


class Edit(Request):
    """The draft after a `key` at a `spot`, or a stroke of a `brush`; with no `field`, as it is."""

    draft: Record
    field: str | None = None
    spot: str = ""
    key: str | None = None
    next_key: bool = False
    brush: str | None = None
    cells: tuple[str, ...] = ()

    def answer(self, seconds: float) -> Record:
        draft = Draft(self.draft)
        if self.field and self.brush:
            draft = draft.brushed(self.field, self.brush, self.cells)
        elif self.field:
            key = draft.next_key(self.field, self.spot) if self.next_key else self.key
            draft = draft.pressed(self.field, self.spot, key)
        return draft.shown()


class Verdict(AboutPuzzle):
    """Impossible, ambiguous, or unique with its grade; and the pictures that show it."""

    def answer(self, seconds: float) -> Record:
        puzzle, budget = self.read(), Budget(seconds)
        solution = cluesmith.solve(puzzle, timeout=budget.left)
        heading, text, views = _VERDICTS[solution.status](solution, budget)
        pictured = {name: unnoted(drawing) for name, drawing in views.items()}
        return {"status": solution.status, "heading": heading, "text": text, "views": pictured}


_Said = tuple[str, str, dict[str, Drawing]]


def _unique(solution: Solution, budget: Budget) -> _Said:
    puzzle = solution.puzzle
    grade = cluesmith.grade(puzzle, timeout=budget.left)
    views = {"answer": puzzle.drawing(answer=solution.answer, annotated=True)}
    if grade.grade is None:
        return "Unique", "Time ran out before it was graded.", views
    uses = ", ".join(f"{rung} {steps}" for rung, steps in grade.uses.items()) or "none"
    clues = counted(len(puzzle.clues()), "clue")
    text = f"Grade {grade.grade}, score {grade.score}, {clues}. Steps: {uses}."
    return f"Unique: {grade.label}", text, views


def _ambiguous(solution: Solution, budget: Budget) -> _Said:
    puzzle, cells = solution.puzzle, cells_in(solution.differ)
    overlay = highlighted(puzzle, map(str, cells), "effect")
    answers = {"clues": None, "answer": solution.answer, "other": solution.other_answer}
    views = {
        name: puzzle.drawing(answer=answer, annotated=True, overlay=overlay)
        for name, answer in answers.items()
    }
    where = listed(cells) if len(cells) <= _MOST_NAMED else f"the {len(cells)} outlined cells"
    return "Ambiguous", f"Two of its answers differ at {where}.", views


def _impossible(solution: Solution, budget: Budget) -> _Said:
    diagnosis = cluesmith.diagnose(solution.puzzle, timeout=budget.left)
    if diagnosis.status == "unknown":
        return "Impossible", solution.reason or "Time ran out before the cause was found.", {}
    return "Impossible", diagnosis.text, {"clues": diagnosis.drawing()}


def _undecided(solution: Solution, budget: Budget) -> _Said:
    return "Undecided", "Time ran out. More clues make a board quicker to judge.", {}


_VERDICTS = {"unique": _unique, "multiple": _ambiguous, "none": _impossible, "unknown": _undecided}


class Forced(AboutPuzzle):
    """What the ladder makes of the layout with no clues at all."""

    def answer(self, seconds: float) -> Record:
        bare = self.read().with_clues({})
        position = Position(Model(bare), Budget(seconds))
        late = ""
        try:
            position.settle(genre_of(bare).ladder)
        except OutOfTime:
            late = " Time ran out, so there may be more."
        if position.broken:
            text = "The shapes alone have no answer."
            return {"svg": unnoted(bare.drawing(annotated=True)), "text": text}
        places = len(list(bare.deciding()))
        decided = places - len(position.undecided())
        return {
            "svg": unnoted(bare.drawing(named(bare, position.candidates), annotated=True)),
            "text": f"With no clues, the rules decide {decided} of {places} places.{late}",
        }


class Repair(AboutPuzzle):
    """Clues added to an ambiguous draft until it is unique, or clashing ones taken out first."""

    def answer(self, seconds: float) -> Record:
        puzzle, budget = self.read(), Budget(seconds)
        mended = puzzle
        while (diagnosis := cluesmith.diagnose(mended, timeout=budget.left)).conflict:
            mended = mended.without(diagnosis.conflict[-1:], grade=None)
        if diagnosis.status != "unique" and diagnosis.repaired is None:
            raise Error(diagnosis.text)
        return _changed(puzzle, diagnosis.repaired or mended)


class Minimize(AboutPuzzle):
    grade: str | None = None

    def answer(self, seconds: float) -> Record:
        puzzle = self.read()
        return _changed(puzzle, cluesmith.minimize(puzzle, grade=self.grade, timeout=seconds))


def _changed(old: Puzzle, new: Puzzle) -> Record:
    """The new draft, and how its clues differ."""

    def beyond(one: Puzzle, other: Puzzle, verb: str) -> str:
        others = other.clues()
        names = [name for name, clue in one.clues().items() if others.get(name) != clue]
        which = f": {listed(names)}" * (len(names) <= _MOST_NAMED)
        return f"{verb} {counted(len(names), 'clue')}{which}. " if names else ""

    text = beyond(old, new, "Dropped") + beyond(new, old, "Added") or "Every clue is needed."
    new = successor(old, new.replace(answer=old.answer and new.answer))
    return Draft(new.to_record()).shown() | {"text": text.strip()}


class Export(AboutPuzzle):
    """The puzzle in every format that can hold it."""

    def answer(self, seconds: float) -> Record:
        puzzle = self.read()
        texts = {}
        for name in WRITABLE:
            with suppress(InputError):
                texts[name] = cluesmith.write(puzzle, name)
        return {"texts": texts}


class Picture(AboutPuzzle):
    kind: Literal["svg", "png", "pdf"]

    def answer(self, seconds: float) -> Record:
        return {"base64": b64encode(pictures.encoded(self.read().drawing(), self.kind)).decode()}
