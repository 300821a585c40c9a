"""Explanations and hints: each step follows from its reasons, and together they finish a board."""

from collections.abc import Collection

from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.engine.explain.step import Named, Step, named
from cluesmith.engine.genre import genre_of
from cluesmith.engine.rules.rungs import SEARCH, Probe
from cluesmith.engine.solver.model import Model
from cluesmith.engine.solver.position import Position
from cluesmith.solving.explain import explain
from cluesmith.solving.hint import hint
from cluesmith.solving.moves import moves
from cluesmith.solving.solve import solve
from cluesmith.testing.engines import plain_answers
from cluesmith.testing.faults import expect, on_the_board


@on_the_board
def assert_reasons_suffice(puzzle: Puzzle) -> None:
    """A step's rung repeats it from the clues and its reasons alone, and it spares every answer.

    The explanation finishes a unique board, and ends an impossible one with a contradiction.

    Args:
        puzzle: A board that is small enough for the genre's plain engine.
    """
    model, told = Model(puzzle), explain(puzzle)
    answers = [puzzle.values_in(answer) for answer in plain_answers(puzzle)]
    used = {(str(p), puzzle.name_of(v)) for answer in answers for p, v in answer.items()}
    everything = named(puzzle, model.unknowns)
    gone = {(n, v) for n, values in everything.items() for v in values if v not in told.start[n]}
    for step in filter(None, (*told.steps, told.contradiction)):
        expect(used.isdisjoint(step.removed), f"this removes what an answer uses: {step.text}")
        _follow(model, step, gone)
        gone.update(step.removed)
    unsolved = "none" if told.contradiction else "multiple"
    # An explanation takes few of the moves on offer, so try some of the others too.
    for rung in model.genre.ladder:
        for step in () if isinstance(rung, Probe) else moves(puzzle, rung=rung.name).moves[:3]:
            expect(used.isdisjoint(step.removed), f"this removes what an answer uses: {step.text}")
            follows = not step.removed or _repeats(model, step)
            expect(follows, f"this does not follow from its reasons: {step.text}")
    ending = "unique" if told.solved else unsolved
    expect(ending == told.status, f"the status is {told.status}, but the steps end as if {ending}")


def _follow(model: Model, step: Step, gone: Collection[Named]) -> None:
    expect(step.text and step.where, f"a step of the rung {step.rung} has no words")
    expect(all(n in gone for n in step.needs), f"this needs what is not yet known: {step.text}")
    if step.assume:
        name, assumed = step.assume
        known = {*step.needs, *((name, v) for v in step.scene.start[name] if v != assumed)}
        known.update(named for named in gone if named[0] == name)
        for link in step.proof:
            _follow(model, link, known)
            known.update(link.removed)
        expect(step.proof[-1].is_contradiction, f"this proof ends in no contradiction: {step.text}")
    elif step.rung != SEARCH.name and (step.removed or step.is_contradiction):
        expect(_repeats(model, step), f"this does not follow from its reasons: {step.text}")


def _repeats(model: Model, step: Step) -> bool:
    puzzle, needs = model.puzzle, set(step.needs)
    marks = {
        place: tuple(v for v in values if (str(place), puzzle.name_of(v)) not in needs)
        for place, values in model.unknowns.items()
    }
    position = Position(model, marks=marks)
    if not position.settle([genre_of(puzzle).rung(step.rung)]):
        return True
    left = named(puzzle, position.candidates)
    return bool(step.removed) and all(value not in left[name] for name, value in step.removed)


@on_the_board
def assert_hints_finish(puzzle: Puzzle) -> None:
    """A player who writes down each hint's `marks`, and nothing else, finishes a unique board.

    Args:
        puzzle: Any board. One that is not unique passes.
    """
    if solve(puzzle).status != "unique":
        return
    while (given := hint(puzzle)).step:
        marks = {name: held for name, held in puzzle.marks.items() if name not in given.marks}
        marks |= given.marks
        expect(marks != puzzle.marks, f"this hint gives nothing new to write: {given.text()}")
        puzzle = puzzle.replace(marks=marks)
    expect(given.solved, f"the hints end before the board is solved: {given.text()}")
