"""The rungs that try every way to place one digit: `deep` and `template`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from cluesmith.builtin.sudoku.board import GRID, ROWS
from cluesmith.builtin.sudoku.cellsets import CellSets, cells_of, set_of
from cluesmith.builtin.sudoku.diagram import Diagram
from cluesmith.builtin.sudoku.finder import SMALL, Finder
from cluesmith.builtin.sudoku.fish import Fish
from cluesmith.builtin.sudoku.fish_patterns import FishMove
from cluesmith.builtin.sudoku.phrases import lost, with_entries
from cluesmith.builtin.sudoku.templates import in_some_template, templates_in
from cluesmith.builtin.sudoku.wording import tell_fish
from cluesmith.engine import Candidates, Finding, Position, either, listed

MOST_WAYS_SHOWN = 16


def deep_findings(position: Position) -> Iterator[Finding]:
    """A smallest fish for each candidate of the `position` that has one, the smallest first."""
    finders = _finders(position)
    if position.settling:
        if removed := [(cell, f.diagram.digit) for f in finders for cell in f.eliminated]:
            yield Finding(removed)
        return
    for fish, finder in _smallest_first(finders):
        left, digit = position.candidates, finder.diagram.digit
        targets = [c for c in finder.targets if fish.excess_at[c] > fish.fin_sectors]
        if fish.fin_sectors < 0 or any(left[cell] == (digit,) for cell in targets):
            targets = []
        if position.explaining:
            finding = tell_fish(FishMove(finder.tidied(fish), digit, left, targets))
        else:
            finding = Finding([(cell, digit) for cell in targets], length=fish.size)
        yield replace(finding, on_offer=len(finders))


def _smallest_first(finders: Sequence[Finder]) -> Iterator[tuple[Fish, Finder]]:
    """Each size is searched only once the smaller fish have all been asked for."""
    waiting = [(cell, finder) for finder in finders for cell in finder.targets]
    for size in SMALL:
        found = [(fish, f) for cell, f in waiting if (fish := f.up_to(size).get(cell))]
        yield from sorted(dict.fromkeys(found), key=_by_size)
        waiting = [(cell, f) for cell, f in waiting if cell not in f.up_to(size)]
    found = [(fish, f) for cell, f in waiting if (fish := f.smallest(cell))]
    yield from sorted(dict.fromkeys(found), key=_by_size)


def _by_size(found: tuple[Fish, Finder]) -> tuple[int, int]:
    fish, _ = found
    return fish.size, fish.fin_sectors


def template_findings(position: Position) -> Iterator[Finding]:
    """For each digit of the `position`, the candidates that no template uses."""
    finders = _finders(position)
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
        yield _tell_templates(finding, finder, left) if position.explaining else finding


def _tell_templates(finding: Finding, finder: Finder, left: Candidates) -> Finding:
    digit, cells, targets = finder.diagram.digit, finder.diagram.cells, finder.targets
    to_place = f"to place all nine {digit}s, one in each row, column and box"
    ways = list(islice(templates_in(set_of(cells)), MOST_WAYS_SHOWN + 1))
    table = []
    if not ways:
        text = f"There is no way {to_place}."
    elif not finding.removed:
        placed = next(cell for cell in targets if left[cell] == (digit,))
        text = f"There is no way {to_place}, with one in {placed}."
    else:
        if len(ways) <= MOST_WAYS_SHOWN:
            tried = "the table has"
            rows = [at for at, row in enumerate(ROWS) if len(cells.intersection(row.cells)) > 1]
            table = [[repr(ROWS[at]) for at in rows]]
            table += [[f"c{way[at].col + 1}" for at in rows] for way in ways]
        else:
            tried = "try"
        text = (
            f"Pattern Overlay: {tried} every way {to_place}. "
            f"None uses {either(targets)}, so {digit} leaves {listed(targets)}."
        )
    told = replace(
        finding,
        text=text,
        where=f"the {digit}s",
        focus=sorted(cells),
        needs=lost(left, GRID.cells, [digit]),
        table=table,
        technique="Pattern Overlay",
        because=sorted(cells),
    )
    return with_entries(told, left)


def _finders(position: Position) -> list[Finder]:
    """A finder for each digit that has targets. It is kept while its candidates stay the same."""
    kept: dict[int, tuple[int, Finder | None]] = position.memo.setdefault(Finder, {})
    for digit, cells in CellSets(position.candidates).places.items():
        if digit in kept and kept[digit][0] == cells:
            continue
        if in_some_template(cells) == cells:
            kept[digit] = cells, None
        else:
            kept[digit] = cells, Finder(Diagram(digit, frozenset(cells_of(cells))), position.budget)
    return [finder for _, finder in kept.values() if finder]
