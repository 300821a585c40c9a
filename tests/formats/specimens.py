"""A small board in every format, and the puzzle that each text holds."""

import json
import re

from formats.decorated import LAYOUTS, LETTERS, NUMBERS, drawn
from support.boards import digits, kojun, snail, stitches

from cluesmith.builtin.sudoku.board import Sudoku

KOJUN = kojun("112/122", ".1./...")
STITCHES = stitches("112/112/333", "222", "2.3")
SNAIL = snail("1../.0./...", digits=2)
OPEN_SNAIL = snail("1../.../...", digits=2)

ROWS = ["12.4.6.89", "4.67.9.23", ".8.12.4.6", "2.4.6.8.1", ".........", "8.12.45.7"]
ROWS += ["34.6.8.12", "6.8.1.3.5", ".12.45.7."]
LINE = "".join(ROWS)
SUDOKU = Sudoku(givens=digits("/".join(ROWS)))

SOLVED = "".join(str((3 * r + r // 3 + c) % 9 + 1) for r in range(9) for c in range(9))
SOLVED_ROWS = digits("/".join(SOLVED[at : at + 9] for at in range(0, 81, 9)))
WORKED = SUDOKU.replace(marks={"r1c3": ["3"], "r1c5": list("357")})

KOJUN_JSON = json.dumps(KOJUN.to_record())
KOJUN_TEXT = "genre: kojun\nregions:\nAAB\nABB\ngivens:\n. 1 .\n. . .\n"
STITCHES_TEXT = "genre: stitches\nregions:\nAAB\nAAB\nCCC\nrow holes: 2 2 2\ncol holes: 2 . 3\n"
SNAIL_TEXT = "genre: snail\ndigits: 2\ngivens:\n1 . .\n. x .\n. . .\n"
PUZZLEKIT = "2 3\n- 1 -\n- - -\n1 1 2\n1 2 2\n"
PZPRV3 = "pzprv3\ncojun\n2\n3\n0 1 \n1 0 \n0 1 0 \n. 1 . \n. . . \n. . . \n. . . \n"
URL = "https://puzz.link/p?cojun/3/2/c8g1j"
JANKO = (
    "begin\npuzzle numbermaze\nsize 3\ndepth 2\nproblem\n1 - -\n- - -\n- - -\n"
    "lines\n1 2 3\n8 9 4\n7 6 5\nend\n"
)
JOIN_ME = """<?xml version="1.0" encoding="UTF-8"?>
<puzzle><help>Sew <b>all</b> blocks</help><levels>
  <level id="1" Stitches="1">
    <![CDATA[
 - - -   `
|   | | 2`
         `
|   | | 2`
 - - -   `
|     | 2`
 - - -   `
 2   3   `
    ]]>
  </level>
</levels></puzzle>
"""
SNAIL_LEVEL = """<puzzle><levels><level id="a">
<![CDATA[
 4   `
    1`
     `
3    `
     `
]]></level></levels></puzzle>
"""
SOLO = "3x3:" + re.sub(
    r"\.+", lambda run: chr(96 + len(run[0])), re.sub(r"(?<=\d)(?=\d)", "_", LINE)
)
WIKI = "https://www.sudokuwiki.org/sudoku.htm?bd="
GAME = f'<opensudoku>\n<name>Mine</name>\n<game data="{LINE.replace(".", "0")}"/>\n</opensudoku>\n'
EXPORTED = "".join("0|0|1|" if digit == "." else f"{digit}|0|0|" for digit in LINE)
SPACED = "".join(" ".join(row) + "\n" for row in ROWS)
PENCILBOX_WORK = SPACED.translate(str.maketrans(".123456789", "0........."))
DATASET = {"name": "Cojun", "data": {"1": {"problem": PUZZLEKIT, "solution": "2 3\n3 1 2\n2 3 1"}}}


def framed(rows):
    """Rows of nine words, with bars and rules between the boxes."""
    lines = ["| " + " | ".join(" ".join(r[c : c + 3]) for c in (0, 3, 6)) + " |" for r in rows]
    rule = "+-------+-------+-------+"
    return "\n".join([rule, *lines[:3], rule, *lines[3:6], rule, *lines[6:], rule]) + "\n"


PENCILLED = [list(row) for row in ROWS]
PENCILLED[0][2], PENCILLED[0][4], PENCILLED[2][0] = "*35", "3-57", "#579"

SPECIMENS = {
    "json": (json.dumps(KOJUN.to_record()) + "\n", KOJUN),
    "indented json": (json.dumps([STITCHES.to_record()], indent=1) + "\n", STITCHES),
    "kojun text": (KOJUN_TEXT, KOJUN),
    "stitches text": (STITCHES_TEXT, STITCHES),
    "snail text": (SNAIL_TEXT, SNAIL),
    "marked text": (
        SNAIL_TEXT + "path: top left clockwise\nmarks:\n. 12 x\n. . .2\n. . .\n",
        SNAIL.replace(marks={"r1c2": ["1", "2"], "r1c3": ["."], "r2c3": [".2"]}),
    ),
    "puzzlekit kojun": (PUZZLEKIT, KOJUN),
    "puzzlekit stitches": ("3 3\n2 - 3\n2 2 2\n1 1 2\n1 1 2\n3 3 3\n", STITCHES),
    "dataset": (
        json.dumps(DATASET, indent=2) + "\n",
        KOJUN.replace(id="1", answer=digits("312/231")),
    ),
    "janko": (JANKO, OPEN_SNAIL),
    "url": (URL + "\n", KOJUN),
    "snail url": ("http://x.test/p.html?magic-snail/3/3/2/r1n\n", OPEN_SNAIL),
    "pzprv3": (PZPRV3, KOJUN),
    "task": ("2_1_3_2_2_2;1,1,2,1,1,2,3,3,3\n", stitches("112/112/333", "222", "213")),
    "join me": (JOIN_ME, STITCHES.replace(id="1")),
    "snail level": (SNAIL_LEVEL, snail(".4.../....1/...../3..../.....", digits=4, id="a")),
    "line": (LINE + " 1.2\n", SUDOKU),
    "sukaku": (
        "".join(d if c in (d, ".") else "." for c in LINE for d in "123456789") + "\n",
        SUDOKU.replace(
            marks={str(c): list("123456789") for c in SUDOKU.grid.cells if c not in SUDOKU.given()}
        ),
    ),
    "hodoku": (f":0000:x:{LINE}:::\n", SUDOKU),
    "sdk": ("\n".join(ROWS) + "\n", SUDOKU),
    "framed": (framed(ROWS), SUDOKU),
    "list": (LAYOUTS["python"](ROWS) + "\n", SUDOKU),
    "labelled markdown": (LAYOUTS["labelled markdown"](ROWS) + "\n", SUDOKU),
    "labelled frame": (drawn(ROWS, above=NUMBERS, left=LETTERS) + "\n", SUDOKU),
    "pandas": (LAYOUTS["pandas from 1"](ROWS) + "\n", SUDOKU),
    "kojun lists": (
        "genre: kojun\nregions = [[1, 1, 2],\n  [1, 2, 2]]\ngivens = [[0, 1, 0],\n  [0, 0, 0]]\n",
        KOJUN,
    ),
    "pencilmarks": (
        framed(PENCILLED),
        SUDOKU.replace(marks={"r1c3": ["3", "5"], "r1c5": list("357"), "r3c1": list("579")}),
    ),
    "size line": (
        "3\n1 1 2\n1 3 2\n3 3 2\n0 1 0\n0 0 2\n3 0 0\n",
        kojun("112/132/332", ".1./..2/3.."),
    ),
    "pzprv3 sudoku": (f"pzprv3\nsudoku\n9\n{SPACED}", SUDOKU),
    "file link": (
        "https://puzz.link/p?" + PZPRV3.replace("\n", "/").replace(" ", "%20") + "\n",
        KOJUN,
    ),
    "table": (
        f"id,puzzle,solution\n7,{LINE},{SOLVED}\n",
        SUDOKU.replace(id="7", answer=SOLVED_ROWS),
    ),
    "saved game": (
        f'title,board,initial_board,rating\n"A, b",123{LINE[3:]},{LINE},2\n',
        SUDOKU.place("r1c3", 3).replace(title="A, b", extra={"rating": "2"}),
    ),
    "dataset record": (
        f'{{"data": [{{"grid": "{SOLVED}", "task": {json.dumps(ROWS)}, "cages": []}}]}}\n',
        SUDOKU.replace(answer=SOLVED_ROWS, extra={"cages": []}),
    ),
    "qqwing": (f"{LINE}\n{SOLVED}\nDifficulty: Easy\n", SUDOKU.replace(answer=SOLVED_ROWS)),
    "sadman": (
        "\n".join(["[Puzzle]", *ROWS, "[State]", "123" + ROWS[0][3:], *ROWS[1:], ""]),
        SUDOKU.place("r1c3", 3),
    ),
    "sdx": (SPACED.replace("1 2 . 4 .", "1 2 u3 4 357", 1), WORKED),
    "pencilbox": (f"9\n{SPACED}{PENCILBOX_WORK}", SUDOKU),
    "solo": (SOLO + "\n", SUDOKU),
    "sudokuwiki": (WIKI + "S9B" + "".join(f"0{d}" for d in LINE.replace(".", "0")) + "\n", SUDOKU),
    "opensudoku": (GAME, SUDOKU),
    "opensudoku export": (
        f'<opensudoku version="2"><game data="version: 2&#10;{EXPORTED}"/></opensudoku>\n',
        SUDOKU,
    ),
}
