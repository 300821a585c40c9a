"""A player who writes what each hint says."""

import cluesmith


def followed(puzzle):
    """Each hint, until the board is solved."""
    while (hint := cluesmith.hint(puzzle)).step:
        yield hint
        earlier = {name: held for name, held in puzzle.marks.items() if name not in hint.marks}
        assert earlier | hint.marks != puzzle.marks, hint.text()
        puzzle = puzzle.replace(marks=earlier | hint.marks)
    assert hint.solved, (puzzle.id, hint.text())
