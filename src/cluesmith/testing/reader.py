"""The audit: someone who knows only what they have been shown follows a solve to its end."""

from collections.abc import Iterable, Sequence
from copy import copy

from cluesmith.drawing.shapes import Conclusion
from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.engine.board.values import Literal
from cluesmith.engine.explain.player import Player
from cluesmith.engine.explain.step import Named, Step
from cluesmith.engine.genre import genre_of
from cluesmith.engine.rules.rungs import SEARCH
from cluesmith.engine.solver.model import Model
from cluesmith.engine.solver.position import Position
from cluesmith.grid import Place
from cluesmith.solving.explain import explain
from cluesmith.solving.hint import hint
from cluesmith.solving.solve import solve
from cluesmith.testing.faults import expect, on_the_board
from cluesmith.testing.implication import Implication


class Reader:
    """Knows the clues, the marks, the steps read so far, and what is seen at a glance from them."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._model = Model(puzzle)
        self._implication = Implication(self._model)
        self._drawn: set[str] = set()
        self.start_from(puzzle)

    def start_from(self, puzzle: Puzzle) -> None:
        """Forget the steps, and know just the marks of this copy of the board."""
        self._puzzle, marked = puzzle, puzzle.marked()
        self._written = {*puzzle.given(), *(place for place in marked if len(marked[place]) == 1)}
        self._unshown: dict[Literal, Step] = {}
        self._look_at(Position(self._model, marks=marked))

    def _look_at(self, position: Position) -> None:
        self._position, self._player = position, self._player_at(position)
        self._player.glance_again()

    def _player_at(self, position: Position) -> Player:
        player = Player(position)
        player.use(self._model.easy)
        return player

    def entries(self) -> dict[Place, int]:
        """What the reader has written."""
        left, entries = self._player.trace.left(), self._model.entries
        return {p: left[p][0] for p in self._written if left[p][0] in entries.get(p, ())}

    def read(self, step: Step) -> None:
        """Check a step that is shown, and take it."""
        needs, removed = self._literals(step.needs), self._literals(step.removed)
        unknown = [f"{place}={value}" for place, value in needs if not self._knows((place, value))]
        expect(not unknown, f"the reader was never told why not {', '.join(unknown)}: {step.text}")
        self._check_picture(step)
        if step.assume:
            self._read_proof(step, step.assume)
        elif step.removed or step.is_contradiction:
            self._check_conclusion(step, needs, [each for each in removed if not self._knows(each)])
        self._take(step, removed)

    def skip(self, step: Step) -> None:
        """Pass over a step that is not shown. It is judged only if a later one rests on it."""
        self._unshown.update(dict.fromkeys(self._literals(step.removed), step))

    def _knows(self, gone: Literal) -> bool:
        """Whether the candidate has gone. A digit that a cell sees has, even if it leaves one."""
        (place, value), left = gone, self._player.trace.left()
        if value not in left[place] or self._position.broken:
            return True
        peers = self._model.genre.peers(self._puzzle, place)
        is_digit = self._puzzle.face_of(value) == self._puzzle.name_of(value)
        if is_digit and any(left[peer] == (value,) and peer in self._written for peer in peers):
            return True
        return gone in self._unshown and self._sees_at_a_glance(gone, self._unshown[gone])

    def _sees_at_a_glance(self, gone: Literal, step: Step) -> bool:
        """Whether a glance shows this where the step was made, from facts that the reader knows.

        The reader's own glances come in another order, in which it may be part of a larger move.
        """
        before = self._puzzle.replace(marks=step.scene.candidates()).marked()
        player = self._player_at(Position(self._model, marks=before))
        at_once = player.plain_notes()
        player.glance_again()
        seen = (removal for move in (*at_once, *player.trace.moves) for removal in move.removed)
        unknown, value = self._model.numbers[gone[0]], 1 << gone[1]
        is_seen = any(at == unknown and lost & value for at, lost in seen)
        return is_seen and all(map(self._knows, self._literals(step.needs)))

    def _check_conclusion(self, step: Step, needs: list[Literal], false: list[Literal]) -> None:
        rung = self._model.genre.rung(step.rung)
        if rung is SEARCH or rung in self._model.genre.if_unique or (step.removed and not false):
            return
        named = {*map(self._puzzle.grid.place, (*step.focus, *step.because))}
        named.update(place for place, _ in (*needs, *false))
        follows = self._implication.holds(rung, named, set(needs), false)
        expect(follows, f"this does not follow from the facts that it names: {step.text}")

    def _read_proof(self, step: Step, assumed: Named) -> None:
        expect(step.proof[-1].is_contradiction, f"this proof ends in no clash: {step.text}")
        [(place, value)] = self._literals([assumed])
        others = (each for each in self._literals(step.removed) if each != (place, value))
        expect(all(map(self._knows, others)), f"this removes more than it refutes: {step.text}")
        inside, position = copy(self), self._position.copy()
        position.native.keep(place, 1 << value)
        inside._written, inside._unshown = {*self._written, place}, dict(self._unshown)
        inside._look_at(position)
        for link in step.proof:
            (inside.skip if link.trivial and link is not step.proof[-1] else inside.read)(link)

    def _check_picture(self, step: Step) -> None:
        """It shows nothing that the reader does not know, and so not the conclusion."""
        shown, puzzle, left = step.shown(), self._puzzle, self._player.trace.left()
        for name, words in shown.items():
            place = puzzle.grid.place(name)
            for value in set(left[place]).difference(*map(puzzle.alphabet.__getitem__, words)):
                is_known = self._knows((place, value))
                expect(is_known, f"the picture knows more of {name} than its reader: {step.text}")
        for name, word in step.placed:
            expect(shown.get(name) != (word,), f"the picture has {name} already: {step.text}")
        if step.technique not in self._drawn:  # Drawing is slow, and goes alike for the rest.
            self._drawn.add(step.technique)
            board = {each for each in step.drawing().shapes if not isinstance(each, Conclusion)}
            is_true = board == {*puzzle.drawing(shown).shapes, *step.overlay()}
            expect(is_true, f"the picture is not of the position before the step: {step.text}")

    def _take(self, step: Step, removed: list[Literal]) -> None:
        if step.is_contradiction:
            return
        placed, before = self._literals(step.placed), self._player.trace.left()
        for place, value in placed:
            others = [(place, other) for other in before[place] if other != value]
            untold = [each for each in others if each not in removed and not self._knows(each)]
            expect(not untold, f"this leaves {place} more than one candidate: {step.text}")
            removed = removed + others
        self._written.update(place for place, _ in placed)
        if fresh := [(place, value) for place, value in removed if value in before[place]]:
            self._player.strike(list(dict.fromkeys(fresh)))
            self._player.glance_again()

    def _literals(self, named: Iterable[Named]) -> list[Literal]:
        grid, alphabet = self._puzzle.grid, self._puzzle.alphabet
        return [(grid.place(name), alphabet[word][0]) for name, word in named]


def audit_steps(puzzle: Puzzle, steps: Sequence[Step]) -> None:
    """A reader who starts from the puzzle's marks can check each of these steps in turn.

    Every fact that a step rests on was in an earlier step, or is seen at a glance. Those facts
    alone imply its conclusion. Its picture shows the position before it.

    Args:
        puzzle: The board, with any marks.
        steps: The steps that the reader is shown.
    """
    reader = Reader(puzzle)
    for step in steps:
        reader.read(step)


@on_the_board
def audit(puzzle: Puzzle) -> None:
    """As `audit_steps`, for the explanation of a unique board, and for each of its hints in turn.

    At the end of either, the reader has the whole answer.

    Args:
        puzzle: Any board. One that is not unique passes.
    """
    solution = solve(puzzle)
    if solution.status != "unique" or solution.answer is None:
        return
    values, entries = puzzle.values_in(solution.answer), genre_of(puzzle).entries(puzzle)
    answer = {place: values[place] for place, own in entries.items() if values[place] in own}
    reader = Reader(puzzle)
    for step in explain(puzzle).steps:
        (reader.skip if step.trivial else reader.read)(step)
    expect(reader.entries() == answer, "the explanation leaves some entry untold")
    while (given := hint(puzzle)).step:
        reader.start_from(puzzle)
        for step in (*given.lead_up, given.step):
            reader.read(step)
        marks = {name: held for name, held in puzzle.marks.items() if name not in given.marks}
        marks.update(given.marks)
        expect(marks != puzzle.marks, f"this gives nothing to write: {given.text()}")
        puzzle = puzzle.replace(marks=marks)
    reader.start_from(puzzle)
    expect(reader.entries() == answer, "the hints leave some entry untold")
