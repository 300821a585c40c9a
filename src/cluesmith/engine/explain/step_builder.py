"""Turns the moves of a solve into steps. This is where their sentences are made."""

from collections.abc import Iterable, Iterator

from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.engine.board.values import Candidates, Literal, Values
from cluesmith.engine.explain.describe import Describer, Description, strike
from cluesmith.engine.explain.step import Named, Scene, Step, named
from cluesmith.engine.phrases import sentence
from cluesmith.engine.solver.position import Position
from cluesmith.grid import Place


class StepBuilder:
    """Follows a board from these candidates. Give it every move, in order.

    The `unwritten` places have one candidate left, but are blank. The picture of a `hint` adds to
    the player's own marks only what the step speaks of.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        start: Candidates,
        unwritten: Iterable[Place] = (),
        *,
        hint: bool = False,
    ) -> None:
        self._puzzle, self._is_hint = puzzle, hint
        self._unwritten = frozenset(map(str, unwritten))
        self.left = dict(start)
        self._log: list[Named] = []
        self.start = named(puzzle, start)

    def take(self, description: Description) -> Step:
        """The step of a move that is taken."""
        step = self._step(description, self.left)
        self._log += step.removed
        if description.finding.entered:
            self._unwritten -= {name for name, _ in step.placed}
        return step

    def preview(self, description: Description) -> Step:
        """The step of a move that is only on offer."""
        return self._step(description, dict(self.left))

    def _named(self, literals: Iterable[Literal]) -> tuple[Named, ...]:
        return tuple((str(place), self._puzzle.name_of(value)) for place, value in literals)

    def _step(
        self,
        description: Description,
        left: dict[Place, Values],
        supposed: tuple[Named, ...] = (),
        assumed: tuple[str, ...] = (),
    ) -> Step:
        """The move by name. Its removals are made in `left`."""
        finding = description.finding
        removed = [(p, value) for p, value in dict.fromkeys(finding.removed) if value in left[p]]
        proof = (
            tuple(self._proof(description, left, supposed, assumed)) if description.proof else ()
        )
        strike(left, removed)
        changed = dict.fromkeys(place for place, _ in removed)
        placed = ((place, left[place][0]) for place in changed if len(left[place]) == 1)
        # With no earlier removal to point to, the cause is the shape of the place itself.
        causes = finding.because or dict.fromkeys(p for p, _ in finding.needs) or finding.focus
        so_far = len(self._log)
        return Step(
            rung=description.rung.name,
            technique=description.technique.name,
            technique_id=description.technique.id,
            text=sentence(finding.text),
            removed=self._named(removed),
            placed=self._named([*finding.entered, *placed]),
            because=tuple(map(str, causes)),
            where=str(finding.where),
            focus=tuple(map(str, finding.focus)),
            needs=self._named(finding.needs),
            scene=Scene(
                self._puzzle,
                self.start,
                self._log,
                so_far,
                supposed,
                assumed,
                finding.shapes,
                self._unwritten,
                self._is_hint,
            ),
            trivial=finding.trivial,
            assume=self._named(finding.removed)[0] if proof else None,
            proof=proof,
            fish=finding.fish,
            chain=str(finding.chain) if finding.chain else None,
            table=tuple(tuple(map(str, row)) for row in finding.table),
        )

    def _proof(
        self,
        description: Description,
        before: dict[Place, Values],
        supposed: tuple[Named, ...],
        assumed: tuple[str, ...],
    ) -> Iterator[Step]:
        [(place, value)] = description.finding.removed
        left = before | {place: (value,)}
        supposed += self._named((place, other) for other in before[place] if other != value)
        for link in description.proof:
            step = self._step(link, left, supposed, (*assumed, str(place)))
            supposed += step.removed
            yield step


def immediate_steps(position: Position, *, clashes_only: bool = False) -> Iterator[Step]:
    """What each law says of the position as it stands. No step is taken."""
    describer, left = Describer(position.model), position.candidates
    builder = StepBuilder(position.model.puzzle, left)
    for law in position.model.genre.laws:
        for offer in position.lookahead().moves(position.number(law), False):
            position.budget.check()
            if not (clashes_only and offer.removed):
                yield builder.preview(describer.describe(offer, left))
