"""Kojun in other people's formats."""

from itertools import chain

from cluesmith.builtin.kojun.board import Kojun
from cluesmith.engine import InputError, codecs, quoted


def read_link(body: codecs.LinkBody) -> codecs.Fields:
    fields = {"regions": body.regions(), "givens": body.cells()}
    # What follows the givens is a bit for each cell, which is set if the cell is blocked.
    if body.rest.isalnum() and body.rest.strip("0"):
        cause = "blocked cells are a variant that we lack, and this link marks some"
        raise InputError(f"{cause}, with {quoted(body.rest)}")
    return fields


def write_link(board: Kojun) -> str:
    borders = codecs.pack_regions(board.grid, board.regions)
    return borders + codecs.pack_numbers(chain(*board.givens))


CODECS = (
    codecs.Link(names=("cojun", "kojun"), read=read_link, write=write_link),
    codecs.Pzprv3(names=("cojun", "kojun"), blocks=("regions", "givens")),
    codecs.Puzzlekit(layouts=(("givens", "regions"), ("regions", "givens"), ("regions",))),
    codecs.Janko(
        names=("kojun",), blocks={"problem": "givens", "areas": "regions"}, optional=("problem",)
    ),
)
