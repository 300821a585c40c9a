"""One move as data: what it removes, what it rests on, and what it names."""

from collections.abc import Sequence
from dataclasses import dataclass

from cluesmith.drawing import Shape
from cluesmith.engine.board.values import Literal
from cluesmith.engine.wording import Technique, Words, things_in
from cluesmith.grid import Place


@dataclass(frozen=True)
class Finding:
    """One move. One that removes nothing, and enters nothing, is a contradiction.

    Attributes:
        removed: The candidates that go.
        text: Its reason.
        where: Where to look. `str` of it finishes the sentence "Look at ...".
        focus: The same, for a picture.
        needs: The candidates that had to be gone first, for the move and for all that it says.
        length: How many things its proof holds in mind. A score rests on this.
        on_offer: How many moves its rung had.
        trivial: Whether it is seen at a glance, so that a reader is not shown it.
        fish: For a fish, its notation.
        table: Cases or a sum that are too long for a sentence. The first row heads it.
        shapes: Anything more that its picture should show.
        technique: One of its rung's `techniques`. By default it goes by the rung's name.
        chain: For a chain, its Eureka notation.
        because: What a picture shows as the cause, if not the places of its `needs`.
        recalls: Earlier removals whose reason it repeats, if no step showed it.
        entered: Entries that are to be written, though their places had no other candidate.
    """

    removed: Sequence[Literal]
    text: Words = ""
    where: object = "the whole board"
    focus: Sequence[Place] = ()
    needs: Sequence[Literal] = ()
    length: int = 1
    on_offer: int = 1
    trivial: bool = False
    fish: str | None = None
    table: Sequence[Sequence[object]] = ()
    shapes: Sequence[Shape] = ()
    technique: Technique | str = ""
    chain: Words | None = None
    because: Sequence[Place] = ()
    recalls: Sequence[Literal] = ()
    entered: Sequence[Literal] = ()

    @property
    def things(self) -> int:
        """How many things it names. A ready-made sentence is taken to name its needs and losses."""
        named = things_in(self.text) or len({place for place, _ in (*self.needs, *self.removed)})
        return named + sum(things_in(cell) or 1 for row in self.table for cell in row)
