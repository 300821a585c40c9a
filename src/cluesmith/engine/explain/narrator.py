"""Turns the moves of a walk into steps that a person can read."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from cluesmith.engine import kernel
from cluesmith.engine.board.values import Literal, Values, values_of
from cluesmith.engine.explain.steps import Named, Scene, Step, named
from cluesmith.engine.explain.walk import Inference
from cluesmith.engine.phrases import counted, listed
from cluesmith.engine.rules.rungs import Rung
from cluesmith.engine.rules.wording import Deduction, Finding, effects
from cluesmith.engine.solver.position import Position
from cluesmith.grid import Place


class Narrator:
    """Follows a position from its start. Tell it every move, in order."""

    def __init__(self, position: Position) -> None:
        self._model = position.model
        self._puzzle = position.model.puzzle
        self._peers = partial(position.model.genre.peers, self._puzzle)
        self.left = position.candidates
        self._log: list[Named] = []
        self.start = named(self._puzzle, self.left)

    def tell(self, rung: Rung, move: Inference) -> Step:
        if isinstance(move, Finding):
            step = self._step(rung, move, self.left)
        elif move.constraint >= 0:
            step = self._step(rung, self._finding(move, self.left), self.left)
        else:
            step = self._probe(rung, move)
        self._log += step.removed
        return step

    def _by_place(self, removals: Iterable[tuple[int, int]]) -> dict[Place, Values]:
        masks: dict[int, int] = {}
        for unknown, mask in removals:
            masks[unknown] = masks.get(unknown, 0) | mask
        return {self._model.places[at]: values_of(masks[at]) for at in sorted(masks)}

    def _finding(self, move: kernel.Step, left: dict[Place, Values]) -> Finding:
        constraint = self._model.constraint(move.constraint)
        removed, reason = self._by_place(move.removed), self._by_place(move.reason)
        deduction = Deduction(
            self._puzzle,
            constraint,
            left,
            removed,
            reason,
            move.witness,
            left is not self.left,
            self._peers,
            None if left is self.left else self.left,
        )
        return constraint.about.tell(deduction)

    def _named(self, literals: Iterable[Literal]) -> tuple[Named, ...]:
        return tuple((str(place), self._puzzle.name_of(value)) for place, value in literals)

    def _step(
        self,
        rung: Rung,
        finding: Finding,
        left: dict[Place, Values],
        supposed: Sequence[Named] = (),
    ) -> Step:
        """The finding by name. Its removals are made in `left`."""
        removed = [(p, value) for p, value in dict.fromkeys(finding.removed) if value in left[p]]
        for place, gone in removed:
            left[place] = tuple(value for value in left[place] if value != gone)
        changed = dict.fromkeys(place for place, _ in removed)
        # With no earlier removal to point to, the cause is the shape of the place itself.
        causes = finding.because or dict.fromkeys(p for p, _ in finding.needs) or finding.focus
        return Step(
            rung=rung.name,
            text=finding.text,
            removed=self._named(removed),
            placed=self._named(
                (place, left[place][0]) for place in changed if len(left[place]) == 1
            ),
            because=tuple(map(str, causes)),
            where=finding.where,
            focus=tuple(map(str, finding.focus)),
            needs=self._named(finding.needs),
            scene=Scene(
                self._puzzle, self.start, self._log, len(self._log), supposed, finding.shapes
            ),
            trivial=finding.trivial,
            fish=finding.fish,
            table=tuple(map(tuple, finding.table)),
            technique=finding.technique or rung.name,
            chain=finding.chain,
        )

    def _probe(self, rung: Rung, move: kernel.Step) -> Step:
        [(place, (value,))] = self._by_place(move.removed).items()
        left = self.left | {place: (value,)}
        supposed = self._named((place, other) for other in self.left[place] if other != value)
        proof: list[Step] = []
        needs: list[Literal] = []
        for link in move.proof:
            finding = self._finding(link, left)
            proof.append(self._step(self._model.rungs[link.rung], finding, left, supposed))
            supposed += proof[-1].removed
            needs += [(p, v) for p, v in finding.needs if v not in self.left[p]]

        *chain, clash = proof
        after = f"After {counted(len(chain), 'step')} that fails" if chain else "That fails at once"
        text = (
            f"Suppose {place} is {self._puzzle.describe(place, value)}. "
            f"{after}: {clash.text[:1].lower()}{clash.text[1:]} "
            f"So {effects(self._puzzle, self.left, {place: (value,)})}."
        )
        where = listed(dict.fromkeys([str(place), clash.where]))
        finding = Finding([(place, value)], text, where, [place], list(dict.fromkeys(needs)))
        step = self._step(rung, finding, self.left)
        return replace(step, assume=step.removed[0], proof=tuple(proof))


def immediate_steps(position: Position, *, clashes_only: bool = False) -> Iterator[Step]:
    """What each law says of the position as it stands. No step is taken."""
    model = position.model
    for law in model.genre.laws:
        model.ready([law])
        for offer in position.native.offers(model.rungs.index(law)):
            position.budget.check()
            if not (clashes_only and offer.removed):
                yield Narrator(position).tell(law, offer)
