"""A board's grade is the same in every mirror that keeps its laws."""

from support.corpus import EXHAUSTIVE, grade_of, in_parts, puzzle_of
from support.mirrors import images

import cluesmith


def look(puzzle):
    """The board as printed, whatever its regions are labelled."""
    return puzzle.drawing().text()


@in_parts(kojun=1, snail=1, stitches=1)
def test_a_puzzle_knows_its_images(part):
    for record in part()[::12]:
        ours, its = map(puzzle_of, images(record)), puzzle_of(record).images()
        assert set(map(look, ours)) == set(map(look, its)), record["id"]


@in_parts(kojun=1, snail=1, stitches=4)
def test_grade(part):
    """Each board in one of its mirrors, or in all of them when the run is exhaustive."""
    for at, record in enumerate(part()):
        others, expected = images(record)[:-1], record["expected"]
        for image in others if EXHAUSTIVE else [others[at % len(others)]]:
            found = cluesmith.grade(puzzle_of(image))
            assert (found.status, found.grade) == (expected["status"], grade_of(record)), record[
                "id"
            ]
