"""Published boards are explained to the end, and can be finished by following hints."""

import pytest
from support.corpus import exhaustive, in_parts, puzzle_of, records

import cluesmith
from cluesmith import testing
from cluesmith.engine import find_genre


def used_by(puzzle, *answers):
    values = (puzzle.values_in(answer).items() for answer in answers if answer is not None)
    return {(str(place), puzzle.name_of(value)) for each in values for place, value in each}


@in_parts(kojun=1, snail=1, stitches=8)
def test_explained_to_the_end_without_losing_the_answer(part):
    for record in part():
        puzzle, expected = puzzle_of(record), record["expected"]
        told, solution = cluesmith.explain(puzzle), cluesmith.solve(puzzle)
        assert told.status == expected["status"], record["id"]
        assert (told.contradiction is not None) == (told.status == "none"), record["id"]

        left = {name: set(values) for name, values in told.start.items()}
        used = used_by(puzzle, solution.answer, solution.other_answer)
        for step in told.steps:
            assert step.technique and step.removed and used.isdisjoint(step.removed), (
                record["id"],
                step.text,
            )
            for name, value in step.removed:
                left[name].remove(value)
            assert all(left[name] == {value} for name, value in step.placed), record["id"]
        assert left == {name: set(values) for name, values in told.candidates.items()}

        rungs = [rung.name for rung in find_genre(puzzle.genre).rungs()]
        hardest = max((step.rung for step in told.steps), key=rungs.index, default=rungs[0])
        if told.status == "unique":
            # A split may stand in for a long tally.
            allowed = {"tally": ["tally", "split"]}.get(expected["grade"], [expected["grade"]])
            assert told.answer == solution.answer and hardest in allowed, record["id"]
        else:
            assert not told.solved and hardest != "search", record["id"]


def apply_every_step_of_each_hint(puzzle):
    while (hint := cluesmith.hint(puzzle)).step:
        marks = dict(puzzle.marks)
        for step in (*hint.lead_up, hint.step):
            for name, value in step.removed:
                marks[name] = [v for v in marks.get(name, step.scene.start[name]) if v != value]
        assert marks != puzzle.marks
        puzzle = puzzle.replace(marks=marks)
    assert hint.solved, (puzzle.id, hint.text())


both_ways = pytest.mark.parametrize(
    "follow", [apply_every_step_of_each_hint, testing.assert_hints_finish], ids=["steps", "player"]
)


@both_ways
@in_parts(kojun=1, snail=1, stitches=1)
def test_hints_finish_the_smallest_board_of_each_grade(part, follow):
    by_grade = {}
    for record in part():
        if grade := record["expected"].get("grade"):
            by_grade.setdefault(grade, []).append(puzzle_of(record))
    for puzzles in by_grade.values():
        for puzzle in sorted(puzzles, key=lambda puzzle: len(puzzle.unknowns()))[:1]:
            follow(puzzle)


@both_ways
@pytest.mark.parametrize("name", ["rayz-labirinto-0", "janko-labyrinth-010"])
def test_a_hint_that_strikes_the_last_dot_leads_up_with_the_other_dots(name, follow):
    follow(puzzle_of(next(record for record in records("snail") if record["id"] == name)))


@exhaustive
@both_ways
@in_parts(kojun=2, snail=4, stitches=16)
def test_hints_finish_every_unique_board(part, follow):
    for record in part():
        if record["expected"]["status"] == "unique":
            follow(puzzle_of(record))
