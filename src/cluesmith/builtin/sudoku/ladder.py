"""Sudoku's rungs."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, wraps

from cluesmith.builtin.sudoku.board import (
    BOXES,
    COLUMNS,
    DIGITS,
    GRID,
    ROWS,
    SECTORS,
    Sector,
    Sudoku,
)
from cluesmith.builtin.sudoku.cellsets import cells_of, places
from cluesmith.builtin.sudoku.counts import CONTENTS, HOMES, homes
from cluesmith.builtin.sudoku.diagram import Diagram
from cluesmith.builtin.sudoku.finder import Finder
from cluesmith.builtin.sudoku.wings import wings
from cluesmith.builtin.sudoku.wording import FishOf, Subset, tell_fish
from cluesmith.engine import (
    BaseAndCover,
    Constraint,
    Finding,
    Position,
    either,
    listed,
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


@rule("easy")
@for_every_board
def single() -> Iterator[Constraint]:
    """Each row, column and box holds each digit once."""
    for sector in SECTORS:
        yield from HOMES[sector].values()


@rule("medium")
@for_every_board
def locked() -> Iterator[Constraint]:
    """If a digit's places in a box all lie in one line, it leaves the rest of that line; and if
    its places in a line all lie in one box, it leaves the rest of that box."""
    return _fish(SECTORS, SECTORS, range(1, 2))


@rule("medium")
@for_every_board
def subset() -> Iterator[Constraint]:
    """In a row, column or box, up to four cells with only as many digits between them use those
    digits up, and up to four digits with only as many cells between them fill those cells."""
    for hidden in (False, True):
        for sector in SECTORS:
            cells, digits = [CONTENTS[cell] for cell in sector.cells], [*HOMES[sector].values()]
            bases, covers = (digits, cells) if hidden else (cells, digits)
            yield BaseAndCover(bases, covers, range(2, 5), about=Subset(sector, hidden))


@rule("hard")
@for_every_board
def fish() -> Iterator[Constraint]:
    """If a digit's places in up to four rows lie in as many columns, it leaves the rest of those
    columns. The same goes for columns against rows."""
    yield from _fish(ROWS, COLUMNS, range(2, 5))
    yield from _fish(COLUMNS, ROWS, range(2, 5))


@technique("hard")
def wing(board: Sudoku, position: Position) -> Finding | None:
    """An XY-Wing, XYZ-Wing or W-Wing shows that one of its cells holds a digit, so that digit
    leaves every cell that sees them all."""
    left = position.candidates
    found = wings(left)
    if not found:
        return None
    return replace(found[0].tell(left), on_offer=len(found))


@rule("hard")
@for_every_board
def finned() -> Iterator[Constraint]:
    """If a digit's places in up to four rows, columns or boxes lie in as many others and one more,
    it leaves the cells that would use up two of those."""
    # The last holds the first two, but of two equal fish the familiar shape should be shown.
    yield from _fish(ROWS, COLUMNS + BOXES, range(2, 5), fins=1)
    yield from _fish(COLUMNS, ROWS + BOXES, range(2, 5), fins=1)
    yield from _fish(SECTORS, SECTORS, range(1, 5), fins=1)


@technique("expert")
def deep(board: Sudoku, position: Position) -> Finding | None:
    """A fish of any size and shape: with any number of fin sectors, and sectors that repeat."""
    finders = [finder for finder in _finders(position) if finder.eliminated]
    if not finders:
        return None
    if position.settling:
        return Finding([(cell, f.diagram.digit) for f in finders for cell in f.eliminated])
    found = [(fish, f.diagram) for f in finders if (fish := f.smallest_of_all())]
    best, diagram = min(found, key=lambda pair: (pair[0].size, pair[0].fin_sectors))
    left, digit = position.candidates, diagram.digit
    targets = [cell for cell in GRID.cells if str(cell) in best.on(diagram).eliminations]
    clashes = any(left[cell] == (digit,) for cell in targets)
    return replace(tell_fish(best, digit, left, [] if clashes else targets), on_offer=len(found))


@technique("expert")
def template(board: Sudoku, position: Position) -> Finding | None:
    """A candidate stays only if some way to place all nine of its digit uses it."""
    finders = _finders(position)
    if not finders:
        return None
    left, diagram, targets = position.candidates, finders[0].diagram, finders[0].targets
    digit = diagram.digit
    ways = f"to place all nine {digit}s, one in each row, column and box"
    text = (
        f"Try every way {ways}. None uses {either(targets)}, so {digit} leaves {listed(targets)}."
    )
    if len(targets) == len(diagram.cells):
        text, targets = f"There is no way {ways}.", []
    elif placed := [cell for cell in targets if left[cell] == (digit,)]:
        text, targets = f"There is no way {ways}, with one in {placed[0]}.", []
    return Finding(
        removed=[(cell, digit) for cell in targets],
        text=text,
        where=f"the {digit}s",
        focus=sorted(diagram.cells),
        needs=[(cell, digit) for cell in GRID.cells if cell not in diagram.cells],
        length=sum(len(left[cell]) > 1 for cell in diagram.cells),
        on_offer=len(finders),
    )


def _finders(position: Position) -> list[Finder]:
    """A finder for each digit that has targets. It is kept while its candidates stay the same."""
    kept: dict[int, tuple[int, Finder]] = position.memo.setdefault(Finder, {})
    for digit, cells in places(position.candidates).items():
        if digit not in kept or kept[digit][0] != cells:
            kept[digit] = cells, Finder(Diagram(digit, frozenset(cells_of(cells))), position.budget)
    return [finder for _, finder in kept.values() if finder.targets]


LADDER = (
    single,
    locked,
    subset,
    fish,
    wing,
    finned,
    deep,
    template,
    probe("expert", single, locked),
)
LAWS = (single,)
