"""What a fish does on a position, and the covers that would complete an almost fish."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from cluesmith.builtin.sudoku.fish.diagram import Diagram
from cluesmith.builtin.sudoku.fish.sides import Sectors, Sides, spell
from cluesmith.builtin.sudoku.fish.views import as_text
from cluesmith.builtin.sudoku.geometry import STANDARD
from cluesmith.drawing import Drawing, Highlight, Strike
from cluesmith.engine import Cell

F = TypeVar("F", bound=Sides)

MOST_ADDED_COVERS = 6


@dataclass(frozen=True)
class Completion(Generic[F]):
    """Covers that take in every obstacle, the fish that they make, and what it eliminates."""

    covers: str
    fish: F
    eliminations: tuple[str, ...]

    def to_record(self) -> dict[str, Any]:
        eliminations = list(self.eliminations)
        return {"covers": self.covers, "fish": str(self.fish), "eliminations": eliminations}


@dataclass(frozen=True, repr=False)
class FishVerdict(Generic[F]):
    """A fish held against the candidates of one digit. Cells go by name."""

    fish: F
    diagram: Diagram

    @property
    def obstacles(self) -> tuple[str, ...]:
        """The candidates that lie in more bases than covers."""
        return _names(self.fish.obstacles(self.diagram.cells))

    @property
    def solved_bases(self) -> Sectors:
        """The bases whose digit the diagram omits. Nothing shows that a cover takes it in."""
        return tuple(sorted(s for s in self.diagram.solved if self.fish.weights.get(s, 0) < 0))

    @property
    def valid(self) -> bool:
        return not self.obstacles and not self.solved_bases

    @property
    def contradiction(self) -> bool:
        """Whether the fish proves that the position has no answer."""
        return self.valid and self.fish.fin_sectors < 0

    @property
    def eliminations(self) -> tuple[str, ...]:
        return _names(self.fish.excluded(self.diagram.cells)) if self.valid else ()

    @property
    def potential(self) -> tuple[str, ...]:
        """What an almost fish would eliminate if its obstacles were false.

        With fewer covers than bases there is nothing: its obstacles cannot all be false.
        """
        if self.valid or self.solved_bases or self.fish.fin_sectors < 0:
            return ()
        return _names(self.fish.excluded(self.diagram.cells))

    @property
    def remote_fins(self) -> Mapping[str, tuple[str, ...]]:
        """For each potential elimination that has any, the obstacles that do not see it."""
        obstacles = set(self.fish.obstacles(self.diagram.cells))
        targets = [cell for cell in sorted(self.diagram.cells) if str(cell) in self.potential]
        return {
            str(t): _names(remote) for t in targets if (remote := obstacles - STANDARD.peers[t])
        }

    @property
    def completions(self) -> list[Completion[F]]:
        """The ways to make an almost fish valid by adding covers, and still eliminate something."""
        cells = self.diagram.cells
        is_almost = self.obstacles and not self.solved_bases
        return completions(self.fish, cells, cells) if is_almost else []

    def to_record(self) -> dict[str, Any]:
        return {
            "digit": self.diagram.digit,
            "valid": self.valid,
            "obstacles": list(self.obstacles),
            "eliminations": list(self.eliminations),
            "potential": list(self.potential),
            "solved_bases": list(map(repr, self.solved_bases)),
            "contradiction": self.contradiction,
            "remote_fins": {target: list(fins) for target, fins in self.remote_fins.items()},
            "completions": [completion.to_record() for completion in self.completions],
        }

    def view(self) -> str:
        """The candidates as a forum draws them: # obstacle, - false, ? potential, * in a base."""
        signs = {str(cell): "*" for base in self.fish.bases for cell in base.cells}
        for sign, names in (("#", self.obstacles), ("-", self.eliminations), ("?", self.potential)):
            signs |= dict.fromkeys(names, sign)
        cells, digit = self.diagram.cells, self.diagram.digit
        return as_text(
            [f"{signs.get(str(c), '')}{digit}" if c in cells else "." for c in STANDARD.grid.cells]
        )

    def drawing(self) -> Drawing:
        cells, digit = self.diagram.cells, str(self.diagram.digit)
        targets = self.fish.excluded(cells) if self.valid or self.potential else []
        obstacles = (Highlight(cell, "mistake") for cell in self.fish.obstacles(cells))
        effects = (Highlight(cell, "effect") for cell in targets)
        strikes = [Strike(cell, digit) for cell in targets] if self.valid else []
        return self.diagram.drawing([*self.fish.highlights(), *obstacles, *effects, *strikes])

    def __repr__(self) -> str:
        if self.valid:
            return f"FishVerdict({self.fish!r}, eliminations={self.eliminations})"
        return f"FishVerdict({self.fish!r}, obstacles={self.obstacles}, potential={self.potential})"

    def _repr_svg_(self) -> str:
        return self.drawing().svg()


def completions(fish: F, cells: Collection[Cell], targets: Collection[Cell]) -> list[Completion[F]]:
    """The covers that leave no obstacle among `cells` and eliminate some of the `targets`.

    The fewest covers come first, and each later way eliminates something new.

    Take r19/c68, with a stray candidate at r1c9. That obstacle needs one of its own sectors as a
    cover: r1, c9 or b3. The added fin sector means that a target must now lie in two covers, and
    only b3 leaves any: r2c8 and r3c8. With more obstacles, the search goes on breadth first.
    """
    found: list[Completion[F]] = []
    unreached = set(targets)
    level: list[Sectors] = [()]
    while level and len(level[0]) <= MOST_ADDED_COVERS:
        tries = {added: fish.cover(added) for added in level}
        following: set[Sectors] = set()
        for added in sorted(level, key=lambda added: -len(tries[added].excluded(targets))):
            # A cover adds a fin sector, and at most 1 to an excess, so it never gains a target.
            if not (caught := tries[added].excluded(unreached)):
                continue
            if obstacles := tries[added].obstacles(cells):
                own = STANDARD.sectors_of[obstacles[0]]
                following.update(tuple(sorted((*added, sector))) for sector in own)
            else:
                unreached.difference_update(caught)
                eliminations = _names(tries[added].excluded(targets))
                found.append(Completion(spell(added), tries[added], eliminations))
        level = sorted(following)
    return found


def _names(cells: Iterable[Cell]) -> tuple[str, ...]:
    return tuple(map(str, sorted(cells)))
