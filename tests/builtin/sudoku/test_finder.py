"""The finder, against the corpus, against brute force, and against the integer program."""

from random import Random

import pytest
from support.corpus import puzzle_of, records, shared
from support.sudoku import cells_of_templates, diagram_around, templates

import cluesmith
from cluesmith import InputError, find_fish
from cluesmith.builtin.sudoku.fish.diagram import Diagram
from cluesmith.builtin.sudoku.geometry import STANDARD
from cluesmith.engine import Budget
from cluesmith.engine.arithmetic import CountProgram


def assert_proved(found):
    """The fish or the weighting holds, by arithmetic written here."""
    cells = found.diagram.cells
    if found.fish is None:
        assert found.weights[found.cell] == 1
        assert min(found.weights.values()) > 0
        assert set(found.weights) <= set(map(str, cells))
        for sector in STANDARD.sectors:
            assert sum(found.weights.get(str(cell), 0) for cell in sector.cells) == 1
        return
    bases, covers = found.fish.bases, found.fish.covers
    excess = {
        str(cell): sum(cell in s.cells for s in covers) - sum(cell in s.cells for s in bases)
        for cell in cells
    }
    assert min(excess.values()) >= 0
    assert excess[found.cell] > len(covers) - len(bases) >= 0


def test_the_corpus():
    for record in records("fish"):
        expected = record["expected"]
        found = {each.cell: each for each in find_fish(puzzle_of(record), expected["digit"])}
        assert list(found) == expected["template"], record["id"]
        for each in found.values():
            assert_proved(each)
        assert all(found[cell].fish for cell in expected["by_fish"]), record["id"]
        assert not any(found[cell].fish for cell in expected.get("no_fish", ())), record["id"]
        sizes = expected.get("fewest_bases", {})
        assert {cell: found[cell].fish.size for cell in sizes} == sizes, record["id"]


def test_the_one_digit_diagram():
    twos = cluesmith.parse_diagram(shared("samples/sudoku/one-digit.txt").read_text())
    found = find_fish(twos)
    assert [(each.digit, each.cell) for each in found] == [(2, "r1c6"), (2, "r2c5"), (2, "r7c7")]
    for each in found:
        assert_proved(each)
        assert twos.solved.isdisjoint(each.fish.bases)


@pytest.mark.parametrize("seed", range(25))
def test_it_lists_what_no_template_uses_each_with_the_fewest_bases_and_fins(seed):
    assert len(templates()) == 46_656
    diagram = diagram_around(Random(seed), extra=14)
    found = find_fish(diagram)
    assert {each.cell for each in found} == set(map(str, diagram.cells)) - cells_of_templates(
        diagram
    )
    program = CountProgram(
        STANDARD.homes(1, STANDARD.sectors), {(cell, 1) for cell in diagram.cells}, Budget()
    )
    for each in found:
        assert_proved(each)
    for each in sorted(filter(lambda e: e.fish, found), key=lambda e: e.fish.size)[-2:]:
        best = program.smallest_fish((STANDARD.grid.place(each.cell), 1))
        assert (each.fish.size, each.fish.fin_sectors) == (len(best.bases), best.fins)


@pytest.mark.parametrize("seed", range(10))
def test_where_no_template_fits_every_candidate_is_listed_with_its_proof(seed):
    diagram = Diagram(1, frozenset(Random(seed).sample(STANDARD.grid.cells, 18)))
    assert not cells_of_templates(diagram)
    found = find_fish(diagram)
    assert len(found) == 18
    for each in found:
        assert_proved(each)


def test_a_mark_is_not_struck_from_its_peers_but_a_given_is():
    [board] = cluesmith.parse("5" + "." * 80)
    assert find_fish(board.place("r5c5", 1)) == []


def test_clashing_givens_are_named():
    [board] = cluesmith.parse("5" + "." * 9 + "5" + "." * 70)
    with pytest.raises(InputError, match="box 1 has 5 in r1c1 and in r2c2"):
        find_fish(board)


def test_time_can_run_out():
    with pytest.raises(cluesmith.OutOfTime):
        find_fish(diagram_around(Random(0), extra=14), timeout=0)


FULL = "3 3 3 | 3 3 3 | 3 3 3\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (FULL * 8, "line 1: .* 9 rows, but this grid has 8"),
        (FULL * 8 + "3 3 3 | 3 3 | 3 3 3", "line 9: row 9 has 8 cells"),
        (FULL * 8 + "3 3 3 | 3 *4 3 | 3 3 3", "line 9: r9c5 holds '4' in a diagram of the 3s"),
        (FULL * 8 + ". . . | . . . | . . .", "no candidate in row 9"),
        (".........\n" * 9, "no candidate"),
    ],
)
def test_a_bad_diagram_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        find_fish(cluesmith.parse_diagram(text))
