"""What a setter's orders cost, and whether the boards are what was asked for."""

from time import process_time
from typing import Any

import cluesmith
from benchmarks.harness import ROOT, Section
from cluesmith.engine import find_genre

GENRES = ("kojun", "snail", "stitches", "sudoku")
WEEKS = {
    "kojun": "10-12.7,12.9-19,20-25,25.2-29,30-39,40-43.9,44.1-49",
    "snail": "10-12.7,12.9-19,20-23.5,23.8-29,30-33.4,33.6-39,40-49",
    "stitches": "20-22.3,22.5-29,30-39,40-49,50-59,60-63.8,64.2-69",
    "sudoku": "0-2.2,2.3-2.7,2.9-9,10-19,20-29,40-49,50-59",
}
BOARDS, SECONDS_A_BOARD, SECONDS_A_BOOKLET = 7, 5, 60
LABELLED = 20

ORDERS_METHOD = f"""
Processor time on one core, as the mean over {BOARDS} boards, against a target of {SECONDS_A_BOARD}
seconds. The booklet's target is {SECONDS_A_BOOKLET} seconds in all. The SAT engine confirms
that each board is unique, outside the time. The weeks are those of the
[setters' guide](setting.md).
"""
RARE_METHOD = """
Grades that must be searched for: mean processor time over 3 boards. Stitches' `search` is left out,
since one board can take minutes.
"""
LABELS_METHOD = f"""
Of {LABELLED} boards asked for by label at the default size, those whose explanation has three or
more steps of that label, and the mean processor time a board. The target is nine in ten.
"""


def made(genre: str | None, count: int, **order: Any) -> tuple[list[cluesmith.Puzzle], float]:
    """The boards, and the processor seconds that they took."""
    start = process_time()
    boards = list(cluesmith.generate(genre, count=count, seed=1, **order))
    seconds = process_time() - start
    for board in boards:
        if cluesmith.count(board, engine="sat", limit=2).count != 1:
            raise AssertionError(f"{board.id} is not unique")
    return boards, seconds


def orders() -> Section:
    heart = (ROOT / "examples" / "heart.txt").read_text("utf-8")
    [layout] = cluesmith.read(ROOT / "examples" / "layout.txt")
    wanted: dict[str, tuple[str, dict[str, Any]]] = {
        "Sudoku on a heart of 26 cells": ("sudoku", {"pattern": heart}),
        "Sudoku that needs a Swordfish": ("sudoku", {"needs": "Swordfish"}),
        "Sudoku that needs a Skyscraper": ("sudoku", {"needs": "Skyscraper"}),
        "Symmetric Kojun": ("kojun", {"symmetry": "rotational"}),
        "Hard Kojun from a layout": ("kojun", {"from_": layout, "grade": "hard"}),
        **{f"A rising week of {g.title()}": (g, {"score": WEEKS[g]}) for g in GENRES},
        "Stitches 25x25": ("stitches", {"size": 25}),
    }
    rows = [["Order", "Time", "Share of the target"]]
    for name, (genre, order) in wanted.items():
        seconds = made(genre, BOARDS, **order)[1] / BOARDS
        rows.append([name, f"{seconds:.2f} s", f"{seconds / SECONDS_A_BOARD:.0%}"])
    _, seconds = made(",".join(GENRES), 40, grade="easy,medium,hard")
    share = seconds / SECONDS_A_BOOKLET
    rows.append(["The README's 40 boards, in all", f"{seconds:.1f} s", f"{share:.0%}"])
    return Section("A setter's orders", ORDERS_METHOD, rows)


def labels() -> Section:
    rows = [["Genre", "Medium", "Time", "Hard", "Time"]]
    for genre in GENRES:
        row, rung = [genre.title()], find_genre(genre).rung
        for label in ("medium", "hard"):
            boards, seconds = made(genre, LABELLED, grade=label)
            solves = (cluesmith.explain(board).steps for board in boards)
            enough = sum(sum(rung(s.rung).label == label for s in steps) >= 3 for steps in solves)
            row += [f"{enough} of {LABELLED}", f"{seconds / LABELLED:.2f} s"]
        rows.append(row)
    return Section("Substance", LABELS_METHOD, rows)


def rare_grades() -> Section:
    rare = [
        ("kojun", 8, ["probe"]),
        ("stitches", 10, ["parity", "tally", "split"]),
        ("sudoku", 9, ["fish", "als", "probe"]),
    ]
    rows = [["Boards", "Grade", "Time"]]
    for genre, size, grades in rare:
        for grade in grades:
            _, seconds = made(genre, 3, size=size, grade=grade)
            rows.append([f"{genre.title()} {size}x{size}", f"`{grade}`", f"{seconds / 3:.1f} s"])
    return Section("Rare grades", RARE_METHOD, rows)


def sections() -> list[Section]:
    return [orders(), labels(), rare_grades()]
