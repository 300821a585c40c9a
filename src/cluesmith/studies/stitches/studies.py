"""The studies of Stitches. Maps come from the plain cut."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from statistics import median_low

from cluesmith.builtin.stitches import faults
from cluesmith.builtin.stitches.board import YES, Stitches
from cluesmith.builtin.stitches.ladder import LADDER
from cluesmith.builtin.stitches.laws import check
from cluesmith.builtin.stitches.layouts import cut
from cluesmith.engine import Budget, Position, Puzzle
from cluesmith.engine.rules.rungs import SEARCH
from cluesmith.engine.solver.model import Model
from cluesmith.engine.solver.search import backtrack
from cluesmith.engine.solver.solvability import SolvabilityCheck
from cluesmith.grid import grid_of
from cluesmith.setting.bank import bank
from cluesmith.solving.solve import starting_position
from cluesmith.studies import stitches
from cluesmith.studies.common import boards
from cluesmith.studies.common.ablation import Names, Variant, ablate, names_of, prefixes
from cluesmith.studies.common.boards import MOST_ANSWERS, MOST_NODES
from cluesmith.studies.common.context import StudyContext
from cluesmith.studies.common.dials import grid_named
from cluesmith.studies.common.figures import Figure, Share, Tally
from cluesmith.studies.common.tables import Chart, FigureRow, StudyTable
from cluesmith.studies.stitches.sewing import DRAWN, PlainCut

SMALL_SIDES = range(2, 6)  # Of the grids on which every split is tried.
CLASSIC = ("pair", "block", "line", "hall", "weak-probe")


def _cuts(context: StudyContext) -> list[PlainCut]:
    blocks, stitches = context.settings["blocks"], context.settings.get("stitches", 1)
    cuts = [PlainCut.of(grid, blocks, stitches) for grid in context.grids]
    context.settings.update(blocks=[each.blocks for each in cuts])
    return cuts


def clues(context: StudyContext) -> Iterator[StudyTable]:
    context.settings.update(most_answers=MOST_ANSWERS, most_nodes=MOST_NODES)
    both = {8: (None, "61%"), 10: (None, "48%"), 12: ("about 35%", "32-35%")}
    rows: list[FigureRow] = []
    for maps in _cuts(context):
        quoted = {
            "block map": ("0 of 400", "0 of 400"),
            "margins": (None, None),
            "both": both.get(maps.grid.width, (None, None)),
            "both, by search": (None, None),
        }
        counts = zip(*context.sample(str(maps), partial(_counts, maps)), strict=True)
        for (shown, (published, reference)), each in zip(quoted.items(), counts, strict=True):
            rows.append(
                {
                    "size": str(maps),
                    "clues": shown,
                    "unique": Share.among(count == Tally(1) for count in each),
                    "unique_published": published,
                    "unique_reference": reference,
                    "median_answers": Tally.median(each),
                }
            )
    charts = [
        Chart("Boards with one answer", "size", ["unique"], "Size", "Boards", by="clues"),
        Chart("Answers", "size", ["median_answers"], "Size", "Median", by="clues", log=True),
    ]
    notes = [f"{DRAWN} The rows by search take the same maps, and a randomised search's answer."]
    yield StudyTable("clues", f"{context.samples} boards a size", rows, charts, notes)


def _counts(maps: PlainCut, random: Random) -> tuple[Tally, ...]:
    board = maps.sewn(random)
    layout = board.with_clues({})
    searched = boards.answered(lambda _: layout, random)
    return boards.answers(layout), by_margins_alone(board), *map(boards.answers, (board, searched))


def by_margins_alone(board: Stitches) -> Tally:
    """The ways to sew the board's gaps that meet its margins, however many join each two blocks."""
    position = starting_position(board, use_marks=False, timeout=None, without=["pair"])
    return boards.capped(backtrack(position, MOST_ANSWERS, MOST_NODES))


def screen(context: StudyContext) -> Iterator[StudyTable]:
    rows: list[FigureRow] = []
    for maps in _cuts(context):
        fates = context.sample(str(maps), partial(_fate, maps))
        quoted = maps.grid.width == 8
        rows.append(
            {
                "size": str(maps),
                "passes_screen": Share.among(passes for passes, _ in fates),
                "passes_screen_published": "35.6%" if quoted else None,
                "passes_screen_reference": "35.1%" if quoted else None,
                "of_those_no_answer": Share.among(not sews for passes, sews in fates if passes),
                "of_those_no_answer_reference": "24%" if quoted else None,
            }
        )
    shares = ["passes_screen", "of_those_no_answer"]
    chart = Chart("The screen, and what it misses", "size", shares, "Size", "Maps")
    yield StudyTable("screen", f"{context.samples:,} maps a size", rows, [chart])


