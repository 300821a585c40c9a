"""A constraint that adds counts up two at a time, and reasons from bounds."""

from collections.abc import Sequence, Set

from msgspec.structs import replace

from cluesmith.engine import kernel
from cluesmith.engine.board.values import Literal
from cluesmith.engine.rules.constraint import Constraint, is_in_force
from cluesmith.grid import Place


class PairedSums(Constraint, frozen=True):
    """Each group picks so many of its items, and each that is picked adds one to its counts.

    An item is a literal and the numbers of its counts, which may repeat. The `totals` are numbered
    first, and are None where hidden. Then come the `seats`: each takes one item at most, and
    exactly one if its literal is true. `shown_by` may give each total its own `rests_on`.

    A sum is one count; or a total, with another count added or taken away, once or twice. A value
    stays if, with it, the least and the most that can be picked leave each sum within its bounds.
    The witness is a sum that can hardly be made large enough: a count and its factor, and another
    count and its factor, which may be 0. It is nothing if a group's own count makes the move.
    """

    totals: Sequence[int | None]
    seats: Sequence[Literal]
    groups: Sequence[tuple[int, Sequence[tuple[Literal, Sequence[int]]]]]
    shown_by: Sequence[Sequence[Sequence[str]]] = ()

    def places(self) -> Sequence[Place]:
        picked = (place for _, items in self.groups for (place, _), _ in items)
        return list(dict.fromkeys([*picked, *(place for place, _ in self.seats)]))

    def post(self, model: kernel.Model, rung: int) -> None:
        model.paired_sums(rung, self.totals, self.seats, self.groups)

    def rests_on_clues(self) -> bool:
        return bool(self.shown_by or self.rests_on)

    def without(self, off: Set[str]) -> Constraint | None:
        return super().without(off) and replace(self, totals=self._shown(off))

    def switch(self, model: kernel.Model, number: int, off: Set[str]) -> None:
        model.switch(number, super().without(off) is not None)
        model.show_totals(number, self._shown(off))

    def _shown(self, off: Set[str]) -> list[int | None]:
        hidden = {at for at, clues in enumerate(self.shown_by) if not is_in_force(clues, off)}
        return [None if at in hidden else total for at, total in enumerate(self.totals)]
