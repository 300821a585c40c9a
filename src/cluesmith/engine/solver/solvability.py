"""The question that setting asks again and again: with these clues, does the board come out?"""

from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import chain, compress

from cluesmith.budget import Budget
from cluesmith.engine.board.values import Candidates
from cluesmith.engine.rules.rungs import SEARCH, FunctionRung, Rung
from cluesmith.engine.solver.ceiling import rungs_needed
from cluesmith.engine.solver.model import Givens, Model, by_name
from cluesmith.engine.solver.position import Position
from cluesmith.engine.solver.search import NODE_LIMIT, backtrack, search
from cluesmith.grid import Place

_GLANCE = 30  # Search nodes.


class SolvabilityCheck:
    """A board that is known to have an answer, to be tried with its clues switched off and on.

    With `conflicts`, a search that passes that many is given up, and counts as a failure.
    """

    def __init__(
        self, model: Model, budget: Budget, marks: Candidates | None = None, conflicts: int = 0
    ) -> None:
        self.model, self.budget = model, budget
        self._marks, self._conflicts = marks, conflicts

    @property
    def givens(self) -> Givens:
        """The clues that are givens, whether they are on or off."""
        return self.model.givens

    def switch(self, clues: Collection[str], on: bool) -> None:
        """Take some clues off the board, or put them back."""
        self.model.switch(clues, on)

    def position(self) -> Position:
        """The start of a solve, with the clues that are now on."""
        position = Position(self.model, self.budget, self._marks)
        position.has_answer = True
        return position

    def finishes(self, rungs: Sequence[Rung]) -> bool:
        """Whether these rungs finish the board. With `search` among them: whether it is unique.

        A rung that assumes one answer is run only once a search has proved that.
        """
        return self._finishes(self.position(), rungs)

    def _finishes(self, position: Position, rungs: Sequence[Rung], is_unique: bool = False) -> bool:
        self.budget.check()
        if SEARCH in rungs or any(rung in rungs for rung in self.model.genre.if_unique):
            status = "unique" if is_unique else search(position, conflicts=self._conflicts).status
            self.budget.check()
            if SEARCH in rungs or status != "unique":
                return status == "unique"
            return position.settle(rungs) and not position.undecided()
        laws = self.model.genre.laws
        stages = _stages(tuple(rungs), laws)
        for stage, node_limit in zip(stages, (0, _GLANCE, NODE_LIMIT), strict=False):
            # A second answer is quicker to find than the harder rungs are to run.
            if node_limit and not is_unique and backtrack(position, 2, node_limit).count > 1:
                return False
            position.settle(stage)
            if position.pinned:
                return True
        return len(stages[0]) < len(laws) and not position.undecided()

    def spare(self, bundles: Sequence[Sequence[str]], rungs: Sequence[Rung]) -> list[bool] | None:
        """For each bundle of clues in turn: do the rungs finish without it and the spare before it?

        The kernel tells that far sooner than `finishes` would, but only of givens. For other clues
        the result is None. The bundles must all be on, and stay so.
        """
        model = self.model
        all_laws = model.ready(model.genre.laws, self.budget)
        own_laws = model.ready([rung for rung in rungs if rung in model.genre.laws], self.budget)
        clues = list(chain.from_iterable(bundles))
        givens, sizes = list(map(self.givens.get, clues)), list(map(len, bundles))
        if None in givens or model.resting_laws():
            return None

        def finishes_from(masks: Sequence[int], is_unique: bool) -> bool:
            position = Position(model, self.budget)
            position.native.keep_all(masks)
            return self._finishes(position, rungs, is_unique)

        self.budget.check()
        has_all_laws, has_more = own_laws == all_laws, len(rungs) > own_laws.bit_count()
        # Where the kernel's laws stall, a harder rung may go on. Or, with some law missing, the
        # board may be finished although it has values left that a player does not tell apart.
        may_finish = has_more or not (has_all_laws or model.ends_pinned)
        ask = finishes_from if may_finish else None
        self.switch(clues, on=False)
        try:
            return self.position().native.spare_clues(own_laws, has_all_laws, givens, sizes, ask)
        finally:
            self.switch(clues, on=True)

    def stuck(self, rungs: Sequence[Rung]) -> list[Place]:
        """Where these rungs stall; or, if it takes a search to tell, where two answers differ."""
        position = self.position()
        position.settle([rung for rung in rungs if not isinstance(rung, FunctionRung)])
        if not position.pinned and any(r is SEARCH or isinstance(r, FunctionRung) for r in rungs):
            found = search(position, conflicts=self._conflicts)
            self.budget.check()
            if found.count > 1:
                values = zip(self.model.places, *found.fillings, strict=True)
                return [place for place, one, other in values if one != other]
            if SEARCH in rungs and not found.gave_up:
                return []
            position.settle(rungs)
        return position.undecided()

    def grade(self) -> Rung:
        """The lowest rung that finishes a unique board."""
        return rungs_needed(self.position(), self.model.ladder)[-1]


class GivensCheck(SolvabilityCheck):
    """The same for givens on a `blank` model of their layout, which may serve many boards."""

    def __init__(self, blank: Model, givens: Candidates, budget: Budget, conflicts: int) -> None:
        super().__init__(blank, budget, conflicts=conflicts)
        self._givens = by_name(givens)
        self._shown = set(self._givens)

    @property
    def givens(self) -> Givens:
        return self._givens

    def switch(self, clues: Collection[str], on: bool) -> None:
        (self._shown.update if on else self._shown.difference_update)(clues)

    def position(self) -> Position:
        position, is_shown = super().position(), map(self._shown.__contains__, self._givens)
        position.native.keep_givens(compress(self._givens.values(), is_shown))
        return position


@lru_cache(maxsize=64)
def _stages(rungs: tuple[Rung, ...], laws: tuple[Rung, ...]) -> list[tuple[Rung, ...]]:
    """More and more of the rungs: the laws, then all that the kernel runs, then all."""
    plain = tuple(rung for rung in rungs if rung in laws)
    native = tuple(rung for rung in rungs if not isinstance(rung, FunctionRung))
    return list(dict.fromkeys([plain, native, rungs]))
