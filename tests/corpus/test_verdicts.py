"""Published boards get their expected status, answer, count and grade."""

import pytest
from support.corpus import in_parts, puzzle_of

import cluesmith


@in_parts(kojun=1, snail=1, stitches=2)
def test_status_and_answer(part):
    for record in part():
        puzzle, expected = puzzle_of(record), record["expected"]
        found = cluesmith.solve(puzzle).to_record()
        assert found["status"] == expected["status"], record["id"]
        if "answer" in expected:
            assert puzzle.replace(answer=found["answer"]) == puzzle.replace(
                answer=expected["answer"]
            )
        answers = [found[name] for name in ("answer", "other_answer") if found[name] is not None]
        assert len({str(each) for each in answers}) == ["none", "unique", "multiple"].index(
            found["status"]
        )
        assert all(cluesmith.check(puzzle, answer).valid for answer in answers), record["id"]


@pytest.mark.parametrize("engine", ["auto", "sat"])
@in_parts(kojun=1, snail=1, stitches=2)
def test_count(part, engine):
    for record in part():
        expected = record["expected"]
        count = expected.get("count", {"none": 0, "unique": 1}.get(expected["status"]))
        if count is not None:
            found = cluesmith.count(puzzle_of(record), limit=0, engine=engine)
            assert (found.count, found.exact) == (count, True), record["id"]


@in_parts(kojun=1, snail=1, stitches=4)
def test_grade(part):
    for record in part():
        found, expected = cluesmith.grade(puzzle_of(record)), record["expected"]
        assert (found.status, found.grade) == (expected["status"], expected.get("grade")), record[
            "id"
        ]
