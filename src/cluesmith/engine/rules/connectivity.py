"""Constraints that hold a board together, `Connected` and `Loop`, and their words."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import permutations
from typing import Any, TypeAlias, cast

from cluesmith.engine import kernel
from cluesmith.engine.board.values import Literal, Values
from cluesmith.engine.phrases import listed
from cluesmith.engine.rules.constraint import About, Constraint, Deduction
from cluesmith.engine.rules.finding import Finding
from cluesmith.engine.wording import Phrase, outcome, sentences, wording
from cluesmith.grid import Place

Graph: TypeAlias = Mapping[Place, Sequence[Place]]  # The neighbours of each place.
Reason: TypeAlias = tuple[Phrase, Sequence[Place]]  # A clause, and the places that it speaks of.


def components(graph: Graph, members: Iterable[Place]) -> list[list[Place]]:
    """The connected parts that these places make."""
    left = dict.fromkeys(members)
    parts = []
    while left:
        part = [next(iter(left))]
        del left[part[0]]
        for place in part:
            for other in graph[place]:
                if other in left:
                    del left[other]
                    part.append(other)
        parts.append(part)
    return parts


class _ReasonWords(About, frozen=True):
    """Words for a constraint on the whole board, which point to just the places that matter."""

    def reason(self, deduction: Deduction, place: Place | None) -> Reason:
        """Why this place loses a value or, for None, why there is a contradiction."""
        raise NotImplementedError

    def say(self, deduction: Deduction) -> Phrase:
        if deduction.contradiction:
            return _because(self.reason(deduction, None)[0], None)
        alike: list[tuple[Phrase, dict[Place, Values]]] = []
        for place, values in deduction.removed.items():
            why = self.reason(deduction, place)[0]
            if not alike or alike[-1][0] != why:
                alike.append((why, {}))
            alike[-1][1][place] = values
        board, before = deduction.board, deduction.before
        return sentences(*(_because(why, outcome(board, before, gone)) for why, gone in alike))

    def tell(self, deduction: Deduction) -> Finding:
        first = next(iter(deduction.removed), None)
        causes = self.reason(deduction, first)[1]
        focus = [*deduction.removed, *causes]
        where = focus[0] if focus else self
        return replace(super().tell(deduction), where=where, focus=focus, because=causes)


class ConnectedWords(_ReasonWords, frozen=True):
    """The words of a `Connected`: "If r3c4 were shaded, r1c1 would be cut off from r5c5".

    Args:
        name: What must stay together, such as "the white cells".
    """

    name: str = "the area"

    def __str__(self) -> str:
        return self.name

    def reason(self, deduction: Deduction, place: Place | None) -> Reason:
        area = cast(Connected, deduction.constraint)
        true = set(deduction.certain(area.literals))
        possible = deduction.possible(area.literals)
        parts = components(area.graph(), (other for other in possible if other != place))
        taken = sorted((part for part in parts if not true.isdisjoint(part)), key=len)

        def member(part: Sequence[Place]) -> Place:
            """A true place of the part: if it can be, one that the step is known to need."""
            return min(true.intersection(part), key=lambda p: (p not in deduction.reason, str(p)))

        if place is None:
            one, other = map(member, taken[:2])
            return _cut_off(one, other, self), [one, other]
        value = dict(area.literals)[place]
        if value in deduction.removed[place]:
            anchor = member(taken[0])
            apart = [p for p, v in area.literals if v in deduction.removed.get(p, ())]
            return _out_of_reach(apart, anchor), [anchor]
        one, other = map(member, taken[:2])
        lost = deduction.removed[place]
        state = (lost[0], True) if len(lost) == 1 else (value, False)
        return _would_cut(place, one, other, state=state, board=deduction.board), [one, other]


class LoopWords(_ReasonWords, frozen=True):
    """The words of a `Loop`: "r1c1-r1c2 would close a loop that leaves out r5c5-r5c6"."""

    def __str__(self) -> str:
        return "the loop"

    def reason(self, deduction: Deduction, place: Place | None) -> Reason:
        loop = cast(Loop, deduction.constraint)
        true, possible = deduction.certain(loop.literals), deduction.possible(loop.literals)
        reasons = (
            _at_points(loop, deduction, place),
            _of_closing(loop, true, place),
            _of_reach(loop, true, possible, place),
        )
        return next(reason for some in reasons for reason in some)


def _at_points(loop: "Loop", deduction: Deduction, place: Place | None) -> Iterator[Reason]:
    for point, literals in loop.at_points().items():
        true, possible = deduction.certain(literals), deduction.possible(literals)
        if place is None:
            if len(true) > 2:
                yield _branches(point), true
            elif len(true) == len(possible) == 1:
                yield _ways_on(true[0], point, has_one=False), true
        elif place in possible:
            is_struck = dict(literals)[place] in deduction.removed[place]
            if is_struck and len(true) == 2:
                yield _passes(point, true), true
            elif is_struck and len(possible) == 1:
                yield _dead_end(point), []
            elif not is_struck and len(true) == 1 and len(possible) == 2:
                yield _ways_on(true[0], point, has_one=True), true


def _of_closing(loop: "Loop", true: Sequence[Place], place: Place | None) -> Iterator[Reason]:
    ends = {edge: {one, other} for (edge, _), one, other in loop.edges}
    for path in components(loop.graph(), true):
        points = set[Place]().union(*(ends[edge] for edge in path))
        left_out = next((edge for edge in true if edge not in path), None)
        if len(points) == len(path) and place is not None:
            yield _closed(), path
        elif len(points) == len(path) and left_out is not None:
            yield _closes_early(path[0], left_out, is_closed=True), [*path, left_out]
        elif place is not None and left_out is not None and ends[place] <= points:
            yield _closes_early(place, left_out, is_closed=False), [*path, left_out]


def _of_reach(
    loop: "Loop", true: Collection[Place], possible: Sequence[Place], place: Place | None
) -> Iterator[Reason]:
    parts = components(loop.graph(), possible)
    firsts = (next((edge for edge in part if edge in true), None) for part in parts)
    anchors = [edge for edge in firsts if edge is not None]
    if not anchors:
        yield _no_room(), []
    elif place is None:
        yield _out_of_reach(anchors[:1], anchors[1]), anchors[:2]
    else:
        yield _stranded(anchors[0]), anchors[:1]


# A struct's own fields are positional, so each default for `about` is set in a class between.


class _WithConnectedWords(Constraint, frozen=True, kw_only=True):
    about: About = ConnectedWords()


class _WithLoopWords(Constraint, frozen=True, kw_only=True):
    about: About = LoopWords()


class Connected(_WithConnectedWords, frozen=True):
    """The places whose literals are true make one connected area, or there is none.

    It removes every value that no such area allows.

    Args:
        literals: One for each place that may be in the area.
        neighbours: The pairs of those places that touch, such as `grid.gaps`.
    """

    literals: Sequence[Literal]
    neighbours: Sequence[tuple[Place, Place]]

    def graph(self) -> Graph:
        graph: dict[Place, list[Place]] = {place: [] for place in self.places()}
        for one, other in self.neighbours:
            graph[one].append(other)
            graph[other].append(one)
        return graph

    def places(self) -> Sequence[Place]:
        return [place for place, _ in self.literals]

    def post(self, model: kernel.Model, rung: int) -> None:
        numbers = {place: at for at, place in enumerate(self.places())}
        model.connected(rung, self.literals, [(numbers[a], numbers[b]) for a, b in self.neighbours])


class Loop(_WithLoopWords, frozen=True):
    """The edges whose literals are true make one closed loop, with no branch and no crossing.

    It finds that a point has two edges or none, that an edge would close the loop too soon, and
    that an edge is out of the loop's reach.

    Args:
        edges: For each place that may be on the loop, its literal and the two points that it joins.
            Those are a gap's `ends` for a loop along edges, and its cells for one through cells.
    """

    edges: Sequence[tuple[Literal, Place, Place]]

    @property
    def literals(self) -> list[Literal]:
        return [literal for literal, _, _ in self.edges]

    def at_points(self) -> Mapping[Place, Sequence[Literal]]:
        """The literals of the edges that meet at each point."""
        meeting = defaultdict(list)
        for literal, one, other in self.edges:
            meeting[one].append(literal)
            meeting[other].append(literal)
        return meeting

    def graph(self) -> Graph:
        """Two edges are neighbours if they meet."""
        graph: dict[Place, list[Place]] = {place: [] for place in self.places()}
        for literals in self.at_points().values():
            for (one, _), (other, _) in permutations(literals, 2):
                graph[one].append(other)
        return graph

    def places(self) -> Sequence[Place]:
        return [place for place, _ in self.literals]

    def post(self, model: kernel.Model, rung: int) -> None:
        numbers = {point: at for at, point in enumerate(self.at_points())}
        model.loop(rung, self.literals, [(numbers[a], numbers[b]) for _, a, b in self.edges])


@wording
def _because(why: Phrase, result: Phrase | None) -> str:
    return f"{why}. So {result}." if result else f"{why}."


@wording
def _cut_off(one: Place, other: Place, area: About) -> str:
    return f"{one} is cut off from {other}, but {area} must be connected"


@wording
def _out_of_reach(apart: Sequence[Place], anchor: Place) -> str:
    return f"no way is left to join {listed(apart)} to {anchor}"


@wording
def _would_cut(
    place: Place, one: Place, other: Place, *, state: tuple[int, bool], board: Any
) -> str:
    value, is_held = state
    supposed = f"{'' if is_held else 'not '}{board.describe(place, value)}"
    return f"if {place} were {supposed}, {one} would be cut off from {other}"


@wording
def _branches(point: Place) -> str:
    return f"the loop branches at {point}"


@wording
def _ways_on(edge: Place, point: Place, *, has_one: bool) -> str:
    return f"the loop has {'just one' if has_one else 'no'} way on from {edge} at {point}"


@wording
def _passes(point: Place, edges: Sequence[Place]) -> str:
    return f"the loop passes {point} by {listed(edges)}, and may not branch"


@wording
def _dead_end(point: Place) -> str:
    return f"the loop would have no way on at {point}"


@wording
def _closed() -> str:
    return "the loop is closed"


@wording
def _closes_early(edge: Place, left_out: Place, *, is_closed: bool) -> str:
    return f"{edge} {'closes' if is_closed else 'would close'} a loop that leaves out {left_out}"


@wording
def _no_room() -> str:
    return "there is no room left for a loop"


@wording
def _stranded(anchor: Place) -> str:
    return f"some edges have no way left to join the loop at {anchor}"
