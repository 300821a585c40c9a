"""A chain of one digit and two strong links is also a fish, and goes by that fish's name."""

from collections.abc import Sequence
from typing import cast

from cluesmith.builtin.sudoku.board import GRID
from cluesmith.builtin.sudoku.counts import sectors_of
from cluesmith.builtin.sudoku.fish import Fish
from cluesmith.builtin.sudoku.fish_patterns import FishMove, as_pattern
from cluesmith.engine import ChainWords, Deduction, Exactly, StrongLink


class SudokuChains(ChainWords, frozen=True):
    """The engine's words for a chain, with Sudoku's names for the shortest."""

    def name(self, links: Sequence[StrongLink], deduction: Deduction) -> str:
        name = super().name(links, deduction)
        if name != "X-Chain" or len(links) != 2:
            return name
        _, digit = links[0].first[0]
        bases = sectors_of(cast(Exactly, link.count) for link in links)
        targets = [cell for cell in GRID.cells if digit in deduction.removed.get(cell, ())]
        if not targets:
            return name
        pattern = as_pattern(FishMove(Fish(bases, ()), digit, deduction.before, targets))
        return pattern.technique if pattern else "Turbot Fish"
