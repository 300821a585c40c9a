"""Every rung is sound, and each prefix of the ladder has one fixed point."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from random import Random

from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.engine.board.values import Candidates
from cluesmith.engine.genre import genre_of
from cluesmith.engine.rules.constraint import Constraint, one_by_one
from cluesmith.engine.rules.rungs import SEARCH, Probe, Rule, Rung
from cluesmith.engine.solver.model import Model
from cluesmith.engine.solver.position import Position
from cluesmith.grid import Place
from cluesmith.solving.grade import grade
from cluesmith.testing.engines import plain_answers
from cluesmith.testing.faults import expect, on_the_board

# The shares of an answer's wrong candidates that are struck, to make positions from a board.
_STRUCK = (0.2, 0.5, 0.8)


@on_the_board
def assert_sound(puzzle: Puzzle) -> None:
    """No rung, alone or after those below it, removes a value that the plain engine's answers use.

    Each is tried from the start, and from positions on the way to an answer.

    Args:
        puzzle: A board that is small enough for the genre's plain engine.
    """
    genre = genre_of(puzzle)
    model = Model(puzzle, (*genre.ladder, *genre.off_ladder, *genre.aids))
    answers = [puzzle.values_in(answer) for answer in plain_answers(puzzle)]
    for marks in _positions(model, answers):
        fitting = [a for a in answers if all(a[place] in marks[place] for place in marks)]
        used = {literal for answer in fitting for literal in answer.items()}
        for rungs in (*([rung] for rung in model.ladder), *_prefixes(genre.ladder)):
            left, rung = _settled(model, rungs, marks), f"the rung {rungs[-1].name}"
            if left is None:
                raise AssertionError(f"{rung} finds a contradiction where there is an answer")
            lost = sorted(f"{puzzle.name_of(v)} from {p}" for p, v in used if v not in left[p])
            expect(not lost, f"{rung} removes what an answer uses: {', '.join(lost)}")


@on_the_board
def assert_order_free(puzzle: Puzzle) -> None:
    """The grade is the lowest prefix that finishes, in any order of constraints and any mirror.

    Args:
        puzzle: Any board.
    """
    ladder = genre_of(puzzle).ladder
    model, shuffled = Model(puzzle), Model(puzzle, _shuffled(ladder))
    for rungs, twins in zip(_prefixes(ladder), _prefixes(shuffled.ladder), strict=True):
        expect(
            _settled(model, rungs) == _settled(shuffled, twins),
            f"the outcome of the ladder up to {rungs[-1].name} depends on the order of constraints",
        )
    graded = grade(puzzle)
    if graded.status == "unique":
        finishing = (rungs[-1] for rungs in _prefixes(ladder) if _finishes(model, rungs))
        lowest = next(finishing, SEARCH).name
        expect(graded.grade == lowest, f"the grade is {graded.grade}, but should be {lowest}")
    for image in map(grade, puzzle.images()):
        here, there = graded.grade or graded.status, image.grade or image.status
        expect(here == there, f"the board is graded {here}, and a mirror image of it {there}")


def _prefixes(ladder: Sequence[Rung]) -> Iterator[Sequence[Rung]]:
    return (ladder[:size] for size in range(1, len(ladder) + 1))


def _positions(model: Model, answers: Sequence[Mapping[Place, int]]) -> Iterator[Candidates]:
    """Positions that at least one of the answers fits."""
    if not answers:
        return
    yield {}
    random = Random(0)
    for share in _STRUCK:
        answer = random.choice(answers)
        yield {
            place: tuple(v for v in values if v == answer[place] or random.random() > share)
            for place, values in model.unknowns.items()
        }


def _settled(
    model: Model, rungs: Sequence[Rung], marks: Candidates | None = None
) -> Candidates | None:
    position = Position(model, marks=marks)
    return position.candidates if position.settle(rungs) else None


def _finishes(model: Model, rungs: Sequence[Rung]) -> bool:
    position = Position(model)
    return position.settle(rungs) and position.answer() is not None


def _shuffled(ladder: Sequence[Rung]) -> list[Rung]:
    """The same ladder, with the constraints of each rule in another order."""

    def dealt(rule: Rule, board: Puzzle) -> list[Constraint]:
        constraints = list(one_by_one(rule.constraints(board)))
        return Random(0).sample(constraints, len(constraints))

    twins: dict[Rung, Rung] = {}

    def twin(rung: Rung) -> Rung:
        if isinstance(rung, Probe):
            runs = (twins.get(each, each) for each in rung.runs)
            return replace(rung, runs=tuple(r for r in runs if isinstance(r, Rule | Probe)))
        if isinstance(rung, Rule):
            return replace(rung, constraints=partial(dealt, rung))
        return rung

    for rung in ladder:
        twins[rung] = twin(rung)
    return list(twins.values())
