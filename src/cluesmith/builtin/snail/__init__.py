"""Snail: each digit once in every row and column, counting up along a winding path."""

from cluesmith.builtin.snail import ladder, laws, separate
from cluesmith.builtin.snail.board import Snail
from cluesmith.builtin.snail.words import WORDS
from cluesmith.engine import Genre

GENRE = Genre(
    puzzle=Snail,
    aliases=("magic snail", "magic labyrinth", "zahlenlabyrinth"),
    rules=WORDS.rules([]),
    words=WORDS,
    ladder=ladder.LADDER,
    laws=ladder.LAWS,
    separate_laws=separate.SEPARATE_LAWS,
    check=laws.check,
    plain=laws.answers,
    sampler=f"{__name__}.sampler:SAMPLER",
    layout_of=lambda board: (board.digits, board.path),
    entries=Snail.entries,
    peers=Snail.peers,
    codecs=f"{__name__}.formats:CODECS",
)
