"""On published Stitches boards, what a `parity` or `tally` step says is so in the answer."""

import re

import pytest
from support.corpus import puzzle_of, records

import cluesmith
from cluesmith import testing

PLACE = r"r\d+c\d+(?:-r\d+c\d+)?"


def smallest(grade):
    graded = [puzzle_of(r) for r in records("stitches") if r["expected"].get("grade") == grade]
    return sorted(graded, key=lambda puzzle: len(puzzle.gaps))[:5]


def steps_of(rung):
    """Each step of the rung, with its board, and 1 or 0 for each place that was still open."""
    for puzzle in smallest(rung):
        told = cluesmith.explain(puzzle)
        answer = {str(place): value for place, value in puzzle.values_in(told.answer).items()}
        for step in (step for step in told.steps if step.rung == rung):
            left = step.scene.candidates()
            yield puzzle, step, {name: n for name, n in answer.items() if len(left[name]) == 2}


def members(puzzle, count):
    named = {str(line): line.cells for line in puzzle.grid.lines}
    named |= {str(block): block.cells for block in puzzle.blocks}
    named |= {f"the border of {seam}": seam.gaps for seam in puzzle.seams}
    named |= {f"the hole at {cell}": gaps for cell, gaps in puzzle.gaps_at.items()}
    return [str(place) for place in named[count[0].lower() + count[1:]]]


def needs_in(text):
    count = r"(?:row|column|block) \w+|the border of blocks \w+ and \w+|the hole at \w+"
    return re.findall(rf"({count}) (?:still )?needs (\d+)", text, re.IGNORECASE)


def test_a_parity_step():
    for puzzle, step, answer in steps_of("parity"):
        counts = {name: members(puzzle, name) for name, _ in needs_in(step.text)}
        for name, needed in needs_in(step.text):
            assert sum(answer.get(place, 0) for place in counts[name]) == int(needed), step.text
        total = sum(int(needed) for _, needed in needs_in(step.text))
        assert f"{total} in all, an {'odd' if total % 2 else 'even'} number" in step.text
        counted = [place for places in counts.values() for place in places if place in answer]
        [(decided, _)] = step.removed
        for gap in (name for name in answer if "-" in name):
            sewing = [gap, *gap.split("-")]
            assert sum(map(counted.count, sewing)) % 2 == (decided in sewing), (gap, step.text)


def test_a_tally_step():
    balances = 0
    for puzzle, step, answer in steps_of("tally"):
        rows = [(name, needed.split()[0]) for name, needed, *_ in step.table[1:-1]]
        assert rows or needs_in(step.text)
        for name, needed in rows or needs_in(step.text):
            assert sum(answer.get(p, 0) for p in members(puzzle, name)) == int(needed), step.text
        if sides := re.search(
            r"first \((.*)\) must make (?:(\d+) (more|less)|as much).*second \((.*)\)", step.text
        ):
            first, second = (
                sum(
                    int(n or 1) * answer[p] for n, p in re.findall(rf"(?:(\d+) x )?({PLACE})", side)
                )
                for side in (sides[1], sides[4])
            )
            assert first - second == int(sides[2] or 0) * (1 if sides[3] == "more" else -1)
            balances += 1
    assert balances


@pytest.mark.parametrize("grade", ["parity", "tally"])
def test_the_reasons_alone_repeat_each_step(grade):
    testing.assert_reasons_suffice(smallest(grade)[0])
