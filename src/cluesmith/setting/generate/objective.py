"""The objective that local search lowers: how far a board is from what was ordered.

The tests run from the cheapest, and stop at the first that fails. For an order of a hard board with
20 to 24 clues, from the worst to the best:

    3 answers                    Distance(rivals=2, undecided=11)
    unique, but one rung easier  Distance(too_easy=1, ease=-9)
    hard, with 26 clues          Distance(clues=2)
    hard, with 23 clues          Distance(), once it has three hard steps
"""

from collections.abc import Callable, Iterable, Mapping, Set
from functools import partial
from typing import NamedTuple, TypeAlias

from cluesmith.budget import Budget
from cluesmith.engine.attempt import CONFLICTS
from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.engine.explain.planner import RoughPlanner
from cluesmith.engine.explain.routes.explanation import harder_steps
from cluesmith.engine.genre import find_genre
from cluesmith.engine.phrases import counted, listed
from cluesmith.engine.rules.rungs import SEARCH, Rung
from cluesmith.engine.solver.ceiling import climb
from cluesmith.engine.solver.layout import layout_key
from cluesmith.engine.solver.model import Model
from cluesmith.engine.solver.search import backtrack, search
from cluesmith.engine.solver.solvability import GivensCheck, SolvabilityCheck
from cluesmith.setting import grades
from cluesmith.setting.generate.order import Order
from cluesmith.setting.generate.repertoire import too_hard_for
from cluesmith.setting.generate.requirements import Need

Steps: TypeAlias = Mapping[tuple[str, str], int]  # How many have each rung and technique.

LABELLED_STEPS = 3  # The steps of its label that a board should have.
# At most half the cells are given, except where the first rung must finish the board alone.
MOST_GIVEN, MOST_GIVEN_AT_FIRST_RUNG = 0.5, 0.9
ANSWERS_COUNTED, NODES_COUNTED = 300, 100_000


class Distance(NamedTuple):
    """The objective's value, in lexicographic order. Fields after the first fault are left at 0."""

    blanks: int = 0  # Cells of the pattern that can hold no clue.
    rivals: int = 0  # Other answers.
    undecided: int = 0  # Candidates too many, where the rungs that are allowed stall.
    too_easy: int = 0  # Rungs from its grade up to the lowest that would do.
    ease: int = 0  # If it is too easy, minus the places that the rung below its grade leaves open.
    clues: float = 0  # How far their number is out of range.
    score: float = 0
    needs: int = 0  # Missing steps of the techniques that were asked for.
    too_hard: int = 0  # Steps of techniques that are harder than those, or exotic.
    labelled_steps: int = 0  # Missing steps of its label. This is aimed for, but not promised.

    @property
    def is_solvable(self) -> bool:
        return not (self.blanks or self.rivals or self.undecided)

    @property
    def has_grade(self) -> bool:
        return self.is_solvable and not self.too_easy

    @property
    def has_needs(self) -> bool:
        return self.has_grade and not (self.clues or self.score or self.needs)

    @property
    def is_acceptable(self) -> bool:
        return self.has_needs and not self.too_hard

    @property
    def is_zero(self) -> bool:
        return self.is_acceptable and not self.labelled_steps


class Evaluation(NamedTuple):
    distance: Distance
    fault: str = ""  # Rejected boards are counted under this.
    reached: str = ""  # It finishes the sentence "the nearest had ...".
    grade: Rung | None = None


