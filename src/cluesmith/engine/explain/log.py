"""The moves of a solve, and which rest on which. A move is put in words only when asked for."""

from collections.abc import Collection, Iterable
from copy import copy
from dataclasses import replace

from cluesmith.engine import kernel
from cluesmith.engine.board.values import Literal, Values, values_of
from cluesmith.engine.explain.telling import Teller, Told
from cluesmith.engine.solver.position import Position
from cluesmith.grid import Place


class Log:
    """Follows a position from its start. Add every move that is taken, in order."""

    def __init__(self, position: Position, *, listing: bool = False) -> None:
        self._model = position.model
        self._teller = Teller(position.model, listing=listing)
        self.moves: list[kernel.Step] = []
        self._told: dict[int, Told] = {}
        self._removals: dict[int, list[tuple[int, int]]] = {}  # By unknown: a move, and its values.
        self._start = position.native.masks
        # The candidates before the move `_at`.
        self._at, self._masks, self._left = 0, list(self._start), position.candidates

    def __len__(self) -> int:
        return len(self.moves)

    def fork(self, unwritten: Collection[Place]) -> "Log":
        """A log that goes on from here, in which these places are blank though they are decided."""
        other = copy(self)
        other.moves, other._told = list(self.moves), dict(self._told)
        other._removals = {unknown: list(some) for unknown, some in self._removals.items()}
        other._masks, other._left = list(self._masks), dict(self._left)
        other._teller = copy(self._teller)
        other._teller.unwritten = {*self._teller.unwritten, *unwritten}
        return other

    def add(self, move: kernel.Step, told: Told | None = None) -> None:
        """Note a move. One that a rung in Python found comes with its words."""
        if told is not None:
            self._told[len(self)] = told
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

    def told(self, at: int) -> Told:
        if at not in self._told:
            self._told[at] = self._tell(self.moves[at], at)
        return self._told[at]

    def preview(self, move: kernel.Step) -> Told:
        """The words for a move that is on offer now."""
        return self._tell(move, len(self))

    def _tell(self, move: kernel.Step, at: int) -> Told:
        """The move's words, and then those of the unshown moves that it asks to have recalled."""
        told = self._teller.tell(move, self.left(at))
        earlier = sorted(self._removers(self._masked(told.finding.recalls), at))
        texts = [self.told(n).finding.text for n in earlier if self.is_trivial(self.moves[n], n)]
        if not texts:
            return told
        text = " ".join(dict.fromkeys([*texts, told.finding.text]))
        return replace(told, finding=replace(told.finding, text=text))

    def is_trivial(self, move: kernel.Step, at: int | None = None) -> bool:
        """Whether a move is seen at a glance: one that was taken `at`, or is on offer now."""
        if at in self._told:
            return self._told[at].finding.trivial
        return self._teller.is_trivial(move, self.left(at))

    def lead_up(self, move: kernel.Step, told: Told) -> list[int]:
        """The moves that one on offer rests on, but for those that are seen at a glance."""
        needed = self.with_their_needs(self._needs(move, told, len(self)))
        return [at for at in sorted(needed) if not self.is_trivial(self.moves[at], at)]

    def with_their_needs(self, moves: Iterable[int]) -> set[int]:
        """These moves, and all that they rest on."""
        found = set(moves)
        for at in reversed(range(max(found, default=-1) + 1)):
            if at in found:
                move = self.moves[at]
                told = None if self.is_trivial(move, at) else self.told(at)
                found |= self._needs(move, told, at)
        return found

    def _needs(self, move: kernel.Step, told: Told | None, before: int) -> set[int]:
        # The words of a move may rest on more than its propagator does.
        needs = move.reason
        if told is not None:
            needs += self._masked(told.finding.needs)
        if not move.places:
            # A strike that leaves one value also needed the loss of the others.
            left = self.left(before)
            for unknown, values in move.removed:
                if len(left[self._model.places[unknown]]) - values.bit_count() == 1:
                    needs.append((unknown, self._start[unknown]))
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
