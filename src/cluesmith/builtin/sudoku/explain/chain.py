"""The rungs `chain` and `als`. Two strong links on one digit are also a fish, and take its name."""

from collections.abc import Sequence
from typing import cast

from cluesmith.builtin.sudoku.explain.fish_patterns import TURBOT_FISH, FishMove, as_pattern
from cluesmith.builtin.sudoku.fish.sides import Sides
from cluesmith.builtin.sudoku.geometry import sectors_counted
from cluesmith.engine import ChainWords, Deduction, Exactly, StrongLink
from cluesmith.engine.wording import Technique


class SudokuChains(ChainWords, frozen=True):
    """The engine's words for a chain, with Sudoku's names for the shortest."""

    def name(self, links: Sequence[StrongLink], deduction: Deduction) -> Technique | str:
        technique, geometry = Technique.of(super().name(links, deduction)), deduction.board.geometry
        if technique.id != "x-chain" or len(links) != 2:
            return technique
        _, digit = links[0].first[0]
        fish = Sides(sectors_counted(cast(Exactly, link.count) for link in links), ())
        targets = [cell for cell in geometry.grid.cells if digit in deduction.removed.get(cell, ())]
        if not targets:
            return technique
        pattern = as_pattern(FishMove(geometry, fish, digit, deduction.before, targets))
        return pattern.technique if pattern else TURBOT_FISH
