"""Sudoku's rungs."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, wraps

from cluesmith.builtin.sudoku.board import BOXES, COLUMNS, DIGITS, ROWS, SECTORS, Sector, Sudoku
from cluesmith.builtin.sudoku.counts import CONTENTS, HOMES, homes
from cluesmith.builtin.sudoku.short_chains import SudokuChains
from cluesmith.builtin.sudoku.subsets import SUBSET_NAMES, Subset
from cluesmith.builtin.sudoku.unique import UNIQUE_NAMES, unique_findings
from cluesmith.builtin.sudoku.wings import wing_findings
from cluesmith.builtin.sudoku.wording import FINNED_NAMES, FishOf
from cluesmith.engine import (
    BaseAndCover,
    Constraint,
    Finding,
    Position,
    chain,
    probe,
    rule,
    technique,
)


def for_every_board(
    constraints: Callable[[], Iterator[Constraint]],
) -> Callable[[Sudoku], Sequence[Constraint]]:
    """The layout never changes, so a rung's constraints are made only once."""
    made = cache(lambda: tuple(constraints()))
    return wraps(constraints)(lambda board: made())


def _fish(
    bases: Sequence[Sector], covers: Sequence[Sector], sizes: range, fins: int = 0
) -> Iterator[Constraint]:
    for digit in DIGITS:
        yield BaseAndCover(
            homes(digit, bases), homes(digit, covers), sizes, fins, about=FishOf(digit)
        )


@rule("easy", techniques=("Hidden Single", "Naked Single"))
@for_every_board
def single() -> Iterator[Constraint]:
    """Each row, column and box holds each digit once."""
    for sector in SECTORS:
        yield from HOMES[sector].values()


@rule("medium", techniques=("Pointing", "Claiming"))
@for_every_board
def locked() -> Iterator[Constraint]:
    """If a digit's places in a box all lie in one line, it leaves the rest of that line; and if
    its places in a line all lie in one box, it leaves the rest of that box."""
    # Boxes come first, since players find pointing before claiming.
    return _fish(BOXES + ROWS + COLUMNS, SECTORS, range(1, 2))


@rule("medium", techniques=SUBSET_NAMES)
@for_every_board
def subset() -> Iterator[Constraint]:
    """In a row, column or box, up to four cells with only as many digits between them use those
    digits up, and up to four digits with only as many cells between them fill those cells."""
    for hidden in (False, True):
        for sector in SECTORS:
            cells, digits = [CONTENTS[cell] for cell in sector.cells], [*HOMES[sector].values()]
            bases, covers = (digits, cells) if hidden else (cells, digits)
            yield BaseAndCover(bases, covers, range(2, 5), about=Subset(sector, hidden))


@rule("hard", techniques=("X-Wing", "Swordfish", "Jellyfish"))
@for_every_board
def fish() -> Iterator[Constraint]:
    """If a digit's places in up to four rows lie in as many columns, it leaves the rest of those
    columns. The same goes for columns against rows."""
    yield from _fish(ROWS, COLUMNS, range(2, 5))
    yield from _fish(COLUMNS, ROWS, range(2, 5))


@technique("hard", techniques=("XY-Wing", "XYZ-Wing", "W-Wing"))
def wing(board: Sudoku, position: Position) -> Iterator[Finding]:
    """An XY-Wing, XYZ-Wing or W-Wing shows that one of its cells holds a digit, so that digit
    leaves every cell that sees them all."""
    return wing_findings(position)


@technique("hard", techniques=UNIQUE_NAMES)
def unique(board: Sudoku, position: Position) -> Iterator[Finding]:
    """If the board has one answer, it cannot end with cells whose digits could swap: a rectangle
    of two digits in two boxes, or a grid in which every open cell has two candidates."""
    return unique_findings(position.candidates)


@rule("hard", techniques=FINNED_NAMES)
@for_every_board
def finned() -> Iterator[Constraint]:
    """If a digit's places in up to four rows, columns or boxes lie in as many others and one more,
    it leaves the cells that would use up two of those."""
    # The last holds the first two, but of two equal fish the familiar shape should be shown.
    yield from _fish(ROWS, COLUMNS + BOXES, range(2, 5), fins=1)
    yield from _fish(COLUMNS, ROWS + BOXES, range(2, 5), fins=1)
    yield from _fish(SECTORS, SECTORS, range(1, 5), fins=1)


@technique("expert")
def deep(board: Sudoku, position: Position) -> Iterator[Finding]:
    """A fish of any size and shape: with any number of fin sectors, and sectors that repeat."""
    from cluesmith.builtin.sudoku.one_digit import deep_findings  # Few runs come this far.

    return deep_findings(position)


@technique("expert", techniques=("Pattern Overlay",))
def template(board: Sudoku, position: Position) -> Iterator[Finding]:
    """A candidate stays only if some way to place all nine of its digit uses it."""
    from cluesmith.builtin.sudoku.one_digit import template_findings

    return template_findings(position)


LADDER = (
    single,
    locked,
    subset,
    fish,
    wing,
    finned,
    chain("expert", single, about=SudokuChains()),
    chain("expert", single, sets=True, about=SudokuChains()),
    deep,
    template,
    probe("expert", single, locked),
)
LAWS = (single,)
