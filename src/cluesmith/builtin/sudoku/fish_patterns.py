"""The fish that players know by their look, each with the argument that a player would give.

A pattern is read off the digit's places in the bases, and not off the covers, since several sets
of covers can stand for one pattern. Nor does it matter how a base is named: if a box and a row
have the same places, either will do.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from cluesmith.builtin.sudoku.board import KINDS, PEERS, SECTORS, SECTORS_OF, Sector
from cluesmith.builtin.sudoku.cellsets import cells_of, seeing_all
from cluesmith.builtin.sudoku.fish import Fish, name_by_size
from cluesmith.builtin.sudoku.phrases import chain_arrows, one_of, sectors_in_words
from cluesmith.drawing import Arrow, Highlight, Shape
from cluesmith.engine import Candidates, Cell, Finding, either, listed


class FishMove(Struct, frozen=True, dict=True):
    """A valid `fish` on a `digit`, and the `targets` that it removes from the candidates `left`.

    In a `listing`, where no move is taken, a pattern may remove more than this one fish does.
    """

    fish: Fish
    digit: int
    left: Candidates
    targets: Sequence[Cell]
    listing: bool = False

    def places_in(self, sector: Sector) -> list[Cell]:
        """The cells of this `sector` that may hold the digit."""
        return [cell for cell in sector.cells if self.digit in self.left[cell]]

    @cached_property
    def base_cells(self) -> list[Cell]:
        return list(dict.fromkeys(cell for base in self.fish.bases for cell in base.cells))

    @cached_property
    def places(self) -> list[Cell]:
        """The digit's places in the bases."""
        return [cell for cell in self.base_cells if self.digit in self.left[cell]]

    def finding(
        self, name: str, text: str, shapes: Sequence[Shape], absent: Iterable[Cell] = ()
    ) -> Finding:
        """The move, or with no targets the contradiction.

        Args:
            name: Its technique, if it has one.
            text: Its words.
            shapes: What its picture shows besides the bases and the places in them.
            absent: Cells whose loss of the digit the words use, beyond what the fish itself does.
        """
        fish, digit = self.fish, self.digit
        uncovered = [cell for cell in self.base_cells if fish.excess_at[cell] < 0]
        return Finding(
            removed=[(cell, digit) for cell in self.targets],
            text=text,
            where=f"the {digit}s of {sectors_in_words(list(dict.fromkeys(fish.bases)))}",
            focus=self.base_cells,
            needs=[(cell, digit) for cell in dict.fromkeys([*uncovered, *absent])],
            length=fish.size,
            fish=str(fish),
            shapes=shapes,
            technique=name,
            because=self.places,
        )


def as_pattern(move: FishMove) -> Finding | None:
    """The `move` under the most specific name that players have for it, if they have one."""
    ways = [way for way in _with_equal_bases(move) if _is_plain(way)]
    for pattern in (_locked, _basic, _skyscraper, _finned, _kite, _empty_rectangle, _turbot):
        for way in ways:
            if finding := pattern(way):
                return finding
    return _with_one_base(move) if move.listing else None


def _with_one_base(move: FishMove) -> Finding | None:
    """A fish whose bases do all its work one by one is listed as the first of those."""
    singly = []
    for base in move.fish.bases:
        for cover in _sectors_holding(move.places_in(base)):
            if targets := [cell for cell in move.places_in(cover) if cell not in base.cells]:
                singly.append(replace(move, fish=Fish([base], [cover]), targets=targets))
    if singly and {cell for each in singly for cell in each.targets}.issuperset(move.targets):
        return _locked(singly[0])
    return None


def _with_equal_bases(move: FishMove) -> Iterator[FishMove]:
    """The move as it is, and then with each choice of other sectors that have the same places."""
    choices = []
    for base in move.fish.bases:
        places = move.places_in(base)
        others = [s for s in _sectors_holding(places) if s not in (base, *move.fish.covers)]
        choices.append([base, *(s for s in others if move.places_in(s) == places)])
    for bases in product(*choices):
        yield replace(move, fish=Fish(bases, move.fish.covers))


