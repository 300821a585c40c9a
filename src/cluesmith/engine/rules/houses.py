"""The rule that most digit puzzles share: a row, a column or a region holds each digit once."""

from collections.abc import Sequence
from typing import Any, Protocol

from cluesmith.engine import kernel
from cluesmith.engine.board.values import Literal, Values, literals_in
from cluesmith.engine.phrases import are, either, listed
from cluesmith.engine.rules.constraint import Deduction, Family, Routine
from cluesmith.engine.rules.constraints import Exactly
from cluesmith.engine.rules.finding import Finding
from cluesmith.engine.subsets import hitting_set
from cluesmith.engine.wording import HIDDEN_SINGLE, NAKED_SINGLE, Phrase, all_of, sentences, wording
from cluesmith.grid import Cell, Place


class House(Protocol):
    """Some cells with a name, such as a `Line` or a `Region`."""

    @property
    def cells(self) -> Sequence[Cell]: ...


class DigitIn(Routine, frozen=True):
    """One digit's places in one house."""

    digit: int
    house: House

    def __str__(self) -> str:
        return str(self.house)

    def tell(self, deduction: Deduction) -> Finding:
        if deduction.contradiction or self.is_trivial(deduction):
            return super().tell(deduction)
        if self._holders(deduction):
            return naked_single(deduction, self.house.cells)
        return self._hidden_single(deduction)

    def say(self, deduction: Deduction) -> Phrase:
        holders = self._holders(deduction)
        if len(holders) > 1:
            return _twice(self.house, self.digit, *holders[:2])
        if holders:
            return _leaves(self.house, self.digit, holders[0], list(deduction.removed))
        blank = [cell for cell in self.house.cells if not _is_filled(deduction, cell)]
        return _no_place(self.house, self.digit, self._why_not(deduction, blank)[0])

    def _holders(self, deduction: Deduction) -> list[Place]:
        return deduction.certain([(cell, self.digit) for cell in self.house.cells])

    def _hidden_single(self, deduction: Deduction) -> Finding:
        [home] = deduction.removed
        blank = [c for c in self.house.cells if c != home and not _is_filled(deduction, c)]
        why, causes, struck = self._why_not(deduction, blank)
        # A cell that is taken for filled, or for the cause, must have lost all else.
        filled = [c for c in (*self.house.cells, *causes) if c != home and c not in blank]
        return Finding(
            removed=literals_in(deduction.removed),
            text=_only_home(self.digit, self.house, home, why),
            where=self.house,
            focus=self.house.cells,
            because=causes or [home],
            needs=list(dict.fromkeys(literals_in(deduction.reason) + deduction.lost_in(filled))),
            technique=HIDDEN_SINGLE,
            recalls=[(cell, self.digit) for cell in struck],
        )

    def _why_not(
        self, deduction: Deduction, blank: Sequence[Cell]
    ) -> tuple[Phrase | None, list[Place], list[Cell]]:
        """Why these cells lack the digit; the holders that they see; and those that see none."""
        digit = self.digit
        seen = {cell: seen for cell in blank if (seen := deduction.seen_from(cell).get(digit))}
        causes = sorted(hitting_set(seen.values(), ties=sorted))
        struck = [cell for cell in blank if cell not in seen]
        seeing = next(iter(seen)) if len(seen) == 1 else None
        why = _others_cannot(struck, seeing, causes, digit=digit) if blank else None
        return why, causes, struck


def naked_single(deduction: Deduction, near: Sequence[Cell] = ()) -> Finding:
    """A strike that leaves a cell one digit. It names what the cell sees: peers, and those `near`.

    Args:
        deduction: The strike.
        near: Cells that it sees, for a genre that does not name its `peers`.
    """
    board = deduction.board
    entries = {p: v for p, v in deduction.placed.items() if _is_entry(board, (v,))}
    told = []
    causes: list[Place] = []
    recalls: list[Literal] = []
    for cell, digit in entries.items():
        rivals = [value for value in deduction.unknowns[cell] if value != digit]
        holders = deduction.seen_from(cell, near)
        seen = [value for value in rivals if value in holders and _is_entry(board, (value,))]
        struck = [value for value in rivals if value not in seen]
        causes += (holders[value][0] for value in seen)
        recalls += ((cell, value) for value in struck if _is_entry(board, (value,)))
        # Values that share a face, such as those of an empty cell, are told as one.
        faces = list({board.face_of(value): value for value in struck}.values())
        told.append(_only_digit(cell, digit, seen, faces, board=board))
    return Finding(
        removed=literals_in(deduction.removed),
        text=sentences(*told),
        where=all_of(list(entries)),
        focus=list(entries),
        because=causes,
        needs=list(
            dict.fromkeys(literals_in(deduction.reason) + deduction.lost_in([*entries, *causes]))
        ),
        technique=NAKED_SINGLE,
        recalls=recalls,
    )


def _is_entry(board: Any, left: Values) -> bool:
    return len(left) == 1 and board.face_of(left[0]) == board.name_of(left[0])


def _is_filled(deduction: Deduction, place: Place) -> bool:
    return place not in deduction.unwritten and _is_entry(deduction.board, deduction.before[place])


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


@wording
def _twice(house: House, digit: int, one: Place, other: Place) -> str:
    return f"{house} has {digit} in both {one} and {other}."


@wording
def _leaves(house: House, digit: int, holder: Place, others: Sequence[Place]) -> str:
    return f"{house} has its {digit} in {holder}, so {digit} leaves {listed(others)}."


@wording
def _no_place(house: House, digit: int, why: Phrase | None) -> str:
    return f"{house} has no place for its {digit}: {why or 'it is full'}."


@wording
def _only_home(digit: int, house: House, home: Place, why: Phrase | None) -> str:
    ending = f": {why}" if why else ", its last blank cell"
    return f"the {digit} of {house} can only be in {home}{ending}."


@wording
def _others_cannot(
    struck: Sequence[Cell], seeing: Cell | None, causes: Sequence[Place], *, digit: int
) -> str:
    reasons = [f"it is already ruled out of {listed(struck)}"] if struck else []
    if causes:
        subject = f"{seeing} sees" if seeing else "the other blank cells see"
        reasons.append(f"{subject} the {digit} in {either(causes)}")
    return ", and ".join(reasons)


@wording
def _only_digit(
    cell: Place, digit: int, seen: Sequence[int], struck: Sequence[int], *, board: Any
) -> str:
    if not struck and len(seen) > 2:
        return f"{cell} sees every digit but {digit}."
    if not struck:
        return f"{cell} sees {listed(seen)}, so it can only be {digit}."
    lost = are((board.describe(cell, value) for value in struck), "already ruled out")
    if seen:
        return f"{cell} sees {listed(seen)}, and {lost}. So it is {digit}."
    return f"in {cell}, {lost}. So it is {digit}."
