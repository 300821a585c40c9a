"""What a genre supplies so that its boards can be generated."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.engine.dials import Dial
from cluesmith.engine.rules.rungs import Rung
from cluesmith.grid import Grid

Dials: TypeAlias = Mapping[str, Any]  # The value of each dial, by name.


def _one_by_one(board: Puzzle, dials: Dials) -> Iterable[Sequence[str]]:
    return [(clue,) for clue in board.clues()]


@dataclass(frozen=True, kw_only=True)
class Sampler:
    """How a genre's boards are drawn, and how they may be changed to come nearer to an order.

    Attributes:
        draw: `draw(attempt)` yields a few boards, each with its `answer` and every clue that the
            generator may keep.
        grades: The rungs on offer, the easiest first.
        size: The usual rows and columns.
        example_size: A size that is small enough to stand beside the rules in a book.
        dials: Its own settings, each of which becomes an option of `generate`.
        carvings: The tries at taking clues off each board. Use more if boards are slow to draw.
        vet: `vet(grid, dials)` raises `InputError` if they make no sense, or `Unmet` if no board
            can have them.
        bundles: `bundles(board, dials)` gives the clues in the groups that stay or go together.
        clues_kept: `clues_kept(grid, dials)` is how many clues a board must keep, or None for as
            few as its grade allows.
        usual_clues: `usual_clues(grid, dials, label)` is how many to keep, needed or not, if that
            label, or None, is all that was asked for.
        fewest_clues: No board with fewer is unique, so an order for one is refused at once.
        ceiling: `ceiling(grid)` is the hardest grade to try if none was asked for; None for any.
        rare: Grades that are quicker to reach by changing a board than by drawing another.
        showable: `showable(value, dials)` says whether a clue of this value may be shown. Given
            this or `reshape`, the generator also tries answers that `draw` did not yield.
        reshape: `reshape(board, attempt)` gives the layout with one small random change, or None.
            The board comes with its answer and no clues, and the generator finds the new answer.
    """

    draw: Callable[[Any], Iterable[Puzzle]]
    grades: tuple[Rung, ...]
    size: tuple[int, int]
    example_size: tuple[int, int]
    dials: tuple[Dial, ...] = ()
    carvings: int = 1
    vet: Callable[[Grid, Dials], None] = lambda grid, dials: None
    bundles: Callable[[Any, Dials], Iterable[Sequence[str]]] = _one_by_one
    clues_kept: Callable[[Grid, Dials], int | None] = lambda grid, dials: None
    usual_clues: Callable[[Grid, Dials, str | None], int] = lambda grid, dials, label: 0
    fewest_clues: int = 0
    ceiling: Callable[[Grid], Rung | None] = lambda grid: None
    rare: tuple[Rung, ...] = ()
    showable: Callable[[Any, Dials], bool] | None = None
    reshape: Callable[[Any, Any], Puzzle | None] | None = None
