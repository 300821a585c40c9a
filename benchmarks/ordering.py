"""What a setter's orders cost."""

from time import process_time
from typing import Any

import cluesmith
from benchmarks.harness import ROOT, Section

WEEKS = {
    "kojun": "10-12.7,12.9-19,20-25,25.2-29,30-39,40-43.9,44.1-49",
    "snail": "10-12.7,12.9-19,20-23.5,23.8-29,30-33.4,33.6-39,40-49",
    "stitches": "20-22.3,22.5-29,30-39,40-49,50-59,60-63.8,64.2-69",
    "sudoku": "0-2.2,2.3-2.7,2.9-9,10-19,20-29,40-49,50-59",
}
RARE = [
    ("kojun", 8, ["probe"]),
    ("stitches", 10, ["parity", "tally", "split"]),
    ("sudoku", 9, ["fish", "als", "probe"]),
]
LABELS = [
    ("kojun", "hard"),
    ("snail", "hard"),
    ("stitches", "hard"),
    ("sudoku", "medium"),
    ("sudoku", "hard"),
]
BOARDS, LABEL_BOARDS, RARE_BOARDS = 7, 30, 3

METHOD = f"""
Mean time a board for labels at the default size ({LABEL_BOARDS} boards each), for requests from the
[setters' guide](setting.md) ({BOARDS} each), and for rare grades ({RARE_BOARDS} each).
A Stitches of grade `search` can take minutes.
"""


def seconds(genre: str, count: int, **order: Any) -> float:
    """The processor seconds to make the boards. The SAT engine then confirms each."""
    start = process_time()
    boards = list(cluesmith.generate(genre, count=count, seed=1, **order))
    spent = process_time() - start
    for board in boards:
        if cluesmith.count(board, engine="sat", limit=2).count != 1:
            raise AssertionError(f"{board.id} is not unique")
    return spent


def section() -> Section:
    heart = (ROOT / "examples" / "heart.txt").read_text("utf-8")
    [layout] = cluesmith.read(ROOT / "examples" / "layout.txt")
    wanted: dict[str, tuple[str, dict[str, Any]]] = {
        "Sudoku on a heart of 26 cells": ("sudoku", {"pattern": heart}),
        "Sudoku that needs a Swordfish": ("sudoku", {"needs": "Swordfish"}),
        "Sudoku that needs a Skyscraper": ("sudoku", {"needs": "Skyscraper"}),
        "Sudoku that needs BUG+1": ("sudoku", {"needs": "BUG+1"}),
        "Symmetric Kojun": ("kojun", {"symmetry": "rotational"}),
        "Hard Kojun from a layout": ("kojun", {"from_": layout, "grade": "hard"}),
        "Stitches 25x25": ("stitches", {"size": 25}),
    }
    each = {
        f"{genre.title()}, {label}": seconds(genre, LABEL_BOARDS, grade=label) / LABEL_BOARDS
        for genre, label in LABELS
    }
    for name, (genre, order) in wanted.items():
        each[name] = seconds(genre, BOARDS, **order) / BOARDS
    weeks = [seconds(genre, BOARDS, score=scores) / BOARDS for genre, scores in WEEKS.items()]
    each["A rising week, slowest genre"] = max(weeks)
    each["The README's booklet"] = seconds(",".join(WEEKS), 40, grade="easy,medium,hard") / 40
    for genre, size, grades in RARE:
        for grade in grades:
            name = f"{genre.title()} {size}x{size}, `{grade}`"
            each[name] = seconds(genre, RARE_BOARDS, size=size, grade=grade) / RARE_BOARDS
    rows = [[name, f"{spent:.2f} s"] for name, spent in each.items()]
    return Section("Special requests", METHOD, [["Request", "Time"], *rows])
