"""Naked and hidden subsets, in words."""

from typing import cast

from cluesmith.builtin.sudoku.board import Sector
from cluesmith.builtin.sudoku.phrases import with_entries
from cluesmith.engine import (
    About,
    BaseAndCover,
    Cell,
    Deduction,
    Finding,
    either,
    listed,
    literals_in,
)

SUBSETS = {2: "Pair", 3: "Triple", 4: "Quadruple"}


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
        return with_entries(finding, deduction.before)
