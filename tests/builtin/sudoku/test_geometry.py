"""Sudoku's geometry, and that the ladder serves any shape of box."""

import pickle
from dataclasses import dataclass
from random import Random

import pytest

from cluesmith.builtin.sudoku import GENRE, laws
from cluesmith.builtin.sudoku.board import Sudoku
from cluesmith.builtin.sudoku.geometry import STANDARD, geometry_of
from cluesmith.engine import Budget, Position
from cluesmith.engine.explain.describe import Describer
from cluesmith.engine.solver.model import Model


def blank(height, width):
    @dataclass(frozen=True, kw_only=True)
    class Sized(Sudoku):
        geometry = geometry_of(height, width)

        def validate(self):
            pass

    return Sized(givens=[[None] * height * width] * height * width)


def test_boxes_count_in_reading_order():
    geometry = geometry_of(2, 3)
    assert geometry.grid.table(geometry.box_of)[2:4] == ((3, 3, 3, 4, 4, 4),) * 2
    assert {len(peers) for peers in geometry.peers.values()} == {12}


def test_a_geometry_and_its_sectors_come_back_from_another_process_as_themselves():
    for each in (STANDARD, STANDARD.boxes[4], geometry_of(2, 2).rows[1]):
        assert pickle.loads(pickle.dumps(each)) is each


def test_the_plain_engine_finds_the_288_answers_of_4x4():
    board = blank(2, 2)
    answers = set(laws.answers(board, Budget()))
    assert len(answers) == 288
    assert not any(list(laws.check(board, answer)) for answer in answers)


@pytest.mark.parametrize("rung", ["locked", "subset", "fish", "wing", "finned", "chain", "als"])
def test_a_rung_spares_the_answer_of_6x6_and_says_why(rung):
    board, rung = blank(2, 3), GENRE.rung(rung)
    answer, digits = board.values_in(next(laws.answers(board, Budget()))), board.geometry.digits
    findings = []
    for random in map(Random, range(6)):
        kept = {c: {a, *random.sample(digits, random.choice((1, 2)))} for c, a in answer.items()}
        marks = {cell: tuple(sorted(some)) for cell, some in kept.items()}
        position = Position(Model(board, genre=GENRE), marks=marks)
        findings += offered(position, rung)
    assert findings
    for finding in findings:
        assert all(answer[cell] != digit for cell, digit in finding.removed)
        assert finding.technique.name in str(finding.text)


def offered(position, rung):
    if rung.name == "wing":
        position.explaining = True
        return list(position.findings(rung))
    position.model.ready([rung], Budget())
    moves = position.lookahead().moves(position.number(rung), False)
    return [Describer(position.model).describe(m, position.candidates).finding for m in moves]
