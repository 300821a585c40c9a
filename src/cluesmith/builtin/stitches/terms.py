"""The counts that `parity` and `tally` add up, as a reader names them."""

from collections.abc import Iterable, Sequence

from cluesmith.builtin.stitches.bands import named_lines
from cluesmith.builtin.stitches.board import YES
from cluesmith.builtin.stitches.counts import HolesOfBlock, HolesOfLine, OneThread, StitchesOf
from cluesmith.engine import Exactly, listed


def is_named(count: Exactly) -> bool:
    """All counts are, but for "this cell is a hole just if one of its gaps is sewn"."""
    return all(value == YES for _, value in count.literals)


def in_order(counts: Iterable[Exactly]) -> list[Exactly]:
    """Rows, columns, blocks, borders and holes: the order in which `names` has them."""

    def key(count: Exactly) -> tuple[object, ...]:
        match count.about:
            case HolesOfLine(margin):
                return 0, not margin.line.is_row, margin.line.index
            case HolesOfBlock(block):
                return 1, block.name
            case StitchesOf(seam):
                return 2, seam.name
            case OneThread(cell):
                return 3, cell
        return (4,)

    return sorted(counts, key=key)


def names(counts: Iterable[Exactly], *, in_a_table: bool = False) -> str:
    """As in "rows 2 and 3, block A, hole r1c1"; or, in a table, "rows 2, 3; block A; hole r1c1"."""
    abouts = [count.about for count in in_order(counts)]
    lines = [about.margin.line for about in abouts if isinstance(about, HolesOfLine)]
    axes = ([line for line in lines if line.is_row], [line for line in lines if not line.is_row])
    parts = [named_lines(axis) for axis in axes if axis]
    for one, many, things in (
        ("block", "blocks", [a.block.name for a in abouts if isinstance(a, HolesOfBlock)]),
        ("border", "borders", [a.seam.name for a in abouts if isinstance(a, StitchesOf)]),
        ("hole", "holes", [str(a.cell) for a in abouts if isinstance(a, OneThread)]),
    ):
        if things:
            parts.append(f"{one if len(things) == 1 else many} {listed(things)}")
    if in_a_table:
        return "; ".join(part.replace(" and ", ", ") for part in parts)
    return ", ".join(parts) if any(" and " in part for part in parts) else listed(parts)


def needs(counts: Iterable[Exactly]) -> str:
    """What each still needs, in the order of their names: 2+3+1."""
    return "+".join(str(count.total) for count in in_order(counts))


def unit(counts: Sequence[Exactly], number: int) -> str:
    """Lines and blocks need holes. Borders need stitches, and so does a hole that has none yet."""
    of_gaps = {isinstance(count.about, OneThread | StitchesOf) for count in counts}
    if len(of_gaps) > 1:
        return "hole or stitch" if number == 1 else "holes and stitches"
    if True in of_gaps:
        return "stitch" if number == 1 else "stitches"
    return "hole" if number == 1 else "holes"
