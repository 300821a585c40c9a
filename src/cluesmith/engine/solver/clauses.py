"""Constraints as clauses, for a SAT solver.

To say in advance that an area is connected would take very many clauses. So the solver may find
fillings that fall apart, and each is answered with `cuts`, as Dantzig, Fulkerson and Johnson
answered subtours: if this piece stays walled in, there is nothing outside it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations, count

from pysat.card import CardEnc, EncType

from cluesmith.engine.arithmetic.paired_sums import PairedSums
from cluesmith.engine.board.values import Candidates, Literal
from cluesmith.engine.rules import constraints
from cluesmith.engine.rules.connectivity import Connected, Graph, Loop, components
from cluesmith.engine.rules.constraint import Constraint, one_by_one
from cluesmith.engine.rules.counts import AtLeast, AtMost
from cluesmith.grid import Place

TRUE = 1
_PAIRWISE = 8  # Up to this many, "at most one" is cheapest without helper variables.


@lru_cache(maxsize=64)
def _turned(pairs: frozenset[tuple[int, int]]) -> frozenset[tuple[int, int]]:
    return frozenset((second, first) for first, second in pairs)


class Formula:
    """Clauses over the candidates of a position. What is already decided takes no variable."""

    def __init__(self, candidates: Candidates, check: Callable[[], None]) -> None:
        self.candidates = candidates
        self._check = check
        self.clauses: list[list[int]] = [[TRUE]]
        self._top = TRUE
        self._numbers: dict[Literal, int] = {}
        # For each area that must be connected: its graph, and the value of a place that is in it.
        self._areas: list[tuple[Graph, dict[Place, int]]] = []
        for place, values in candidates.items():
            check()
            numbers = [TRUE] if len(values) == 1 else [self._fresh()]
            if len(values) == 2:
                numbers.insert(0, -numbers[0])
            elif len(values) > 2:
                numbers += [self._fresh() for _ in values[1:]]
                self._exactly(1, numbers)
            self._numbers.update(zip(((place, v) for v in values), numbers, strict=True))

    def number(self, literal: Literal) -> int:
        return self._numbers.get(literal, -TRUE)

    def filling(self, model: Sequence[int]) -> list[Literal]:
        """The true literal of each place, in a model of the clauses."""
        # A variable that is in no clause may be missing from the model; it is then taken as false.
        true = {n for n in model if n > 0}
        return [lit for lit, n in self._numbers.items() if (n in true if n > 0 else -n not in true)]

    def cuts(self, filling: Sequence[Literal]) -> list[list[int]]:
        """Clauses that rule out this filling and no answer; none, if it is an answer."""
        known, held = len(self.clauses), dict(filling)
        for graph, values in self._areas:
            pieces = components(graph, (place for place in graph if held[place] == values[place]))
            if len(pieces) > 1:
                numbers = {place: self.number((place, values[place])) for place in graph}
                for piece in pieces:
                    self._cut(graph, numbers, piece)
        return self.clauses[known:]

    def _cut(self, graph: Graph, numbers: dict[Place, int], piece: Sequence[Place]) -> None:
        self._check()
        wall = dict.fromkeys(other for place in piece for other in graph[place])
        inside, walled_in = set(piece), self._fresh()
        ways_out = [numbers[place] for place in wall if place not in inside]
        self._clause(-numbers[piece[0]], *ways_out, walled_in)
        for place, number in numbers.items():
            if place not in inside:
                self._clause(-walled_in, -number)

    def add(self, constraint: Constraint) -> None:
        self._check()
        match constraint:
            case constraints.Exactly(total, literals):
                self._exactly(total, list(map(self.number, literals)))
            case AtMost(total, literals):
                self._at_most(total, list(map(self.number, literals)))
            case AtLeast(total, literals):
                self._at_most(len(literals) - total, [-self.number(each) for each in literals])
            case Connected():
                self._areas.append((constraint.graph(), dict(constraint.literals)))
            case Loop():
                self._loop(constraint)
            case constraints.Related():
                self._related(constraint)
            case constraints.Matching():
                self._matching(constraint)
            case constraints.WeightedSum(total, groups):
                for picks, members in groups:
                    self._exactly(picks, [self.number(literal) for literal, _ in members])
                weighted = (member for _, members in groups for member in members)
                self._exactly(total, [self.number(lit) for lit, w in weighted for _ in range(w)])
            case constraints.BandSums(totals, edge_groups):
                items = [(n, [(x, ends) for x, *ends in edges]) for n, edges in edge_groups]
                self._sums(PairedSums(totals, (), items))
            case PairedSums():
                self._sums(constraint)
            case constraints.Support(_, parts):
                for part in one_by_one(parts):
                    self.add(part)
            case constraints.Automaton():
                self._automaton(constraint)
            case _:
                raise TypeError(f"a {type(constraint).__name__} cannot be one of the laws")

    def _fresh(self) -> int:
        self._top += 1
        return self._top

    def _clause(self, *numbers: int) -> None:
        if TRUE not in numbers:
            self.clauses.append([n for n in numbers if n != -TRUE] or [-TRUE])

    def _exactly(self, total: int, numbers: list[int]) -> None:
        total -= numbers.count(TRUE)
        numbers = [n for n in numbers if abs(n) != TRUE]
        if not 0 <= total <= len(numbers):
            self._clause()
        elif total in (0, len(numbers)):
            self.clauses += [[n if total else -n] for n in numbers]
        elif total == 1 and len(numbers) <= _PAIRWISE:
            self.clauses += [numbers, *([-a, -b] for a, b in combinations(numbers, 2))]
        else:
            encoded = CardEnc.equals(numbers, total, self._top, encoding=EncType.seqcounter)
            self.clauses += encoded.clauses
            self._top = max(self._top, encoded.nv)

    def _at_most(self, total: int, numbers: list[int]) -> None:
        total -= numbers.count(TRUE)
        numbers = [n for n in numbers if abs(n) != TRUE]
        if total < 0:
            self._clause()
        elif total == 0 or total >= len(numbers) - 1 or len(numbers) <= _PAIRWISE:
            self.clauses += [[-n for n in some] for some in combinations(numbers, total + 1)]
        else:
            encoded = CardEnc.atmost(numbers, total, self._top, encoding=EncType.seqcounter)
            self.clauses += encoded.clauses
            self._top = max(self._top, encoded.nv)

    def _loop(self, loop: Loop) -> None:
        """There is an edge, and each point has two or none. That they connect is left to cuts."""
        self._clause(*map(self.number, loop.literals))
        for literals in loop.at_points().values():
            numbers = list(map(self.number, literals))
            self._at_most(2, numbers)
            for at, number in enumerate(numbers):
                self._clause(-number, *numbers[:at], *numbers[at + 1 :])
        self._areas.append((loop.graph(), dict(loop.literals)))

    def _related(self, related: constraints.Related) -> None:
        first, second, allowed = related.first, related.second, related.pairs.allowed
        for here, there, pairs in ((first, second, allowed), (second, first, _turned(allowed))):
            others = self.candidates[there]
            for value in self.candidates[here]:
                held = self.number((here, value))
                partners = [other for other in others if (value, other) in pairs]
                rivals = [other for other in others if other not in partners]
                if len(rivals) == 1:
                    self._clause(-held, -self.number((there, rivals[0])))
                elif rivals:
                    self._clause(-held, *(self.number((there, other)) for other in partners))

    def _matching(self, matching: constraints.Matching) -> None:
        claims_on = defaultdict(list)
        for total, claims in matching.claimants:
            self._exactly(total, [self.number(literal) for literal, _ in claims])
            for literal, seat in claims:
                claims_on[seat].append(self.number(literal))
        for seat, numbers in claims_on.items():
            for a, b in combinations(numbers, 2):
                self._clause(-a, -b)
            if taken := matching.seats[seat]:
                for number in numbers:
                    self._clause(-number, self.number(taken))

    def _sums(self, sums: PairedSums) -> None:
        members = defaultdict(list)
        for picks, items in sums.groups:
            self._exactly(picks, [self.number(literal) for literal, _ in items])
            for literal, counts in items:
                for at in counts:
                    members[at].append(self.number(literal))
        for at, total in enumerate(sums.totals):
            if total is not None:
                self._exactly(total, members[at])
        for at, taken in enumerate(sums.seats, len(sums.totals)):
            self._at_most(1, members[at])
            self._clause(-self.number(taken), *members[at])

    def _automaton(self, automaton: constraints.Automaton) -> None:
        """A variable for each state at each position, true only if the rest can be read from it."""
        fresh: Iterator[int] = (self._fresh() for _ in count())
        layer = {0: TRUE}
        for place, table in zip(automaton.sequence, automaton.tables, strict=True):
            following: dict[int, int] = defaultdict(fresh.__next__)
            ends = defaultdict(list)
            for state, value, end in table.arrows:
                if state in layer and value in self.candidates[place]:
                    ends[state, value].append(following[end])
            for state, number in layer.items():
                for value in self.candidates[place]:
                    self._clause(-number, -self.number((place, value)), *ends[state, value])
            layer = following
        for state in layer.keys() - set(automaton.accepting):
            self._clause(-layer[state])
