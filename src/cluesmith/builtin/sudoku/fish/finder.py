"""Every template elimination, each with a smallest fish or with the proof that it has none."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any

from cluesmith.arguments import Seconds, checked
from cluesmith.builtin.sudoku.fish.diagram import Diagram, diagrams
from cluesmith.builtin.sudoku.fish.fish import Fish
from cluesmith.builtin.sudoku.fish.templates import outside_every_template
from cluesmith.builtin.sudoku.geometry import STANDARD, sectors_counted
from cluesmith.drawing import Drawing, Highlight, Label
from cluesmith.engine import Budget, Cell, Puzzle
from cluesmith.engine.arithmetic import Combination, CountProgram

# Nearly every fish is this small. For the others an integer program is quicker than a search.
SMALL = range(1, 5)


@dataclass(frozen=True)
class Elimination:
    """A candidate that is in no template, and a `fish` with the fewest bases that removes it.

    If no fish does, `weights` is the proof: they sum to 1 in each sector, and give this cell 1.
    """

    digit: int
    cell: str
    fish: Fish | None
    weights: Mapping[str, Fraction] | None = field(hash=False)
    diagram: Diagram = field(repr=False)

    def to_record(self) -> dict[str, Any]:
        record = {"digit": self.digit, "cell": self.cell}
        if self.fish is not None:
            return record | {"fish": str(self.fish), "name": self.fish.name}
        weights = {cell: str(weight) for cell, weight in (self.weights or {}).items()}
        return record | {"fish": None, "weights": weights}

    def drawing(self) -> Drawing:
        if self.fish is not None:
            return self.fish.on(self.diagram).drawing()
        weights = self.weights or {}
        labels = (Label(c, str(weights[str(c)])) for c in STANDARD.grid.cells if str(c) in weights)
        return self.diagram.drawing([Highlight(STANDARD.grid.place(self.cell), "effect"), *labels])

    def _repr_svg_(self) -> str:
        return self.drawing().svg()


@checked
def find_fish(
    position: Puzzle | Diagram, digit: int | None = None, *, timeout: Seconds | None = None
) -> list[Elimination]:
    """Every template elimination of a Sudoku as it stands, or of a one-digit diagram.

    They come by digit and then in reading order.

    Args:
        position: A Sudoku, whose givens and marks are read, or a diagram.
        digit: The digit to look at. By default, every digit that the position has.
        timeout: The seconds after which it raises `OutOfTime`. By default there is no limit.
    """
    budget = Budget(timeout)
    return [e for diagram in diagrams(position, digit) for e in Finder(diagram, budget).all()]


class Finder:
    """The search on one digit. Its targets are the candidates that no template uses."""

    def __init__(self, diagram: Diagram, budget: Budget) -> None:
        budget.check()
        self.diagram, self._budget = diagram, budget
        self.targets = outside_every_template(diagram)
        self._by_size: dict[int, Mapping[Cell, Fish]] = {}

    def all(self) -> Iterator[Elimination]:
        """Each target, with a smallest fish or the proof that it has none."""
        digit = self.diagram.digit
        for cell in self.targets:
            if fish := self.smallest(cell):
                fish = self.tidied(_aimed(fish, cell))
                yield Elimination(digit, str(cell), fish, None, self.diagram)
            else:
                yield Elimination(digit, str(cell), None, self._weighting(cell), self.diagram)

    def smallest(self, cell: Cell) -> Fish | None:
        """The fish that removes the target `cell` with the fewest bases, and then fin sectors.

        If the digit cannot be placed at all, it may have fewer covers than bases.
        """
        if fish := self.up_to(SMALL[-1]).get(cell):
            return fish
        found = self._program.smallest_fish((cell, self.diagram.digit))
        return self._checked(found, cell) if found else None

    def up_to(self, size: int) -> Mapping[Cell, Fish]:
        """A smallest fish for each target that has one of at most this small `size`."""
        if size not in self._by_size:
            found, digit = self._program.small_fish(range(1, size + 1)), self.diagram.digit
            caught = [cell for cell in self.targets if (cell, digit) in found]
            self._by_size[size] = {c: self._checked(found[c, digit], c) for c in caught}
        return self._by_size[size]

    @cached_property
    def eliminated(self) -> list[Cell]:
        """The targets that some fish removes."""
        digit, small = self.diagram.digit, self.up_to(SMALL[-1])
        rest = [(cell, digit) for cell in self.targets if cell not in small]
        spared = set(rest).difference(self._program.eliminated(rest)) if rest else ()
        return [cell for cell in self.targets if (cell, digit) not in spared]

    def tidied(self, fish: Fish) -> Fish:
        """The `fish` for a reader: if a sector repeats, the simplest that is equivalent."""
        if len(fish.weights) == len(fish.bases) + len(fish.covers):
            return fish
        simpler = fish.simplify()
        return fish if simpler.on(self.diagram).solved_bases else simpler

    @cached_property
    def _program(self) -> CountProgram:
        digit, solved = self.diagram.digit, self.diagram.solved
        counts = STANDARD.homes(
            digit, (sector for sector in STANDARD.sectors if sector not in solved)
        )
        return CountProgram(counts, {(cell, digit) for cell in self.diagram.cells}, self._budget)

    def _weighting(self, cell: Cell) -> dict[str, Fraction]:
        weights = self._program.weighting((cell, self.diagram.digit))
        if weights is None:
            raise RuntimeError(f"{cell} has neither a fish nor a weighting")
        return {str(place): weight for (place, _), weight in sorted(weights.items())}

    def _checked(self, found: Combination, cell: Cell) -> Fish:
        fish = Fish(sectors_counted(found.bases), sectors_counted(found.covers))
        verdict = fish.on(self.diagram)
        if not verdict.contradiction and str(cell) not in verdict.eliminations:
            raise RuntimeError(f"the fish {fish} failed its exact check")
        return fish


def _aimed(fish: Fish, cell: Cell) -> Fish:
    """Too few covers prove that there is no answer. More of them turn that against one cell."""
    if fish.fin_sectors >= 0:
        return fish
    spare = min(STANDARD.sectors_of[cell], key=fish.bases.count)
    return fish.cover([spare] * -fish.fin_sectors)
