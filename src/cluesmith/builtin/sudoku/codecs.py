"""Sudoku in the formats that hold several genres."""

from itertools import chain

from cluesmith.engine import codecs

CODECS = (
    codecs.Link(
        names=("sudoku",),
        read=lambda body: {"givens": body.cells()},
        write=lambda board: codecs.pack_numbers(chain(*board.givens)),
    ),
    codecs.Pzprv3(names=("sudoku",), blocks=("givens",), is_square=True),
)
