"""What some counts prove when they are added up with any weights, and when they prove nothing.

Give each live literal a weight from 0 to 1 such that every count is met: that is the linear
relaxation, or the primal program. By duality, some combination of the counts eliminates a literal
exactly when no such weighting gives it 1.

Say that a + b = 1, b + c = 1 and a + c + d = 1. No weighting gives a more than 1/2, since a = c.
The dual finds the proof: the first count and the third, less the second, say that 2a + d = 1.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from math import inf, lcm

from cluesmith.budget import Budget
from cluesmith.engine import arithmetic, kernel
from cluesmith.engine.arithmetic.backend import backend
from cluesmith.engine.arithmetic.combination import Combination
from cluesmith.engine.arithmetic.program import LinearRow, Program
from cluesmith.engine.board.values import Candidates, Literal
from cluesmith.engine.rules.constraints import Exactly

TOLERANCE = 1e-6
_DENOMINATOR = 10_000
_FINS_IN_A_BASE = 1_000  # Makes fewer bases count for more than fewer fins.
_CLUTTER = 0.002  # The price of a literal's excess: a proof should leave few to read.
_TARGETS_TRIED = 16  # For a cheap combination: each takes a linear program.
_COST_RATIO = 1.5  # A combination is kept if it costs at most this many times the cheapest.


class CountProgram:
    """Counts as equations over the live literals, each of which is in some count of 1.

    Args:
        counts: The equations.
        live: The literals that may still be true. All others weigh 0.
        budget: Asked before each program is solved.
    """

    def __init__(
        self, counts: Sequence[Exactly], live: Collection[Literal], budget: Budget
    ) -> None:
        self._counts, self._budget = counts, budget
        self._live = list(dict.fromkeys(x for c in counts for x in c.literals if x in live))
        self._number = number = {literal: at for at, literal in enumerate(self._live)}
        self._open = list(number.values())
        self._members = [[number[x] for x in count.literals if x in number] for count in counts]

    @cached_property
    def _weightings(self) -> "arithmetic.weightings.Weightings":
        counts = [(c.total, m) for c, m in zip(self._counts, self._members, strict=True)]
        return arithmetic.weightings.Weightings(counts, len(self._live), self._budget)

    @property
    def balances(self) -> bool:
        """Whether any weighting exists. If none does, there is no answer."""
        return self._weightings.maximising(None) is not None or not all(
            self._weightings.disproved()
        )

    def eliminated(self, targets: Iterable[Literal] | None = None) -> Iterator[Literal]:
        """Those of the targets, by default all that is live, that some combination eliminates.

        Args:
            targets: The literals to ask about.
        """
        numbers = (
            range(len(self._live)) if targets is None else map(self._number.__getitem__, targets)
        )
        short = (target for target, _ in self._fall_short(numbers))
        return (self._live[target] for target in short if self._weightings.disproved()[target])

    def _fall_short(self, targets: Iterable[int]) -> Iterator[tuple[int, list[float] | None]]:
        """Each target that no weighting gives 1, with a weighting that gives it the most."""
        waiting = list(targets)
        while waiting:
            target = waiting.pop()
            weights = self._weightings.maximising(target)
            if weights is None or weights[target] < 1 - TOLERANCE:
                yield target, weights
            if weights is not None:
                # A weighting clears all that it gives 1. What it gives least is tried next.
                waiting = [at for at in waiting if weights[at] < 1 - TOLERANCE]
                waiting.sort(key=weights.__getitem__, reverse=True)

    def next_eliminated(self, left: Candidates, true: Collection[Literal] = ()) -> list[Literal]:
        """What some one combination eliminates, with only these candidates left. Stays warm.

        Args:
            left: The candidates, which from call to call may only shrink.
            true: Literals that hold in some answer that fits them, and so need not be tried.
        """
        undecided = []
        for at in self._open:
            place, value = self._live[at]
            if value not in (values := left[place]):
                self._weightings.strike(at)
            elif len(values) > 1:
                undecided.append(at)
        self._open = undecided
        cleared = self._weightings.cleared()
        targets = (at for at in undecided if not cleared[at] and self._live[at] not in true)
        for target, weights in self._fall_short(targets):
            disproved = self._weightings.disproved()
            if disproved[target]:
                others = [at for at in undecided if disproved[at]] if weights else []
                return [self._live[at] for at in dict.fromkeys([target, *others])]
        return []

    def weighting(self, target: Literal) -> dict[Literal, Fraction] | None:
        """The proof that nothing eliminates the target: the weights above 0, its own being 1.

        Args:
            target: A live literal.
        """
        weights = self._weightings.maximising(self._number[target])
        if weights is None or weights[self._number[target]] < 1 - TOLERANCE:
            return None
        exact = list(map(_fraction, weights))
        sums = [sum(exact[at] for at in members) for members in self._members]
        if (
            min(exact) < 0
            or exact[self._number[target]] != 1
            or sums != [c.total for c in self._counts]
        ):
            raise RuntimeError("a weighting from HiGHS failed its exact check")
        return {
            literal: weight for literal, weight in zip(self._live, exact, strict=True) if weight
        }

    def small_fish(self, sizes: range, fins: int | None = None) -> dict[Literal, Combination]:
        """For each literal that a fish of these sizes eliminates, one with the fewest bases.

        Args:
            sizes: The numbers of bases to try.
            fins: The most that the covers may outweigh the bases by. By default, any amount.
        """
        model = kernel.Model(dict.fromkeys(range(len(self._live)), (0, 1)))
        sectors = [
            (count.total, [(at, 1) for at in members], True, True)
            for count, members in zip(self._counts, self._members, strict=True)
        ]
        model.fish(0, sectors, sizes[0], sizes[-1], len(self._live) if fins is None else fins)
        found: dict[Literal, Combination] = {}
        for move in kernel.Lookahead(kernel.Position(model, self._budget.check), 0).moves(0, False):
            size, *chosen = move.witness
            weights = Counter(chosen[size:])
            weights.subtract(chosen[:size])
            fish = Combination([(self._counts[at], weights[at]) for at in sorted(weights)])
            if not (caught := fish.eliminations(self._live)) and fish.fins >= 0:
                raise RuntimeError("a fish from the kernel failed its exact check")
            found = dict.fromkeys(caught, fish) | found
        return found

    def smallest_fish(self, target: Literal) -> Combination | None:
        """The combination that eliminates the target with the fewest bases, and then fins.

        Args:
            target: A live literal.
        """
        if not any(self.eliminated([target])):
            return None
        costs = [0] * len(self._counts) + [_FINS_IN_A_BASE] * len(self._counts) + [1]
        fish = self._eliminate(self._dual(costs, whole=True), target)
        if fish is None:
            raise RuntimeError("a fish from HiGHS failed its exact check")
        return fish

    def cheap_combinations(self, prices: Sequence[float]) -> list[Combination]:
        """Some combinations that eliminate something, the one that names the least first.

        There is at least one if anything can be eliminated. If there is no weighting, there is just
        one, whose fins are below 0.

        Args:
            prices: For each count, what it costs each time that it is used.
        """
        # The excesses sum to the covers' sizes less the bases'; a surcharge keeps costs above 0.
        sizes = [_CLUTTER * len(members) for members in self._members]
        as_covers = [price + 2 * size for price, size in zip(prices, sizes, strict=True)]
        costs = [*as_covers, *(price + _CLUTTER / 10 for price in prices), 0]
        program = self._dual(costs)
        if not self.balances:
            program.set_column(len(costs) - 1, -inf, -1)
            refutation = self._combination(program.solve())
            return [refutation] if refutation and refutation.fins < 0 else []
        # The less that a literal can weigh, the smaller are the weights that prove it false.
        short = self._fall_short(range(len(self._live)))
        most = {at: weights[at] for at, weights in short if weights}
        found: list[Combination] = []
        covered: set[Literal] = set()
        lowest = inf
        for tried, at in enumerate(sorted(most, key=lambda at: round(most[at], 4))):
            if found and tried >= _TARGETS_TRIED:
                break
            target = self._live[at]
            if target in covered:
                continue
            if fish := self._eliminate(program, target, _COST_RATIO * lowest):
                found.append(fish)
                covered.update(fish.eliminations(self._number))
                lowest = min(lowest, program.cost)
        price_of = dict(zip(map(id, self._counts), prices, strict=True))
        return sorted(found, key=lambda fish: sum(price_of[id(c)] for c, _ in fish.terms))

    def _dual(self, costs: Sequence[float], *, whole: bool = False) -> Program:
        """Columns: each count as a cover, each as a base, and the fins. Rows: excesses, fins."""
        n = len(self._counts)
        excesses: list[Counter[int]] = [Counter() for _ in self._live]
        fins = {2 * n: -1}
        for at, (count, members) in enumerate(zip(self._counts, self._members, strict=True)):
            fins |= {at: count.total, n + at: -count.total}
            for literal in members:
                excesses[literal].update({at: 1, n + at: -1})
        rows: list[LinearRow] = [*((0, excess, inf) for excess in excesses), (0, fins, 0)]
        return backend()(costs, [inf] * len(costs), rows, self._budget, whole=whole)

    def _eliminate(self, dual: Program, target: Literal, below: float = inf) -> Combination | None:
        row, fins = self._number[target], 2 * len(self._counts)
        dual.set_coefficient(row, fins, -1)
        dual.set_row(row, 1, inf)
        fish = self._combination(dual.solve(below))
        dual.set_coefficient(row, fins, 0)
        dual.set_row(row, 0, inf)
        return fish if fish and fish.excess(target) > fish.fins else None

    def _combination(self, solution: Sequence[float] | None) -> Combination | None:
        """The dual's solution in whole numbers, if it is valid in exact arithmetic."""
        if solution is None:
            return None
        n = len(self._counts)
        net = ((count, solution[at] - solution[n + at]) for at, count in enumerate(self._counts))
        terms = [
            (count, _fraction(round(weight, 10)))
            for count, weight in net
            if abs(weight) > TOLERANCE
        ]
        scale = lcm(*(weight.denominator for _, weight in terms))
        fish = Combination([(c, w.numerator * scale // w.denominator) for c, w in terms if w])
        return fish if fish.is_valid(self._number) else None


@lru_cache(maxsize=1024)
def _fraction(number: float) -> Fraction:
    return Fraction(number).limit_denominator(_DENOMINATOR)
