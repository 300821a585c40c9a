"""The sizes and dials that the studies take. Each default is spelt as a user would set it."""

from dataclasses import replace

from cluesmith.engine.dials import Dial, Share, Span, Whole
from cluesmith.studies.common.dials import Setting, Size

LARGEST_UNIFORM_SNAIL = 7  # The next side has too many filled boards to list.

BLOCKS = Whole("blocks", "The blocks of a map; by default, as many as its columns.", None, 2, 99)
STITCHES = Whole("stitches", "The stitches between each two blocks that touch.", 1, 1, 4)
REGION_SIZES = Span("region_sizes", "The cells that a region grows toward.", "4-7", 1, 12)
VBIAS = Share("vbias", "The chance that a region grows up or down.", 0.5)


def _rows_by(dial: Dial, usual: str) -> Setting:
    return Setting(replace(dial, default=usual), several=True)


def _sizes(usual: str, least: int, most: int, square: bool = False) -> Setting:
    return Setting(Size("sizes", "The sizes of the boards.", usual, least, most, square), True)


def _size(usual: str, most: int) -> Setting:
    return Setting(Size("size", "The size of the boards.", usual, 3, most))


STITCHES_MAPS = (_sizes("8,10,12", 3, 20), Setting(BLOCKS))
STITCHES_BOARDS = (*STITCHES_MAPS, Setting(STITCHES))
STITCHES_TWO = (
    _size("12", 20),
    _rows_by(replace(BLOCKS, help="The blocks of a map."), "4,6,8,10,12"),
    _rows_by(STITCHES, "1,2"),
)

_PARTITION = (Setting(REGION_SIZES), Setting(VBIAS))
KOJUN_SIZES = (_size("6", 12), _rows_by(REGION_SIZES, "1-3,2-4,2-5,3-6,4-7"), Setting(VBIAS))
KOJUN_VBIAS = (_size("6", 12), Setting(REGION_SIZES), _rows_by(VBIAS, "0,0.25,0.5,0.75,1"))
KOJUN_ABLATION = (_size("6", 12), *_PARTITION)
KOJUN_CENSUS = (_sizes("2x2,2x3,3x2,2x4,4x2,3x3,2x5,5x2", 1, 12),)
KOJUN_SWAPS = (_sizes("4,6,8", 3, 12), *_PARTITION)
KOJUN_AGREEMENT = (_sizes("4,5,6", 3, 12), *_PARTITION)

SNAIL_LADDER = (_sizes("5,6,7", 3, LARGEST_UNIFORM_SNAIL, square=True),)
SNAIL_BRUTE = (_sizes("3,4,5,6,7,8,9,10,11", 3, 15, square=True),)
