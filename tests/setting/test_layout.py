"""What a layout decides with no clues."""

import pytest

import cluesmith
from cluesmith.engine import Budget
from cluesmith.engine.solver.position import Position
from cluesmith.setting import layout


@pytest.mark.parametrize("side", [4, 9, 16])
def test_an_empty_sudoku_needs_no_rung_to_show_that_nothing_follows(side, monkeypatch):
    [board] = cluesmith.generate("sudoku", size=side, grade="easy", seed=1)
    monkeypatch.delattr(Position, "settle")
    text = layout.deduce_from_layout(board, Budget()).text
    assert text == f"With no clues, the rules decide 0 of {side * side} places."


@pytest.mark.parametrize("genre", ["kojun", "snail", "stitches"])
def test_the_searches_change_nothing_that_the_ladder_finds(genre, monkeypatch):
    boards = list(cluesmith.generate(genre, size=6, count=3, seed=1))
    found = [layout.deduce_from_layout(board, Budget()) for board in boards]
    monkeypatch.setattr(layout, "_uses_every_candidate", lambda position: False)
    for board, each in zip(boards, found, strict=True):
        plain = layout.deduce_from_layout(board, Budget())
        assert (each.text, each.drawing.svg()) == (plain.text, plain.drawing.svg())
