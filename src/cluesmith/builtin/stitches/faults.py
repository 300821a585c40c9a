"""Faults of a Stitches board that show without a search."""

from collections.abc import Collection, Iterator, Mapping

from cluesmith.builtin.stitches.board import Stitches
from cluesmith.engine import Cell, Certificate, Gap, counted


def screen(board: Stitches) -> Certificate | None:
    """A block needs a cell for each of its stitches. Passing this does not prove an answer."""
    for block, seams in board.seams_of.items():
        if (holes := board.stitches * len(seams)) > len(block.cells):
            text = (
                f"Block {block.name} touches {counted(len(seams), 'block')}, which takes {holes} "
                f"holes, but it has only {counted(len(block.cells), 'cell')}."
            )
            return Certificate.at("screen", block.cells, text)
    return None


def twin_squares(block_of: Mapping[Cell, object], sewn: Collection[Gap]) -> Iterator[list[Gap]]:
    """Each 2x2 square that is sewn one way and could be sewn the other: those four gaps.

    Both ways make the same holes. Only the counts of the pairs of blocks could tell them apart, and
    they cannot if two opposite corners share a block.
    """
    for gap in sewn:
        a, b = gap
        down, right = (0, 1) if gap.upright else (1, 0)
        c, d = (Cell(cell.row + down, cell.col + right) for cell in gap)
        if Gap(c, d) not in sewn or block_of[a] == block_of[c] or block_of[b] == block_of[d]:
            continue
        if block_of[a] == block_of[d] or block_of[b] == block_of[c]:
            yield [gap, Gap(c, d), Gap(a, c), Gap(b, d)]


def twin(board: Stitches, answer: tuple[str, ...]) -> Certificate | None:
    """A twin square in an answer proves a second one, which no margin can rule out."""
    names = set(answer)
    sewn = dict.fromkeys(gap for gap in board.gaps if str(gap) in names)
    for square in twin_squares(board.block_of, sewn):
        text = (
            f"The square at {square[0].first} is a twin: sewing {square[0]} and {square[1]} makes "
            f"the same holes and joins the same blocks as sewing {square[2]} and {square[3]}."
        )
        other = tuple(map(str, sorted(set(sewn).symmetric_difference(square))))
        return Certificate.at("twin", sorted([*square[0], *square[1]]), text, other)
    return None
