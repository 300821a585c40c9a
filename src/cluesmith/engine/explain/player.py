"""A solve as a person makes it: notice what follows, and write one entry at a time."""

from collections.abc import Sequence
from functools import cached_property

from cluesmith.engine import kernel
from cluesmith.engine.explain.log import Log
from cluesmith.engine.explain.planner import Option
from cluesmith.engine.explain.telling import Told
from cluesmith.engine.rules.rungs import Rung
from cluesmith.engine.solver.position import Position
from cluesmith.grid import Cell, Place

Point = tuple[float, float]


def middle(place: Place) -> Point:
    """Its row and column. A gap or a corner lies halfway between the cells that name it."""
    if not isinstance(place, Cell):
        return (place.first.row + place.second.row) / 2, (place.first.col + place.second.col) / 2
    return place


def distance(one: Point, other: Point | None) -> float:
    """In steps across and down, with a diagonal a little nearer than a straight line as long."""
    if other is None:
        return 0.0
    down, across = abs(one[0] - other[0]), abs(one[1] - other[1])
    return down + across - min(down, across) / 100


class Player:
    """Runs the `free` rungs on a position, and logs every move. `near` is where it is working."""

    def __init__(
        self, position: Position, near: Place | None = None, *, listing: bool = False
    ) -> None:
        self.position, self.log = position, Log(position, listing=listing)
        self.near = None if near is None else middle(near)
        self.entry_moves: set[int] = set()  # The numbers in the log of those that are entries.
        self.use(())

    def use(self, free: Sequence[Rung]) -> None:
        """Run these rungs from now on, which include those so far."""
        self._free, self._native = free, self.position.player(free)

    def notice(self) -> None:
        """Take every move that makes no entry. The last may be a contradiction."""
        self.position.budget.check()
        for move in self._native.notice(True):
            self.log.add(move)

    def fill(self) -> None:
        """Go on until the free rungs stall."""
        self.notice()
        while entry := min(self._native.entries(), key=self.rank, default=None):
            self.near = self._points[entry.unknown]
            self.position.native.take(entry, True)
            self.entry_moves.add(len(self.log))
            self.log.add(entry)
            self.notice()

    def follow(self, planned: Option) -> None:
        """Take a step of a plan, unless others have done its work."""
        if move := self.position.lookahead().again(planned.step, True):
            self.position.native.take(move, False)
            self.log.add(move, planned.told if move.is_stated else None)
            if move.removed:
                self.near = self._points[move.unknown]

    def glance(self) -> list[kernel.Step]:
        """Take just what is seen at a glance. Returns the other moves that make no entry."""
        while True:
            self.position.budget.check()
            notes = self._native.notes()
            seen = list(filter(self.log.is_trivial, notes))
            if not seen:
                return notes
            for note in seen:
                self._native.take_note(note, False)
                self.log.add(note)

    def rank(self, entry: kernel.Step) -> tuple[float, float]:
        """People take the kind of entry that is easiest to see, and of those the nearest."""
        return -self._native.salience(entry), distance(self._points[entry.unknown], self.near)

    def entries(self) -> list[tuple[kernel.Step, "Player"]]:
        """Each entry on offer by rank, with who sees it: this player, or the one `ahead`."""
        entries = [(entry, self) for entry in self._native.entries()]
        if any(not entry.places for entry, _ in entries):
            ahead = self.ahead()
            entries += ((entry, ahead) for entry in ahead._native.entries() if entry.places)
        return sorted(entries, key=lambda pair: self.rank(pair[0]))

    def ahead(self) -> "Player":
        """A player who has also made the strikes that are held back as each leaves one candidate.

        Those places are still blank, but they no longer hide an entry elsewhere.
        """
        held_back = [entry for entry in self._native.entries() if not entry.places]
        player = Player(self.position.copy(explaining=True))
        player.log = self.log.fork([self.position.model.places[e.unknown] for e in held_back])
        for entry in held_back:
            player.position.native.take(entry, False)
            player.log.add(entry)
        player.use(self._free)
        return player

    def preview(self, move: kernel.Step) -> Told:
        """A move on offer, in words."""
        self.position.native.explain(move)
        return self.log.preview(move)

    @cached_property
    def _points(self) -> list[Point]:
        return list(map(middle, self.position.model.places))
