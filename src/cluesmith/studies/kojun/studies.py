"""The studies of Kojun. Partitions come from the plain sampler, stuck regions and all."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from math import factorial
from random import Random
from typing import NamedTuple

from cluesmith.builtin.kojun import laws
from cluesmith.builtin.kojun.board import Kojun
from cluesmith.builtin.kojun.certificates import swap
from cluesmith.builtin.kojun.ladder import LADDER, LAWS, region
from cluesmith.builtin.kojun.partition import grown, labels
from cluesmith.engine import Constraint, Grid, Position, Rung, Support
from cluesmith.engine.rules.constraint import one_by_one
from cluesmith.engine.solver.model import Model
from cluesmith.errors import InputError, OutOfTime
from cluesmith.solving.count import count
from cluesmith.solving.solve import Engine
from cluesmith.studies.common import boards
from cluesmith.studies.common.ablation import ablate, names_of, omissions, prefixes
from cluesmith.studies.common.boards import DRAWN, Nodes
from cluesmith.studies.common.context import StudyContext
from cluesmith.studies.common.dials import grid_named
from cluesmith.studies.common.figures import Figure, Share
from cluesmith.studies.common.tables import Chart, FigureRow, StudyTable

CLASSIC = ("neigh", "once", "order", "region")  # The rungs that suppose nothing.
MOST_COUNTED = 5_000_000  # The answers of one rectangle in the census.
COUNT_TO, PLAIN_NODES = 100, 50_000  # How far the engines go when they are compared.
NO_GIVENS, ONE_SHORT, MINIMAL = "no givens", "one short of minimal", "minimal"


def _within_borders(board: Kojun) -> Iterator[Constraint]:
    for whole in region.constraints(board):
        assert isinstance(whole, Support)
        inside = set(whole.unknowns)
        parts = [part for part in one_by_one(whole.parts) if inside.issuperset(part.places())]
        yield Support(whole.unknowns, parts)


# `region`, as if each region were the only one.
alone = replace(region, constraints=_within_borders)


def partition(grid: Grid, random: Random, sizes: Sequence[int], vbias: float) -> Kojun:
    least, most = sizes
    return Kojun(regions=labels(grid, grown(grid, (least, most), vbias, random)))


Layouts = Callable[[Random], Kojun]


def _layouts(context: StudyContext, grid: Grid) -> Layouts:
    settings = context.settings
    return partial(partition, grid, sizes=settings["region_sizes"], vbias=settings["vbias"])


def three_boards(layouts: Layouts, random: Random) -> dict[str, Kojun]:
    """A board of each kind, all with one partition and one answer."""
    minimal = boards.minimal(boards.answered(layouts, random), random)
    givens = list(minimal.clues())
    short = minimal.without(random.sample(givens, min(1, len(givens))))
    return {NO_GIVENS: minimal.with_clues({}), ONE_SHORT: short, MINIMAL: minimal}


def _only_grid(context: StudyContext) -> Grid:
    """The grid of the setting `size`. Results list it under `sizes` too, as the others do."""
    context.settings.update(sizes=[context.settings["size"]])
    return grid_named(context.settings["size"])


def sizes(context: StudyContext) -> Iterator[StudyTable]:
    reference = {
        (1, 3): ("0%", "53%"),
        (2, 4): ("8%", "33%"),
        (2, 5): ("21%", "25%"),
        (3, 6): ("49%", "14%"),
        (4, 7): ("69%", "8%"),
    }
    grid, rows = _only_grid(context), []
    for span in context.settings["region_sizes"]:
        exists, pinned = reference.get(tuple(span), ("", ""))
        name = f"{span[0]} to {span[1]}"
        shapes = context.sample(name, partial(_shape, grid, span, context.settings["vbias"]))
        rows.append({"region_sizes": name, **_shape_figures(grid, shapes, exists, pinned)})
    note = "Published: shape alone pins 56% of the cells at sizes 2 to 5."
    yield _shape_table(context, "region_sizes", "Cells in a region", rows, note)


def vbias(context: StudyContext) -> Iterator[StudyTable]:
    reference = {0.0: "98%", 0.25: "86%", 0.5: "69%", 0.75: "41%", 1.0: "6%"}
    grid, span, rows = _only_grid(context), context.settings["region_sizes"], []
    for bias in context.settings["vbias"]:
        shapes = context.sample(f"vbias {bias}", partial(_shape, grid, span, bias))
        rows.append({"vbias": bias, **_shape_figures(grid, shapes, reference.get(bias, ""))})
    note = "Published: 7 of 90 partitions have an answer at vbias 1."
    yield _shape_table(context, "vbias", "vbias: the chance of growing up or down", rows, note)


class _Shape(NamedTuple):
    has_answer: bool
    pinned_alone: int
    pinned_by_ladder: int


def _shape(grid: Grid, span: Sequence[int], bias: float, random: Random) -> _Shape:
    layout = partition(grid, random, span, bias)
    exists = boards.has_answer(layout)
    return _Shape(exists, _pinned(layout, [alone]), _pinned(layout, LADDER) if exists else 0)


def _pinned(board: Kojun, rungs: Sequence[Rung]) -> int:
    position = Position(Model(board, rungs))
    position.settle(rungs)
    return len(board.grid.cells) - len(position.undecided())


def _shape_figures(
    grid: Grid, shapes: list[_Shape], exists: str, pinned: str = ""
) -> dict[str, Figure]:
    cells, possible = len(grid.cells), [shape for shape in shapes if shape.has_answer]
    return {
        "has_answer": Share.among(shape.has_answer for shape in shapes),
        "has_answer_reference": exists,
        "pinned_alone": Share.pooled((shape.pinned_alone, cells) for shape in shapes),
        **({"pinned_alone_reference": pinned} if pinned else {}),
        "pinned_alone_if_answer": Share.pooled((s.pinned_alone, cells) for s in possible),
        "pinned_by_ladder_if_answer": Share.pooled((s.pinned_by_ladder, cells) for s in possible),
    }


def _shape_table(
    context: StudyContext, dial: str, label: str, rows: Sequence[FigureRow], note: str
) -> StudyTable:
    pinned = [column for column in rows[0] if "pinned" in column and "reference" not in column]
    charts = [
        Chart("Partitions that have an answer", dial, ["has_answer"], label, "Partitions"),
        Chart("Cells pinned with no givens", dial, pinned, label, "Cells"),
    ]
    how = (
        "Alone: each region is taken by itself. By ladder: every rung runs on the whole board. "
        "If answer: among the partitions that have one."
    )
    title = f"{context.samples:,} partitions of {context.settings['size']} a row"
    return StudyTable(dial, title, rows, charts, [how, note])


def ablation(context: StudyContext) -> Iterator[StudyTable]:
    grid = _only_grid(context)
    ladder = names_of(LADDER)
    variants = [*prefixes(ladder), *omissions(ladder), *omissions(CLASSIC, "no probe, without")]
    work: list[FigureRow] = []
    drawn = context.sample("drawing", partial(three_boards, _layouts(context, grid)))
    for kind in (NO_GIVENS, MINIMAL):
        batch = [three[kind] for three in drawn]
        table = ablate(context, kind, f"{grid}, {kind}", batch, variants)
        yield replace(table, charts=table.charts[1:])
        results = context.each(f"work, {kind}", _work, batch)
        for left_out in results[0]:
            nodes = sum(result[left_out] for result in results)
            usual = sum(result["nothing"] for result in results)
            work.append(
                {
                    "boards": kind,
                    "left_out": left_out,
                    "support_nodes": nodes / len(batch),
                    "ratio": nodes / usual if usual else None,
                }
            )
    chart = Chart(
        "The work of region", "left_out", ["support_nodes"], "Left out", "Nodes, mean", "boards"
    )
    notes = ["Published: leaving out `neigh` costs 0 bits, and adds a third to the work.", DRAWN]
    yield StudyTable("work", "The nodes that `region` searches, mean a board", work, [chart], notes)


def _work(board: Kojun) -> Mapping[str, int]:
    """The nodes of `region`'s support search, by the cheap rungs that are left out."""
    left_out = {"nothing": (), **{rung.name: (rung,) for rung in LAWS}, "all three": LAWS}
    nodes = {}
    for name, omitted in left_out.items():
        rungs = [*(rung for rung in LAWS if rung not in omitted), region]
        Position(model := Model(board, rungs)).settle(rungs)
        nodes[name] = model.support_nodes()
    return nodes


