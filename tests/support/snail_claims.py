"""Checks the facts of a Snail step as a sceptical player would, by brute force along the path.

It reads the step's phrases as data, and shares no code with what found them. Each method that is
named for a kind of phrase checks one; a kind that has none is a failure.
"""

from collections import Counter
from functools import cache

from cluesmith.engine.wording import Phrase

DOT = 10
# These only join others, or make a claim that the check of the whole conclusion covers.
PLAIN = {"sentences", "clauses", "so", "stated", "in_each_case", "hemmed_in", "out_of_step"}
PLAIN |= {"by_counting", "count_from", "never_just_one", "no_way", "only_these_ways"}


def kind_of(phrase):
    return phrase.kind.__name__.lstrip("_")


class Reader:
    """Checks one finding. `met` counts the kinds of phrase that it has read."""

    def __init__(self, deduction, finding, met=None):
        self.finding, self.met = finding, Counter() if met is None else met
        board = self.board = deduction.board
        self.m, self.end, self.number = board.digits, len(board.route) + 1, board.number_of
        self.digits = set(range(1, self.m + 1))
        dots = {DOT + digit for digit in self.digits}
        ends = {0: {self.m}, self.end: {1}}
        self.left = {self.number[c]: set(v) for c, v in deduction.before.items()} | ends
        self.lost = {(self.number[cell], value) for cell, value in finding.removed}
        self.written = {
            cell: values[0]
            for cell, values in deduction.before.items()
            if len(values) == 1 and values[0] < DOT and cell not in deduction.unwritten
        }
        # A player knows what is written, and the digits and filled cells among the step's needs.
        self.known = dict.fromkeys(self.left, self.digits | dots) | ends
        for cell, n in self.number.items():
            if cell in self.written:
                self.known[n] = self.left[n]
            elif cell in board.crossed:
                self.known[n] = dots
            else:
                self.known[n] = self.known[n] - {d for d in self.left_out(n) if self.sees(cell, d)}
        for cell, value in () if finding.trivial else finding.needs:
            n = self.number[cell]
            assert value not in self.left[n]
            if value < DOT or self.left[n] <= self.digits:
                self.known[n] = self.known[n] - {value}
        line = getattr(deduction.constraint.about, "line", None)
        self.line = [self.number[cell] for cell in line.cells] if line else []
        self.once = self.digits if line else ()
        self.said, self.homes = set(), []

    def check(self):
        text, earlier = self.finding.text, set()
        for part in text.things if kind_of(text) == "sentences" else [text]:
            earlier = set(self.said)
            self.read(part)
        after = {n: {v for v in self.left[n] if (n, v) not in self.lost} for n, _ in self.lost}
        shown = {(n, v) for n, v in self.lost if v < DOT or after[n] <= self.digits}
        assert shown <= self.said <= self.lost
        assert self.said or not (self.lost and self.line)
        for cell, value in self.said:
            assert not self.can(self.known | {cell: self.known[cell] & {value}}, self.once)
        if not self.lost:
            assert not self.can(self.known, self.once)
        if self.finding.table:
            self.check_table(self.said - earlier, *self.finding.table)

    def read(self, phrase):
        kind = kind_of(phrase)
        self.met[kind] += 1
        if kind not in PLAIN:
            return getattr(self, kind)(*phrase.things, **phrase.context)
        return [self.read(part) for part in phrase.things if isinstance(part, Phrase)]

    def left_out(self, n):
        return self.digits - self.left[n]

    def sees(self, cell, digit):
        return any(self.written.get(peer) == digit for peer in self.board.peers(cell))

    def blank(self, numbers):
        cells = (self.board.route[n - 1] for n in numbers)
        return {cell for cell in cells if cell not in self.written} - self.board.crossed

    def shift(self, digit, by):
        return (digit + by - 1) % self.m + 1

    def then(self, value):
        return value - DOT if value > DOT else self.shift(value, 1)

    def can(self, left, once=(), first=0, last=None):
        """Whether these cells can be filled in order, with the digits `once` in the line."""
        last = self.end if last is None else last

        @cache
        def fill(cell, due, owed):
            if cell > last:
                return not owed
            for value in left[cell]:
                watched = cell in self.line and value in once
                if due not in (None, value % DOT) or (watched and value not in owed):
                    continue
                if fill(cell + 1, self.then(value), owed - {value} if watched else owed):
                    return True
            return False

        return fill(first, None, frozenset(once))

    def barring(self, digit, cells):
        return self.known | {n: self.known[n] - {digit} for n in map(self.number.get, cells)}

    def holders(self, digit, numbers):
        return [n for n in numbers if digit in self.left[n]]

    # What follows.

    def hold_no(self, struck):
        self.said |= {(self.number[cell], digit) for cell, digit in struck}

    def must_hold(self, cell, digits):
        n = self.number[cell]
        assert set(digits) == {value for value in self.left[n] if (n, value) not in self.lost}
        self.said |= {(n, value) for value in self.left[n] - set(digits)}

    def if_empty(self, cells, dots, *, on):
        """A dot that is gone already is a note that the step recalls."""
        for n in map(self.number.get, cells):
            self.said |= {(n, dot) for dot in dots if dot in self.left[n]}
            self.known[n] = self.known[n] - (set(dots) - self.left[n])

    def known_before(self, notes, is_supposed):
        said = set(self.said)
        self.read(notes)
        assert self.said == said

    # The path.

    def digit_in(self, digits, cell):
        assert self.left[self.number[cell]] == set(digits)
        return [self.number[cell]]

    def that(self, digit):
        assert digit == self.digit
        return self.homes

    def between(self, first, last):
        """The two ends. Of a digit's several homes, the farthest counts."""
        first, last = (
            self.read(end) if isinstance(end, Phrase) else [self.number[end] if end else edge]
            for end, edge in ((first, 0), (last, self.end))
        )
        return min(first), max(last)

    def ruled_out(self, digit, lost, holders):
        assert not self.holders(digit, map(self.number.get, lost))
        assert all(self.written[holder] == digit for holder in holders)
        return {*lost, *(peer for holder in holders for peer in self.board.peers(holder))}

    def needs_a(self, digit, span, homes, why):
        first, last = self.read(span)
        between = range(first + 1, last)
        assert self.holders(digit, between) == [self.number[home] for home in homes]
        assert self.blank(between) - set(homes) <= (self.read(why) if why else set())
        ends = {n: self.left[n] if n not in self.homes else {self.digit} for n in (first, last)}
        anything = {dot + d for dot in (0, DOT) for d in self.digits} - {digit}
        assert not self.can(ends | dict.fromkeys(between, anything), (), first, last)
        self.needed_in = [self.number[home] for home in homes]
        if len(homes) == 1:
            self.said |= {mark for mark in self.lost if mark[0] in self.needed_in}

    def no_room(self, digits, span, whys, result):
        first, last = self.read(span)
        assert not any(self.holders(digit, range(first + 1, last)) for digit in digits)
        blank = self.blank(range(first + 1, last))
        assert len(whys) == (len(digits) if blank else 0)
        assert all(blank <= self.read(why) for why in whys)
        self.read(result)

    def seen_from(self, start, glances, *, order, is_forward):
        step = 1 if is_forward else -1
        [n] = self.read(start) if start else [0 if is_forward else self.end]
        assert order == [self.shift(*self.left[n], by * step) for by in sorted(self.digits)]
        for glance in glances:
            self.hold_no((glance.cell, digit) for digit in glance.struck)
            if glance.delayed:
                stop = self.number.get(glance.first_place, self.end if is_forward else 0)
                blank = self.blank(range(n + step, stop, step))
                assert glance.by_crosses == (not blank)
                assert all(self.sees(cell, glance.delayed) for cell in blank)
                for at in map(self.number.get, blank):
                    self.known[at] = self.known[at] - {glance.delayed}

    def law(self, digit, is_start):
        assert digit == (1 if is_start else self.m)

    def goes_on(self, cell, digits):
        n = self.number[cell]
        assert set(digits) == {*map(self.then, self.left[n])} & {v % DOT for v in self.left[n + 1]}

    def nearest(self, cell, is_back):
        """What a player can find as the nearest digit; 0 if there may be none."""
        step, found = -1 if is_back else 1, set()
        for digit in self.digits:
            n = self.number.get(cell, self.end if is_back else 0) + step
            dot = DOT + (self.then(digit) if is_back else digit)
            while digit not in self.known[n] and dot in self.known[n]:
                n += step
            if digit in self.known[n]:
                found.add(digit if 0 < n < self.end else 0)
        return found

    def nearest_is(self, cell, digits, is_back, may_be_none):
        assert self.nearest(cell, is_back) <= {*digits, *([0] if may_be_none else [])}

    def neighbour_is_not(self, cell, digits, is_back, result):
        assert self.nearest(cell, is_back).isdisjoint(digits)
        self.read(result)

    # A line.

    def no_place(self, line, digit, why):
        assert not self.holders(digit, self.line)
        assert self.blank(self.line) <= (self.read(why) if why else set())

    def has_its(self, line, digit, homes):
        self.digit, self.homes = digit, [self.number[home] for home in homes]
        possible = self.holders(digit, sorted(map(self.number.get, line.cells)))
        assert self.homes == possible or not self.can(self.barring(digit, homes), [digit])

    def that_is_its(self, line, digit):
        self.digit, self.homes = digit, self.needed_in
        assert set(self.homes) <= set(self.line)

    def cannot_pass(self, span, digit, cells):
        assert not self.can(self.barring(digit, cells), (), *self.read(span))
        self.needed_in = [self.number[cell] for cell in cells]

    def would_force(self, digit, cells, line, forced):
        assert {*cells, *forced} <= set(line.cells)
        for n in map(self.number.get, cells):
            assert not self.can(self.barring(digit, forced) | {n: {digit}})

    def too_close(self, opening, after, before, result, *, digit):
        if opening:
            self.read(opening)
        for limits, step, edge in ((after, 1, self.end), (before, -1, 0)):
            for n in self.homes:
                for by, (limit, wanted) in enumerate(limits, 1):
                    assert wanted == self.shift(digit, by * step)
                    n = next(iter(self.holders(wanted, range(n + step, edge, step))), edge)
                    assert (n - self.number.get(limit, edge)) * step >= 0
        known, said = dict(self.known), set(self.said)
        self.read(result)
        recalled = {(n, dot) for n in known for dot in known[n] - self.known[n]}
        # What this argument alone shows of a line that is not the step's own.
        for n, value in recalled | (set() if self.line else self.said - said):
            for home in set(self.homes) - {n}:
                assert not self.can(known | {home: {digit}, n: {value}}, (), *sorted([home, n]))
            self.known[n] = self.known[n] - {value}

    def check_table(self, conclusion, head, *rows):
        """The rows hold every home of the first digit, and each says just what that leaves."""
        digits = [column.things[0] for column in head if kind_of(column) == "homes_of"]
        cells = {self.number[c.things[0]] for c in head if kind_of(c) != "homes_of"}
        assert cells == {n for n, _ in conclusion}
        assert not self.can(
            self.barring(digits[0], [c for r in rows for c in r[0].things[0]]), digits
        )
        for row in rows:
            for home in row[0].things[0]:
                case = self.known | {self.number[home]: {digits[0]}}
                for column, entry in zip(head[1:], row[1:], strict=True):
                    [thing], stated = column.things, set(entry.things[0])
                    if kind_of(column) == "homes_of":
                        marks = {self.board.route[n - 1]: (n, thing) for n in self.line}
                    else:
                        n, wants_dots = self.number[thing], kind_of(column) == "neighbour_of"
                        marks = {v: (n, v) for v in case[n] if (v > DOT) == wants_dots}
                    fitting = {
                        name
                        for name, (n, value) in marks.items()
                        if self.can(case | {n: case[n] & {value}}, digits)
                    }
                    assert stated == fitting
