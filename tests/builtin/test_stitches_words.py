"""The numbers in a Stitches step are those that a reader would find on the board."""

import re
from functools import cache
from itertools import combinations
from random import Random

import pytest
from support.boards import random_boards, scribbled, stitches

import cluesmith
from cluesmith.engine import find_genre


@cache
def all_steps():
    """From boards with no, one and many answers, with rungs left out and with wrong marks."""
    random, steps = Random(0), []
    boards = [*random_boards("stitches", 10), *cluesmith.bank("stitches", "medium")[::3]]
    for board in boards:
        for without in ([], ["quota"], ["block", "line"], ["block", "line", "hall", "quota"]):
            marked = scribbled(board, random, random.choice((0, 0, 1, 3)))
            told = cluesmith.explain(marked, without=without, up_to="band")
            steps += filter(None, (*told.steps, told.contradiction))
        # An explanation picks few of the moves that are on offer.
        steps += cluesmith.moves(board, rung="band").moves[:10]
    return steps


def steps_of(*rungs):
    return [step for step in all_steps() if step.rung in rungs]


def test_a_hall_step_names_as_many_cells_as_stitches_owed():
    pattern = (
        r"owes (\d+) stitch\w* to .* has only (.*) to sew from(?:: .*\. So|, so) (.*) (?:is|are)"
    )
    found = [m.groups() for step in steps_of("hall") if (m := re.search(pattern, step.text))]
    assert found
    for owed, cells, holes in found:
        cells, holes = (set(re.findall(r"r\d+c\d+", words)) for words in (cells, holes))
        assert len(cells) == int(owed) and holes <= cells


def tally_of(step, measure):
    """What the sewn gaps measure, and for each border all that its other stitches could."""
    board, left = step.scene.puzzle, step.scene.candidates()
    holes = {gap: sum(str(cell) in step.focus for cell in gap) for gap in board.gaps}
    sewn = [gap for gap in board.gaps if left[str(gap)] == ("yes",)]
    ways = {}
    for seam in board.seams:
        owed = board.stitches - sum(gap in sewn for gap in seam.gaps)
        open_ = [measure(holes[gap]) for gap in seam.gaps if len(left[str(gap)]) == 2]
        ways[seam.name] = {sum(way) for way in combinations(open_, owed)}
    return sum(measure(holes[gap]) for gap in sewn), ways


def holes_said(sentence):
    return int(re.search(r"(?:has|have) (\d+|no) hole", sentence)[1].replace("no", "0"))


def shares_said(sentence):
    found = re.findall(r"(\w+-[A-Z]+) (?:must add |\()?(\d+)", sentence)
    return {name: int(number) for name, number in found}


def reasons(step):
    """A step may give one reason for some gaps, and another for the rest."""
    parts = re.split(r"(?<=\.) (?=Row|Column)", step.text)
    return [part for part in parts if part.startswith(("Row", "Column"))]


def test_the_bounds_of_a_quota_or_a_band_bear_it_out():
    seen = set()
    for step in steps_of("quota", "band"):
        for reason in reasons(step):
            if "stitches cross" in reason or "share" in reason:
                continue
            sewn, ways = tally_of(step, lambda holes: holes)
            bound = max if "can add any" in reason else min
            shares = {name: bound(sums) for name, sums in ways.items() if bound(sums)}
            to_sew = holes_said(reason) - sewn
            assert to_sew < 0 or shares_said(reason) == shares, reason
            assert re.findall(r"(\d+) still to sew", reason) in ([], [str(to_sew)]), reason
            slack = to_sew - sum(shares.values())
            slack = slack if bound is min else -slack
            if step.removed:
                assert slack == bool(re.search("add 2 (more|fewer)", reason)), reason
            else:
                assert slack < 0, reason
            seen.add((bound, max(slack, -1)))
    assert len(seen) == 6


def test_odd_and_even_counts_the_stitches_that_cross():
    found = [(s, r) for s in steps_of("band") for r in reasons(s) if "stitches cross" in r]
    assert len(found) > 10
    for step, reason in found:
        sewn, ways = tally_of(step, lambda holes: holes % 2)
        assert ("an odd number of" in reason) == holes_said(reason) % 2, reason
        assert re.findall(r"o far (\d+)", reason) == ([str(sewn)] if sewn else []), reason
        fixed = {name: min(sums) for name, sums in ways.items() if len(sums) == 1}
        assert shares_said(reason) == {name: n for name, n in fixed.items() if n}, reason
        choosing = re.findall(r"[Oo]nly (?:border )?(\w+-\w+)", reason)
        assert choosing == [name for name in ways if name not in fixed], reason
        if step.removed:
            is_odd = (holes_said(reason) - sewn - sum(fixed.values())) % 2
            assert bool(re.search("It must cross(,| an odd)", reason)) == is_odd, reason


@pytest.mark.parametrize("without", [["line"], ["line", "quota"]])
def test_a_margin_that_one_gap_jumps_over(without):
    # Row 1 gets 0 or 2 holes from the one stitch, and never 1.
    told = cluesmith.explain(stitches("AB/AB", "1-"), without=without)
    assert told.contradiction.text == (
        "Row 1 has 1 hole, so an odd number of stitches cross its edge. But none can."
    )


