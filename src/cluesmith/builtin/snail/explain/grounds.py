"""The facts that Snail's steps share. They are about digits and empty cells, never about dots."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import TypeAlias, TypeVar

from cluesmith.builtin.snail.board import DOT, if_empty, values_up_to
from cluesmith.builtin.snail.explain.counting import BACK, ON, Count, Mark, Squeeze
from cluesmith.engine import Cell, Finding, Line, either, hitting_set, listed, sentence
from cluesmith.engine.wording import Phrase, wording

K = TypeVar("K")
V = TypeVar("V")
Limit: TypeAlias = tuple[Cell | None, int]  # The nearest place for a digit, if it has any.


class Grounds:
    """States facts about a position, and keeps track of what they rest on.

    For a link of a proof, `outside` is the position before the supposition.
    """

    def __init__(self, count: Count, outside: Count | None = None) -> None:
        self.count, self._outside = count, outside
        self.causes: set[int] = set()  # The cells that a picture shows as the cause.
        self.read: set[Mark] = set()  # If one of these is gone, the words rely on that.

    def cited_in(self, finding: Finding) -> Finding:
        """The finding, with all that the words rest on."""
        count = self.count
        gone = [(cell, value) for cell, value in self.read if value not in count[cell]]
        unseen = [
            (cell, value)
            for cell, value in gone
            if value < DOT and count.is_blank(cell) and not count.seen_from(cell, value)
        ]
        return replace(
            finding,
            needs=list(dict.fromkeys([*finding.needs, *count.literals(gone)])),
            because=count.named(self.causes),
            recalls=count.literals(unseen),
        )

    def rests_on(self, values: Iterable[int], cells: Collection[int]) -> None:
        """Record that the words rely on which of these cells have lost these values."""
        self.read.update((cell, value) for value in values for cell in cells)

    def holding(self, cell: int) -> Sequence[int]:
        """The digits that a filled cell can be."""
        self.causes.add(cell)
        self.rests_on(values_up_to(self.count.board.digits), [cell])
        return self.count[cell]

    def homes(self, line: Line, digit: int) -> Phrase:
        """Where the line can have the digit."""
        cells = self.count.cells_of(line)
        homes = self.count.homes(digit, cells)
        self.causes.update(homes)
        self.rests_on([digit], cells)
        return has_its(line, digit, self.count.named(homes))

    def landmark(self, cell: int) -> Phrase | None:
        """A filled cell that the count starts from, or None for an end of the path."""
        if not self.count.is_on_path(cell):
            return None
        return digit_in(self.holding(cell), self.count.at(cell))

    def span(self, first: int, last: int) -> Phrase:
        """The path between two filled cells."""
        return between(self.landmark(first), self.landmark(last))

    def why_not(self, digit: int, cells: Collection[int]) -> Phrase | None:
        """Why none of these cells holds the digit. None if they all show that they do not."""
        count = self.count
        self.rests_on([digit], cells)
        seen = {cell: count.seen_from(cell, digit) for cell in cells if count.is_blank(cell)}
        holders = hitting_set(seen.values())
        for holder in holders:
            self.holding(holder)
        lost = count.named(cell for cell, some in seen.items() if not some)
        return _ruled_out(digit, lost, count.named(holders)) if seen else None

    def effects(self, lost: Collection[Mark], notes: Collection[Mark] = ()) -> Phrase:
        """What a player sees of these losses, and then what these lost dotted values mean."""
        count, clauses, struck = self.count, [], []
        for cell, gone in _grouped(sorted(lost)).items():
            left = [value for value in count[cell] if value not in gone]
            if left[-1] < DOT and (len(left) == 1 or not count.is_filled(cell)):
                self.rests_on(values_up_to(count.board.digits), [cell])
                clauses.append(_must_hold(count.at(cell), left))
            else:
                struck += [(cell, value) for value in gone if value < DOT]
        if struck:
            clauses.append(hold_no(count.literals(struck)))
        for cells, dots in _alike(_grouped(sorted(notes))):
            clauses.append(if_empty(count.named(cells), dots, on=count.board))
        return _clauses(*clauses)

    def too_close(
        self, opening: Phrase | None, squeeze: Squeeze, marks: Iterable[Mark], result: Phrase
    ) -> Phrase:
        """The argument that these marks leave no room for the digit's neighbours in the count."""
        count, reasons = self.count, [squeeze.reasons(mark) or {} for mark in marks]
        limits: dict[int, list[Limit]] = {ON: [], BACK: []}
        for direction, start in ((ON, squeeze.homes[0]), (BACK, squeeze.homes[-1])):
            chain = max((each.get(direction, []) for each in reasons), key=len, default=[])
            for cell, digit in chain:
                self.rests_on([digit], range(start + direction, cell, direction))
                limits[direction].append((count.at_or_none(cell), digit))
                if not count.is_on_path(start := cell):
                    break
        return _too_close(opening, limits[ON], limits[BACK], result, digit=squeeze.digit)

    def squeezes(self) -> list[tuple[Line, Squeeze]]:
        """A squeeze for each digit of each line. Those with the fewest homes come first."""
        count = self.count
        found = [
            (line, Squeeze(count, digit, homes))
            for line in count.board.grid.lines
            for cells in [count.cells_of(line)]
            for digit in count.all_digits
            if (homes := count.homes(digit, cells))
        ]
        return sorted(found, key=lambda each: len(each[1].homes))

    def recall(self, notes: Sequence[Sequence[Mark]]) -> list[Phrase]:
        """The facts behind some lost dotted values, each of which is a choice of marks.

        A step that strikes digits is silent about the dots that are too close to its line's digit.
        So where some line's digit accounts for a note, this gives that argument.
        """
        told, squeezes = [], self.squeezes() if notes else []
        while notes and squeezes:
            explained = [
                {mark for note in notes for mark in islice(filter(squeeze.excludes, note), 1)}
                for _, squeeze in squeezes
            ]
            if not (marks := max(explained, key=len)):
                break
            line, squeeze = squeezes[explained.index(marks)]
            opening = self.homes(line, squeeze.digit)
            told.append(self.too_close(opening, squeeze, marks, self.effects((), marks)))
            self.read |= marks
            notes = [note for note in notes if marks.isdisjoint(note)]
        if marks := {mark for note in notes for mark in note}:
            self.read |= marks
            self.causes.update(cell for cell, _ in marks)
            supposed = {(c, dot) for c, dot in marks if self._outside and dot in self._outside[c]}
            for some, is_supposed in ((marks - supposed, False), (supposed, True)):
                if some:
                    told.append(_known_before(self.effects((), some), is_supposed))
        return told


