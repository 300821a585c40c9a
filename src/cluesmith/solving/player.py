"""A board as a player has it: what can be written on it, and how far they have come."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from cluesmith.engine.board.puzzle import Marks, Puzzle
from cluesmith.engine.budget import Budget
from cluesmith.errors import NotUnique, OutOfTime
from cluesmith.solving.answers import solve
from cluesmith.solving.checking import check
from cluesmith.solving.notes import faces, open_places, pencil_marks

Written: TypeAlias = Mapping[str, Sequence[str]]  # Values by place. In a move, none rubs it out.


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


def narrowed(puzzle: Puzzle, notes: Written, budget: Budget) -> Marks:
    """These notes, less the faces that the clues and the entries plainly rule out.

    It is worked out afresh from the entries, so a face comes back when the entry against it goes.
    """
    if not notes:
        return {}
    entries = {name: values for name, values in puzzle.marks.items() if len(values) == 1}
    possible = pencil_marks(puzzle.replace(marks=entries), budget)
    noted = {str(p): faces(puzzle, v) for p, v in puzzle.replace(marks=notes).marked().items()}
    return {
        name: tuple(face for face in written if face in possible.get(name, written))
        for name, written in noted.items()
    }


def marks_after(moves: Sequence[Written]) -> list[Written]:
    """The marks before any of these moves, and after each."""
    states: list[Written] = [{}]
    for move in moves:
        states.append({name: values for name, values in {**states[-1], **move}.items() if values})
    return states


def moves_that_stand(puzzle: Puzzle, moves: Sequence[Written], budget: Budget) -> int:
    """The most moves after which some answer fits the marks. A mistake that was mended is none."""
    solution = solve(puzzle, timeout=budget.left)
    if solution.status == "unknown":
        raise OutOfTime
    if solution.answer is None:
        raise NotUnique.being(solution.status)
    answer = puzzle.values_in(solution.answer)

    def is_sound(marks: Written) -> bool:
        budget.check()
        marked = puzzle.replace(marks=marks)
        if all(answer[place] in values for place, values in marked.marked().items()):
            return True
        if solution.status == "unique":
            return False
        return solve(marked, use_marks=True, timeout=budget.left).status != "none"

    states = marks_after(moves)
    return next(made for made in reversed(range(len(states))) if is_sound(states[made]))
