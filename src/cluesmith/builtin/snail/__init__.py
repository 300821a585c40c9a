"""Snail: each digit once in every row and column, counting up along a winding path."""

from cluesmith.builtin.snail import ladder, laws, sampler
from cluesmith.builtin.snail.board import Snail
from cluesmith.engine import Genre

GENRE = Genre(
    puzzle=Snail,
    aliases=("magic snail", "magic labyrinth", "zahlenlabyrinth"),
    rules=(
        "Write the digits 1 to m (1 to 3, unless the puzzle says otherwise) once each in every row "
        "and column, and leave the other cells empty. Following the path from its entrance, the "
        "digits read 1, 2, .., m, 1, 2, .. and end with m. A cross marks a cell that stays empty."
    ),
    ladder=ladder.LADDER,
    laws=ladder.LAWS,
    check=laws.check,
    plain=laws.answers,
    sampler=sampler.SAMPLER,
)