def census(context: StudyContext) -> Iterator[StudyTable]:
    published = {(3, 3): 1_680, (2, 5): 113_400}
    rectangles = [grid.size for grid in context.grids]
    for p, q in rectangles:
        if _multinomial(p, q) > MOST_COUNTED:
            cause = f"{p}x{q} has {_multinomial(p, q):.3g} answers, too many to count one by one"
            raise InputError(cause, field="sizes")
    rows: list[FigureRow] = [
        {
            "size": f"{p}x{q}",
            "multinomial": _multinomial(p, q),
            "search": by_search,
            "plain": plainly,
            "published": published.get((p, q)),
        }
        for (p, q), (by_search, plainly) in zip(
            rectangles, context.each("counting", _census, rectangles), strict=True
        )
    ]
    counts = ["multinomial", "search", "plain"]
    chart = Chart("Answers of a lone region", "size", counts, "Height x width", "Answers", log=True)
    yield StudyTable(
        "census", "A lone region p high and q wide, against (pq)!/(p!)^q", rows, [chart]
    )


def _multinomial(p: int, q: int) -> int:
    return int(factorial(p * q) // factorial(p) ** q)


def _census(size: tuple[int, int]) -> tuple[int, int]:
    board = Kojun(regions=((1,) * size[1],) * size[0])
    return count(board, limit=0, engine="search").count, count(board, limit=0, engine="plain").count


def swaps(context: StudyContext) -> Iterator[StudyTable]:
    quoted = {4: ("98.3%", "98.7%"), 6: ("100%", "99.98%"), 8: ("100%", "100%")}
    rows: list[FigureRow] = []
    for grid in context.grids:
        beside = {
            NO_GIVENS: quoted.get(grid.width, (None, None)),
            ONE_SHORT: (None, "77-80%"),
            MINIMAL: (None, None),
        }
        results = context.sample(str(grid), partial(_swapped, _layouts(context, grid)))
        for kind, (published, reference) in beside.items():
            verdicts = [result[kind] for result in results]
            rows.append(
                {
                    "size": str(grid),
                    "boards": kind,
                    "ambiguous": sum(not unique for unique, _ in verdicts),
                    "explained": Share.among(fires for unique, fires in verdicts if not unique),
                    "explained_published": published,
                    "explained_reference": reference,
                    "unique": sum(unique for unique, _ in verdicts),
                    "alarms": sum(fires for unique, fires in verdicts if unique),
                }
            )
    chart = Chart(
        "Explained by one swap", "size", ["explained"], "Size", "Ambiguous boards", "boards"
    )
    notes = ["An alarm is a swap on a unique board.", "Published: no alarms.", DRAWN]
    yield StudyTable("swaps", f"{context.samples:,} boards a row", rows, [chart], notes)


def _swapped(layouts: Layouts, random: Random) -> dict[str, tuple[bool, bool]]:
    """For each kind of board, whether it is unique, and whether its answer has a swap."""
    return {
        kind: (boards.is_unique(board), swap(board, board.answer or ()) is not None)
        for kind, board in three_boards(layouts, random).items()
    }


def agreement(context: StudyContext) -> Iterator[StudyTable]:
    context.settings.update(most_answers=COUNT_TO, most_nodes=PLAIN_NODES)
    rows: list[FigureRow] = []
    for grid in context.grids:
        drawn = context.sample(f"drawing {grid}", partial(three_boards, _layouts(context, grid)))
        for kind in drawn[0]:
            results = context.each(f"{grid}, {kind}", _agrees, [three[kind] for three in drawn])
            verdicts, counts = zip(*results, strict=True)
            rows.append(
                {
                    "size": str(grid),
                    "boards": kind,
                    "ladder_agrees": Share.among(verdicts),
                    "counts_agree": Share.among(same for same in counts if same is not None),
                    "plain_gave_up": counts.count(None),
                }
            )
    charts = [
        Chart("Finished exactly if unique", "size", ["ladder_agrees"], "Size", "Boards", "boards"),
        Chart("The engines count alike", "size", ["counts_agree"], "Size", "Boards", "boards"),
    ]
    notes = [
        f"Backtracking, CaDiCaL and the plain engine each count up to {COUNT_TO} answers.",
        f"The plain engine gives up after {PLAIN_NODES:,} nodes.",
        "Published: 680 of 680 verdicts and 482 of 482 counts.",
    ]
    yield StudyTable("agreement", f"{context.samples} boards a row", rows, charts, notes)


def _agrees(board: Kojun) -> tuple[bool, bool | None]:
    """Whether the ladder's verdict is true; and whether the counts agree, if they all end."""
    engines: tuple[Engine, ...] = "search", "sat"
    counts = [count(board, limit=COUNT_TO, engine=engine).count for engine in engines]
    verdict = (_pinned(board, LADDER) == len(board.grid.cells)) == (counts[0] == 1)
    with suppress(OutOfTime):
        plainly = islice(laws.answers(board, Nodes(PLAIN_NODES)), COUNT_TO)
        return verdict, len({*counts, sum(1 for _ in plainly)}) == 1
    return verdict, None
