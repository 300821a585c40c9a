"""Naked and hidden subsets, in words."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from cluesmith.builtin.sudoku.board import SECTORS_OF, Sector
from cluesmith.builtin.sudoku.cellsets import cells_of, seeing_all
from cluesmith.builtin.sudoku.phrases import with_entries
from cluesmith.engine import (
    About,
    BaseAndCover,
    Candidates,
    Cell,
    Deduction,
    Finding,
    either,
    listed,
    literals_in,
)

SUBSETS = {2: "Pair", 3: "Triple", 4: "Quadruple"}
SUBSET_NAMES = tuple(f"{kind} {size}" for size in SUBSETS.values() for kind in ("Naked", "Hidden"))


class Subset(About, frozen=True):
    """Cells of a sector with as few digits between them; if `hidden`, digits with few cells."""

    sector: Sector
    hidden: bool

    def __str__(self) -> str:
        return str(self.sector)

    def tell(self, deduction: Deduction) -> Finding:
        bases, covers = cast(BaseAndCover, deduction.constraint).fish(deduction.witness)
        by_digit, by_cell = (bases, covers) if self.hidden else (covers, bases)
        digits = sorted(count.literals[0][1] for count in by_digit)
        cells = sorted(cast(Cell, count.literals[0][0]) for count in by_cell)
        if self.hidden:
            name = f"Hidden {SUBSETS[len(bases)]}"
            fact = f"{listed(digits)} fit only in {listed(cells)}"
            ending = "all other digits leave those cells"
        else:
            name = f"Naked {SUBSETS[len(bases)]}"
            fact = f"{listed(cells)} can only be {either(digits)}"
            ending = f"those digits leave {listed(deduction.removed)}"

        if len(covers) < len(bases):
            text = f"In {self.sector}, {fact}, which is too few to go round."
        elif deduction.contradiction:
            starved = (c for c in self.sector.cells if set(deduction.before[c]) <= set(digits))
            victim = next(cell for cell in starved if cell not in cells)
            text = f"In {self.sector}, {fact}, which leaves nothing for {victim}."
        else:
            text = f"{name} in {self.sector}: {fact}, so {ending}."
        finding = Finding(
            removed=literals_in(deduction.removed),
            text=text,
            where=str(self),
            focus=self.sector.cells,
            needs=literals_in(deduction.reason),
            technique=name,
            because=cells,
        )
        if deduction.listing and deduction.removed and not self.hidden:
            finding = _locked(finding, cells, digits, deduction.before) or finding
        return with_entries(finding, deduction.before)


def _locked(
    naked: Finding, cells: Sequence[Cell], digits: Sequence[int], left: Candidates
) -> Finding | None:
    """A naked subset that lies in both a line and a box, if it removes from both."""
    sectors = [sector for sector in SECTORS_OF[cells[0]] if set(cells) <= set(sector.cells)]
    seeing = cells_of(seeing_all(cells))
    removed = [(cell, digit) for cell in seeing for digit in digits if digit in left[cell]]
    targets = dict.fromkeys(cell for cell, _ in removed)
    if any(set(targets) <= set(sector.cells) for sector in sectors):
        return None
    name, where = f"Locked {SUBSETS[len(cells)]}", listed(sectors)
    fact = f"{listed(cells)} can only be {either(digits)}"
    return replace(
        naked,
        removed=removed,
        text=f"{name} in {where}: {fact}, so those digits leave {listed(targets)}.",
        where=where,
        focus=[*cells, *seeing],
        technique=name,
    )