class Objective:
    """The objective function of the search. It measures boards against one order."""

    def __init__(self, order: Order, budget: Budget) -> None:
        self.order, self.budget = order, budget
        self.genre, self.wanted = find_genre(order.genre), order.grades()
        self.rungs = self.genre.rungs(up_to=self.wanted[-1].name)
        self.clues = order.clue_range()
        # With no grade to keep to, even the first rung will do.
        is_graded = order.grade or order.needs or order.score or order.rung
        self.lowest = self.rungs.index(self.wanted[0]) if is_graded else 0
        self._layout: object = None  # That of the last board.
        self._may_share = True  # Until a rule is seen to read the givens.
        self.seeks_labelled_steps = order.label not in (None, "easy")
        needed, too_hard = order.needed_rungs(), too_hard_for(order)
        self.needs_easy = any(rung.label == "easy" for rung in needed)
        self.assumes_unique = any(rung in self.genre.if_unique for rung in needed)
        self.too_hard = {technique.name for technique in too_hard}
        self._exotic = {technique.name for technique in too_hard if technique.is_exotic}
        self._suspect = {self.genre.techniques[technique] for technique in too_hard}
        # More clues are what makes an easy board easier.
        self.varies_clues = bool(order.score) or any(r.label == "easy" for r in self._suspect)

    def check_for(self, board: Puzzle, clues: int) -> SolvabilityCheck:
        """For a board with so many clues. Its model is most of the work, so it may be shared."""
        is_new, self._layout = (key := layout_key(board)) != self._layout, key
        # Most layouts never come twice, unless nothing but the givens is drawn on the grid.
        grids = (name for name, kind in board.kinds().items() if kind.is_grid)
        may_recur = not is_new or tuple(grids) == board.givens_fields()
        if may_recur and self._may_share and len(givens := board.given()) == clues:
            blank = Model.blank(board)
            blank.ready((*self.genre.laws, *self.genre.aids, *self.rungs), self.budget)
            blank.read_entries()
            if blank.is_shareable:
                return GivensCheck(blank, givens, self.budget, CONFLICTS)
            self._may_share = False
        return SolvabilityCheck(Model(board), self.budget, conflicts=CONFLICTS)

    def unfinished(self, check: SolvabilityCheck) -> Evaluation:
        """A board that the rungs do not finish, even with every clue that it may show."""
        fault = "too hard or ambiguous with every clue"
        position = check.position()
        answers = backtrack(position, ANSWERS_COUNTED, 100).count
        position.settle(self.genre.laws if answers > 1 else self.rungs)
        spare = max(1, sum(len(values) - 1 for values in position.candidates.values()))
        reached = f"a grade above {self.rungs[-1].name}"
        if answers > 1:
            reached = f"{answers} answers" + (" or more" if answers == ANSWERS_COUNTED else "")
        return Evaluation(Distance(rivals=max(0, answers - 1), undecided=spare), fault, reached)

    def finished(
        self, check: SolvabilityCheck, clues: int, givens: int, board: Callable[[], Puzzle]
    ) -> Evaluation:
        """A board that the rungs finish. It is built only if its score or its steps are needed."""
        if self.rungs[self.lowest] is SEARCH and check.finishes(self.rungs[:-1]):
            # So far up, the nodes of a search tell more than the ladder does, and sooner.
            nodes = backtrack(check.position(), 2, NODES_COUNTED).nodes
            return Evaluation(Distance(too_easy=1, ease=-nodes), "too easy", "a lower grade")
        if self.assumes_unique and not check.finishes(self.rungs):
            return self.unfinished(check)  # The grade may owe nothing to that assumption.
        rank, left_open = self._grade(check)
        grade = self.rungs[rank]
        if rank < self.lowest or (self.lowest and grade not in self.wanted):
            distance = Distance(too_easy=max(1, self.lowest - rank), ease=-left_open)
            return Evaluation(distance, "too easy", f"the grade {grade.name}")
        if self.clues and (miss := self.clues.miss(clues)):
            fault = "with another number of clues"
            return Evaluation(Distance(clues=miss), fault, counted(clues, "clue"))
        if (excess := givens - self._most_givens()) > 0:
            return Evaluation(Distance(clues=excess), "mostly given", counted(givens, "given"))
        if self.order.score:
            score, _ = grades.graded(board(), self.budget)
            if miss := self.order.score.miss(score):
                return Evaluation(Distance(score=miss), "of another score", f"a score of {score}")
        # What an explanation calls its steps matters only if some are needed, or may be too hard.
        by_name = bool(self.order.needs) or not self._suspect.isdisjoint(self.rungs[: rank + 1])
        steps = None
        if by_name:
            steps, misfit = self._named_steps(board())
            if misfit:
                return misfit._replace(grade=grade)
        missing = (
            self._labelled_steps_missing(check, board(), steps) if self.seeks_labelled_steps else 0
        )
        return Evaluation(Distance(labelled_steps=missing), grade=grade)

    def _grade(self, check: SolvabilityCheck) -> tuple[int, int]:
        """The rank of the board's grade, and how many places the rung below that leaves open."""
        position = check.position()
        stalls = [(rank, len(position.undecided())) for rank in climb(position, self.rungs)]
        return max(stalls, default=(0, 0))

    def _most_givens(self) -> int:
        order = self.order
        cells = len(order.grid.cells)
        if order.clues or order.pattern or order.score or order.draft:
            return cells
        return int(cells * (MOST_GIVEN if len(self.rungs) > 1 else MOST_GIVEN_AT_FIRST_RUNG))

    def _named_steps(self, board: Puzzle) -> tuple[Steps, Evaluation | None]:
        """The steps of its explanation, and their fault if their techniques will not do."""
        taken = partial(grades.steps_taken, board, self.budget)
        steps = taken(easy_too=self.needs_easy, assume_unique=self.assumes_unique)
        misfit = self._misfit(steps, self.order.needs, self.too_hard)
        if not (misfit and misfit.distance.needs) and not self.needs_easy:
            # A step of the plan can go by another name in the finished explanation.
            told = taken(easy_too=True, assume_unique=self.assumes_unique)
            misfit = self._misfit(told, self.order.needs, self.too_hard)
        if self.assumes_unique and not misfit:  # It must also suit one who does not assume that.
            steps = taken(easy_too=True)
            misfit = self._misfit(steps, (), self._exotic)
        return steps, misfit

    def _labelled_steps_missing(
        self, check: SolvabilityCheck, board: Puzzle, steps: Steps | None
    ) -> int:
        """How far the board falls short of enough steps of its label.

        An explanation may choose a harder step for being short. Grading takes one only when it
        must, so its steps count too, though for less.
        """
        graded = self._shortfall(grades.graded(board, self.budget)[1].items())
        if steps is None:
            # Most trials lack steps, and a rough plan is enough to tell how many.
            position = check.position()
            position.know(search(position).fillings)
            rough = self._shortfall((s.rung.name, 1) for s in harder_steps(position, RoughPlanner))
            if rough or graded:
                return LABELLED_STEPS * rough + graded
            steps = grades.steps_taken(board, self.budget, easy_too=False)
        explained = self._shortfall((rung, n) for (rung, _), n in steps.items())
        return LABELLED_STEPS * explained + graded

    @staticmethod
    def _misfit(steps: Steps, needs: Iterable[Need], banned: Set[str]) -> Evaluation | None:
        """The fault of an explanation with too few of the steps needed, or any that are banned."""
        had = {need: sum(n for names, n in steps.items() if need.name in names) for need in needs}
        harder = [(name, n) for (_, name), n in steps.items() if name in banned]
        missing = sum(max(0, need.steps - n) for need, n in had.items())
        # With fewer harder steps, a board is also likelier to turn on the one that is wanted.
        distance = Distance(needs=missing, too_hard=sum(n for _, n in harder))
        if missing:
            reached = listed(counted(n, f"{need.name} step") for need, n in had.items())
            return Evaluation(distance, "without the steps needed", reached)
        if harder:
            reached = listed(counted(n, f"{name} step") for name, n in harder)
            return Evaluation(distance, "with harder steps", reached)
        return None

    def _shortfall(self, steps_by_rung: Iterable[tuple[str, int]]) -> int:
        label = self.order.label
        labelled = sum(n for rung, n in steps_by_rung if self.genre.rung(rung).label == label)
        return max(0, LABELLED_STEPS - labelled)
