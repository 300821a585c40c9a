"""A fish as a value, with Obi-Wahn's arithmetic (enjoysudoku forum, 2007).

A cell's excess is the covers that hold it less the bases that hold it. A digit stands once in each
sector, so the excesses of its nine cells sum to the covers less the bases: the fin sectors.

Take r19/c68, which has no fin sector. The cells of r1 and r9 outside c6 and c8 have excess -1, and
those of c6 and c8 outside r1 and r9 have +1. If the digit is in no cell of -1, then nothing can
balance a +1, so it is in none of those either: an X-Wing.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from cluesmith.builtin.sudoku.board import GRID, Sector
from cluesmith.builtin.sudoku.diagram import Diagram, diagrams
from cluesmith.builtin.sudoku.notation import Sectors, Written, read_fish, read_sectors, spell
from cluesmith.builtin.sudoku.trades import TRADES, simplifying
from cluesmith.builtin.sudoku.verdict import FishVerdict, completions
from cluesmith.builtin.sudoku.views import View, as_html, as_text
from cluesmith.drawing import Highlight
from cluesmith.engine import Cell, InputError, Puzzle, Table

_SIZES = ("Cyclopsfish", "X-Wing", "Swordfish", "Jellyfish", "Squirmbag", "Whale", "Leviathan")


@dataclass(frozen=True, init=False, repr=False)
class Fish:
    """Two multisets of sectors. `Fish("r35", "c69")` is `Fish.parse("r35/c69")`.

    Fish are equal if they have the same sectors, and `equivalent` if they have the same excesses.

    Args:
        bases: Rows, columns and boxes, as in `r12c5b9`. One may be repeated.
        covers: The same, for the other side.
    """

    bases: Sectors
    covers: Sectors

    def __init__(self, bases: str | Iterable[Sector], covers: str | Iterable[Sector]) -> None:
        object.__setattr__(self, "bases", _sectors(bases))
        object.__setattr__(self, "covers", _sectors(covers))

    @staticmethod
    def parse(text: str) -> "Fish":
        r"""Read `r348c8b1\r12c567b9`, with / or \, or one of HoDoKu's sentences.

        Args:
            text: The bases, then the covers.
        """
        first, *others = Fish.parse_all(text)
        if others:
            each = ", ".join(map(str, (first, *others)))
            raise InputError(f"this text holds more than one fish; choose from {each}")
        return first

    @staticmethod
    def parse_all(text: str) -> list["Fish"]:
        """Every fish in a text: a Siamese has two. HoDoKu's fin cells become added covers.

        Args:
            text: As for `parse`.
        """
        written = read_fish(text)
        bare = (Fish(written.bases, covers) for covers in written.covers)
        return [fish for each in bare for fish in _with_fins_covered(each, written)]

    def __str__(self) -> str:
        return f"{spell(self.bases)}\\{spell(self.covers)}"

    def __repr__(self) -> str:
        return f"Fish({spell(self.bases)!r}, {spell(self.covers)!r})"

    # What it is.

    @property
    def size(self) -> int:
        """The number of bases, counting repeats."""
        return len(self.bases)

    @property
    def fin_sectors(self) -> int:
        """The covers less the bases."""
        return len(self.covers) - len(self.bases)

    @property
    def name(self) -> str:
        """Such as "Finned Mutant Squirmbag"."""
        words = ["Finned"] if self.fin_sectors > 0 else []
        bases, covers = ({sector.kind for sector in side} for side in (self.bases, self.covers))
        lines_apart = any(one not in bases and other not in covers for one, other in ("rc", "cr"))
        # Pointing and claiming need their box, so it does not earn them a longer name.
        locked = self.size == 1 and not self.fin_sectors
        if not lines_apart:
            words.append("Mutant")
        elif "b" in bases | covers and not locked:
            words.append("Franken")
        return " ".join([*words, name_by_size(self.size)])

    @cached_property
    def weights(self) -> Mapping[Sector, int]:
        """For each sector that does not cancel, its covers less its bases."""
        weights = Counter(self.covers)
        weights.subtract(self.bases)
        return {sector: weight for sector, weight in weights.items() if weight}

    @cached_property
    def excess_at(self) -> Mapping[Cell, int]:
        excess = dict.fromkeys(GRID.cells, 0)
        for sector, weight in self.weights.items():
            for cell in sector.cells:
                excess[cell] += weight
        return excess

    @property
    def excess(self) -> Table[int]:
        """Each cell's covers less its bases, in nine rows."""
        return GRID.table(self.excess_at)

    @property
    def pattern(self) -> str:
        """81 characters: / where the digit must be absent, * where it is then false, else a dot."""
        return "".join(map(self._symbol, self.excess_at.values()))

    def _symbol(self, excess: int) -> str:
        if excess < 0:
            return "/"
        return "*" if excess > self.fin_sectors else "."

    def equivalent(self, other: "Fish") -> bool:
        """Whether two fish give every cell the same excess, and so eliminate the same.

        Args:
            other: The fish to compare with.
        """
        return self.excess_at == other.excess_at

    def on(self, position: Puzzle | Diagram, digit: int | None = None) -> FishVerdict:
        """What the fish does to a digit of a Sudoku as it stands, or to a one-digit diagram.

        Args:
            position: A Sudoku, with its marks, or what `parse_diagram` gives.
            digit: From 1 to 9. A diagram has its own.
        """
        diagram, *others = diagrams(position, digit)
        if others:
            raise InputError("a fish is about one digit; say which")
        return FishVerdict(self, diagram)

    # Arithmetic.

    def __add__(self, other: "Fish") -> "Fish":
        if not isinstance(other, Fish):
            return NotImplemented
        return Fish(self.bases + other.bases, self.covers + other.covers)

    def cover(self, sectors: str | Iterable[Sector]) -> "Fish":
        """With more covers. Each costs a fin sector.

        Args:
            sectors: Rows, columns and boxes, as in `r12c5b9`.
        """
        return self + Fish((), sectors)

    def both(self, sectors: str | Iterable[Sector]) -> "Fish":
        """With these sectors added to both sides.

        Args:
            sectors: Rows, columns and boxes, as in `r12c5b9`.
        """
        added = _sectors(sectors)
        return self + Fish(added, added)

    def cancel(self, sectors: str | Iterable[Sector] | None = None) -> "Fish":
        """With these sectors taken from both sides; by default, all that stand on both.

        Args:
            sectors: Rows, columns and boxes, as in `r12c5b9`.
        """
        bases, covers = Counter(self.bases), Counter(self.covers)
        gone = bases & covers if sectors is None else Counter(_sectors(sectors))
        for name, side in (("bases", bases), ("covers", covers)):
            if lacking := gone - side:
                fault = f"its {name} lack {spell(lacking.elements())}"
                raise InputError(f"cannot cancel {spell(gone.elements())} in {self}: {fault}")
        return Fish((bases - gone).elements(), (covers - gone).elements())

    def trade(self, sectors: str | Iterable[Sector]) -> "Fish":
        """With the lines of a band or stack traded for its boxes, or the boxes for the lines.

        The bases make the trade if they hold all three sectors, and otherwise the covers do.

        Args:
            sectors: The three to give up, as in `r123` or `b147`.
        """
        given = _sectors(sectors)
        if given not in TRADES:
            fault = "only the three lines or boxes of a band or stack trade, such as r123 or b147"
            raise InputError(f"cannot trade {spell(given)}: {fault}")
        if set(given) <= set(self.bases):
            return (self + Fish(TRADES[given], given)).cancel(given)
        if set(given) <= set(self.covers):
            return (self + Fish(given, TRADES[given])).cancel(given)
        raise InputError(f"cannot trade {spell(given)} in {self}: neither side holds all three")

    def simplify(self) -> "Fish":
        """The equivalent fish with the fewest bases, then repeats, then boxes."""
        moves = self.simplifying_moves()
        return moves[-1].fish if moves else self

    def simplifying_moves(self) -> list["Rewrite"]:
        """The moves that lead to `simplify()`."""
        moves: list[Rewrite] = []
        fish = self

        def make(kind: str, sectors: Iterable[Sector]) -> None:
            nonlocal fish
            if chosen := _sectors(sectors):
                fish = getattr(fish, kind)(chosen)
                moves.append(Rewrite(kind, spell(chosen), fish))

        for given in (*simplifying(self.weights), ()):
            make("cancel", (Counter(fish.bases) & Counter(fish.covers)).elements())
            make("both", set(given) - set(fish.bases))
            make("trade", given)
        return moves

    # How it shows itself.

    def views(self) -> dict[str, str]:
        """The three views as text, by title."""
        return {title: as_text(view) for title, view in self._views().items()}

    def _views(self) -> dict[str, View]:
        bases, covers = _held(self.bases), _held(self.covers)
        return {
            "bases/covers": [f"{bases[cell]}/{covers[cell]}" for cell in GRID.cells],
            "excess": [f"{excess:+}" if excess else "0" for excess in self.excess_at.values()],
            "hidden pattern": self.pattern,
        }

    def highlights(self) -> list[Highlight]:
        """The cells of its bases and of its covers, for a drawing."""
        bases = [Highlight(cell, "base") for cell in _held(self.bases)]
        return bases + [Highlight(cell, "cover") for cell in _held(self.covers)]

    def to_record(self) -> dict[str, Any]:
        return {
            "fish": str(self),
            "name": self.name,
            "size": self.size,
            "fin_sectors": self.fin_sectors,
            "excess": list(map(list, self.excess)),
            "pattern": self.pattern,
        }

    def _repr_html_(self) -> str:
        return f"<p><code>{self}</code> {self.name}</p>{as_html(self._views(), self.pattern)}"


