"""Subsets and fish, in words."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import cast

from cluesmith.builtin.sudoku.board import GRID, KINDS, SECTORS, SECTORS_OF, Sector
from cluesmith.builtin.sudoku.counts import sectors_of
from cluesmith.builtin.sudoku.fish import Fish
from cluesmith.engine import (
    About,
    BaseAndCover,
    Candidates,
    Cell,
    Deduction,
    Finding,
    are,
    counted,
    either,
    listed,
    literals_in,
    sentence,
)

_SUBSETS = {2: "pair", 3: "triple", 4: "quad"}
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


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
            fact = f"in {self.sector}, the digits {listed(digits)} fit only in {listed(cells)}"
            ending = f"They fill those cells, so {deduction.effects}."
        else:
            fact = f"in {self.sector}, {listed(cells)} can only be {either(digits)}"
            ending = f"They use those digits up, so {deduction.effects}."
        if len(covers) < len(bases):
            text = sentence(f"{fact}, which is too few to go round.")
        elif deduction.contradiction:
            starved = (c for c in self.sector.cells if set(deduction.before[c]) <= set(digits))
            victim = next(cell for cell in starved if cell not in cells)
            text = sentence(f"{fact}, which leaves nothing for {victim}.")
        else:
            name = f"{'Hidden' if self.hidden else 'Naked'} {_SUBSETS[len(bases)]}"
            text = f"{name}: {fact}. {ending}"
        removed, needs = literals_in(deduction.removed), literals_in(deduction.reason)
        return Finding(removed, text, str(self), self.sector.cells, needs)


class FishOf(About, frozen=True):
    digit: int

    def __str__(self) -> str:
        return f"the {self.digit}s"

    def tell(self, deduction: Deduction) -> Finding:
        if deduction.witness:
            bases, covers = cast(BaseAndCover, deduction.constraint).fish(deduction.witness)
            fish = Fish(sectors_of(bases), sectors_of(covers))
        else:
            fish = next(self._cyclopsfish(deduction))
        targets = [cell for cell in GRID.cells if cell in deduction.removed]
        finding = tell_fish(fish, self.digit, deduction.before, targets)
        return replace(finding, needs=literals_in(deduction.reason))

    def _cyclopsfish(self, deduction: Deduction) -> Iterator[Fish]:
        """The steps inside a probe come with no witness, but their reason shows the fish."""
        left, reason = deduction.before, deduction.reason
        absent = {cell for cell in reason if self.digit in reason[cell]}
        for base in SECTORS:
            rest = [cell for cell in base.cells if cell not in absent]
            if not rest:
                yield Fish([base], [])
            for cover in SECTORS_OF[rest[0]]:
                outside = set(cover.cells) - set(base.cells)
                placed = any(left[cell] == (self.digit,) for cell in outside)
                acts = placed if deduction.contradiction else outside.issuperset(deduction.removed)
                if acts and set(rest) <= set(cover.cells):
                    yield Fish([base], [cover])


def tell_fish(fish: Fish, digit: int, left: Candidates, targets: Sequence[Cell]) -> Finding:
    """A valid fish that removes these targets. With none it is a contradiction."""
    if not fish.covers:
        text = f"The {digit} of {_named(fish.bases)} has no place left."
    elif not targets:
        text = f"{sentence(_premise(fish, digit, left))} {_clash(fish, digit, left)}"
    else:
        text = f"{_title(fish)}: {_premise(fish, digit, left)} {_conclusion(fish, digit, targets)}"
    return Finding(
        removed=[(cell, digit) for cell in targets],
        text=text,
        where=f"the {digit}s of {_named(list(dict.fromkeys(fish.bases)))}",
        focus=list(dict.fromkeys(cell for base in fish.bases for cell in base.cells)),
        needs=[(cell, digit) for cell, excess in fish.excess_at.items() if excess < 0],
        length=fish.size,
        fish=str(fish),
        shapes=fish.highlights(),
    )


def _title(fish: Fish) -> str:
    if fish.size == 1 and not fish.fin_sectors:
        return f"{'Pointing' if fish.bases[0].kind == 'b' else 'Claiming'} ({fish.name} {fish})"
    return f"{fish.name} {fish}"


def _premise(fish: Fish, digit: int, left: Candidates) -> str:
    bases, covers = _named(fish.bases), _named(fish.covers, "or")
    if fish.size == 1:
        places = [cell for cell in fish.bases[0].cells if digit in left[cell]]
        return f"the {digit} of {bases} is in {either(places)}, and so in {covers}."
    shared = Counter(cell for base in fish.bases for cell in base.cells if digit in left[cell])
    text = f"{bases} hold {_number(fish.size)} {digit}s, and every place for them lies in {covers}."
    if doubled := sorted(cell for cell, times in shared.items() if times > 1):
        text += f" ({are(doubled, 'counted more than once')}, and covered as often.)"
    return text


def _conclusion(fish: Fish, digit: int, targets: Sequence[Cell]) -> str:
    leaves = f"{digit} leaves {listed(targets)}"
    if fish.size == 1 and not fish.fin_sectors:
        return f"{sentence(str(fish.covers[0]))} has no other, so {leaves}."
    room = f"Those have room for {_number(len(fish.covers))}"
    if not fish.fin_sectors:
        return f"{room}, with none to spare, so {leaves}."
    taken = _number(min(fish.excess_at[cell] for cell in targets))
    return (
        f"{room}, with {_number(fish.fin_sectors)} to spare. Placing {digit} in {either(targets)} "
        f"would use up {taken}, so {leaves}."
    )


def _clash(fish: Fish, digit: int, left: Candidates) -> str:
    if fish.fin_sectors < 0:
        return f"That is room for only {_number(len(fish.covers))}."
    excluded = (cell for cell, excess in fish.excess_at.items() if excess > fish.fin_sectors)
    placed = next(cell for cell in excluded if left[cell] == (digit,))
    return f"That leaves no room for the {digit} in {placed}."


def _number(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)


def _named(sectors: Sequence[Sector], joint: str = "and") -> str:
    """Sectors in words: "rows 3 and 4", "row 3 (counted twice), row 4 and column 8"."""
    times = Counter(sectors)
    if len(times) == len(sectors) > 1 and len({sector.kind for sector in sectors}) == 1:
        noun = KINDS[sectors[0].kind]
        noun = noun if joint == "or" else counted(len(sectors), noun).split()[1]
        return f"{noun} {listed((sector.number for sector in sectors), joint)}"
    return listed((f"{sector}{_times(n)}" for sector, n in times.items()), joint)


def _times(times: int) -> str:
    return "" if times == 1 else f" (counted {'twice' if times == 2 else f'{times} times'})"
