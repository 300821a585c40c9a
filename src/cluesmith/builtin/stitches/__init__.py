"""Stitches: sew every two blocks that touch together, with as many holes as the margins say."""

from cluesmith.builtin.stitches import faults, ladder, laws, sampler
from cluesmith.builtin.stitches.board import Stitches
from cluesmith.engine import Genre

GENRE = Genre(
    puzzle=Stitches,
    aliases=("join me",),
    rules=(
        "Sew the blocks together. A stitch joins two neighbouring cells of different blocks, and "
        "makes a hole in each. Every two blocks that touch share exactly k stitches (one, unless "
        "the puzzle says otherwise). No cell is in two stitches. A number beside a row or column "
        "counts its holes."
    ),
    ladder=ladder.LADDER,
    laws=ladder.LAWS,
    aids=(ladder.quota,),
    off_ladder=(ladder.pair_hall,),
    check=laws.check,
    plain=laws.answers,
    sampler=sampler.SAMPLER,
    wall=faults.screen,
    rival=faults.twin,
)