@dataclass(frozen=True)
class Rewrite:
    """A change that keeps every excess, and the `fish` after it. `kind` names the method."""

    kind: str
    sectors: str
    fish: Fish

    def __str__(self) -> str:
        if self.kind == "trade":
            return f"trade {self.sectors} for {spell(TRADES[read_sectors(self.sectors)])}"
        if self.kind == "both":
            return f"add {self.sectors} to both sides"
        return f"cancel {self.sectors}"

    def to_record(self) -> dict[str, str]:
        return {
            "move": self.kind,
            "sectors": self.sectors,
            "fish": str(self.fish),
            "text": str(self),
        }


def name_by_size(bases: int) -> str:
    """What a fish with this many `bases` is called, such as "Swordfish"."""
    return dict(enumerate(_SIZES, 1)).get(bases, f"{bases}-fish")


def _sectors(sectors: str | Iterable[Sector]) -> Sectors:
    return tuple(sorted(read_sectors(sectors) if isinstance(sectors, str) else sectors))


def _held(sectors: Sectors) -> Counter[Cell]:
    return Counter(cell for sector in sectors for cell in sector.cells)


def _with_fins_covered(fish: Fish, written: Written) -> list[Fish]:
    """The fish that take in the written fins and reach the written targets: nearly always one."""
    if all(fish.excess_at[fin] >= 0 for fin in written.fins):
        return [fish]
    ways = completions(fish, written.fins, written.targets or GRID.cells)
    return [way.fish for way in (ways if written.targets else ways[:1])] or [fish]
