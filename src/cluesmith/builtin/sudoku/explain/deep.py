"""The rung `deep`: a fish of any size and shape, on a 9x9 board."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cluesmith.builtin.sudoku.explain.fish import tell_fish
from cluesmith.builtin.sudoku.explain.fish_patterns import FishMove
from cluesmith.builtin.sudoku.fish.diagram import Diagram
from cluesmith.builtin.sudoku.fish.finder import SMALL, Finder
from cluesmith.builtin.sudoku.fish.fish import Fish
from cluesmith.builtin.sudoku.fish.templates import in_some_template
from cluesmith.builtin.sudoku.geometry import STANDARD, CellSets
from cluesmith.engine import Finding, Position


def deep_findings(position: Position) -> Iterator[Finding]:
    """A smallest fish for each candidate of the `position` that has one, the smallest first."""
    finders = finders_of(position)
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
            finding = tell_fish(FishMove(STANDARD, finder.tidied(fish), digit, left, targets))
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


def finders_of(position: Position) -> list[Finder]:
    """A finder for each digit that has targets. It is kept while its candidates stay the same."""
    kept: dict[int, tuple[int, Finder | None]] = position.memo.setdefault(Finder, {})
    for digit, cells in CellSets.of(STANDARD, position)[1].places.items():
        if digit in kept and kept[digit][0] == cells:
            continue
        if in_some_template(cells) == cells:
            kept[digit] = cells, None
        else:
            diagram = Diagram(digit, frozenset(STANDARD.cells_of(cells)))
            kept[digit] = cells, Finder(diagram, position.budget)
    return [finder for _, finder in kept.values() if finder]
