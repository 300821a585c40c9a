"""The moves of a solve, and which rest on which. A move is described only on demand."""

from collections.abc import Collection, Iterable
from copy import copy
from dataclasses import replace
from typing import NamedTuple

from cluesmith.engine import kernel
from cluesmith.engine.board.values import EVERYTHING, Candidates, Literal, Values, values_of
from cluesmith.engine.explain.describe import Describer, Description
from cluesmith.engine.solver.position import Position
from cluesmith.grid import Place


class Stage(NamedTuple):
    """A move of a short route, and the candidates that its reader has before it."""

    description: Description
    before: Candidates


class Trace:
    """Follows a position from its start. Add every move that is taken, in order."""

    def __init__(self, position: Position, *, listing: bool = False) -> None:
        self._model = position.model
        self._describer = Describer(position.model, listing=listing)
        self.moves: list[kernel.Step] = []
        self._descriptions: dict[int, Description] = {}
        self._trivial: dict[int, bool] = {}
        self._removals: dict[int, list[tuple[int, int]]] = {}  # By unknown: a move, and its values.
        self._start = position.native.masks
        # The candidates before the move `_at`.
        self._at, self._masks, self._left = 0, list(self._start), position.candidates

    def __len__(self) -> int:
        return len(self.moves)

    @property
    def unwritten(self) -> Collection[Place]:
        """The places that are blank though they are decided."""
        return self._describer.unwritten

    def fork(self, unwritten: Collection[Place]) -> "Trace":
        """A copy to go on from here, in which these places are blank though they are decided."""
        other = copy(self)
        vars(other).update(
            {name: copy(part) for name, part in vars(self).items()}, _model=self._model
        )
        other._removals = {unknown: list(some) for unknown, some in self._removals.items()}
        other._describer.unwritten = {*self._describer.unwritten, *unwritten}
        return other

    def add(
        self, move: kernel.Step, description: Description | None = None, *, trivial: bool = False
    ) -> None:
        """Note a move. One that a rung in Python found comes with its description."""
        if description is not None:
            self._descriptions[len(self)] = description
        if trivial:
            self._trivial[len(self)] = True
        for unknown, values in move.removed:
            self._removals.setdefault(unknown, []).append((len(self), values))
        self.moves.append(move)

    def left(self, at: int | None = None) -> dict[Place, Values]:
        """The candidates before a move, or after the last. They are good until the next call."""
        at = len(self) if at is None else at
        for move in self.moves[min(at, self._at) : max(at, self._at)]:
            for unknown, values in move.removed:
                mask = self._masks[unknown]
                self._masks[unknown] = mask = mask & ~values if at > self._at else mask | values
                self._left[self._model.places[unknown]] = values_of(mask)
        self._at = at
        return self._left

    def description(self, at: int) -> Description:
        if at not in self._descriptions:
            self._descriptions[at] = self._describe(self.moves[at], at)
        return self._descriptions[at]

    def preview(self, move: kernel.Step) -> Description:
        """The description of a move that is on offer now."""
        return self._describe(move, len(self))

    def _describe(self, move: kernel.Step, at: int) -> Description:
        """The move, after the unshown moves that it asks to have recalled."""
        description = self._describer.describe(move, self.left(at))
        earlier = sorted(self._removers(self._masked(description.finding.recalls), at))
        return description.recalling([self.description(n) for n in earlier if self.is_trivial(n)])

    def is_trivial(self, at: int) -> bool:
        """Whether the move with this number is seen at a glance."""
        if at not in self._trivial:
            self._trivial[at] = self._describer.is_trivial(self.moves[at], self.left(at))
        return self._trivial[at]

    def would_be_trivial(self, move: kernel.Step) -> bool:
        """The same, for a move that is on offer now."""
        return self._describer.is_trivial(move, self.left())

    def lead_up(self, move: kernel.Step, description: Description, at: int) -> list[int]:
        """The earlier moves that this one rests on, but for those that are seen at a glance."""
        needed = self._needs(move, description, at)
        for earlier in reversed(range(max(needed, default=-1) + 1)):
            if earlier in needed:
                needed |= self._needs_of(earlier)
        return [earlier for earlier in sorted(needed) if not self.is_trivial(earlier)]

    def route_to(self, move: kernel.Step, description: Description, at: int) -> list[Stage]:
        """The move after its lead-up, for a reader who is shown no other."""
        lead_up = self.lead_up(move, description, at)
        moves = [*((self.description(n), n) for n in lead_up), (description, at)]
        return [self._stage(each, number, lead_up) for each, number in moves]

    def _stage(self, description: Description, at: int, shown: Collection[int]) -> Stage:
        """The places that a move speaks of get back what they lost in moves that are not shown."""
        finding, before = description.finding, dict(self.left(at))
        numbers = {self._model.numbers[place] for place in description.places()}
        unknown = self._unknown(self._removers(((n, EVERYTHING) for n in numbers), at), shown)
        removed, changed = list(finding.removed), {place for place, _ in finding.removed}
        for number in numbers:
            place, removals = self._model.places[number], self._removals.get(number, ())
            if back := values_of(sum(values for n, values in removals if n in unknown)):
                kept = [value for value in before[place] if (place, value) not in finding.removed]
                if place in changed and len(kept) == 1:  # It is decided for this reader too.
                    removed += ((place, value) for value in back)
                before[place] = tuple(sorted(before[place] + back))
        return Stage(replace(description, finding=replace(finding, removed=removed)), before)

    def _unknown(self, moves: set[int], shown: Collection[int]) -> set[int]:
        """Those of the moves that are neither shown nor seen at a glance from what is."""
        needs: dict[int, set[int]] = {}
        waiting = list(moves)
        while waiting:
            if (at := waiting.pop()) not in needs:
                needs[at] = self._needs_of(at) if self.is_trivial(at) else set()
                waiting += needs[at]
        unknown: set[int] = set()
        for at in sorted(needs):
            if needs[at] & unknown if self.is_trivial(at) else at not in shown:
                unknown.add(at)
        return unknown & moves

    def _needs_of(self, at: int) -> set[int]:
        return self._needs(
            self.moves[at], None if self.is_trivial(at) else self.description(at), at
        )

    def _needs(self, move: kernel.Step, description: Description | None, before: int) -> set[int]:
        # The words of a move may rest on more than its propagator does.
        needs = move.reason
        if description is not None:
            needs += self._masked(description.finding.needs)
        if description is not None and not move.places:
            # A strike that leaves one value also needed the loss of the others.
            left = self.left(before)
            for unknown, values in move.removed:
                if len(left[self._model.places[unknown]]) - values.bit_count() == 1:
                    needs.append((unknown, EVERYTHING))
        return self._removers(needs, before)

    def _masked(self, literals: Iterable[Literal]) -> list[tuple[int, int]]:
        return [(self._model.numbers[place], 1 << value) for place, value in literals]

    def _removers(self, needs: Iterable[tuple[int, int]], before: int) -> set[int]:
        return {
            at
            for unknown, values in needs
            for at, removed in self._removals.get(unknown, ())
            if at < before and removed & values
        }
