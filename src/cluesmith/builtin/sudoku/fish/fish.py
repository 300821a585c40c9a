"""A fish as a value: read from its notation, rewritten, shown, and held against a position."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from typing import Any, Self

from cluesmith.builtin.sudoku.fish.diagram import Diagram, diagrams
from cluesmith.builtin.sudoku.fish.notation import Written, read_fish, read_sectors
from cluesmith.builtin.sudoku.fish.sides import Sectors, Sides, held, spell
from cluesmith.builtin.sudoku.fish.trades import TRADES, simplifying
from cluesmith.builtin.sudoku.fish.verdict import FishVerdict, completions
from cluesmith.builtin.sudoku.fish.views import View, as_html, as_text
from cluesmith.builtin.sudoku.geometry import STANDARD, Sector
from cluesmith.engine import InputError, Puzzle, Table


class Fish(Sides):
    """Two multisets of sectors. `Fish("r35", "c69")` is `Fish.parse("r35/c69")`.

    Fish are equal if they have the same sectors, and `equivalent` if they have the same excesses.

    Args:
        bases: Rows, columns and boxes, as in `r12c5b9`. One may be repeated.
        covers: The same, for the other side.
    """

    def __init__(self, bases: str | Iterable[Sector], covers: str | Iterable[Sector]) -> None:
        super().__init__(_sectors(bases), _sectors(covers))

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

    def __repr__(self) -> str:
        return f"Fish({spell(self.bases)!r}, {spell(self.covers)!r})"

    @property
    def excess(self) -> Table[int]:
        """Each cell's covers less its bases, in nine rows."""
        return STANDARD.grid.table({cell: self.excess_at[cell] for cell in STANDARD.grid.cells})

    @property
    def pattern(self) -> str:
        """81 characters: / where the digit must be absent, * where it is then false, else a dot."""
        return "".join(map(self._symbol, chain(*self.excess)))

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

    def on(self, position: Puzzle | Diagram, digit: int | None = None) -> FishVerdict["Fish"]:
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

    def cover(self, sectors: str | Iterable[Sector]) -> Self:
        """With more covers. Each costs a fin sector.

        Args:
            sectors: Rows, columns and boxes, as in `r12c5b9`.
        """
        return super().cover(_sectors(sectors))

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
        bases, covers = held(self.bases), held(self.covers)
        return {
            "bases/covers": [f"{bases[cell]}/{covers[cell]}" for cell in STANDARD.grid.cells],
            "excess": [f"{excess:+}" if excess else "0" for excess in chain(*self.excess)],
            "hidden pattern": self.pattern,
        }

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


def _sectors(sectors: str | Iterable[Sector]) -> Sectors:
    return tuple(sorted(read_sectors(sectors) if isinstance(sectors, str) else sectors))


def _with_fins_covered(fish: Fish, written: Written) -> list[Fish]:
    """The fish that take in the written fins and reach the written targets: nearly always one."""
    if not fish.obstacles(written.fins):
        return [fish]
    ways = completions(fish, written.fins, written.targets or STANDARD.grid.cells)
    return [way.fish for way in (ways if written.targets else ways[:1])] or [fish]
