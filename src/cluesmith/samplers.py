"""The plain samplers that the studies draw their boards with, for questions of your own.

Unlike `generate`, they aim for no grade: a layout may have no answer, and a board several.
Each takes a `seed`, which is a number or a `random.Random` to draw from.
"""

from dataclasses import replace
from random import Random
from typing import TypeAlias

from cluesmith.arguments import checked
from cluesmith.builtin.stitches.board import Stitches
from cluesmith.engine.board.puzzle import Puzzle
from cluesmith.engine.dials import Whole
from cluesmith.errors import InputError, NotUnique
from cluesmith.grid import Grid
from cluesmith.solving.solve import solve
from cluesmith.studies.common import boards
from cluesmith.studies.common import settings as dials
from cluesmith.studies.common.dials import Size, grid_named
from cluesmith.studies.kojun.studies import partition
from cluesmith.studies.snail import uniform
from cluesmith.studies.stitches.sewing import PlainCut, uniformly_sewn

__all__ = ["answered", "kojun_partition", "minimal", "sewn", "stitches_cut", "uniform_snail"]

Seed: TypeAlias = int | Random | None
_SIZE = Size("size", "", None, 2, 64)


@checked
def stitches_cut(
    size: int | tuple[int, int], *, blocks: int | None = None, stitches: int = 1, seed: Seed = None
) -> Puzzle:
    """A Stitches map with no margins. Seed cells grow through edges that are picked uniformly.

    Args:
        size: The side, or the rows and the columns.
        blocks: The number of blocks; by default, the number of columns.
        stitches: The stitches between each two blocks that touch.
        seed: A number or a `Random`; by default, a new draw each time.
    """
    cut = PlainCut.of(_grid(size), dials.BLOCKS.read(blocks), dials.STITCHES.read(stitches))
    return cut.layout(_random(seed))


@checked
def kojun_partition(
    size: int | tuple[int, int],
    *,
    region_sizes: tuple[int, int] = (4, 7),
    vbias: float = 0.5,
    seed: Seed = None,
) -> Puzzle:
    """A Kojun layout with no givens. A region that gets stuck as it grows comes out too small.

    Args:
        size: The side, or the rows and the columns.
        region_sizes: The least and the most cells that a region grows toward.
        vbias: The chance that a region grows up or down, and not sideways.
        seed: A number or a `Random`; by default, a new draw each time.
    """
    span, bias = dials.REGION_SIZES.read(region_sizes), dials.VBIAS.read(vbias)
    return partition(_grid(size), _random(seed), span, bias)


@checked
def uniform_snail(size: int, *, digits: int = 3, seed: Seed = None) -> Puzzle:
    """A Snail with all its digits given, drawn uniformly from every way to fill the usual spiral.

    Args:
        size: The side, up to 7. The first call for a size lists all its filled boards.
        digits: The digits in each row and column.
        seed: A number or a `Random`; by default, a new draw each time.
    """
    side = _grid(size, replace(_SIZE, most=dials.LARGEST_UNIFORM_SNAIL, square=True)).width
    return uniform.filled(side, Whole("digits", "", 3, 1, side).read(digits), _random(seed))


@checked
def sewn(puzzle: Puzzle, *, seed: Seed = None) -> Puzzle | None:
    """A Stitches map with an answer drawn uniformly, and every margin; None if it has no answer.

    Args:
        puzzle: The map. Any margins that it has are dropped first.
        seed: A number or a `Random`; by default, a new draw each time.
    """
    layout = puzzle.with_clues({})
    if not isinstance(layout, Stitches):
        raise InputError(f"only Stitches is sewn, not {puzzle.genre}", tip="use answered")
    return uniformly_sewn(layout, _random(seed))


@checked
def answered(puzzle: Puzzle, *, seed: Seed = None) -> Puzzle | None:
    """A board of any genre with a random answer and all its clues; None if it has no answer.

    The answer comes from a randomised search, so some are likelier than others.

    Args:
        puzzle: The layout. Any clues that it has hold in the answer.
        seed: A number or a `Random`; by default, a new draw each time.
    """
    return boards.with_an_answer(puzzle, _random(seed))


@checked
def minimal(puzzle: Puzzle, *, seed: Seed = None) -> Puzzle:
    """A unique board less each clue that it can do without, tried once in a random order.

    Args:
        puzzle: A board with one answer. For any other it raises `NotUnique`.
        seed: A number or a `Random`; by default, a new draw each time.
    """
    if (status := solve(puzzle).status) != "unique":
        raise NotUnique.being(status)
    return boards.minimal(puzzle, _random(seed))


def _grid(size: object, dial: Size = _SIZE) -> Grid:
    if size is None:
        raise InputError(f"expected {dial.takes}, not None", field="size")
    return grid_named(dial.read(size))


def _random(seed: Seed) -> Random:
    return seed if isinstance(seed, Random) else Random(seed)
