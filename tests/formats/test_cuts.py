"""A text of ours that is cut short gives the same clues, or an error."""

import pytest
from formats.specimens import KOJUN, SNAIL, STITCHES, SUDOKU

from cluesmith import parse, write
from cluesmith.formats import entries_in

[OPEN_CORNER] = parse(
    "..9..4.6.654.........965..79.7......18.....39......6.24..592.........256.1.8..9.."
)
[TURNED] = parse("genre: snail\ndigits: 2\npath: top right anticlockwise\ngivens:\n1..\n...\n...")
FORMATS = [
    (KOJUN, "json text url pzprv3 puzzlekit"),
    (STITCHES, "json text puzzlekit"),
    (SNAIL, "json text url"),
    (TURNED, "text"),
    (OPEN_CORNER, "json text url pzprv3 line pencilmarks"),
    (SUDOKU.replace(extra={"cages": [[3, 0, 1]]}), "text"),
]


@pytest.mark.parametrize(("puzzle", "format"), [(p, f) for p, fs in FORMATS for f in fs.split()])
def test_no_cut_gives_other_clues(puzzle, format):
    text = write(puzzle, format)
    for end in range(len(text)):
        for entry in entries_in(text[:end]):
            found = entry.puzzle
            # Two cuts are sound texts: a blank board's link, and a Snail of one cell.
            if not found or (format == "url" and not found.given()) or found.grid.size == (1, 1):
                continue
            assert (found.fingerprint(), found.variant) == (puzzle.fingerprint(), puzzle.variant)
