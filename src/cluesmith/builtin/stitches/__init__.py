"""Stitches: sew every two blocks that touch together, with as many holes as the margins say."""

from cluesmith.builtin.stitches import faults, ladder, laws, separate
from cluesmith.builtin.stitches.board import YES, Stitches
from cluesmith.builtin.stitches.words import WORDS
from cluesmith.engine import Genre

GENRE = Genre(
    puzzle=Stitches,
    aliases=("join me",),
    rules=WORDS.rules([]),
    words=WORDS,
    ladder=ladder.LADDER,
    laws=ladder.LAWS,
    entries=lambda board: dict.fromkeys(board.gaps, (YES,)),
    aids=(ladder.quota,),
    off_ladder=(ladder.pair_hall,),
    separate_laws=separate.SEPARATE_LAWS,
    check=laws.check,
    plain=laws.answers,
    sampler=f"{__name__}.sampler:SAMPLER",
    codecs=f"{__name__}.formats:CODECS",
    wall=faults.screen,
    rival=faults.twin,
)