def _fate(maps: PlainCut, random: Random) -> tuple[bool, bool]:
    """Whether a new map passes the screen, and whether it has an answer."""
    layout = maps.layout(random)
    passes = not faults.screen(layout)
    return passes, passes and boards.has_answer(layout)


def two(context: StudyContext) -> Iterator[StudyTable]:
    grid = grid_named(context.settings["size"])
    reference = {4: "92%", 6: "70%", 8: "32%", 10: "8%", 12: "1%"}
    rows: list[FigureRow] = []
    for k in context.settings["stitches"]:
        for blocks in context.settings["blocks"]:
            # The same name gives the same maps for every k.
            fates = context.sample(f"{blocks} blocks", partial(_fate, PlainCut.of(grid, blocks, k)))
            rows.append(
                {
                    "stitches": k,
                    "blocks": blocks,
                    "passes_screen": Share.among(passes for passes, _ in fates),
                    "passes_screen_reference": reference.get(blocks) if k == 2 else None,
                    "has_answer": Share.among(sews for _, sews in fates),
                }
            )
    charts = [
        Chart(title, "blocks", [column], "Blocks", "Maps", by="stitches")
        for column, title in (
            ("passes_screen", "Passes the screen"),
            ("has_answer", "Has an answer"),
        )
    ]
    yield StudyTable(
        "two", f"{context.samples:,} maps of {grid} for each number of blocks", rows, charts
    )


def twins(context: StudyContext) -> Iterator[StudyTable]:
    rows: list[FigureRow] = []
    for plain in _cuts(context):
        maps = context.sample(str(plain), partial(_twins, plain))
        doubled = [each for _, verdicts in maps for each in verdicts]
        rows.append(
            {
                "size": str(plain),
                "twin_squares_per_1000": 1000 * sum(squares for squares, _ in maps) / len(maps),
                "maps_with_one": Share.among(squares for squares, _ in maps),
                "answers_that_sew_one": len(doubled),
                "with_second_answer": Share.among(doubled),
            }
        )
    chart = Chart("Maps with a twin square", "size", ["maps_with_one"], "Size", "Maps")
    notes = [
        "Published: 3.3 squares per 1,000 maps, and a second answer for 91 of 91. Reference: 3.2.",
        "Each square is sewn each way, and a randomised search sews the rest if it can.",
    ]
    yield StudyTable("twins", f"{context.samples:,} maps a size", rows, [chart], notes)
    yield _checkerboards(context)


def _twins(maps: PlainCut, random: Random) -> tuple[int, list[bool]]:
    """A new map's twin squares; and for answers that sew one, whether each has a second."""
    grid = maps.grid
    block_of = cut(grid, maps.blocks, random)
    across = dict.fromkeys(
        g for g in grid.gaps if not g.upright and block_of[g[0]] != block_of[g[1]]
    )
    squares = list(faults.twin_squares(block_of, across))
    verdicts = []
    for way in (way for square in squares for way in (square[:2], square[2:])):
        model = Model(layout := Stitches(regions=grid.table(block_of)))
        position = Position(model, marks=dict.fromkeys(way, (YES,)))
        for filling in backtrack(position, 1, MOST_NODES, random.getrandbits(63)).fillings:
            answer = layout.answer_from(model.by_place(filling))
            board = layout.with_clues(layout.clues_for(answer))
            twin = faults.twin(board, answer)
            proved = twin and twin.other and not any(check(board, twin.other))
            verdicts.append(bool(proved) and not boards.is_unique(board))
    return len(squares), verdicts


def _checkerboards(context: StudyContext) -> StudyTable:
    grids = [grid_of(height, width) for height in SMALL_SIDES for width in SMALL_SIDES]
    squares = [(grid, corner) for grid in grids for corner in stitches.checkerboard.corners(grid)]
    tried, joined, crossed = map(
        sum, zip(*context.each("checkerboards", stitches.checkerboard.splits, squares), strict=True)
    )
    row: FigureRow = {
        "squares": len(squares),
        "splits": tried,
        "one_diagonal_joined": joined,
        "checkerboards": crossed,
        "checkerboards_published": 0,
    }
    title = "Every 2x2 square of every grid from 2x2 to 5x5, with every split of the other cells"
    return StudyTable("checkerboard", title, [row])


