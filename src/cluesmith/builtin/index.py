"""The kinds of codec that each of our genres has, so that a text loads no genre it cannot hold."""

from cluesmith.engine.codecs import Janko, Level, Link, Puzzlekit, Pzprv3, Task

CODEC_KINDS: dict[str, set[type]] = {
    "kojun": {Link, Pzprv3, Puzzlekit, Janko},
    "snail": {Link, Janko, Level},
    "stitches": {Puzzlekit, Janko, Level, Task},
    "sudoku": {Link, Pzprv3},
}
