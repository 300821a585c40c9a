"""The steps of `touch`: a cell that touches every home of a digit in some region."""

from collections.abc import Sequence
from typing import cast

from cluesmith.engine import (
    About,
    Deduction,
    DigitIn,
    Exactly,
    Finding,
    Place,
    Touch,
    either,
    listed,
    literals_in,
)
from cluesmith.engine.wording import Phrase, Technique, wording

COMMON_NEIGHBOUR = Technique("common-neighbour", "Common Neighbour")


class Touching(About, frozen=True):
    def tell(self, deduction: Deduction) -> Finding:
        count = cast(Exactly, cast(Touch, deduction.constraint).count(deduction))
        about, homes = cast(DigitIn, count.about), deduction.possible(count.literals)
        return Finding(
            removed=literals_in(deduction.removed),
            text=_all_touch(about.digit, about, homes, list(deduction.removed), deduction.outcome),
            where=about,
            focus=count.places(),
            because=homes,
            needs=literals_in(deduction.reason),
            technique=COMMON_NEIGHBOUR,
        )


@wording
def _all_touch(
    digit: int, region: DigitIn, homes: Sequence[Place], cells: Sequence[Place], result: Phrase
) -> str:
    every = {1: "which touches", 2: "and both touch"}.get(len(homes), "and they all touch")
    return f"the {digit} of {region} is in {either(homes)}, {every} {listed(cells)}. So {result}."
