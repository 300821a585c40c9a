"""The fewest changes to a draft's clues that make it unique, and no harder than was asked.

A *change* is a clue added, dropped or given another value. Every repair leads to some answer of the
layout. The clues that this answer does not fit must change, and the others never need to, since a
true clue cannot hurt. So an answer costs its wrong clues, plus the fewest `additions` that then
rule out its rivals. Say that a draft shows only x = 4, and its layout has five answers:

    x y z
    4 1 1   No clue is wrong, but no clue tells it from the next answer.
    4 1 1
    0 2 1   x is wrong, and y = 2 must be added to rule out the next answer: two changes.
    0 3 1
    2 2 0   x is wrong, and x = 2 leaves no rival: one change.

The search is branch and bound over answers, those with the fewest wrong clues first. To list them,
it switches off each set of k clues in turn, for k = 0, 1, 2 and so on; or, if the layout has few
enough answers, all the clues at once. The best repair is proved minimum once k reaches its cost.
Where the answers are too many to list, or the steps run out, it is only the best that was found.
"""

from collections import deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations
from math import comb, dist, inf
from random import Random
from typing import NamedTuple

from cluesmith.engine.board.puzzle import Answer, Puzzle
from cluesmith.engine.board.values import Candidates, Values
from cluesmith.engine.genre import genre_of
from cluesmith.engine.phrases import counted, listed, sentence
from cluesmith.engine.rules.rungs import SEARCH
from cluesmith.engine.solver.model import Model
from cluesmith.engine.solver.position import Position
from cluesmith.engine.solver.result import SearchResult
from cluesmith.engine.solver.search import backtrack, by_sat, search
from cluesmith.errors import OutOfTime
from cluesmith.grid import Place, cells_in
from cluesmith.setting.diagnose.additions import AnswerIndex, RepairProblem, Target
from cluesmith.setting.diagnose.conflicts import NO_CONFLICT, CorrectionSets
from cluesmith.setting.provenance import successor

SMALL = 49  # Cells. Such a board gets more steps, and its layout's answers are counted.
STEPS, STEPS_IF_SMALL, LAYOUT_STEPS = 15_000, 100_000, 1_000_000  # For one pass of the search.
FEW_ANSWERS, MANY_ANSWERS, LAYOUT_ANSWERS = 30, 1_000, 20_000  # The longest list in each pass.
NODES = 200  # For each answer in a list.
SAT_ANSWERS, CONFLICTS = 100, 10_000  # Where backtracking gives up, CaDiCaL makes the list.
SUBSETS = 20_000  # Of one size.
TIES = 30  # Equally short repairs to choose among.
GREEDY_TRIES = 3  # Answers that are repaired by a heuristic, for a first bound.
LOCAL_MOVES = 300
RADII = (1.5, 2.5, 4)  # Of a local move, in cells.


class Repair(NamedTuple):
    """The repaired draft, if one was found; and what was changed, or why nothing was."""

    repaired: Puzzle | None
    text: str


