"""Sudoku, with the full arithmetic of fish."""

from cluesmith.builtin.sudoku import ladder, laws, separate
from cluesmith.builtin.sudoku.board import PEERS, Sudoku
from cluesmith.engine import Genre

GENRE = Genre(
    puzzle=Sudoku,
    rules="Fill the grid so that every row, every column and every box holds 1 to 9 once each.",
    ladder=ladder.LADDER,
    laws=ladder.LAWS,
    separate_laws=separate.SEPARATE_LAWS,
    check=laws.check,
    plain=laws.answers,
    peers=lambda board, cell: PEERS[cell],
    if_unique={ladder.unique: ladder.wing},
    one_layout=True,
    sampler=f"{__name__}.sampler:SAMPLER",
    codecs=f"{__name__}.formats:CODECS",
)
