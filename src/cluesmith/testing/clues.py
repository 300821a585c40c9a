"""Switching a clue off, as the setter's tools do, must be the same as taking it off the board."""

from collections.abc import Iterator, Sequence
from random import Random

from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.engine.genre import genre_of
from cluesmith.engine.phrases import listed
from cluesmith.engine.rules.rungs import Rule
from cluesmith.engine.solver.model import Model
from cluesmith.engine.solver.position import Position
from cluesmith.engine.solver.search import search
from cluesmith.testing.faults import expect, on_the_board

_ANSWERS = 20  # Of the board with fewer clues.


@on_the_board
def assert_clues_come_off(puzzle: Puzzle) -> None:
    """No rule uses a clue that is switched off, as one would that lacks its `rests_on`.

    Args:
        puzzle: Any small board.
    """
    genre = genre_of(puzzle)
    rules = [rung for rung in (*genre.ladder, *genre.aids) if isinstance(rung, Rule)]
    model = Model(puzzle)
    for clues in _some_of(list(puzzle.clues())):
        fewer = Model(puzzle.without(clues))
        answers = map(fewer.by_place, search(Position(fewer), _ANSWERS, keep=_ANSWERS).fillings)
        used = {literal for answer in answers for literal in answer.items()}
        model.switch(clues, on=False)
        for rule in rules:
            position = Position(model)
            left = position.candidates if position.settle([rule]) else {}
            expect(
                all(value in left.get(place, ()) for place, value in used),
                f"the rung {rule.name} still uses a clue that is off, among {listed(clues)}: "
                "each of its constraints must name its clues in `rests_on`",
            )
        model.switch(clues, on=True)


def _some_of(clues: Sequence[str]) -> Iterator[Sequence[str]]:
    """One clue, half of them, and all."""
    for size in sorted({1, len(clues) // 2, len(clues)}):
        if 0 < size <= len(clues):
            yield Random(size).sample(clues, size)
