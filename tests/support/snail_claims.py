"""Reads a Snail step as a sceptical player would, and tries to refute each thing that it says.

It shares no code with the wording. A sentence that it cannot read is a failure too.
"""

import re
from collections import Counter
from functools import cache

NUMBERS = r"\d+(?:(?:, | or | and | to )\d+)*"
CELLS = rf"(?:one of )?cells? {NUMBERS}"
LINE = r"(?:row|column) \d+"
VALUES = r"(?:\d(?:(?:, | or )\d)*|empty with \d due next)"
END = rf"(?:the {VALUES} in cell \d+|cell \d+(?: \(empty with \d due next\))?)"
SPAN = rf"(?:between cells \d+ and \d+|between {END} and {END}|(?:before|after) {END}|on the path)"
HOME = r"cell (\d+) \(r\d+c\d+\)"


def numbers_in(words):
    runs = re.findall(r"(\d+)(?: to (\d+))?", words)
    return [n for first, last in runs for n in range(int(first), int(last or first) + 1)]


def values_in(words):
    return {f".{n}" if "empty" in words else str(n) for n in numbers_in(words)}


def digits_in(values):
    return {value for value in values if value.isdigit()}


class Reader:
    """Checks one step. `met` counts the kinds of claim that it has read."""

    def __init__(self, step, met=None):
        self.step, self.board, self.met = step, step.scene.puzzle, Counter() if met is None else met
        self.m, self.end = self.board.digits, len(self.board.route) + 1
        before = step.scene.candidates()
        self.left = {n: set(before[str(cell)]) for n, cell in enumerate(self.board.route, 1)}
        self.left |= {0: {str(self.m)}, self.end: {"1"}}
        number = {str(cell): n for n, cell in enumerate(self.board.route, 1)}
        self.lost = {(number[name], value) for name, value in step.removed}
        # A player knows the digits, which cells can be empty, and what the step recalls.
        dots = {f".{d}" for d in range(1, self.m + 1)}
        self.known = {n: v if v == digits_in(v) else v | dots for n, v in self.left.items()}
        self.said = set()
        self.line, self.once, self.homes = [], [], []

    def check(self):
        for sentence in self.step.text.removesuffix(".").split(". "):
            rest = sentence[0].lower() + sentence[1:]
            while rest:
                rest = re.sub(r"^,? (?:and |but )?", "", self.read_one(rest))
        after = {n: {v for v in self.left[n] if (n, v) not in self.lost} for n, _ in self.lost}
        shown = {(n, v) for n, v in self.lost if v.isdigit() or after[n] == digits_in(after[n])}
        assert shown <= self.said
        if self.step.rung != "path":
            assert self.said or not self.lost
        # All that it concludes follows from what a player knows.
        once = self.once if self.step.rung != "path" else []
        for cell, value in self.said:
            assert not self.can(self.known | {cell: {value}}, once), (cell, value)
        if not self.lost:
            assert not self.can(self.known if once or self.step.rung == "path" else self.left, once)

    def read_one(self, words):
        for name, pattern in CLAIMS.items():
            if found := re.match(pattern, words):
                self.met[name] += 1
                getattr(self, name)(*found.groups())
                return words[found.end() :]
        raise AssertionError(f"cannot read {words!r}")

    def shift(self, digit, by):
        return str((int(digit) + by - 1) % self.m + 1)

    def then(self, value):
        return self.shift(value, 1) if value.isdigit() else value[1]

    def can(self, left, once=(), first=0, last=None):
        """Whether these cells can be filled in order, with the digits `once` in the line."""
        last = self.end if last is None else last

        @cache
        def fill(cell, due, owed):
            if cell > last:
                return not owed
            for value in left[cell]:
                watched = cell in self.line and value in once
                if due not in (None, value[-1]) or (watched and value not in owed):
                    continue
                if fill(cell + 1, self.then(value), owed - {value} if watched else owed):
                    return True
            return False

        return fill(first, None, frozenset(once))

    def barring(self, digit, cells, left=None):
        left = left or self.known
        return left | {cell: left[cell] - {digit} for cell in cells}

    def holders(self, digit, cells):
        return [cell for cell in cells if digit in self.left[cell]]

    def cells_of(self, line):
        [found] = [each for each in self.board.grid.lines if str(each) == line]
        return sorted(self.board.number_of[cell] for cell in found.cells)

    def span(self, words):
        for held, cell in re.findall(rf"the ({VALUES}) in cell (\d+)", words):
            self.cell_is(cell, held)
        for cell, held in re.findall(r"cell (\d+) \((.*?)\)", words):
            self.cell_is(cell, held)
        ends = numbers_in(re.sub(rf"the {VALUES} in|\(.*?\)", "", words))
        if words.startswith("between"):
            return ends
        return [*ends, self.end] if words.startswith("after") else [0, *ends, self.end][:2]

    # What follows.

    def effects(self, words):
        for clause in re.split(r"; |, and (?=cell)", words):
            if "cannot be empty" in clause:
                self.said |= self.notes_in(clause)
                continue
            cells, fate = re.fullmatch(rf"({CELLS})(?: \(r\d+c\d+\))? (.*)", clause).groups()
            for cell in numbers_in(cells):
                if fate.endswith("empty"):
                    gone = digits_in(self.left[cell])
                elif re.fullmatch(rf"(?:holds? )?no {VALUES}", fate):
                    gone = values_in(fate)
                else:
                    kept = values_in(re.fullmatch(rf"(?:is|must hold) ({VALUES})", fate)[1])
                    assert kept.isdisjoint(value for at, value in self.lost if at == cell)
                    gone = self.left[cell] - kept
                self.said |= {(cell, value) for value in gone}
        assert self.said <= self.lost

    def counting(self, held, cell, words):
        if held:
            self.cell_is(cell, held)
        self.effects(words)

    def notes_in(self, words):
        parts = re.findall(rf"({CELLS}) (?:cannot be empty )?with ({VALUES})", words)
        return {
            (c, f".{d}")
            for cells, dues in parts
            for c in numbers_in(cells)
            for d in numbers_in(dues)
        }

    # What was known before.

    def noted(self, words):
        for cell, dot in self.notes_in(words):
            assert dot not in self.left[cell]
            self.known[cell] = self.known[cell] - {dot}

    def note_that(self, words):
        """The player may then drop a dot, gone before the step, that fits none of the homes."""
        for line, digit, homes in re.findall(rf"({LINE}) (?:has )?its (\d) in ({CELLS})", words):
            homes = numbers_in(homes)
            assert homes == self.holders(digit, self.cells_of(line))
            for cell in range(1, self.end):
                for dot in self.known[cell] - self.left[cell]:
                    if not any(
                        self.can(
                            self.known | {home: {digit}, cell: {dot}}, (), *sorted([home, cell])
                        )
                        for home in homes
                        if home != cell
                    ):
                        self.known[cell] = self.known[cell] - {dot}

    def still_noted(self, words):
        assert all(dot not in self.known[cell] for cell, dot in self.notes_in(words))

    def cell_is(self, cell, held):
        assert self.left[int(cell)] == values_in(held)
        self.known[int(cell)] = values_in(held)
        self.stop = int(cell)

    # The path.

    def law(self, verb, digit):
        assert int(digit) == (1 if verb == "start" else self.m)

    def only_empties(self):
        cell = min((cell for cell, _ in self.lost), key=lambda cell: abs(cell - self.stop))
        first, last = sorted([self.stop, cell])
        assert not any(digits_in(self.left[n]) for n in range(first + 1, last))

    def due_after(self, cell, dues):
        cell = int(cell)
        passed = {self.then(v) for v in self.left[cell]} & {v[-1] for v in self.left[cell + 1]}
        assert passed == values_in(dues)

    def cannot_stand(self, digits, span):
        first, last = self.span(span)
        assert not any(self.holders(digit, range(first + 1, last)) for digit in values_in(digits))

    def needs(self, digit, span, home):
        first, last = self.span(span)
        between = range(first + 1, last)
        assert self.holders(digit, between) == ([int(home)] if home else [])
        anything = {f"{dot}{d}" for dot in ("", ".") for d in range(1, self.m + 1)} - {digit}
        assert not self.can(self.known | dict.fromkeys(between, anything), (), first, last)
        if home:
            self.effects(f"cell {home} is {digit}")

    def must_be_in(self, digit, span, home):
        self.needs(digit, span, home)

    def nearest(self, where, cell):
        """What a player can find as the nearest digit; "" if there may be none."""
        step = -1 if where in ("before", "up to") else 1
        cell, found = int(cell) + (step if where in ("before", "after") else 0), set()
        for digit in map(str, range(1, self.m + 1)):
            at, dot = cell, f".{self.shift(digit, 1) if step < 0 else digit}"
            while digit not in self.known[at] and dot in self.known[at]:
                at += step
            if digit in self.known[at]:
                found.add(digit if 0 < at < self.end else "")
        return found

    def nearest_is(self, where, cell, if_any, digits):
        assert self.nearest(where, cell) <= values_in(digits) | ({""} if if_any else set())

    def nearest_is_not(self, where, cell, digits):
        assert self.nearest(where, cell).isdisjoint(values_in(digits))

    def no_nearest(self, where, cell):
        assert self.nearest(where, cell) <= {""}

    def due_from_a_dot(self, where, cell, dues):
        step = -1 if where in ("before", "up to") else 1
        start = stop = int(cell) + (step if where in ("before", "after") else 0)
        while len(self.left[stop]) > 1:
            stop += step
        self.known[stop] = self.left[stop]
        for due in {str(d) for d in range(1, self.m + 1)} - values_in(dues):
            left = self.known | {start - step: {f".{due}"}}
            assert not self.can(left, (), *sorted([start - step, stop]))

    # A line.

    def watch(self, line, digits):
        self.line, self.once = self.cells_of(line), sorted(values_in(digits))

    def no_place(self, digit, line):
        self.watch(line, digit)
        assert not self.holders(digit, self.line)

    def has_its(self, line, digit, homes):
        self.watch(line, digit)
        self.homes = numbers_in(homes)
        assert self.homes == self.holders(digit, self.line)

    def and_its(self, digit, homes):
        self.once.append(digit)
        assert numbers_in(homes) == self.holders(digit, self.line)

    def thus_has_its(self, line, digit, homes):
        self.homes = numbers_in(homes)
        assert not self.can(self.barring(digit, self.homes), self.once)

    def would_force(self, digit, homes, line, others):
        self.watch(line, digit)
        assert {*numbers_in(homes), *numbers_in(others)} <= set(self.line)
        for home in numbers_in(homes):
            assert not self.can(self.barring(digit, numbers_in(others)) | {home: {digit}})

    def does_not_fit(self, digit, homes):
        self.watch(self.step.where.partition(" and ")[0], digit)
        assert not any(self.can(self.known | {home: {digit}}) for home in numbers_in(homes))

    def pointing(self, span, digit, homes):
        self.homes, (first, last) = numbers_in(homes), self.span(span)
        assert first < self.homes[0] <= self.homes[-1] < last
        assert not self.can(self.barring(digit, self.homes), (), first, last)

    def that_is_its(self, digit, line):
        self.watch(line, digit)
        assert set(self.homes) <= set(self.line)

    def no_sooner(self, digits, verb, cells, none_beyond):
        step = 1 if verb == "follow" else -1
        limits = list(zip(numbers_in(digits), numbers_in(cells), strict=True))[::step]
        if none_beyond:
            limits.append((int(none_beyond), self.end if step > 0 else 0))
        for cell in self.homes:
            for by, (digit, limit) in enumerate(limits, 1):
                assert str(digit) == self.shift(self.once[0], by * step)
                beyond = range(cell + step, self.end if step > 0 else 0, step)
                cell = next(iter(self.holders(str(digit), beyond)), limit)
                assert (cell - limit) * step >= 0

    def none_sooner(self, digit, verb, cell, none_beyond):
        edge = self.end if verb == "follow" else 0
        self.no_sooner(digit, verb, cell or str(edge), none_beyond)

    def cannot_fit(self):
        assert not self.lost

    def no_way(self, line, digits):
        self.watch(line, digits)
        assert not self.lost

    def one_order(self, line, words):
        homes = re.findall(rf"its (\d) in ({CELLS})", words)
        self.watch(line, " ".join(digit for digit, _ in homes))
        self.only([([digit for digit, _ in homes], {d: numbers_in(cells) for d, cells in homes})])

    def table(self, line, digits):
        self.watch(line, digits)
        head, *rows = self.step.table
        cases = []
        for row in rows:
            cells = dict(zip(head, row, strict=True))
            order = cells.pop("order").split("-") if "order" in cells else None
            cases.append((order, {name[0]: numbers_in(words) for name, words in cells.items()}))
        self.only(cases)

    def only(self, cases):
        """Every placing of the digits that fits the count is in a case, and each cell is used."""
        used = [{digit: set() for digit in self.once} for _ in cases]
        for way in self.placings(self.known, {}):
            order = sorted(way, key=way.get)
            [at] = [
                at
                for at, (wanted, homes) in enumerate(cases)
                if wanted in (None, order) and all(way[d] in homes[d] for d in way)
            ]
            for digit, cell in way.items():
                used[at][digit].add(cell)
        assert used == [{d: set(cells) for d, cells in homes.items()} for _, homes in cases]

    def placings(self, left, way):
        if len(way) == len(self.once):
            yield way
            return
        digit = self.once[len(way)]
        for cell in self.line:
            placed = left | {cell: left[cell] & {digit}}
            if self.can(placed, self.once):
                yield from self.placings(placed, way | {digit: cell})