def _is_plain(move: FishMove) -> bool:
    """Whether every base has places, none of which is in a second base or is a target."""
    sizes = [len(move.places_in(base)) for base in move.fish.bases]
    apart = sum(sizes) == len(move.places) and set(move.targets).isdisjoint(move.places)
    return all(sizes) and apart


def _sectors_holding(cells: Iterable[Cell]) -> list[Sector]:
    """The row, the column and the box that hold all these cells, or as many of them as do."""
    holding = list(SECTORS)
    for cell in cells:
        holding = [sector for sector in SECTORS_OF[cell] if sector in holding]
    return holding


def _highlights(move: FishMove, covers: Sequence[Sector]) -> list[Highlight]:
    """These covers, and the places that they take in."""
    covered = [cell for cover in covers for cell in cover.cells]
    places = [Highlight(cell, "base") for cell in move.places if cell in covered]
    return places + [Highlight(cell, "cover") for cell in covered]


# One base.


def _locked(move: FishMove) -> Finding | None:
    if move.fish.size != 1 or move.fish.fin_sectors:
        return None
    [base], [cover], digit = move.fish.bases, move.fish.covers, move.digit
    if base.kind == "b":
        name = "Pointing"
    elif cover.kind == "b":
        name = "Claiming"
    else:  # Two lines meet in one cell, so this is a single that has not been entered.
        name = move.fish.name
    text = f"the {digit} of {base} must be in {cover}, so {digit} leaves {listed(move.targets)}"
    return move.finding(name, f"{name}: {text}.", _highlights(move, [cover]))


# Rows against columns, or columns against rows.


def _crossing(move: FishMove, cells: Iterable[Cell]) -> list[Sector]:
    """The lines through these cells that cross the bases, if those are parallel lines."""
    across = {frozenset("r"): "c", frozenset("c"): "r"}
    kind = across.get(frozenset(base.kind for base in move.fish.bases))
    return sorted({sector for cell in cells for sector in SECTORS_OF[cell] if sector.kind == kind})


def _basic(move: FishMove) -> Finding | None:
    lines = _crossing(move, [*move.places, *move.targets])
    if len(lines) != move.fish.size:
        return None
    digit, name = move.digit, name_by_size(len(lines))
    text = (
        f"{name}: in {sectors_in_words(move.fish.bases)}, {digit} fits only in "
        f"{sectors_in_words(lines)}. So {digit} leaves the rest of those {KINDS[lines[0].kind]}s: "
        f"{listed(move.targets)}."
    )
    return move.finding(name, text, _highlights(move, lines), _outside(move, lines))


def _finned(move: FishMove) -> Finding | None:
    """A basic fish but for its fins, which share a box with the targets.

    It is Sashimi if some base has at most one place that is no fin.
    """
    boxes = [sector for sector in _sectors_holding(move.targets) if sector.kind == "b"]
    if not boxes or move.fish.size == 1:
        return None
    beyond = [cell for cell in move.places if cell not in boxes[0].cells]
    lines = _crossing(move, [*beyond, *move.targets])
    if len(lines) != move.fish.size:
        return None
    outside = _outside(move, lines)
    fins = [cell for cell in outside if cell in move.places]
    thinnest = min(len(set(move.places_in(base)) - set(fins)) for base in move.fish.bases)
    digit = move.digit
    name = f"{'Finned' if thinnest > 1 else 'Sashimi'} {name_by_size(len(lines))}"
    the_fins, a_fin = ("the fin", "the fin") if len(fins) == 1 else ("the fins", "a fin")
    text = (
        f"{name}: in {sectors_in_words(move.fish.bases)}, {digit} fits only in "
        f"{sectors_in_words(lines)}, or in {the_fins} {listed(fins)}. Either {a_fin} is {digit}, "
        f"or {digit} leaves the rest of those {KINDS[lines[0].kind]}s. "
        f"Both ways, it leaves {listed(move.targets)}."
    )
    absent = (cell for cell in outside if cell not in fins)
    return move.finding(name, text, _highlights(move, lines), absent)


