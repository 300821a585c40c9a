"""How the memory of `book` grows with the number of boards."""

from pathlib import Path
from tempfile import TemporaryDirectory

import cluesmith
from benchmarks.harness import Section, peak_megabytes

COUNTS = (20, 500)
GENRES = "kojun,snail,stitches,sudoku"

METHOD = f"""
The peak of `cluesmith book` with no options, on easy generated boards of the four genres in their
usual sizes. The last column is what each board after the first {COUNTS[0]} adds.
"""


def sections() -> list[Section]:
    boards = list(cluesmith.generate(GENRES, grade="easy", count=COUNTS[-1], seed=1))
    peaks = {}
    with TemporaryDirectory() as folder:
        path = Path(folder, "boards.jsonl")
        for count in COUNTS:
            path.write_text(cluesmith.write(boards[:count]))
            peaks[count] = peak_megabytes("book", "--jobs=1", path, "-o", path.with_suffix(".pdf"))
    fewest = COUNTS[0]
    rows = [["Boards", "Memory", "A board"], [str(fewest), f"{peaks[fewest]:.0f} MB", ""]]
    for count in COUNTS[1:]:
        each = (peaks[count] - peaks[fewest]) / (count - fewest)
        rows.append([f"{count:,}", f"{peaks[count]:.0f} MB", f"{each:.2f} MB"])
    return [Section("The memory of a book", METHOD, rows)]
