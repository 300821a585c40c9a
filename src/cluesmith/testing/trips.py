"""A puzzle survives being written and read again."""

import pickle

from cluesmith import formats
from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.errors import InputError
from cluesmith.solving.count import count
from cluesmith.solving.solve import solve
from cluesmith.testing.faults import expect, on_the_board

_OURS = ("json", "text")


@on_the_board
def assert_round_trips(puzzle: Puzzle) -> None:
    """Our own formats and a worker's pickle keep everything, and other formats keep the board.

    Args:
        puzzle: Any board.
    """
    place, values = list(puzzle.unknowns().items())[-1]
    worked = puzzle.replace(title="A trip", answer=solve(puzzle).answer)
    worked = worked.place(str(place), puzzle.face_of(values[0]))
    expect(pickle.loads(pickle.dumps(worked)) == worked, "the puzzle changes when it is pickled")
    expect(puzzle.with_clues(puzzle.clues()) == puzzle, "`with_clues` does not put `clues` back")
    for name in _OURS:
        for each in (puzzle, worked):
            [again] = formats.parse(formats.write(each, name))
            # The text format may letter the regions afresh.
            same = again == each if name == "json" else _looks_alike(again, each)
            expect(same, f"the format {name} reads back {again.to_record()}")
    for name, format in formats.WRITABLE.items():
        if not format.is_read_back:
            continue
        try:
            text = formats.write(puzzle, name)
        except InputError:  # The format cannot hold this puzzle, and says so.
            continue
        [again] = formats.parse(text, genre=puzzle.genre)
        same = again.clues() == puzzle.clues() and count(again).count == count(puzzle).count
        expect(same, f"the format {name} reads back {again.to_record()}")


def _looks_alike(one: Puzzle, other: Puzzle) -> bool:
    return one.answer == other.answer and one.drawing() == other.drawing()
