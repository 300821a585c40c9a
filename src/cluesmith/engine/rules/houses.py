"""The rule that most digit puzzles share: a row, a column or a region holds each digit once."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, Protocol

from cluesmith.engine import kernel
from cluesmith.engine.board.values import Literal, Values
from cluesmith.engine.phrases import either, listed, sentence
from cluesmith.engine.rules.constraints import Exactly, Family
from cluesmith.engine.rules.wording import Deduction, Finding, Routine, literals_in
from cluesmith.grid import Cell, Place


class House(Protocol):
    """Some cells with a name, such as a `Line` or a `Region`."""

    @property
    def cells(self) -> Sequence[Cell]: ...


class DigitIn(Routine, frozen=True):
    digit: int
    house: House

    def __str__(self) -> str:
        return str(self.house)

    def tell(self, deduction: Deduction) -> Finding:
        if deduction.contradiction or self.is_trivial(deduction):
            return super().tell(deduction)
        if deduction.certain([(cell, self.digit) for cell in self.house.cells]):
            return naked_single(deduction, self.house.cells)
        return self._hidden_single(deduction)

    def say(self, deduction: Deduction) -> str:
        digit, house = self.digit, self.house
        placed = deduction.certain([(cell, digit) for cell in house.cells])
        if len(placed) > 1:
            return f"{house} has {digit} in both {placed[0]} and {placed[1]}."
        if not placed:
            return f"{house} has no place for its {digit}."
        gone = listed(deduction.removed)
        return f"{house} has its {digit} in {placed[0]}, so {digit} leaves {gone}."

    def _hidden_single(self, deduction: Deduction) -> Finding:
        digit, house = self.digit, self.house
        [home] = deduction.removed
        blank = [c for c in house.cells if c != home and not _is_filled(deduction, c)]
        seen = {cell: holders for cell in blank if (holders := _holders(deduction, cell, digit))}
        causes = _fewest_covering(list(seen.values()))
        lost = [cell for cell in blank if cell not in seen]
        text = f"the {digit} of {house} can only be in {home}"
        if not deduction.supposing:
            reasons = []
            if lost:
                reasons.append(f"{listed(lost)} cannot be {digit}")
            if causes:
                subject = "the other blank cells see" if len(seen) > 1 else f"{listed(seen)} sees"
                reasons.append(f"{subject} the {digit} in {either(causes)}")
            text += f": {', and '.join(reasons)}" if reasons else ", its last blank cell"
        return Finding(
            removed=literals_in(deduction.removed),
            text=sentence(f"{text}."),
            where=str(house),
            focus=house.cells,
            because=causes or [home],
            needs=literals_in(deduction.reason),
            technique="Hidden Single",
            recalls=[(cell, digit) for cell in lost],
        )


def naked_single(deduction: Deduction, near: Sequence[Cell] = ()) -> Finding:
    """A strike that leaves a cell one digit. What it sees is told: its peers, and those `near`.

    Args:
        deduction: The strike.
        near: Cells that it sees, for a genre that does not name its `peers`.
    """
    board, left = deduction.board, deduction.before
    entries = {p: v for p, v in deduction.placed.items() if _is_entry(board, (v,))}
    sentences = []
    causes: list[Place] = []
    recalls: list[Literal] = []
    for cell, digit in entries.items():
        rivals = [value for value in deduction.unknowns[cell] if value != digit]
        seen_cells = (*deduction.peers(cell), *near)
        holder = {left[p][0]: p for p in seen_cells if _is_filled(deduction, p)}
        seen = [value for value in rivals if value in holder]
        causes += (holder[value] for value in seen)
        recalls += ((cell, v) for v in rivals if v not in holder and _is_entry(board, (v,)))
        # Values that share a face, such as those of an empty cell, are told as one.
        lost = dict.fromkeys(board.describe(cell, v).split()[0] for v in rivals if v not in holder)
        unseen = either(lost)
        if deduction.supposing:
            sentences.append(f"{cell} can only be {digit}.")
        elif lost and not seen:
            sentences.append(f"{cell} cannot be {unseen}, so it is {digit}.")
        elif lost:
            sentences.append(
                f"{cell} sees {listed(seen)}, and cannot be {unseen}. So it is {digit}."
            )
        elif len(seen) > 2:
            sentences.append(f"{cell} sees every digit but {digit}.")
        else:
            sentences.append(f"{cell} sees {listed(seen)}, so it can only be {digit}.")
    return Finding(
        removed=literals_in(deduction.removed),
        text=" ".join(sentences),
        where=listed(entries),
        focus=list(entries),
        because=causes,
        needs=literals_in(deduction.reason),
        technique="Naked Single",
        recalls=recalls,
    )


def _is_entry(board: Any, left: Values) -> bool:
    return len(left) == 1 and board.face_of(left[0]) == board.name_of(left[0])


def _is_filled(deduction: Deduction, place: Place) -> bool:
    return place not in deduction.unwritten and _is_entry(deduction.board, deduction.before[place])


def _holders(deduction: Deduction, cell: Cell, digit: int) -> list[Place]:
    """The peers of a cell that hold the digit."""
    same = (peer for peer in deduction.peers(cell) if deduction.before[peer] == (digit,))
    return [peer for peer in same if peer not in deduction.unwritten]


def _fewest_covering(choices: list[list[Place]]) -> list[Place]:
    """Few places, with at least one from each list."""
    chosen: list[Place] = []
    while choices:
        counts = Counter(place for places in choices for place in places)
        chosen.append(max(sorted(counts), key=counts.__getitem__))
        choices = [places for places in choices if chosen[-1] not in places]
    return sorted(chosen)


class OnceEach(Family, frozen=True):
    """Each of the digits has exactly one home in the house."""

    house: House
    digits: Sequence[int]

    def __len__(self) -> int:
        return len(self.digits)

    def __getitem__(self, at: int) -> Exactly:
        digit, house = self.digits[at], self.house
        return Exactly(1, [(cell, digit) for cell in house.cells], about=DigitIn(digit, house))

    def post(self, model: kernel.Model, rung: int) -> None:
        model.once_each(rung, self.house.cells, self.digits)
