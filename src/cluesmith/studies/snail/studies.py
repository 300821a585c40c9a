"""The studies of Snail, with three digits on the usual spiral."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations
from math import sqrt
from random import Random
from statistics import fmean, median_low, stdev

from cluesmith.builtin.snail import laws
from cluesmith.builtin.snail.board import Snail
from cluesmith.builtin.snail.ladder import LADDER, LAWS
from cluesmith.engine import Position, Rung
from cluesmith.engine.solver.model import Model
from cluesmith.errors import OutOfTime
from cluesmith.solving.count import count
from cluesmith.solving.grade import grade
from cluesmith.studies.common import boards, tree_size
from cluesmith.studies.common.ablation import ablate, names_of, prefixes
from cluesmith.studies.common.boards import MOST_NODES, Nodes
from cluesmith.studies.common.context import StudyContext
from cluesmith.studies.common.figures import Estimate, Figure, Share
from cluesmith.studies.common.tables import Chart, FigureRow, StudyTable
from cluesmith.studies.snail import dotless, uniform
from cluesmith.studies.snail.uniform import DIGITS, blank

LARGEST_COUNTED = 8  # The next side has some 70 times as many filled boards.
TOURS = 300


def _minimal(full: Snail, random: Random) -> Snail:
    """A filled board, cut down to as few digits as will do, and no empty cells."""
    digits = {cell: digit for cell, digit in full.clues().items() if digit}
    return boards.minimal(full.with_clues(digits), random)


def _by_search(side: int, random: Random) -> Snail:
    return _minimal(boards.answered(lambda _: blank(side), random), random)


def ladder(context: StudyContext) -> Iterator[StudyTable]:
    reference: dict[int, Sequence[str | None]] = {
        5: ("23%", "75%", "82%", "14%"),
        6: ("36%", "88%", "92%", "21%"),
        7: ("50%", "90%", "95%", "27%"),
    }
    context.settings.update(digits=DIGITS)
    draws: list[FigureRow] = []
    for grid in context.grids:
        side, size = grid.width, str(grid)
        *quoted, by_search = reference.get(side, [None] * 4)
        batch = context.each(f"carving {size}", _carved, _uniformly(context, side))
        table = ablate(context, size, f"minimal {size}", batch, prefixes(names_of(LADDER)))
        without_dots = zip(*context.each(f"four values, {size}", _dotless, batch), strict=True)
        beside = [None, *quoted, None]
        rows = [
            {"rung": row["rung"], "finished": row["finished"], "finished_reference": theirs}
            | {"finished_with_four_values": Share.among(finished)}
            | {name: figure for name, figure in row.items() if name != "ladder"}
            for row, theirs, finished in zip(table.rows, beside, without_dots, strict=True)
        ]
        shares = ["finished", "finished_with_four_values"]
        chart = Chart(f"Minimal {size} boards", "rung", shares, "Up to the rung", "Boards")
        yield replace(table, rows=rows, charts=[chart])
        searched = context.sample(f"searching {size}", partial(_path_finishes, side))
        draws.append(
            {
                "size": size,
                "uniform": rows[1]["finished"],
                "by_search": Share.among(searched),
                "by_search_reference": by_search,
            }
        )
    chart = Chart("Finished by path", "size", ["uniform", "by_search"], "Size", "Boards")
    note = "The tables above draw answers uniformly from all filled boards."
    yield StudyTable(
        "draws", "Boards that `path` finishes, by how answers are drawn", draws, [chart], [note]
    )


def _uniformly(context: StudyContext, side: int) -> list[tuple[Snail, int]]:
    """Filled boards drawn from the list of them all, each with a seed to carve it by."""
    random = context.random(f"drawing {side}")
    return [
        (uniform.filled(side, DIGITS, random), random.getrandbits(63))
        for _ in range(context.samples)
    ]


def _carved(drawn: tuple[Snail, int]) -> Snail:
    return _minimal(drawn[0], Random(drawn[1]))


def _finished(board: Snail, rungs: Sequence[Rung]) -> list[bool]:
    """Whether each prefix of the rungs finishes the board."""
    position = Position(Model(board, rungs))
    return [
        position.settle(rungs[: at + 1]) and not position.undecided() for at in range(len(rungs))
    ]


def _dotless(board: Snail) -> list[bool]:
    return _finished(dotless.Dotless(givens=board.givens), dotless.LADDER)


def _path_finishes(side: int, random: Random) -> bool:
    return _finished(_by_search(side, random), LAWS)[-1]


def brute(context: StudyContext) -> Iterator[StudyTable]:
    context.settings.update(most_nodes=MOST_NODES, tours=TOURS)
    empty: list[FigureRow] = []
    puzzles: list[FigureRow] = []
    for side in sorted(grid.width for grid in context.grids):
        filled, nodes = _empty_board(context, side)
        empty.append({"side": side, "filled_boards": filled, "plain_nodes": nodes})
        if filled:
            efforts, steps = zip(
                *context.sample(f"puzzles {side}", partial(_effort, side)), strict=True
            )
            effort, exact = median_low(efforts)
            median = round(effort) if exact else Estimate(effort, None)
            puzzles.append({"side": side, "plain_nodes": median, "ladder_steps": median_low(steps)})
    note = (
        f"Filled boards are counted up to {LARGEST_COUNTED}x{LARGEST_COUNTED}, and nodes up to "
        f"{MOST_NODES:,}. A figure marked ~ is estimated from random walks of the plain engine, "
        "and ± is its standard error."
    )
    chart = Chart(
        "An empty board", "side", ["filled_boards", "plain_nodes"], "Side", "Count", log=True
    )
    yield StudyTable("empty", "Every way to fill an empty board", empty, [chart], [note])
    if not puzzles:  # None of these sizes can be filled.
        return
    chart = Chart(
        "A minimal puzzle", "side", ["plain_nodes", "ladder_steps"], "Side", "Median", log=True
    )
    title = f"Solving a minimal puzzle and proving it unique: medians of {context.samples} a side"
    note = "Published: brute force is quick at 5x5 and infeasible at 11x11."
    yield StudyTable("puzzles", title, puzzles, [chart], [note])


def _empty_board(context: StudyContext, side: int) -> tuple[Figure, Figure]:
    """Its filled boards, and the nodes that the plain engine takes to find them."""
    leaves, nodes = zip(
        *context.sample(f"estimating {side}", partial(_sized, blank(side))), strict=True
    )
    walked = _walked(blank(side), fmean(nodes))
    if side > LARGEST_COUNTED:
        return _averaged(leaves), _averaged(nodes)
    return filled_boards(context, side), walked or _averaged(nodes)


def filled_boards(context: StudyContext, side: int) -> int:
    """The kernel's count, in parts for the workers: by where the first row has its digits."""
    layout = blank(side)
    homes = combinations(layout.grid.rows[0].cells, DIGITS)
    parts = [layout.with_clues({str(c): d for d, c in enumerate(cells, 1)}) for cells in homes]
    return sum(context.each(f"counting {side}", _count, parts))


def _count(board: Snail) -> int:
    return count(board, limit=0, engine="search").count


def _sized(board: Snail, random: Random) -> tuple[float, float]:
    return tree_size.estimate(len(board.route), laws.choices(board, {}), TOURS, random)


def _averaged(runs: Sequence[float]) -> Estimate:
    return Estimate(fmean(runs), stdev(runs) / sqrt(len(runs)) if len(runs) > 1 else None)


def _walked(board: Snail, expected: float) -> int | None:
    """The nodes of the plain engine, if they look few enough to be worth counting, and are."""
    if expected > MOST_NODES:
        return None
    nodes = Nodes(MOST_NODES)
    try:
        for _ in laws.answers(board, nodes):
            pass
    except OutOfTime:
        return None
    return nodes.spent


def _effort(side: int, random: Random) -> tuple[tuple[float, bool], int]:
    """On a new puzzle: the plain engine's nodes and whether they are exact; the ladder's steps."""
    board = _by_search(side, random)
    _, expected = _sized(board, random)
    walked = _walked(board, expected)
    return (walked or expected, bool(walked)), sum(grade(board).uses.values())