def _grouped(pairs: Iterable[tuple[K, V]]) -> dict[K, list[V]]:
    groups: dict[K, list[V]] = {}
    for key, member in pairs:
        groups.setdefault(key, []).append(member)
    return groups


def _alike(groups: Mapping[K, list[V]]) -> list[tuple[Sequence[K], Sequence[V]]]:
    """The keys that have the same members, with those members."""
    by_members = _grouped((tuple(members), key) for key, members in groups.items())
    return [(keys, members) for members, keys in by_members.items()]


@wording
def digit_in(digits: Sequence[int], cell: Cell) -> str:
    return f"the {either(digits)} in {cell}"


@wording
def between(first: Phrase | Cell | None, last: Phrase | Cell | None) -> str:
    if first and last:
        return f"between {first} and {last}"
    return f"after {first}" if first else f"before {last}" if last else "on the path"


@wording
def has_its(line: Line, digit: int, homes: Sequence[Cell]) -> str:
    return f"{line} has its {digit} in {either(homes)}"


@wording
def _ruled_out(digit: int, lost: Sequence[Cell], holders: Sequence[Cell]) -> str:
    earlier = f"{digit} is already ruled out in {listed(lost)}"
    seen = f"the {digit} in {either(holders)}"
    if lost and holders:
        return f"{earlier}, and the rest see {seen}"
    return earlier if lost else f"each blank cell sees {seen}"


@wording
def needs_a(digit: int, span: Phrase, homes: Sequence[Cell], why: Phrase | None) -> str:
    where = f"only {either(homes)}" if homes else "no cell"
    but = f"{'; elsewhere' if homes else ':'} {why}" if why else ""
    return f"the path needs a {digit} {span}, and {where} can hold it{but}."


@wording
def _must_hold(cell: Cell, digits: Sequence[int]) -> str:
    return f"{cell} {'is' if len(digits) == 1 else 'must hold'} {either(digits)}"


@wording
def hold_no(struck: Sequence[tuple[Cell, int]]) -> str:
    by_cell = _alike(_grouped(struck))
    by_digit = [(cells, digits) for digits, cells in _alike(_grouped((d, c) for c, d in struck))]
    (cells, digits), *others = min(by_cell, by_digit, key=len)
    first = f"{listed(cells)} {'holds' if len(cells) == 1 else 'hold'} no {either(sorted(digits))}"
    rest = [f"{listed(cells)} no {either(sorted(digits))}" for cells, digits in others]
    return ("; " if len(rest) > 1 else ", and ").join([first, *rest])


@wording
def _clauses(*clauses: Phrase) -> str:
    return "; ".join(map(str, clauses))


@wording
def stated(fact: Phrase) -> str:
    return f"{fact}."


@wording
def so(result: Phrase) -> str:
    return f"so {result}."


@wording
def _known_before(notes: Phrase, is_supposed: bool) -> str:
    return f"{'by the supposition' if is_supposed else 'as found before'}, {notes}."


@wording
def _too_close(
    opening: Phrase | None,
    after: Sequence[Limit],
    before: Sequence[Limit],
    result: Phrase,
    *,
    digit: int,
) -> str:
    facts, it = [str(opening)] if opening else [], "it" if opening else f"that {digit}"
    if len(after) == 1 and not before:
        [(cell, wanted)] = after
        facts.append(f"no {wanted} can follow {it}{f' before {cell}' if cell else ''}")
    else:
        for limits, side, bound in ((after, "after", "later"), (before, "before", "earlier")):
            parts: list[str] = []
            for cell, wanted in limits:
                near, verb = (f"{side} that", "in") if parts else (f"{side} {it}", "is in")
                place = f"the {wanted} {near} {verb} {cell} or {bound}"
                parts.append(place if cell else f"no {wanted} fits {near}")
            facts += [", and ".join(parts)] if parts else []
    if len(after) + len(before) <= 1:
        return f"{', and '.join(facts)}, so {result}." if facts else f"so {result}."
    return ". ".join([facts[0], *map(sentence, facts[1:]), f"So {result}."])
