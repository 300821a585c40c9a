"""The rung `template`: every way to place one digit, on a 9x9 board."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from cluesmith.builtin.sudoku.explain.deep import finders_of
from cluesmith.builtin.sudoku.explain.shared import PATTERN_OVERLAY, leaves, lost, with_entries
from cluesmith.builtin.sudoku.fish.finder import Finder
from cluesmith.builtin.sudoku.fish.templates import templates_in
from cluesmith.builtin.sudoku.geometry import STANDARD, Sector
from cluesmith.engine import Candidates, Cell, Finding, Position, either
from cluesmith.engine.wording import Phrase, wording

MOST_WAYS_SHOWN = 16


def template_findings(position: Position) -> Iterator[Finding]:
    """For each digit, the candidates that no template uses."""
    finders = finders_of(position)
    for finder in sorted(finders, key=lambda finder: len(finder.diagram.cells)):
        left, diagram, digit = position.candidates, finder.diagram, finder.diagram.digit
        clashes = len(finder.targets) == len(diagram.cells) or any(
            left[cell] == (digit,) for cell in finder.targets
        )
        finding = Finding(
            removed=[] if clashes else [(cell, digit) for cell in finder.targets],
            length=sum(len(left[cell]) > 1 for cell in diagram.cells),
            on_offer=len(finders),
        )
        yield _explained(finding, finder, left) if position.explaining else finding


def _explained(finding: Finding, finder: Finder, left: Candidates) -> Finding:
    digit, cells, targets = finder.diagram.digit, finder.diagram.cells, finder.targets
    ways = list(islice(templates_in(STANDARD.set_of(cells)), MOST_WAYS_SHOWN + 1))
    needs = lost(left, STANDARD.grid.cells, [digit])
    table: list[list[Phrase]] = []
    if not ways:
        text = _no_way(digit, None)
    elif not finding.removed:
        placed = next(cell for cell in targets if left[cell] == (digit,))
        needs += lost(left, [placed], STANDARD.digits)
        text = _no_way(digit, placed)
    else:
        if len(ways) <= MOST_WAYS_SHOWN:
            rows = [row for row in STANDARD.rows if len(cells.intersection(row.cells)) > 1]
            columns = ([STANDARD.columns[way[row.number - 1].col] for row in rows] for way in ways)
            table = [list(map(_briefly, lines)) for lines in (rows, *columns)]
        text = _none_uses(digit, targets, has_table=bool(table))
    explained = replace(
        finding,
        text=text,
        where=_every(digit),
        focus=sorted(cells),
        needs=needs,
        table=table,
        technique=PATTERN_OVERLAY,
        because=sorted(cells),
    )
    return with_entries(explained, STANDARD, left)


@wording
def _every(digit: int) -> str:
    return f"the {digit}s"


@wording
def _briefly(line: Sector) -> str:
    return repr(line)


@wording
def _no_way(digit: int, cell: Cell | None) -> str:
    return f"there is no way {_to_place(digit)}{f', with one in {cell}' if cell else ''}."


@wording
def _none_uses(digit: int, targets: Sequence[Cell], *, has_table: bool) -> str:
    return (
        f"{PATTERN_OVERLAY}: {'the table has' if has_table else 'try'} every way "
        f"{_to_place(digit)}. None uses {either(targets)}, so {leaves(digit, targets)}."
    )


def _to_place(digit: int) -> str:
    return f"to place all nine {digit}s, one in each row, column and box"
