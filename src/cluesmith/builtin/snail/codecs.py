"""Snail in other people's formats."""

from collections.abc import Mapping, Sequence

from cluesmith.builtin.snail.board import Snail
from cluesmith.engine import InputError, codecs, number_in


def read_link(body: codecs.LinkBody) -> codecs.Fields:
    digits = body.setting()
    if any(clue is not None for clue in body.numbers(2 * len(body.grid.lines))):
        raise InputError("clues outside a Snail board are a variant rule that we lack")
    if not body.rest:  # A link with no givens leaves the cells out.
        return {"digits": digits, "givens": body.grid.table(dict.fromkeys(body.grid.cells))}
    return {"digits": digits, "givens": body.cells(question=0)}


def write_link(board: Snail) -> str:
    if "path" in board.to_record():
        raise InputError("a path other than the clockwise spiral from the top left")
    sides = codecs.pack_numbers([None] * 2 * len(board.grid.lines))
    slots = [codecs.QUESTION if n == 0 else n for row in board.givens for n in row]
    cells = codecs.pack_numbers(slots) if any(slots) else ""
    return f"{board.digits}/{sides}{cells}"


def read_level(lines: Sequence[str], attributes: Mapping[str, str]) -> codecs.Fields | None:
    """A character a cell, with no borders. The largest digit is not stored."""
    if any("|" in line for line in lines):
        return None
    givens = [[number_in(letter.strip()) for letter in line] for line in lines]
    largest = max((n for row in givens for n in row if isinstance(n, int)), default=0)
    return {"givens": givens, "digits": max(3, largest)}


CODECS = (
    codecs.Link(
        names=("magic-snail",),
        read=read_link,
        write=write_link,
        player="https://luna5akura.github.io/Atol-Solver/p.html",
    ),
    codecs.Janko(
        names=("numbermaze",), blocks={"problem": "givens", "lines": "path"}, depth="digits"
    ),
    codecs.Level(read=read_level),
)
