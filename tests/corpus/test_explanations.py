"""Published boards are explained to the end, and can be finished by following hints."""

import pytest
from support.corpus import EXHAUSTIVE, exhaustive, grade_of, in_parts, puzzle_of, records, shared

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
            assert step.technique and not step.is_contradiction, record["id"]
            assert used.isdisjoint(step.removed), (record["id"], step.text)
            for name, value in step.removed:
                left[name].remove(value)
            assert all(left[name] == {value} for name, value in step.placed), record["id"]
        assert left == {name: set(values) for name, values in told.candidates.items()}

        rungs = [rung.name for rung in find_genre(puzzle.genre).rungs()]
        hardest = max((step.rung for step in told.steps), key=rungs.index, default=rungs[0])
        if told.status == "unique":
            # A split may stand in for a long tally.
            allowed = ["tally", "split"] if (grade := grade_of(record)) == "tally" else [grade]
            assert told.answer == solution.answer and hardest in allowed, record["id"]
        else:
            assert not told.solved and hardest != "search", record["id"]


def apply_every_step_of_each_hint(puzzle):
    while (hint := cluesmith.hint(puzzle)).step:
        marks = dict(puzzle.marks)
        for step in (*hint.lead_up, hint.step):
            for name, value in step.removed:
                marks[name] = [v for v in marks.get(name, step.scene.start[name]) if v != value]
            marks.update((name, [value]) for name, value in step.placed)
        assert marks != puzzle.marks
        puzzle = puzzle.replace(marks=marks)
    assert hint.solved, (puzzle.id, hint.text())


both_ways = pytest.mark.parametrize(
    "follow", [apply_every_step_of_each_hint, testing.audit], ids=["steps", "audit"]
)


@both_ways
@in_parts(kojun=1, snail=1, stitches=1)
def test_hints_finish_the_smallest_board_of_each_grade(part, follow):
    by_grade = {}
    for record in part():
        if grade := grade_of(record):
            by_grade.setdefault(grade, []).append(puzzle_of(record))
    for puzzles in by_grade.values():
        for puzzle in sorted(puzzles, key=lambda puzzle: len(puzzle.unknowns()))[:1]:
            follow(puzzle)


@both_ways
@pytest.mark.parametrize("name", ["rayz-labirinto-0", "janko-labyrinth-010"])
def test_a_hint_that_strikes_the_last_dot_leads_up_with_the_other_dots(name, follow):
    follow(puzzle_of(next(record for record in records("snail") if record["id"] == name)))


def unique_in(records):
    return [puzzle_of(each) for each in records if each["expected"]["status"] == "unique"]


@exhaustive
@in_parts(kojun=2, snail=6, stitches=24)
def test_the_audit_passes_on_every_unique_board(part):
    for puzzle in unique_in(part()):
        testing.audit(puzzle)


@pytest.mark.parametrize("part", range(8 if EXHAUSTIVE else 1))
@pytest.mark.parametrize("name", ["rated", "hard", "17", "times", "hardest"])
def test_the_audit_passes_on_sudoku(name, part):
    """There are thousands, so the hints are followed on a sample."""
    puzzles = cluesmith.read(shared(f"corpus/sudoku-{name}.txt"))[part :: 8 if EXHAUSTIVE else 400]
    for puzzle in puzzles:
        steps = cluesmith.explain(puzzle).shown
        testing.audit_steps(puzzle, steps)
        assert len({name for step in steps for name, _ in step.placed}) == 81 - len(puzzle.clues())
    for puzzle in puzzles[::100]:
        testing.audit(puzzle)