def _outside(move: FishMove, lines: Sequence[Sector]) -> list[Cell]:
    return [cell for cell in move.base_cells if set(SECTORS_OF[cell]).isdisjoint(lines)]


# Two strong links.


class _Links(Struct, frozen=True):
    """Two bases, whose places are `tips`, which see the targets, or else lie in one `joint`.

    . 4 . | . . . | 4 . .     The bases are row 1 and column 1, and the joint is box 1.
    4 . . | . . . | . . .     It has one 4, so at least one base has its 4 in a tip:
    . . . | . . . | . . .     r1c7 or r4c1. The target * sees both.
    ------+-------+------
    4 . . | . . . | * . .
    """

    move: FishMove
    joint: Sector
    tips: Sequence[Cell]

    @property
    def kinds(self) -> str:
        """Those of the bases, and then that of the joint: "rcb" above."""
        return "".join(sector.kind for sector in (*self.move.fish.bases, self.joint))

    def finding(self, name: str) -> Finding:
        """The move, under this `name`."""
        move, (one, other) = self.move, self.move.fish.bases
        text = (
            f"{name} on {move.digit}: {one} has it in {either(move.places_in(one))}, and {other} "
            f"in {either(move.places_in(other))}. They cannot both have it in {self.joint}, "
            f"so {one_of(self.tips, move.digit, move.targets)}."
        )
        absent = (cell for cell in move.base_cells if cell not in move.places)
        return move.finding(name, text, self._arrows(), absent)

    def _arrows(self) -> list[Arrow]:
        """From the tips of one base, through the joint, to the tips of the other."""
        one, other = map(self.move.places_in, self.move.fish.bases)
        nodes = [
            [cell for cell in one if cell in self.tips],
            [cell for cell in one if cell not in self.tips],
            [cell for cell in other if cell not in self.tips],
            [cell for cell in other if cell in self.tips],
        ]
        return chain_arrows([(cell, self.move.digit) for cell in node] for node in nodes)


def _links(move: FishMove) -> Iterator[_Links]:
    """The fish as two strong links, once for each sector that joins them."""
    if move.fish.size != 2:
        return
    one, other = map(move.places_in, move.fish.bases)
    for joint in sorted({s for ends in product(one, other) for s in _sectors_holding(ends)}):
        tips = [cell for cell in one + other if cell not in joint.cells]
        on_both_sides = not set(tips).isdisjoint(one) and not set(tips).isdisjoint(other)
        if on_both_sides and all(PEERS[tip].issuperset(move.targets) for tip in tips):
            yield _Links(move, joint, tips)


def _skyscraper(move: FishMove) -> Finding | None:
    """Two parallel lines with two places each, joined by a line across them.

    It may have targets beside each tip. Those beside one and those beside the other are two fish.
    """
    for links in _links(move):
        if links.kinds in ("rrc", "ccr") and len(move.places) == 4:
            if move.listing:
                seeing = [c for c in cells_of(seeing_all(links.tips)) if c not in move.places]
                targets = [cell for cell in seeing if move.digit in move.left[cell]]
                return replace(links, move=replace(move, targets=targets)).finding("Skyscraper")
            return links.finding("Skyscraper")
    return None


def _kite(move: FishMove) -> Finding | None:
    """A row and a column, joined by a box."""
    for links in _links(move):
        if links.kinds == "rcb":
            return links.finding("2-String Kite")
    return None


def _empty_rectangle(move: FishMove) -> Finding | None:
    """A line with two places, joined to a box whose places lie in one row and one column."""
    for links in _links(move):
        if links.kinds in ("rbc", "cbr"):
            line, box = move.fish.bases
            far_side = [*(cell for cell in links.tips if cell in box.cells), *move.targets]
            in_line = any(sector.kind == line.kind for sector in _sectors_holding(far_side))
            if in_line and len(move.places_in(line)) == 2:
                return links.finding("Empty Rectangle")
    return None


def _turbot(move: FishMove) -> Finding | None:
    for links in _links(move):
        return links.finding("Turbot Fish")
    return None
