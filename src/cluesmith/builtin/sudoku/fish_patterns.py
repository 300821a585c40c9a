"""The fish that players know by their look, each with the argument that a player would give.

A pattern is read off the digit's places in the bases, and not off the covers, since several sets
of covers can stand for one pattern. Nor does it matter how a base is named: if a box and a row
have the same places, either will do.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

from cluesmith.builtin.sudoku.board import KINDS, PEERS, SECTORS, SECTORS_OF, Sector
from cluesmith.builtin.sudoku.cellsets import cells_of, seeing_all
from cluesmith.builtin.sudoku.fish import Fish, name_by_size
from cluesmith.builtin.sudoku.phrases import chain_arrows, one_of, sectors_in_words
from cluesmith.drawing import Arrow, Highlight, Shape
from cluesmith.engine import Candidates, Cell, Finding, either, listed


@dataclass(frozen=True)
class Catch:
    """A valid `fish` on a `digit`, and the `targets` that it removes from the candidates `left`.

    If it is only `listed`, and not taken, a pattern may remove more than this one fish does.
    """

    fish: Fish
    digit: int
    left: Candidates
    targets: Sequence[Cell]
    listed: bool = False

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


def as_pattern(catch: Catch) -> Finding | None:
    """The `catch` under the most specific name that players have for it, if they have one."""
    ways = [way for way in _with_equal_bases(catch) if _is_plain(way)]
    for pattern in (_locked, _basic, _skyscraper, _finned, _kite, _empty_rectangle, _turbot):
        for way in ways:
            if finding := pattern(way):
                return finding
    return _with_one_base(catch) if catch.listed else None


def _with_one_base(catch: Catch) -> Finding | None:
    """A fish whose bases do all its work one by one is listed as the first of those."""
    singly = []
    for base in catch.fish.bases:
        for cover in _sectors_holding(catch.places_in(base)):
            if targets := [cell for cell in catch.places_in(cover) if cell not in base.cells]:
                singly.append(replace(catch, fish=Fish([base], [cover]), targets=targets))
    if singly and {cell for each in singly for cell in each.targets}.issuperset(catch.targets):
        return _locked(singly[0])
    return None


def _with_equal_bases(catch: Catch) -> Iterator[Catch]:
    """The catch itself, and then with each choice of other sectors that have the same places."""
    choices = []
    for base in catch.fish.bases:
        places = catch.places_in(base)
        others = [s for s in _sectors_holding(places) if s not in (base, *catch.fish.covers)]
        choices.append([base, *(s for s in others if catch.places_in(s) == places)])
    for bases in product(*choices):
        yield replace(catch, fish=Fish(bases, catch.fish.covers))


def _is_plain(catch: Catch) -> bool:
    """Whether every base has places, none of which is in a second base or is a target."""
    sizes = [len(catch.places_in(base)) for base in catch.fish.bases]
    apart = sum(sizes) == len(catch.places) and set(catch.targets).isdisjoint(catch.places)
    return all(sizes) and apart


def _sectors_holding(cells: Iterable[Cell]) -> list[Sector]:
    """The row, the column and the box that hold all these cells, or as many of them as do."""
    holding = list(SECTORS)
    for cell in cells:
        holding = [sector for sector in SECTORS_OF[cell] if sector in holding]
    return holding


def _lit(catch: Catch, covers: Sequence[Sector]) -> list[Highlight]:
    """These covers, and the places that they take in."""
    covered = [cell for cover in covers for cell in cover.cells]
    places = [Highlight(cell, "base") for cell in catch.places if cell in covered]
    return places + [Highlight(cell, "cover") for cell in covered]


# One base.


def _locked(catch: Catch) -> Finding | None:
    if catch.fish.size != 1 or catch.fish.fin_sectors:
        return None
    [base], [cover], digit = catch.fish.bases, catch.fish.covers, catch.digit
    if base.kind == "b":
        name = "Pointing"
    elif cover.kind == "b":
        name = "Claiming"
    else:  # Two lines meet in one cell, so this is a single that has not been entered.
        name = catch.fish.name
    text = f"the {digit} of {base} must be in {cover}, so {digit} leaves {listed(catch.targets)}"
    return catch.finding(name, f"{name}: {text}.", _lit(catch, [cover]))


# Rows against columns, or columns against rows.


def _crossing(catch: Catch, cells: Iterable[Cell]) -> list[Sector]:
    """The lines through these cells that cross the bases, if those are parallel lines."""
    across = {frozenset("r"): "c", frozenset("c"): "r"}
    kind = across.get(frozenset(base.kind for base in catch.fish.bases))
    return sorted({sector for cell in cells for sector in SECTORS_OF[cell] if sector.kind == kind})


def _basic(catch: Catch) -> Finding | None:
    lines = _crossing(catch, [*catch.places, *catch.targets])
    if len(lines) != catch.fish.size:
        return None
    digit, name = catch.digit, name_by_size(len(lines))
    text = (
        f"{name}: in {sectors_in_words(catch.fish.bases)}, {digit} fits only in "
        f"{sectors_in_words(lines)}. So {digit} leaves the rest of those {KINDS[lines[0].kind]}s: "
        f"{listed(catch.targets)}."
    )
    return catch.finding(name, text, _lit(catch, lines), _outside(catch, lines))


def _finned(catch: Catch) -> Finding | None:
    """A basic fish but for its fins, which share a box with the targets.

    It is Sashimi if some base has at most one place that is no fin.
    """
    boxes = [sector for sector in _sectors_holding(catch.targets) if sector.kind == "b"]
    if not boxes or catch.fish.size == 1:
        return None
    beyond = [cell for cell in catch.places if cell not in boxes[0].cells]
    lines = _crossing(catch, [*beyond, *catch.targets])
    if len(lines) != catch.fish.size:
        return None
    outside = _outside(catch, lines)
    fins = [cell for cell in outside if cell in catch.places]
    thinnest = min(len(set(catch.places_in(base)) - set(fins)) for base in catch.fish.bases)
    digit = catch.digit
    name = f"{'Finned' if thinnest > 1 else 'Sashimi'} {name_by_size(len(lines))}"
    the_fins, a_fin = ("the fin", "the fin") if len(fins) == 1 else ("the fins", "a fin")
    text = (
        f"{name}: in {sectors_in_words(catch.fish.bases)}, {digit} fits only in "
        f"{sectors_in_words(lines)}, or in {the_fins} {listed(fins)}. Either {a_fin} is {digit}, "
        f"or {digit} leaves the rest of those {KINDS[lines[0].kind]}s. "
        f"Both ways, it leaves {listed(catch.targets)}."
    )
    return catch.finding(
        name, text, _lit(catch, lines), (cell for cell in outside if cell not in fins)
    )


def _outside(catch: Catch, lines: Sequence[Sector]) -> list[Cell]:
    return [cell for cell in catch.base_cells if set(SECTORS_OF[cell]).isdisjoint(lines)]


# Two strong links.


@dataclass(frozen=True)
class _Links:
    """Two bases, whose places are `tips`, which see the targets, or else lie in one `joint`.

    . 4 . | . . . | 4 . .     The bases are row 1 and column 1, and the joint is box 1.
    4 . . | . . . | . . .     It has one 4, so at least one base has its 4 in a tip:
    . . . | . . . | . . .     r1c7 or r4c1. The target * sees both.
    ------+-------+------
    4 . . | . . . | * . .
    """

    catch: Catch
    joint: Sector
    tips: Sequence[Cell]

    @property
    def kinds(self) -> str:
        """Those of the bases, and then that of the joint: "rcb" above."""
        return "".join(sector.kind for sector in (*self.catch.fish.bases, self.joint))

    def finding(self, name: str) -> Finding:
        """The move, under this `name`."""
        catch, (one, other) = self.catch, self.catch.fish.bases
        text = (
            f"{name} on {catch.digit}: {one} has it in {either(catch.places_in(one))}, and {other} "
            f"in {either(catch.places_in(other))}. They cannot both have it in {self.joint}, "
            f"so {one_of(self.tips, catch.digit, catch.targets)}."
        )
        absent = (cell for cell in catch.base_cells if cell not in catch.places)
        return catch.finding(name, text, self._arrows(), absent)

    def _arrows(self) -> list[Arrow]:
        """From the tips of one base, through the joint, to the tips of the other."""
        one, other = map(self.catch.places_in, self.catch.fish.bases)
        nodes = [
            [cell for cell in one if cell in self.tips],
            [cell for cell in one if cell not in self.tips],
            [cell for cell in other if cell not in self.tips],
            [cell for cell in other if cell in self.tips],
        ]
        return chain_arrows([(cell, self.catch.digit) for cell in node] for node in nodes)


def _links(catch: Catch) -> Iterator[_Links]:
    """The catch as two strong links, once for each sector that joins them."""
    if catch.fish.size != 2:
        return
    one, other = map(catch.places_in, catch.fish.bases)
    for joint in sorted({s for ends in product(one, other) for s in _sectors_holding(ends)}):
        tips = [cell for cell in one + other if cell not in joint.cells]
        on_both_sides = not set(tips).isdisjoint(one) and not set(tips).isdisjoint(other)
        if on_both_sides and all(PEERS[tip].issuperset(catch.targets) for tip in tips):
            yield _Links(catch, joint, tips)


def _skyscraper(catch: Catch) -> Finding | None:
    """Two parallel lines with two places each, joined by a line across them.

    It may have targets beside each tip. Those beside one and those beside the other are two fish.
    """
    for links in _links(catch):
        if links.kinds in ("rrc", "ccr") and len(catch.places) == 4:
            if catch.listed:
                seeing = [c for c in cells_of(seeing_all(links.tips)) if c not in catch.places]
                targets = [cell for cell in seeing if catch.digit in catch.left[cell]]
                return replace(links, catch=replace(catch, targets=targets)).finding("Skyscraper")
            return links.finding("Skyscraper")
    return None


def _kite(catch: Catch) -> Finding | None:
    """A row and a column, joined by a box."""
    for links in _links(catch):
        if links.kinds == "rcb":
            return links.finding("2-String Kite")
    return None


def _empty_rectangle(catch: Catch) -> Finding | None:
    """A line with two places, joined to a box whose places lie in one row and one column."""
    for links in _links(catch):
        if links.kinds in ("rbc", "cbr"):
            line, box = catch.fish.bases
            far_side = [*(cell for cell in links.tips if cell in box.cells), *catch.targets]
            in_line = any(sector.kind == line.kind for sector in _sectors_holding(far_side))
            if in_line and len(catch.places_in(line)) == 2:
                return links.finding("Empty Rectangle")
    return None


def _turbot(catch: Catch) -> Finding | None:
    for links in _links(catch):
        return links.finding("Turbot Fish")
    return None
