"""The verbs of the Play tab. A puzzle comes with the player's marks, written in faces."""

from collections.abc import Callable, Iterable, Mapping
from itertools import accumulate

import cluesmith
from cluesmith import OutOfTime, Puzzle, Step
from cluesmith.drawing import Cross, Pencil, Shape
from cluesmith.engine import Budget, Cell, Place, Position
from cluesmith.engine.model import Model
from cluesmith.engine.narrator import Narrator
from cluesmith.engine.puzzle import Marks
from cluesmith.engine.steps import Named
from cluesmith.solving.pictured import highlighted
from cluesmith.web.asking import AboutPuzzle, Record, told
from cluesmith.web.watching import frame_at

# What one move writes in each place that it changes. Nothing rubs the place out.
Move = dict[str, list[str]]


class Layout(AboutPuzzle):
    """Where a player may write, with which keys, and the puzzle's own marks as a first move."""

    def answer(self, seconds: float) -> Record:
        puzzle = self.read()
        given = puzzle.given()
        free = {place: values for place, values in puzzle.unknowns().items() if place not in given}
        keys = {}
        # The place with most values comes last, so that its keys are the ones tried.
        for place in sorted(free, key=lambda place: len(free[place])):
            keys.update(dict.fromkeys(_faces(puzzle, free[place]), place))
        crosses = [face for face, place in keys.items() if _draws_cross(puzzle, place, face)]
        return {
            "size": puzzle.grid.size,
            "places": {str(place): _faces(puzzle, values) for place, values in free.items()},
            "keys": [
                {"value": face, "label": "×" if face in crosses else face}
                for face in sorted(keys, key=lambda face: (face in crosses, puzzle.alphabet[face]))
            ],
            "marks": {str(p): _faces(puzzle, v) for p, v in puzzle.marked().items() if p in free},
        }


def _faces(puzzle: Puzzle, values: Iterable[int]) -> list[str]:
    return list(dict.fromkeys(map(puzzle.face_of, sorted(values))))


def _draws_cross(puzzle: Puzzle, place: Place, face: str) -> bool:
    # A genre may leave crosses out, as Stitches does, unless the place is one that matters.
    places = [place, *list(puzzle.deciding())[:1]]
    return any(isinstance(s, Cross) for s in puzzle.shapes(dict.fromkeys(places, (face,))))


class Draw(AboutPuzzle):
    """The board with its marks. A `jotted` value is a lone pencil mark, and so not an entry."""

    jotted: Move = {}  # noqa: RUF012 (msgspec copies it)
    focus: tuple[str, ...] = ()
    mistakes: tuple[str, ...] = ()

    def answer(self, seconds: float) -> Record:
        puzzle = self.read()
        verdict = cluesmith.check(puzzle, use_marks=True) if puzzle.marks else None
        if verdict and verdict.valid:
            return {"svg": puzzle.drawing(answer=verdict.puzzle.answer).svg(), "solved": True}
        jotted = puzzle.replace(marks=self.jotted).marked() if self.jotted else {}
        overlay: list[Shape] = [
            *highlighted(puzzle, self.focus, "focus"),
            *highlighted(puzzle, self.mistakes, "mistake"),
            *(Pencil(p, tuple(_faces(puzzle, v))) for p, v in jotted.items() if type(p) is Cell),
        ]
        drawing = puzzle.drawing(annotated=bool(self.focus or self.mistakes), overlay=overlay)
        given = puzzle.given()
        full = all(p in given or len(puzzle.marks.get(str(p), ())) == 1 for p in puzzle.deciding())
        fault = verdict.broken[0].text if verdict and full else None
        return {"svg": drawing.svg(), "solved": False, "fault": fault}


class PencilIn(AboutPuzzle):
    """The candidates of each open place, less those that the entries plainly rule out."""

    def answer(self, seconds: float) -> Record:
        puzzle, budget = self.read(), Budget(seconds)
        model = Model(puzzle)
        position = Position(model, budget, puzzle.marked())
        before = position.candidates
        gone: set[Named] = set()
        for law in model.genre.laws:
            model.ready([law])
            for offer in position.native.offers(model.rungs.index(law)):
                budget.check()
                if (step := Narrator(position).tell(law, offer)).trivial:
                    gone.update(step.removed)
        left = {
            str(place): _faces(
                puzzle, (v for v in values if (str(place), puzzle.name_of(v)) not in gone)
            )
            for place, values in before.items()
            if len(_faces(puzzle, values)) > 1
        }
        return {"marks": left}


class Check(AboutPuzzle):
    """The mistakes that these moves leave, and how many of the moves can stand."""

    moves: list[Move]

    def answer(self, seconds: float) -> Record:
        puzzle, budget = self.read(), Budget(seconds)
        is_sound = _judge(puzzle, budget)
        blank: Move = {}
        states = list(accumulate(self.moves, _after, initial=blank))
        standing = next(n for n in reversed(range(len(states))) if not n or is_sound(states[n]))
        if standing == len(self.moves):
            return {"mistakes": [], "text": "No mistakes so far.", "standing": standing}
        hint = cluesmith.hint(puzzle.replace(marks=states[-1]), timeout=budget.left)
        return {"mistakes": hint.mistakes, "text": hint.text(), "standing": standing}


def _after(marks: Mapping[str, list[str]], move: Move) -> Move:
    return {name: values for name, values in {**marks, **move}.items() if values}


def _judge(puzzle: Puzzle, budget: Budget) -> Callable[[Move], bool]:
    """A test of whether some answer fits a set of marks."""
    solution = cluesmith.solve(puzzle, timeout=budget.left)
    if solution.status == "unknown":
        raise OutOfTime
    if solution.answer is None:
        raise cluesmith.NotUnique.being(solution.status)
    answer = puzzle.values_in(solution.answer)

    def is_sound(marks: Move) -> bool:
        budget.check()
        marked = puzzle.replace(marks=marks)
        if all(answer[place] in values for place, values in marked.marked().items()):
            return True
        if solution.status == "unique":
            return False
        return cluesmith.solve(marked, use_marks=True, timeout=budget.left).status != "none"

    return is_sound


class Hint(AboutPuzzle):
    """The three stages of a hint, and the marks that following it makes."""

    def answer(self, seconds: float) -> Record:
        hint = cluesmith.hint(self.read(), timeout=seconds)
        if hint.step is None:
            return {"mistakes": hint.mistakes, "stages": [hint.text()], "steps": []}
        return {
            "mistakes": [],
            "stages": [hint.text(stage) for stage in (1, 2, 3)],
            "focus": hint.step.focus or [name for name, _ in hint.step.removed],
            "steps": list(map(told, (*hint.lead_up, hint.step))),
            "marks": _written(hint.step),
        }


def _written(step: Step) -> Marks:
    """The faces that are left in the places where a player would see the step's effect."""
    puzzle, before, gone = step.scene.puzzle, step.scene.candidates(), set(step.removed)
    marks = {}
    for name in dict(step.removed):
        kept = [word for word in before[name] if (name, word) not in gone]
        was, now = (
            _faces(puzzle, (puzzle.alphabet[w][0] for w in ws)) for ws in (before[name], kept)
        )
        if now != was:
            marks[name] = tuple(now)
    return marks


class HintFrame(AboutPuzzle):
    """The picture of one of a hint's steps, or of a `link` in its proof."""

    step: int
    link: int | None = None

    def answer(self, seconds: float) -> Record:
        hint = cluesmith.hint(self.read(), timeout=seconds)
        steps = [*hint.lead_up, hint.step] if hint.step else []
        return {"svg": frame_at(steps, self.step, self.link).drawing().svg()}
