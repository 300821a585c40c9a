"""The kernel's moves in words."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from cluesmith.engine import kernel
from cluesmith.engine.board.values import Candidates, Literal, Values, values_of
from cluesmith.engine.phrases import continued, listed
from cluesmith.engine.rules.rungs import Rung
from cluesmith.engine.rules.wording import Deduction, Finding, effects
from cluesmith.engine.solver.model import Model
from cluesmith.grid import Place


@dataclass(frozen=True, slots=True)
class Told:
    """A move in words. A probe's has a `proof`, from its assumption to a contradiction."""

    rung: Rung
    finding: Finding
    proof: Sequence["Told"] = ()

    def shown(self) -> Iterator["Told"]:
        """Itself, and each link that a reader is shown."""
        yield self
        for link in self.proof:
            if not link.finding.trivial:
                yield from link.shown()

    @property
    def words(self) -> int:
        """How much there is to read."""
        findings = [each.finding for each in self.shown()]
        cells = (cell for finding in findings for row in finding.table for cell in row)
        return sum(len(text.split()) for text in (*(each.text for each in findings), *cells))


class Teller:
    """Words the moves of a model. With `listing`, they are only on offer, and none is taken."""

    def __init__(self, model: Model, *, listing: bool = False) -> None:
        self._model, self._listing = model, listing
        self.unwritten: Collection[Place] = ()
        self._peers = partial(model.genre.peers, model.puzzle)

    def tell(self, step: kernel.Step, left: Candidates, outside: Candidates | None = None) -> Told:
        """The step, as it is made when these candidates are left.

        For a link of a proof, `outside` is the board before its assumption.
        """
        rung = self._model.rungs[step.rung]
        if step.constraint < 0:
            return self._probe(rung, step, left)
        deduction = self._deduction(step, left, outside)
        finding = deduction.constraint.about.tell(deduction)
        if finding.trivial and rung.label != "easy":  # Nobody sees a harder rule at a glance.
            finding = replace(finding, trivial=False)
        return Told(rung, finding)

    def is_trivial(self, step: kernel.Step, left: Candidates) -> bool:
        if step.constraint < 0 or not step.removed or self._model.rungs[step.rung].label != "easy":
            return False
        deduction = self._deduction(step, left, None)
        return deduction.constraint.about.is_trivial(deduction)

    def _deduction(
        self, step: kernel.Step, left: Candidates, outside: Candidates | None
    ) -> Deduction:
        return Deduction(
            board=self._model.puzzle,
            constraint=self._model.constraint(step.constraint),
            before=left,
            removed=self._by_place(step.removed),
            reason=self._by_place(step.reason),
            witness=step.witness,
            supposing=outside is not None,
            before_supposing=outside,
            unknowns=self._model.unknowns,
            unwritten=self.unwritten if outside is None else (),
            listing=self._listing,
            peers=self._peers,
            numbered=self._model.constraint,
        )

    def _by_place(self, removals: Iterable[tuple[int, int]]) -> dict[Place, Values]:
        masks: dict[int, int] = {}
        for unknown, mask in removals:
            masks[unknown] = masks.get(unknown, 0) | mask
        return {self._model.places[at]: values_of(masks[at]) for at in sorted(masks)}

    def _probe(self, rung: Rung, step: kernel.Step, before: Candidates) -> Told:
        puzzle = self._model.puzzle
        [(place, (value,))] = self._by_place(step.removed).items()
        left = {**before, place: (value,)}
        proof: list[Told] = []
        needs: dict[Literal, None] = {}
        for link in step.proof:
            proof.append(self.tell(link, left, before))
            finding = proof[-1].finding
            needs |= {(p, v): None for p, v in finding.needs if v not in before[p]}
            strike(left, finding.removed)

        *links, clash = proof
        supposed = f"{place} is {puzzle.describe(place, value)}"
        outcome = effects(puzzle, before, {place: (value,)})
        if all(link.finding.trivial for link in links) and not clash.finding.table:
            text = f"Suppose {supposed}. Then {continued(clash.finding.text)} So {outcome}."
            proof[-1] = replace(clash, finding=replace(clash.finding, trivial=True))
        else:
            text = f"Suppose {supposed}. That ends in a clash, so {outcome}."
        where = listed(dict.fromkeys([str(place), clash.finding.where]))
        focus = [place, *(p for p in clash.finding.focus if proof[-1].finding.trivial)]
        finding = Finding([(place, value)], text, where, focus, list(needs), length=step.length)
        return Told(rung, finding, proof)


def strike(left: dict[Place, Values], literals: Iterable[Literal]) -> None:
    for place, gone in literals:
        left[place] = tuple(value for value in left[place] if value != gone)
