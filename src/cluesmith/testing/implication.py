"""Whether a step's conclusion follows from its facts alone, by exhaustive search.

On a board with one answer every true conclusion follows from the clues, which shows nothing. So the
search is given only the candidates that the step says were gone, and only the one constraint that
it argues from. A step that argues from several gets the laws that touch the places which it names.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from pysat.solvers import Glucose4

from cluesmith.engine.board.values import Literal
from cluesmith.engine.rules.chains import Chains, Touch
from cluesmith.engine.rules.constraint import Constraint, one_by_one
from cluesmith.engine.rules.constraints import BaseAndCover, Exactly, Support
from cluesmith.engine.rules.rungs import Rule, Rung
from cluesmith.engine.solver.clauses import Formula
from cluesmith.engine.solver.model import Model
from cluesmith.grid import Place

_OF_SEVERAL = (BaseAndCover, Chains, Touch)  # Each move of these links some of the laws.


class Implication:
    """Judges the steps of one board."""

    def __init__(self, model: Model) -> None:
        self._model = model
        self._touching: dict[Rule, dict[Place, list[Constraint]]] = {}

    def holds(
        self,
        rung: Rung,
        named: Collection[Place],
        gone: Collection[Literal],
        false: Sequence[Literal],
    ) -> bool:
        """Whether, with these candidates `gone`, each of `false` is; or with none, nothing fits."""
        arguments = self._arguments(rung, named, gone, false)
        return any(self._forbid(each, gone, false) for each in arguments)

    def _arguments(
        self,
        rung: Rung,
        named: Collection[Place],
        gone: Collection[Literal],
        false: Sequence[Literal],
    ) -> Iterator[Sequence[Constraint]]:
        """The sets of constraints that a step may argue from, the likeliest first."""
        own = (
            self._near([rung], [false[0][0]] if false else named) if isinstance(rung, Rule) else []
        )
        if own and not any(isinstance(each, _OF_SEVERAL) for each in own):
            yield from ([each] for each in sorted(own, key=lambda it: _misfit(it, named, gone)))
        elif isinstance(rung, Rule) and not named:
            yield from ([each] for each in self._model.constraints(rung))
        else:
            yield self._near(self._model.genre.laws, named)

    def _near(self, rules: Sequence[Rule], places: Collection[Place]) -> list[Constraint]:
        for rule in rules:
            if rule not in self._touching:
                self._touching[rule] = defaultdict(list)
                for constraint in self._model.constraints(rule):
                    for place in constraint.places():
                        self._touching[rule][place].append(constraint)
        found = (each for rule in rules for place in places for each in self._touching[rule][place])
        return list({id(each): each for each in found}.values())

    def _forbid(
        self, constraints: Sequence[Constraint], gone: Collection[Literal], false: Sequence[Literal]
    ) -> bool:
        places = {place for each in constraints for place in _read_by(each)}
        if not places.issuperset(place for place, _ in false):
            return False
        unknowns = self._model.unknowns
        left = {p: tuple(v for v in unknowns[p] if (p, v) not in gone) for p in places}
        if not all(left.values()):
            return True
        formula = Formula(left, lambda: None)
        for constraint in constraints:
            formula.add(constraint)
        one_is_true = [list(map(formula.number, false))] if false else []
        with Glucose4(bootstrap_with=formula.clauses + one_is_true) as solver:
            # In this mode python-sat leaves the handling of Ctrl-C alone.
            while solver.solve_limited(expect_interrupt=True):
                if not (cuts := formula.cuts(formula.filling(solver.get_model()))):
                    return False
                solver.append_formula(cuts)
        return True


def _misfit(
    constraint: Constraint, named: Collection[Place], gone: Collection[Literal]
) -> tuple[int, int]:
    """How far it is from what a step speaks of. A house has a count for each of its digits."""
    counted = constraint.literals if isinstance(constraint, Exactly) else ()
    other_places = set(constraint.places()).symmetric_difference(named)
    return len(other_places), -sum(literal in gone for literal in counted)


def _read_by(constraint: Constraint) -> Iterator[Place]:
    yield from constraint.places()
    if isinstance(constraint, Support):
        yield from (place for part in one_by_one(constraint.parts) for place in part.places())
