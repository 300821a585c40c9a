"""A board as a player has it: what can be written on it, and how far they have come."""

from collections.abc import Mapping, Sequence

from cluesmith.engine.board.puzzle import Marks, Puzzle
from cluesmith.engine.budget import Budget
from cluesmith.solving.answers import check
from cluesmith.solving.notes import faces, open_places, pencil_marks


def is_yes_or_no(puzzle: Puzzle) -> bool:
    """Whether its places are each one thing or the other, so that there is nothing to pencil."""
    written = faces(puzzle, (value for values in puzzle.alphabet.values() for value in values))
    return len(written) <= 2 and not any(face.isdecimal() for face in written)


def is_solved(puzzle: Puzzle) -> bool:
    """Whether the entries among its marks are an answer. A blank counts as empty."""
    return bool(puzzle.marks) and check(puzzle, use_marks=True).valid


def progress(puzzle: Puzzle) -> tuple[int, int]:
    """How many places the marks decide, and how many the clues leave to the player."""
    places = open_places(puzzle).keys() & set(puzzle.deciding())
    return sum(len(puzzle.marks.get(str(place), ())) == 1 for place in places), len(places)


def narrowed(puzzle: Puzzle, notes: Mapping[str, Sequence[str]], budget: Budget) -> Marks:
    """These notes, less the faces that the clues and the entries plainly rule out.

    It is worked out afresh from the entries, so a face comes back when the entry against it goes.
    """
    if not notes:
        return {}
    entries = {name: values for name, values in puzzle.marks.items() if len(values) == 1}
    possible = pencil_marks(puzzle.replace(marks=entries), budget)
    return {
        name: tuple(face for face in noted if face in possible.get(name, noted))
        for name, noted in notes.items()
    }
