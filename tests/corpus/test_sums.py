"""On published Stitches boards, a `parity` or `tally` step can be checked from its words."""

import re
from collections import Counter
from functools import cache

import pytest
from support.boards import settled
from support.corpus import puzzle_of, records

import cluesmith
from cluesmith.engine import find_genre

PLACE = r"r\d+c\d+(?:-r\d+c\d+)?"
BOARDS = {"parity": 30, "tally": 2}  # Parity is the quicker, and the rarer.


def smallest(number):
    graded = [r for r in records("stitches") if r["expected"].get("grade") in ("parity", "tally")]
    return sorted(map(puzzle_of, graded), key=lambda puzzle: len(puzzle.gaps))[:number]


@cache
def steps_of(rung):
    """Each step of the rung. Without the probe there are more of them, and shorter ones."""
    names = ("pair", "block", "line", "quota", "band", rung)
    ladder = list(map(find_genre("stitches").rung, names))
    told = (cluesmith.explain(puzzle, ladder=ladder) for puzzle in smallest(BOARDS[rung]))
    return [step for each in told for step in each.steps if step.rung == rung]


class Reader:
    """One who has only a step's words, and the board as the step finds it."""

    def __init__(self, step):
        self.board, self.left = step.scene.puzzle, step.scene.candidates()
        self.open_gaps = [str(gap) for gap in self.board.gaps if len(self.left[str(gap)]) == 2]
        self.answer = self.board.values_in(cluesmith.solve(self.board).answer)

    def counts(self, names):
        """For each count in "rows 1 to 3 and block A": what it still needs, and its open places."""
        board = self.board
        named = {str(line): line.cells for line in board.grid.lines}
        named |= {str(block): block.cells for block in board.blocks}
        named |= {f"border {seam.name}": seam.gaps for seam in board.seams}
        named |= {f"hole {cell}": gaps for cell, gaps in board.gaps_at.items()}
        names = re.sub(r"(\d+) to (\d+)", spelt_out, names[0].lower() + names[1:])
        found = []
        for word in re.findall(r"[\w-]+", names):
            if word.rstrip("s") in ("row", "column", "block", "border", "hole"):
                noun = word.rstrip("s")
            elif word != "and":
                places = [p for p in named[f"{noun} {word}"] if len(self.left[str(p)]) == 2]
                found.append((sum(self.answer[p] for p in places), list(map(str, places))))
        return found


def spelt_out(run):
    return " ".join(map(str, range(int(run[1]), int(run[2]) + 1)))


def parts_of(gap):
    return [gap, *gap.split("-")]


def test_a_parity_step():
    assert steps_of("parity")
    for step in steps_of("parity"):
        reader = Reader(step)
        names, needs = re.match(r"(.*) still needs? ([\d+]+)", step.text).groups()
        counts = reader.counts(names)
        assert needs == "+".join(str(need) for need, _ in counts), step.text
        total = sum(need for need, _ in counts)
        assert re.search(rf" {total} [a-z ]+, an {'odd' if total % 2 else 'even'} n", step.text)
        counted = [place for _, places in counts for place in places]
        [(decided, lost)] = step.removed
        assert (lost == "no") == total % 2, step.text
        for gap in reader.open_gaps:
            assert sum(map(counted.count, parts_of(gap))) % 2 == (decided in parts_of(gap)), (
                step.text
            )


def groups_of(step, reader):
    """Each count of a tally with its weight, which is below 0 in the second group."""
    weighted, sign = [], 0
    for group, names, needs, times in step.table[1:]:
        counts, sign = reader.counts(names), {"first": 1, "second": -1, "": sign}[group]
        assert needs == "+".join(str(need) for need, _ in counts), step.table
        weighted += [(count, int(times) * sign) for count in counts]
    if not step.table:
        sides = re.match(r"(.*?) still need[^.]*?(?:(?:than|as many as) ([^.]*))?\.", step.text)
        signs = (-1, 1) if sides[2] or "give any" in step.text else (1,)
        for side, sign in zip(filter(None, sides.groups()), signs, strict=False):
            for part in side.split(" plus "):
                names, twice = re.subn("^[Tt]wice ", "", part)
                weighted += [(count, sign * (1 + twice)) for count in reader.counts(names)]
    return weighted


def test_a_tally_step_can_be_checked_from_its_words():
    assert {bool(step.table) for step in steps_of("tally")} == {False, True}
    for step in steps_of("tally"):
        reader, text = Reader(step), step.text
        weighted = groups_of(step, reader)
        first, second = (sum(n * w * s for (n, _), w in weighted if w * s > 0) for s in (1, -1))
        assert re.search(r"still needs? (\d+)", text)[1] == str(second or first), text
        if first and second:
            lead = f"{abs(first - second)} {'more' if second > first else 'fewer'} than"
            assert f", {'as many as' if first == second else lead} " in text
        gains = Counter()
        for names, gain in re.findall(r"([^()]*)\((\d+)", "".join(text.split(" at ", 1)[1:])):
            gains.update(dict.fromkeys(re.findall(PLACE, names), int(gain)))
        spare = first - second + gains.total()
        if gains:
            assert f"{gains.total()} at most, {spare or 'nothing'} to spare" in text
        scores = Counter(gains)
        for (_, places), weight in weighted:
            scores.update(dict.fromkeys(places, weight))
        costs = {gap: sum(scores[part] for part in parts_of(gap)) for gap in reader.open_gaps}
        assert min(costs.values()) >= 0, text
        for place, lost in step.removed:
            sewings = [cost for gap, cost in costs.items() if place in parts_of(gap)]
            assert (min(sewings) if lost == "yes" else gains[place]) > spare, text


@pytest.mark.parametrize("rung", ["parity", "tally"])
def test_the_reasons_alone_repeat_each_step(rung):
    for step in steps_of(rung)[::4]:
        board, lost = step.scene.puzzle, dict(step.needs)
        marks = {name: ["yes" if value == "no" else "no"] for name, value in lost.items()}
        left = settled(board.replace(marks=marks), find_genre("stitches").rung(rung))
        assert all(value not in left[name] for name, value in step.removed), step.text
