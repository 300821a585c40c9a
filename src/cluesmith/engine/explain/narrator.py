"""Turns the moves of a solve into steps, each with the board as it found it."""

from collections.abc import Collection, Iterable, Iterator

from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.engine.board.values import Candidates, Literal, Values
from cluesmith.engine.explain.steps import Named, Scene, Step, named
from cluesmith.engine.explain.telling import Teller, Told, strike
from cluesmith.engine.solver.position import Position
from cluesmith.grid import Place


class Narrator:
    """Follows a board from these candidates. Tell it every move, in order.

    For a hint, give the places that have one candidate left but that the player has not filled.
    """

    def __init__(
        self, puzzle: Puzzle, start: Candidates, unwritten: Collection[str] | None = None
    ) -> None:
        self._puzzle, self._unwritten = puzzle, unwritten
        self.left = dict(start)
        self._log: list[Named] = []
        self.start = named(puzzle, start)

    def tell(self, told: Told, *, idle: bool = False) -> Step:
        """The step of a move that is taken. Nothing that follows needs an `idle` one."""
        step = self._step(told, self.left, idle=idle)
        self._log += step.removed
        return step

    def preview(self, told: Told) -> Step:
        """The step of a move that is only on offer."""
        return self._step(told, dict(self.left))

    def _named(self, literals: Iterable[Literal]) -> tuple[Named, ...]:
        return tuple((str(place), self._puzzle.name_of(value)) for place, value in literals)

    def _step(
        self,
        told: Told,
        left: dict[Place, Values],
        supposed: tuple[Named, ...] = (),
        assumed: tuple[str, ...] = (),
        idle: bool = False,
    ) -> Step:
        """The move by name. Its removals are made in `left`."""
        finding = told.finding
        removed = [(p, value) for p, value in dict.fromkeys(finding.removed) if value in left[p]]
        proof = tuple(self._proof(told, left, supposed, assumed)) if told.proof else ()
        strike(left, removed)
        changed = dict.fromkeys(place for place, _ in removed)
        # With no earlier removal to point to, the cause is the shape of the place itself.
        causes = finding.because or dict.fromkeys(p for p, _ in finding.needs) or finding.focus
        so_far = len(self._log)
        return Step(
            rung=told.rung.name,
            technique=finding.technique or told.rung.name,
            text=finding.text,
            removed=self._named(removed),
            placed=self._named((p, left[p][0]) for p in changed if len(left[p]) == 1),
            because=tuple(map(str, causes)),
            where=finding.where,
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
            ),
            trivial=finding.trivial or idle,
            assume=self._named(finding.removed)[0] if proof else None,
            proof=proof,
            fish=finding.fish,
            chain=finding.chain,
            table=tuple(map(tuple, finding.table)),
        )

    def _proof(
        self,
        told: Told,
        before: dict[Place, Values],
        supposed: tuple[Named, ...],
        assumed: tuple[str, ...],
    ) -> Iterator[Step]:
        [(place, value)] = told.finding.removed
        left = before | {place: (value,)}
        supposed += self._named((place, other) for other in before[place] if other != value)
        for link in told.proof:
            step = self._step(link, left, supposed, (*assumed, str(place)))
            supposed += step.removed
            yield step


def immediate_steps(position: Position, *, clashes_only: bool = False) -> Iterator[Step]:
    """What each law says of the position as it stands. No step is taken."""
    teller, left = Teller(position.model), position.candidates
    narrator = Narrator(position.model.puzzle, left)
    for law in position.model.genre.laws:
        for offer in position.lookahead().moves(position.model.number(law), False):
            position.budget.check()
            if not (clashes_only and offer.removed):
                yield narrator.preview(teller.tell(offer, left))