class Repairer:
    """One search for a repair. If time runs out, it yields its best repair before it raises."""

    def __init__(self, problem: RepairProblem) -> None:
        self.problem, self.draft = problem, problem.draft
        self.model, self.random = Model(problem.draft), Random(0)
        self.is_small = len(self.draft.grid.cells) <= SMALL
        self.steps = STEPS_IF_SMALL if self.is_small else STEPS
        self.within = ""
        if SEARCH not in problem.rungs:
            self.within = f" and no harder than {problem.rungs[-1].name}"
        self.best: list[Puzzle] = []  # Each takes the `fewest` changes so far.
        self.fewest = inf
        self._adds_clues = True  # Whether the best repairs do.
        self._greedy_tries = GREEDY_TRIES
        self._settled: set[Answer] = set()  # Answers that are known to give nothing better.
        self._nearest: Target | None = None  # The first answer tried.

    def toward(self, answer: Answer) -> Iterator[Repair]:
        """Make this answer the only one."""
        self.problem.steps_left = self.steps
        try:
            proved = self._try_all([answer])
        except OutOfTime:
            yield from self._unfinished()
            raise
        if self.best:
            yield self._repair(proved, "No fewer changes lead to this answer.")
        elif self.within:
            yield Repair(None, f"No repair is unique{self.within} while it keeps this answer.")
        else:
            why = "Even with all its clues the stored answer has a rival."
            yield Repair(None, f"{why} Remove it, and the repair will look for another answer.")

    def toward_any(self, corrections: CorrectionSets = NO_CONFLICT) -> Iterator[Repair]:
        """Make the draft unique, with whichever answer takes the fewest changes."""
        try:
            proved = (
                self._search_subsets(corrections, FEW_ANSWERS)
                or self._search_layout()
                or self._search_subsets(corrections, MANY_ANSWERS)
            )
            if not (proved or self.best):
                self._search_locally()
            if len(self.best) > 1:
                self.best = [self._likeliest()]
        except OutOfTime:
            yield from self._unfinished()
            raise
        if self.best:
            yield self._repair(proved, "No repair takes fewer changes.")
        else:
            yield Repair(None, self._why_none(proved))

    def _search_subsets(self, corrections: CorrectionSets, limit: int) -> bool:
        """Switch off k clues at a time, for each k in turn. True if no better repair exists."""
        self.problem.steps_left = self.steps
        clues, smallest = self.problem.clues, len(corrections.sets[0])
        for size in range(smallest, len(clues) + 1):
            if size == smallest:
                complete = self._try_subsets(corrections.sets, limit, at_least=TIES)
            elif comb(len(clues), size) <= SUBSETS:
                subsets = filter(corrections.hits_all, combinations(clues, size))
                complete = self._try_subsets(subsets, limit)
            else:
                return False
            lower_bound = max(1, size + complete) if corrections.are_minimum else 1
            if self.fewest <= lower_bound:
                return True
            if not (complete and corrections.are_minimum):
                return False
        return True

    def _search_layout(self) -> bool:
        """Try every answer of the layout, if they can be listed. True if all were tried."""
        if self.best and not self.is_small:
            return False
        position = self._position(self.problem.clues)
        limit = LAYOUT_ANSWERS * SMALL // max(SMALL, len(self.draft.grid.cells))
        found = backtrack(position, limit, NODES, keep=0)
        self.problem.budget.check()
        if found.gave_up or found.count == limit:
            return False
        self.problem.steps_left = LAYOUT_STEPS
        return self._try_list(self._listed(position, limit), 0)

    def _search_locally(self) -> None:
        """A random walk over answers. Each move solves anew around a place that is left open."""
        start = target = self._nearest
        self.problem.steps_left = self.steps
        for _ in range(LOCAL_MOVES):
            if target is None or (self.best and self.problem.steps_left < 0):
                return
            target = self._moved(target)
            if target.is_possible():
                if not self.best:
                    self.problem.steps_left = self.steps
                self._try(target)
                target = start

    def _moved(self, target: Target) -> Target:
        values = self.draft.values_in(target.answer)
        centre = self.random.choice(target.stuck() or self.model.places)
        radius, [cell, *_] = self.random.choice(RADII), cells_in([centre])
        far = (place for place in values if dist(cell, cells_in([place])[0]) > radius)
        held: dict[Place, Values] = {place: (values[place],) for place in far}
        held[centre] = tuple(v for v in self.model.unknowns[centre] if v != values[centre])
        position = self._position(self.random.choice([target.wrong, self.problem.clues]), held)
        found = backtrack(position, 1, NODES, self.random.getrandbits(63))
        index = AnswerIndex(self.problem, map(self.model.unchecked_answer, found.fillings))
        return Target(self.problem, index, 0) if found.count else target

    def _answers_without(self, names: Collection[str], limit: int) -> Iterator[SearchResult]:
        """Lists that hold every answer at which just these clues are wrong, unless they give up."""
        splits: list[Candidates] = [{}]
        # One value of a given may leave a single answer, where another leaves millions.
        for place, given in self.draft.given().items():
            if str(place) in names:
                splits = [{place: (v,)} for v in self.model.unknowns[place] if v not in given]
                break
        return (self._listed(self._position(names, split), limit) for split in splits)

    def _position(self, off: Collection[str], held: Candidates | None = None) -> Position:
        """The draft without some clues, and with some places held to these values."""
        self.model.switch(self.problem.clues, on=True)
        self.model.switch(off, on=False)
        marks = dict(self.problem.marks)
        for place, values in (held or {}).items():
            marks[place] = tuple(v for v in values if v in marks.get(place, values))
        return Position(self.model, self.problem.budget, marks)

    def _listed(self, position: Position, limit: int) -> SearchResult:
        """All the answers; or, with `gave_up`, some: only two, once there is a repair."""
        found = search(position)
        if found.count > 1:
            # A large board takes many nodes for its first answer, even with no contradiction.
            more = backtrack(position, limit, max(NODES, self.problem.places // 2), keep=limit)
            self.problem.spend(more.nodes * self.problem.places // 200)
            if more.gave_up and not self.best:
                limit = min(limit, SAT_ANSWERS)
                more = by_sat(position, limit, CONFLICTS, keep=limit)
                self.problem.spend(self.steps // 10)
            found.gave_up = more.gave_up or more.count == limit
            if not (found.gave_up and self.best):
                others = [each for each in found.fillings if each not in more.fillings]
                found.fillings = more.fillings + others
                found.count = len(found.fillings)
        self.problem.spend(self.problem.steps_per_solve)
        return found

    def _try_subsets(self, subsets: Iterable[Sequence[str]], limit: int, at_least: int = 0) -> bool:
        """Try the answers that come with each subset off. True if all were tried."""
        lists: list[SearchResult] = []
        complete, size = True, 0
        for number, subset in enumerate(subsets):
            # Once no proof can come, the longer lists are not worth their time.
            is_due = number < at_least and limit == FEW_ANSWERS
            if not is_due and (self.problem.steps_left < 0 or not complete):
                complete = False
                break
            size, new = len(subset), list(self._answers_without(subset, limit))
            lists += new
            complete &= not any(found.gave_up for found in new)
        # An answer with few rivals needs few additions, and so gives a good bound early.
        for found in sorted(lists, key=lambda found: (found.gave_up, found.count)):
            complete &= self._try_list(found, size)
        return complete

    def _try_list(self, found: SearchResult, wrong: int) -> bool:
        """Try answers with at least so many wrong clues. True if all were tried."""
        if not self._is_promising(wrong):
            return True
        if found.count > 1 and self.problem.steps_left < 0 and not self._greedy_tries:
            return False
        return self._try_all(map(self.model.unchecked_answer, found.fillings)) and not found.gave_up

    def _try_all(self, answers: Iterable[Answer]) -> bool:
        index = AnswerIndex(self.problem, answers)
        targets = [Target(self.problem, index, number) for number in range(len(index.answers))]
        # Each target is let go once it is tried, since it may hold a model.
        queue = deque(sorted(targets, key=lambda target: len(target.wrong)))
        targets.clear()
        while queue and self._is_promising(len(queue[0].wrong)):
            if (target := queue.popleft()).answer not in self._settled:
                if not self._try(target) or (queue and self.problem.steps_left < 0):
                    return False
                self._settled.add(target.answer)
        return True

    def _is_promising(self, wrong: int) -> bool:
        """Whether an answer with so many wrong clues could beat the best repairs, or join them."""
        may_tie = not self._adds_clues and len(self.best) < TIES
        return wrong < self.fewest or (wrong == self.fewest and may_tie)

    def _try(self, target: Target) -> bool:
        """Keep the best repair that leads to this answer. False if the steps ran out first."""
        self._nearest = self._nearest or target
        wrong = len(target.wrong)
        if wrong == self.fewest:
            if target.additions(0) is not None:
                self._keep(target.board([]))
        elif self._greedy_tries:
            if not target.is_possible():
                return True
            self._greedy_tries -= 1
            self._keep(target.board(target.few_additions(self.random)))
        while (most := int(self.fewest) - wrong - 1) >= 0:
            if (added := target.additions(most)) is None:
                return most <= 1 or self.problem.steps_left >= 0
            self._keep(target.board(added))
        return True

    def _keep(self, board: Puzzle) -> None:
        old, new = self.problem.clues, board.clues()
        changes = sum(old.get(name) != new.get(name) for name in old | new)
        adds_clues = not new.keys() <= old.keys()
        if changes < self.fewest:
            self.best, self.fewest, self._adds_clues = [board], changes, adds_clues
        elif changes == self.fewest and not (adds_clues or self._adds_clues):
            self.best.append(board)

    def _likeliest(self) -> Puzzle:
        """Of equally short repairs, those that drop most; then the likeliest to have been meant."""
        least = min(len(board.clues()) for board in self.best)
        dropping = [board for board in self.best if len(board.clues()) == least]
        return min(dropping, key=self._unlikeliness) if len(dropping) > 1 else dropping[0]

    def _unlikeliness(self, board: Puzzle) -> tuple[bool, int, int]:
        """Whether it misses the stated grade, how many clues it can spare, and how hard it is."""
        check = self.problem.check(board)
        grade, spare = check.grade(), 0
        for clue in board.clues():
            check.switch([clue], on=False)
            spare += check.finishes([SEARCH])
            check.switch([clue], on=True)
        return grade.name != self.draft.grade, spare, genre_of(board).rungs().index(grade)

    def _unfinished(self) -> Iterator[Repair]:
        if self.best:
            yield self._repair(False, "")

    def _repair(self, proved: bool, claim: str) -> Repair:
        board = self.best[0]
        genre_of(board).verified(board, board.answer or ())
        text = _described(self.draft, board, f"makes it unique{self.within}")
        if self.fewest > 1:
            text += f" {claim if proved else 'A repair with fewer changes may exist.'}"
        return Repair(successor(self.draft, board), text)

    def _why_none(self, proved: bool) -> str:
        if not proved:
            return f"Within its limit, the search found no clues that make it unique{self.within}."
        if self.within:
            marks = " with these marks" if self.problem.marks else ""
            return f"No repair is unique{self.within}{marks}, whichever answer it leads to."
        if self.problem.marks:
            return "Each answer that fits the marks shares all its clues with another that does."
        return "Each answer shares all its clues with another: no clue can repair this layout."


def _described(draft: Puzzle, repaired: Puzzle, effect: str) -> str:
    old, new = draft.clues(), repaired.clues()
    dropped = [name for name in old if name not in new]
    changed = [f"{n} from {old[n]} to {new[n]}" for n in old if new.get(n, old[n]) != old[n]]
    added = [
        value if isinstance(value, str) else f"{name} = {value}"
        for name, value in new.items()
        if name not in old
    ]
    changes = []
    if dropped:
        changes.append(f"dropping {listed(dropped)}")
    if changed:
        changes.append(f"changing {listed(changed)}")
    if added:
        changes.append(f"adding {counted(len(added), 'clue')}")
    which = f": {listed(added)}" if added else ""
    return sentence(f"{listed(changes)} {effect}{which}.")