def reasons_given(step):
    """The places that the reasons of an easy step close, each reason being checked on the board."""
    board, left = step.scene.puzzle, step.scene.candidates()

    def filled(places):
        return sum(left[str(place)] == ("yes",) for place in places)

    def places_in(names):
        return [board.grid.place(name) for name in re.findall(r"r\d+c\d+(?:-r\d+c\d+)?", names)]

    closed = set()
    names = r"((?:(?:r\d+c\d+|[A-Z]|\d+|rows?|columns?|and|to)[-, ]*)+) "
    for cell in places_in(" ".join(re.findall(names + "(?:is|are) taken", step.text))):
        assert filled(board.gaps_at[cell]), step.text
        closed.update(board.gaps_at[cell])
    for seam in board.seams:
        if seam.name in " ".join(re.findall(names + "(?:is|are) finished", step.text)):
            assert filled(seam.gaps) >= board.stitches, step.text
            closed.update(seam.gaps)
    for said in re.findall(names + "(?:is|are) full", step.text):
        for noun, numbers in re.findall(r"(row|column)s? ([\d, andto]+)", said):
            for first, last in re.findall(r"(\d+)(?: to (\d+))?", numbers):
                axis = board.grid.rows if noun == "row" else board.grid.cols
                for line in axis[int(first) - 1 : int(last or first)]:
                    assert filled(line.cells) == board.margins[line], step.text
                    closed.update(line.cells, *(board.gaps_at.get(c, ()) for c in line.cells))
    for cell in places_in(" ".join(re.findall(names + "touch(?:es)? no other", step.text))):
        assert cell not in board.gaps_at, step.text
        closed.add(cell)
    for cell in places_in(" ".join(re.findall(names + "(?:has|have) no free gap", step.text))):
        assert closed.issuperset(board.gaps_at[cell]), step.text
        closed.add(cell)
    return closed.union(
        places_in(" ".join(re.findall(names + "(?:was|were) ruled out", step.text)))
    )


def test_an_easy_step_says_why_each_other_cell_or_gap_cannot_serve():
    seen = set()
    for step in steps_of("pair", "block", "line"):
        if step.removed and not step.trivial and not step.technique.startswith("Full"):
            board, left = step.scene.puzzle, step.scene.candidates()
            lines = {str(line): line.cells for line in board.grid.lines}
            places = lines.get(step.where) or map(board.grid.place, step.focus)
            out = {place for place in places if left[str(place)] == ("no",)}
            assert out <= reasons_given(step), step.text
            if out:
                seen.add(step.technique)
    assert seen == {"Last Gap", "Only Partner", "Last Cells in Block", "Last Cells in Line"}


def test_a_step_needs_the_holes_of_each_line_that_it_calls_full():
    found = 0
    for step in filter(lambda step: step.removed, all_steps()):
        board, left = step.scene.puzzle, step.scene.candidates()
        for line in board.grid.lines:
            if f"{line} is full" in step.text.split(". ")[-2:][0]:
                holes = {(str(cell), "no") for cell in line.cells if left[str(cell)] == ("yes",)}
                assert holes <= set(step.needs), step.text
                found += bool(holes)
    assert found > 10


def test_a_quota_says_what_it_shuts_before_what_is_left():
    found = [step for step in steps_of("quota", "band") if "left, so" in step.text]
    assert found
    for step in found:
        board, left = step.scene.puzzle, step.scene.candidates()
        shut, rest = step.text.split(" not sewn. Then ")
        for name, gaps in re.findall(r"(\w+-\w+) has only ((?:r[rc\d-]+|and|[, ])+)", rest):
            [seam] = [seam for seam in board.seams if seam.name == name]
            open_ = {str(gap) for gap in seam.gaps if len(left[str(gap)]) == 2}
            others = open_.difference(re.findall(r"r[rc\d-]+", gaps))
            assert others and all(gap in shut.split("Sewing")[-1] for gap in others), step.text


def test_a_link_gives_the_numbers_of_its_quota():
    steps = [s for b in cluesmith.bank("stitches", "hard") for s in cluesmith.explain(b).steps]
    links = [x for step in steps for _, x in step.links() if x.technique == "Line Quota"]
    links = [link for link in links if " can sew" in link.text]
    assert links
    for link in links:
        sewn, ways = tally_of(link, lambda holes: holes)
        opening, _, limits = link.text.partition(". So ")
        most = {name: max(sums) for name, sums in ways.items() if max(sums)}
        assert shares_said(opening) == (most if len(most) > 1 else {}), link.text
        board = link.scene.puzzle
        holes = board.clues_for(cluesmith.solve(board).answer)
        [line] = [line for line in board.grid.lines if str(line) == link.where]
        to_sew = holes[line.name] - sewn
        assert re.search(rf"needs (the )?{to_sew} ", opening), link.text
        for name, least in shares_said(limits).items():
            assert least == to_sew - sum(most.values()) + most[name], link.text


def test_a_hint_states_its_rule_with_the_boards_own_number():
    hint = cluesmith.hint(stitches("AA/BB", None, None, k=2))
    assert "share exactly 2 stitches" in hint.text(2)


def test_no_step_that_sews_a_gap_is_trivial():
    for step in all_steps():
        assert not (step.trivial and any("-" in n and v == "yes" for n, v in step.placed))
    assert {"Finished Border", "Full Line"} < {s.technique for s in all_steps() if s.trivial}


def test_the_band_that_is_easiest_to_read_comes_first():
    board = stitches("AABB/AABB/CCDD/CCDD", "2222")
    moves = cluesmith.moves(board, rung="band").moves
    assert [move.where for move in moves] == ["row 1", "row 4", "rows 1 and 4"]


def test_each_rung_lists_the_techniques_of_its_steps():
    genre = find_genre("stitches")
    for step in all_steps():
        names = map(str, genre.rung(step.rung).techniques)
        assert step.technique in names or not step.removed, step.text