WHERE = r"(before|after|up to|from) cell (\d+)(?: on)?"
BEYOND = r"(?:, with no (\d) (?:after|before) that)?"
LEAD_IN = r"so|either way,|in each,|in every way to place [^,]*,|counting along the path,"
UP_TO = rf"(?: to (?:the start|the end|the ({VALUES}) in cell (\d+)))?"
CLAIMS = {
    "effects": rf"(?:{LEAD_IN}) (cell.*)",
    "counting": rf"counting from there{UP_TO},(?: with no second \d in {LINE},)? (cell.*)",
    "noted": r"as noted, (.*?)(?=, so |$)",
    "note_that": r"note that (.*?)(?=, so |$)",
    "still_noted": r"(cell \d+ cannot be empty with .*? due next)",
    "cell_is": rf"cell (\d+) is ({VALUES})",
    "law": r"the digits on the path (start|end) with (\d)",
    "only_empties": r"with only empty cells between",
    "due_after": rf"the digit due after cell (\d+) is ({VALUES})$",
    "due_from_a_dot": rf"the digit due {WHERE} is ({VALUES})",
    "cannot_stand": rf"no ({VALUES}) (?:can stand|fits) ({SPAN})",
    "needs": rf"the count needs a (\d) ({SPAN}), and (?:no cell|only {HOME}) can hold it",
    "must_be_in": rf"the (\d) ({SPAN}) must be in {HOME}",
    "nearest_is": rf"the (?:last|first) digit {WHERE}(, if any,)? is ({VALUES})",
    "nearest_is_not": rf"the digit {WHERE} is then not ({VALUES})",
    "no_nearest": rf"no digit fits {WHERE}",
    "no_place": rf"the (\d) of ({LINE}) has no place left",
    "has_its": rf"({LINE}) has its (\d) in ({CELLS})",
    "and_its": rf"; its (\d) in ({CELLS})",
    "thus_has_its": rf"({LINE}) thus has its (\d) in ({CELLS})",
    "would_force": rf"a (\d) in ({CELLS}) would force another in ({LINE}), in ({CELLS})",
    "does_not_fit": rf"a (\d) in ({CELLS}) does not fit the count",
    "pointing": rf"({SPAN}) the count needs a (\d) in ({CELLS})",
    "that_is_its": rf"that is the (\d) of ({LINE})",
    "no_sooner": rf"({NUMBERS}) can (follow|precede) it in cells ({NUMBERS}) at the \w+{BEYOND}",
    "none_sooner": rf"no (\d) can (follow|precede) it(?: (?:before|after) cell (\d+))?{BEYOND}",
    "cannot_fit": r"the count along the path cannot fit exactly one",
    "no_way": rf"the count leaves ({LINE}) no way to hold its ({NUMBERS})",
    "one_order": rf"to fit the count, ({LINE}) must have (.*)",
    "table": rf"the count lets ({LINE}) hold its ({NUMBERS}) only in the ways of the table",
}
