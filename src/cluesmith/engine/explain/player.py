"""A solve as a person makes it: notice what follows, and write one entry at a time."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from cluesmith.engine import kernel
from cluesmith.engine.explain.narrator import Narrator
from cluesmith.engine.explain.planner import Option
from cluesmith.engine.explain.steps import Step
from cluesmith.engine.rules.rungs import Rung
from cluesmith.engine.solver.position import Position
from cluesmith.grid import Gap, Place

Point = tuple[float, float]


def middle(place: Place) -> Point:
    """Its row and column. A gap lies halfway between its cells."""
    if isinstance(place, Gap):
        return (place.first.row + place.second.row) / 2, (place.first.col + place.second.col) / 2
    return place


def distance(one: Point, other: Point | None) -> float:
    """In steps across and down, with a diagonal a little nearer than a straight line as long."""
    if other is None:
        return 0.0
    down, across = abs(one[0] - other[0]), abs(one[1] - other[1])
    return down + across - min(down, across) / 100


class Player:
    """Runs the `free` rungs on a position, and tells every step. `near` is where it is working."""

    def __init__(
        self,
        position: Position,
        free: Sequence[Rung],
        near: Place | None = None,
        *,
        listing: bool = False,
    ) -> None:
        self.position, self.narrator = position, Narrator(position, listing=listing)
        self._listing = listing
        self.near = None if near is None else middle(near)
        self.use(free)

    def use(self, free: Sequence[Rung]) -> None:
        """Run more rungs from now on."""
        self._free, self._native = free, self.position.player(free)

    def notice(self) -> list[Step]:
        """Take every move that makes no entry. The last may be a contradiction."""
        self.position.budget.check()
        return list(map(self.narrator.tell, self._native.notice(True)))

    def entries(self) -> list[kernel.Step]:
        """The moves on offer that make an entry."""
        return self._native.entries()

    def rank(self, entry: kernel.Step) -> tuple[float, float]:
        """People take the kind of entry that is easiest to see, and of those the nearest."""
        return -self._native.salience(entry), distance(self._points[entry.unknown], self.near)

    def preview(self, move: kernel.Step) -> Step:
        self.position.native.explain(move)
        return self.narrator.preview(move)

    def fill(self) -> Iterator[Step]:
        """Every step until the free rungs stall."""
        yield from self.notice()
        while entry := min(self.entries(), key=self.rank, default=None):
            self.near = self._points[entry.unknown]
            self.position.native.take(entry, True)
            yield self.narrator.tell(entry)
            yield from self.notice()

    def follow(self, planned: Option) -> Step | None:
        """Take a step of a plan, unless others have done its work."""
        step = self.position.lookahead().again(planned.step, True)
        if step is None:
            return None
        self.position.native.take(step, False)
        if step.removed:
            self.near = self._points[step.unknown]
        return self.narrator.tell(planned.told if step.is_stated else step)

    def glance(self) -> list[kernel.Step]:
        """Take just what is seen at a glance. Returns the other moves that make no entry."""
        teller, narrator = self.narrator.teller, self.narrator
        while True:
            self.position.budget.check()
            notes = self._native.notes()
            seen = [note for note in notes if teller.is_trivial(note, narrator.left)]
            if not seen:
                return notes
            for note in seen:
                self._native.take_note(note, False)
                narrator.pass_over(note)

    def ahead(self) -> "Player":
        """A player who has also made the strikes that are held back as each leaves one candidate.

        Those places are still blank, but they no longer hide an entry elsewhere.
        """
        position = self.position.copy(explaining=True)
        for entry in self.entries():
            if not entry.places:
                position.native.take(entry, False)
        player = Player(position, self._free, listing=self._listing)
        player.near = self.near
        return player

    @cached_property
    def _points(self) -> list[Point]:
        return list(map(middle, self.position.model.places))