def ladder(context: StudyContext) -> Iterator[StudyTable]:
    whole = names_of(LADDER)
    ladders = {"classic": CLASSIC, "whole": whole}
    ladders |= {f"{name}, pair-hall": _by_pairs(rungs) for name, rungs in ladders.items()}
    context.settings.update(ladders={name: list(rungs) for name, rungs in ladders.items()})
    variants: dict[Names, Variant] = {}
    for name, rungs in ladders.items():
        for variant in prefixes(rungs, name):
            variants.setdefault(
                variant.rungs, variant._replace(rung=variant.rung.removeprefix("weak-"))
            )
    batches: dict[str, Sequence[Puzzle]]
    batches = {str(maps): context.sample(f"drawing {maps}", maps.unique) for maps in _cuts(context)}
    batches["bank"] = context.pick("bank", bank("stitches"))
    notes = {
        "8x8": ["Reference: `line` finishes 61% and `hall` 64%.", DRAWN],
        "bank": [
            "Published, on another bank of 36: `pair` and `block` finish none; 9 need `hall`."
        ],
    }
    for name, batch in batches.items():
        what = "the bank" if name == "bank" else f"unique {name}, every margin"
        table = ablate(context, name, what, batch, list(variants.values()))
        chart = replace(table.charts[0], x_label="Up to the rung", row_by_row=True)
        yield replace(table, charts=[chart], notes=notes.get(name, ()))


def _by_pairs(rungs: Names) -> Names:
    return tuple("pair-hall" if rung == "hall" else rung for rung in rungs)


def margins(context: StudyContext) -> Iterator[StudyTable]:
    cuts = _cuts(context)
    context.settings.update(most_answers=MOST_ANSWERS)
    rows: list[FigureRow] = []
    most = max(len(grid.lines) for grid in context.grids)
    curves: list[dict[str, Figure]] = [{"margins_kept": n} for n in range(0, most + 1, 2)]
    medians = {8: ("6", "6"), 10: ("8", "9"), 12: ("12", "about 10")}
    for maps in cuts:
        grid = maps.grid
        published, reference = medians.get(grid.width, (None, None))
        erased = context.sample(f"erasing {grid}", partial(_survives_erasing, maps))
        needed, fewest = zip(
            *context.sample(f"thinning {grid}", partial(_thinned, maps)), strict=True
        )
        rows.append(
            {
                "size": str(grid),
                "count_unchanged": Share.among(erased),
                "count_unchanged_published": "120 of 120",
                "median_minimal_margins": median_low(fewest),
                "median_minimal_margins_published": published,
                "median_minimal_margins_reference": reference,
                "mean_minimal_margins": sum(fewest) / len(fewest),
            }
        )
        for kept, curve in zip(range(0, len(grid.lines) + 1, 2), curves, strict=False):
            curve[f"unique_{grid}"] = Share.among(least <= kept for least in needed)
    title = (
        f"{context.samples} boards a size: the last margin of each axis erased; "
        "unique ones minimised"
    )
    yield StudyTable("margins", title, rows, notes=[DRAWN])
    shares = [f"unique_{grid}" for grid in context.grids]
    chart = Chart("Still unique", "margins_kept", shares, "Margins kept at random", "Boards")
    yield StudyTable("kept", "The unique boards, with some margins kept at random", curves, [chart])


def _survives_erasing(maps: PlainCut, random: Random) -> bool:
    board, grid = maps.sewn(random), maps.grid
    erased = board.without([grid.rows[-1].name, grid.cols[-1].name])
    return boards.answers(erased) == boards.answers(board)


def _thinned(maps: PlainCut, random: Random) -> tuple[int, int]:
    """The margins that a unique board needs: when they go blindly, and when they go with care."""
    board = maps.unique(random)
    trial, kept = SolvabilityCheck(Model(board), Budget()), list(board.clues())
    random.shuffle(kept)
    while kept:
        trial.model.switch(kept[-1:], on=False)
        if not trial.finishes([SEARCH]):
            break
        kept.pop()
    return len(kept), len(boards.minimal(board, random).clues())
