"""Links that we know and cannot read, each with the reason."""

import re

_TYPE_IT = "give a puzz.link URL or a Sudoku's 81 cells, or type the board in the text format"
_CAUSES = {
    r"janko\.at": "a janko.at link holds no board; save the page and give that file",
    r"puzzle-stitches\.com": (
        "a puzzle-stitches.com link holds no board; give the `task` string from the page's "
        "source, or type the board in the text format"
    ),
    "penpa": f"a Penpa+ link is a drawing, which does not say what its marks mean; {_TYPE_IT}",
    r"f-puzzles\.com/?\?load=": (
        f"this f-puzzles link holds a board in a form that we do not read; {_TYPE_IT}"
    ),
    r"(sudokupad|crackingthecryptic)\.\S*?[/=](fpuz|scl|ctc|scf)": (
        f"this SudokuPad link holds a board in a form that we do not read; {_TYPE_IT}"
    ),
    r"(sudokupad|crackingthecryptic|f-puzzles)\.[\w.]++/\S": (
        f"this link names a board that its site keeps, in a form that we do not read; {_TYPE_IT}"
    ),
    r"://\S*?[\w%+=-]{60}|://\S{150}": (
        f"this link seems to hold a board in a form that we do not read; {_TYPE_IT}"
    ),
}


def why_unread(text: str) -> str | None:
    """Why the link in this text gives us no board, if we know."""
    if "://" not in text and "www." not in text:
        return None
    return next((why for site, why in _CAUSES.items() if re.search(site, text[:500], re.I)), None)
