"""The kernel's moves as findings, which say what each names and rests on."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from cluesmith.engine import kernel
from cluesmith.engine.board.values import Candidates, Literal, Values, values_of
from cluesmith.engine.rules.constraint import Constraint, Deduction
from cluesmith.engine.rules.constraints import Exactly
from cluesmith.engine.rules.counts import AtLeast
from cluesmith.engine.rules.finding import Finding
from cluesmith.engine.rules.rungs import SEARCH, Rung
from cluesmith.engine.solver.model import Model
from cluesmith.engine.solver.position import Position
from cluesmith.engine.wording import (
    Phrase,
    Technique,
    Words,
    all_of,
    outcome,
    sentences,
    supposition,
    wording,
)
from cluesmith.grid import Place

_A_SENTENCE = 2  # Whatever it names, a sentence costs a reader as much as this many more things.


@dataclass(frozen=True, slots=True)
class Description:
    """A move with its rung. A probe's has a `proof`, from its assumption to a contradiction."""

    rung: Rung
    finding: Finding
    proof: Sequence["Description"] = ()

    @property
    def technique(self) -> Technique:
        return self.rung.technique(self.finding.technique)

    def shown(self) -> Iterator["Description"]:
        """Itself, and each link that a reader is shown."""
        yield self
        for link in self.proof:
            if not link.finding.trivial:
                yield from link.shown()

    def places(self) -> set[Place]:
        """Those that it speaks of, or that its proof does."""
        found: set[Place] = set()
        for finding in (each.finding for each in self.shown()):
            found.update(finding.focus, finding.because)
            found.update(place for place, _ in (*finding.needs, *finding.removed))
        return found

    def recalling(self, earlier: Sequence["Description"]) -> "Description":
        """The same, with the words of some moves that are not shown before its own."""
        if not earlier:
            return self
        text = sentences(*(each.finding.text for each in (*earlier, self)))
        return replace(self, finding=replace(self.finding, text=text))

    @property
    def size(self) -> int:
        """How much there is to read, in things named."""
        return sum(_A_SENTENCE + each.finding.things for each in self.shown())


class Describer:
    """Describes the moves of a model. With `listing`, they are only on offer, and none is taken."""

    def __init__(self, model: Model, *, listing: bool = False) -> None:
        self._model, self._listing = model, listing
        self.unwritten: Collection[Place] = ()
        self._peers = partial(model.genre.peers, model.puzzle)

    def describe(
        self, step: kernel.Step, left: Candidates, outside: Candidates | None = None
    ) -> Description:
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
        return Description(rung, finding)

    def is_trivial(self, step: kernel.Step, left: Candidates) -> bool:
        number, removed = step.constraint, step.removed
        if number < 0 or not removed or self._model.rungs[step.rung].label != "easy":
            return False
        if self._model.is_routine(number):  # Most of a solve's moves, so spare them the rest.
            lost = self._by_place(removed).items()
            if all(len(left[place]) - len(gone) > 1 for place, gone in lost):
                return True
        deduction = self._deduction(step, left, None)
        return deduction.constraint.about.is_trivial(deduction)

    def _deduction(
        self, step: kernel.Step, left: Candidates, outside: Candidates | None
    ) -> Deduction:
        constraint, removed = self._model.constraint(step.constraint), self._by_place(step.removed)
        return Deduction(
            board=self._model.puzzle,
            constraint=constraint,
            before=left,
            removed=removed if outside is None else _completed(constraint, removed, left),
            reason=self._by_place(step.reason),
            witness=step.witness,
            supposing=outside is not None,
            before_supposing=outside,
            unknowns=self._model.unknowns,
            unwritten=self.unwritten if outside is None else (),
            listing=self._listing,
            peers=self._peers,
            numbered=self._model.constraint,
            left_out=self._model.left_out,
        )

    def _by_place(self, removals: Iterable[tuple[int, int]]) -> dict[Place, Values]:
        masks: dict[int, int] = {}
        for unknown, mask in removals:
            masks[unknown] = masks.get(unknown, 0) | mask
        return {self._model.places[at]: values_of(masks[at]) for at in sorted(masks)}

    def _probe(self, rung: Rung, step: kernel.Step, before: Candidates) -> Description:
        board = self._model.puzzle
        [(place, (value,))] = self._by_place(step.removed).items()
        left = {**before, place: (value,)}
        proof: list[Description] = []
        needs: dict[Literal, None] = {}
        for link in step.proof:
            description = self.describe(link, left, before)
            finding, recalled = description.finding, set(description.finding.recalls)
            unshown = [each for each in proof if each.finding.trivial]
            proof.append(
                description.recalling([e for e in unshown if recalled & {*e.finding.removed}])
            )
            needs |= {(p, v): None for p, v in finding.needs if v not in before[p]}
            strike(left, finding.removed)

        *links, clash = proof
        is_short = all(link.finding.trivial for link in links) and not clash.finding.table
        if is_short:  # The step's own words then take in the clash.
            proof[-1] = replace(clash, finding=replace(clash.finding, trivial=True))
        supposed = supposition(board, place, before[place], value)
        verdict = outcome(board, before, {place: (value,)})
        told = clash.finding.text if is_short else None
        finding = Finding(
            removed=[(place, value)],
            text=_suppose(supposed, told, verdict, is_nested=any(link.proof for link in proof)),
            where=all_of([place, clash.finding.where]),
            focus=[place, *(clash.finding.focus if is_short else ())],
            needs=list(needs),
            length=step.length,
            technique=next(iter(rung.techniques), ""),
            recalls=[each for link in proof for each in link.finding.recalls if each in needs],
        )
        return Description(rung, finding, proof)


def _completed(constraint: Constraint, removed: Candidates, left: Candidates) -> Candidates:
    """The removals of a link, where a count that fills a place takes all its other values.

    A proof leaves out the strikes that it can do without, so such a place may have more of those.
    """
    whole = dict(removed)
    if isinstance(constraint, Exactly | AtLeast):
        for place, gone in removed.items():
            counted = [value for other, value in constraint.literals if other == place]
            if len(counted) == 1 and counted[0] not in gone:
                whole[place] = tuple(value for value in left[place] if value not in counted)
    return whole


@wording
def _suppose(supposed: Phrase, clash: Words | None, verdict: Phrase, *, is_nested: bool) -> str:
    how = "With further suppositions, that" if is_nested else "That"
    ending = f"Then {clash} So" if clash else f"{how} ends in a clash, so"
    return f"suppose {supposed}. {ending} {verdict}."


def looked_up(position: Position, filling: Sequence[int]) -> Finding:
    """The move of the rung `search`: one value of the only answer."""
    answer = position.model.by_place(filling)
    undecided, left = position.undecided(), position.candidates
    # A rare value, such as a sewn gap among unsewn ones, gives the ladder most to go on with.
    how_common = Counter(answer[place] for place in undecided)
    place = min(undecided, key=lambda place: (how_common[answer[place]], len(left[place])))
    others = tuple(value for value in left[place] if value != answer[place])
    text = _by_search(outcome(position.model.puzzle, left, {place: others}))
    return Finding(
        [(place, value) for value in others],
        text,
        where=place,
        focus=[place],
        technique=SEARCH.techniques[0],
    )


@wording
def _by_search(verdict: Phrase) -> str:
    return f"no rule applies here. Trying every possibility shows that {verdict}."


def strike(left: dict[Place, Values], literals: Iterable[Literal]) -> None:
    for place, gone in literals:
        left[place] = tuple(value for value in left[place] if value != gone)
