"""Boards as other languages, datasets and chats write them."""

import json

import pytest
from formats.specimens import KOJUN, LINE, OPEN_SNAIL, ROWS, SOLVED, STITCHES, SUDOKU, URL, WIKI

from cluesmith import InputError, parse

ZEROS = [[digit or 0 for digit in row] for row in SUDOKU.givens]
OTHER = LINE[::-1]


def rows(layout, between=", ", cell=str):
    return "".join(
        layout.format(between.join(map(cell, row)), n=n) + "\n" for n, row in enumerate(ZEROS, 1)
    )


SUDOKUS = {
    "c#": "int[,] board = new int[9, 9]\n{\n" + rows("  {{ {} }},") + "};",
    "rust": "let mut board: [[u8; 9]; 9] = [\n" + rows("  [{}],") + "];",
    "rust vec": "let board = vec![\n" + rows("  vec![{}],") + "];",
    "kotlin": "val board = arrayOf(\n" + rows("  intArrayOf({}),") + ")",
    "torch": f"tensor({ZEROS}, device='cuda:0')",
    "savetxt": rows("{}", " ", "{:.18e}".format),
    "yaml": "puzzle:\n" + rows("  - [{}]"),
    "r": '"",'
    + ",".join(f'"V{n}"' for n in range(1, 10))
    + "\n"
    + rows('"{n}",{}', ",", lambda digit: str(digit or "NA")),
    "chat": rows("Row {n}: {}", " "),
    "chat with lists": rows("- **Row {n}:** [{}]"),
}


@pytest.mark.parametrize("name", SUDOKUS)
def test_a_sudoku(name):
    assert parse(SUDOKUS[name]) == [SUDOKU]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps([LINE, OTHER]),
        json.dumps([LINE, OTHER], indent=1),
        json.dumps({"puzzles": [LINE, OTHER], "count": 2}),
        json.dumps({"puzzle": [LINE, OTHER], "rating": [1, 2]}),
        json.dumps({"puzzle": {"0": LINE, "1": OTHER}, "rating": {"0": 1, "1": 2}}),
        f"{WIKI}{LINE} {WIKI}{OTHER}",
    ],
)
def test_two_sudokus(text):
    assert [puzzle.givens for puzzle in parse(text)] == [SUDOKU.givens, parse(OTHER)[0].givens]


def test_two_links_on_a_line():
    assert parse(f"{URL} https://x.test/p.html?magic-snail/3/3/2/r1n") == [KOJUN, OPEN_SNAIL]


REGIONS = [[1, 1, 2], [1, 2, 2]]


@pytest.mark.parametrize(
    ("text", "puzzle"),
    [
        (f"grid = [[0, 1, 0], [0, 0, 0]]\nregions = {REGIONS}", KOJUN),
        ("regions:\n - [1, 1, 2]\n - [1, 2, 2]\ngivens:\n - [0, 1, 0]\n - [0, 0, 0]", KOJUN),
        (json.dumps({"regions": REGIONS, "givens": [[0, 1, 0], [0, 0, 0]]}), KOJUN),
        (json.dumps({"regions": REGIONS, "givens": [[-1, 1, -1], [-1, -1, -1]]}), KOJUN),
        (json.dumps({"regions": ["AAB", "ABB"], "givens": [".1.", "..."]}), KOJUN),
        (json.dumps({"digits": 2, "givens": [[1, 0, 0], [0, 0, 0], [0, 0, 0]]}), OPEN_SNAIL),
        ("regions: AAB\nAAB\nCCC\nrow_holes = [2, 2, 2]\ncol_holes = [2, -1, 3]", STITCHES),
    ],
)
def test_the_other_genres(text, puzzle):
    assert parse(text, genre=puzzle.genre) == [puzzle]


def test_a_solution_does_not_stand_in_for_a_puzzle_within_a_prompt():
    prompt = "Solve this:\n" + "\n".join(" ".join(row.replace(".", "_")) for row in ROWS[:7])
    with pytest.raises(InputError, match="'question' is no bare grid"):
        parse(json.dumps({"question": prompt, "answer": SOLVED}))
