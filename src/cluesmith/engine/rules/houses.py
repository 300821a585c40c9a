"""The rule that most digit puzzles share: a row, a column or a region holds each digit once."""

from collections.abc import Sequence
from typing import Protocol

from cluesmith.engine import kernel
from cluesmith.engine.phrases import listed
from cluesmith.engine.rules.constraints import Exactly, Family
from cluesmith.engine.rules.wording import Deduction, Routine
from cluesmith.grid import Cell


class House(Protocol):
    """Some cells with a name, such as a `Line` or a `Region`."""

    @property
    def cells(self) -> Sequence[Cell]: ...


class DigitIn(Routine, frozen=True):
    digit: int
    house: House

    def __str__(self) -> str:
        return str(self.house)

    def say(self, deduction: Deduction) -> str:
        digit, house = self.digit, self.house
        literals = [(cell, digit) for cell in house.cells]
        placed, homes = deduction.certain(literals), deduction.possible(literals)
        if len(placed) > 1:
            return f"{house} has {digit} in both {placed[0]} and {placed[1]}."
        if not homes:
            return f"the {digit} of {house} has no place left."
        if not placed:
            return f"the {digit} of {house} has only one place left, {homes[0]}."
        text = f"{house} has its {digit} in {placed[0]}, so {digit} leaves"
        text += f" {listed(deduction.removed)}."
        rest = [f"{p} is {deduction.board.describe(p, v)}" for p, v in deduction.placed.items()]
        return f"{text} Now {listed(rest)}." if rest else text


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
