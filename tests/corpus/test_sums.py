"""On published Stitches boards, a `parity` or `tally` step can be checked from its words."""

import re
from collections import Counter
from functools import cache

import pytest
from support.boards import settled
from support.corpus import puzzle_of, records

import cluesmith
from cluesmith.drawing.markup import key
from cluesmith.engine import find_genre

PLACE = r"r\d+c\d+(?:-r\d+c\d+)?"
COUNT = r"(twice )?((?:row|column|block|border|hole) [\w-]+)(?: \((?:2×)?(\d+)\))?"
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

    def counts(self, words):
        """For each count in "row 1 (2) and twice block A (2×3)": its need, places and weight."""
        board = self.board
        named = {str(line): line.cells for line in board.grid.lines}
        named |= {str(block): block.cells for block in board.blocks}
        named |= {f"border {seam.name}": seam.gaps for seam in board.seams}
        named |= {f"hole {cell}": gaps for cell, gaps in board.gaps_at.items()}
        words = re.sub(r" \(\d+ by subtraction\)", "", words[0].lower() + words[1:])
        found = []
        for twice, name, said in re.findall(COUNT, words):
            places = [p for p in named[name] if len(self.left[str(p)]) == 2]
            need = sum(self.answer[p] for p in places)
            assert said in ("", str(need)), words
            found.append((need, list(map(str, places)), 2 if twice else 1))
        return found

    def group(self, words):
        """The counts of "... still need 5 holes", whose total is checked."""
        names, total = re.match(r"(.*?) (?:still )?needs? (\d+)", words).groups()
        counts = self.counts(names)
        assert int(total) == total_of(counts), words
        return counts


def total_of(counts):
    return sum(need * times for need, _, times in counts)


def parts_of(gap):
    return [gap, *gap.split("-")]


def test_a_parity_step():
    assert steps_of("parity")
    for step in steps_of("parity"):
        reader = Reader(step)
        counts = reader.group(step.text)
        total = total_of(counts)
        assert f", an {'odd' if total % 2 else 'even'} number." in step.text
        counted = [place for _, places, _ in counts for place in places]
        [(decided, lost)] = step.removed
        assert (lost == "no") == total % 2, step.text
        for gap in reader.open_gaps:
            assert sum(map(counted.count, parts_of(gap))) % 2 == (decided in parts_of(gap)), (
                step.text
            )


def groups_of(step, reader):
    """The counts of a tally's first group, and those of its second if it has one."""
    if not step.table:
        return list(map(reader.group, step.text.split(". ")[0].split("; ")))
    groups = {}
    for group, names, times, makes in step.table[1:]:
        counts = [(need, places, int(times)) for need, places, _ in reader.counts(names)]
        assert total_of(counts) == int(makes), step.table
        groups.setdefault(group, []).extend(counts)
    totals = re.findall(r"\d+", step.text.split(". ")[0])
    assert totals == [str(total_of(group)) for group in groups.values()], step.text
    return list(groups.values())


def number_in(words):
    """Of "2 ahead", "level", "1 behind" or "5"."""
    return 0 if words == "level" else int(words.split()[0]) * (-1 if "behind" in words else 1)


def test_a_tally_step_can_be_checked_from_its_words():
    assert {bool(step.table) for step in steps_of("tally")} == {False, True}
    number = r"(level|\d+(?: ahead| behind)?)"
    for step in steps_of("tally"):
        reader, text = Reader(step), step.text
        assert "cost" not in text
        first, *second = groups_of(step, reader)
        lead = total_of(first) - sum(map(total_of, second))
        if second:
            assert number_in(re.search(f"must end {number}", text)[1]) == lead, text
        scores = Counter()
        for sign, group in zip((1, -1), (first, *second), strict=False):
            for _, places, times in group:
                scores.update(dict.fromkeys(places, sign * times))
        gives = {gap: sum(scores[part] for part in parts_of(gap)) for gap in reader.open_gaps}
        gains = Counter()
        if said := re.search(f"Only stitches at (.*?) give [a-z ]+: {number}", text):
            for names, gain in re.findall(r"([^()]*)\((\d+)", said[1]):
                gains.update(dict.fromkeys(re.findall(PLACE, names), int(gain)))
            assert number_in(said[2]) == gains.total(), text
        elif not second:  # A stitch would give the only group more than it needs.
            for place, _ in step.removed:
                assert all(n > lead for gap, n in gives.items() if place in parts_of(gap)), text
            continue
        # The best that the first group can do if each gap is sewn, or if each gain is missed.
        sewing = {
            gap: gains.total() - sum(gains[part] for part in parts_of(gap)) + given
            for gap, given in gives.items()
        }
        assert max(sewing.values()) <= gains.total(), text
        best = {
            place: max(n for gap, n in sewing.items() if place in parts_of(gap))
            if lost == "yes"
            else gains.total() - gains[place]
            for place, lost in step.removed
        }
        assert max(best.values()) < lead, text
        verdicts = re.findall(rf"(?:So|And) ([^.:]*): [^.]*leave (?:the first )?{number}", text)
        assert bool(verdicts) == (gains.total() > lead), text
        for names, left in verdicts:
            assert {best[place] for place in re.findall(PLACE, names)} == {number_in(left)}, text


def test_the_picture_of_a_tally_keys_what_cancels():
    keys = [key(step.drawing()) for step in steps_of("tally") if "cancels" in step.text]
    assert any("in both groups, so it cancels" in each for each in keys)
    assert not any("where to look" in each for each in keys)


@pytest.mark.parametrize("rung", ["parity", "tally"])
def test_the_reasons_alone_repeat_each_step(rung):
    for step in steps_of(rung)[::4]:
        board, lost = step.scene.puzzle, dict(step.needs)
        marks = {name: ["yes" if value == "no" else "no"] for name, value in lost.items()}
        left = settled(board.replace(marks=marks), find_genre("stitches").rung(rung))
        assert all(value not in left[name] for name, value in step.removed), step.text
