"""How the memory of `generate` and `book` grows with the number of boards."""

import cluesmith
from benchmarks.harness import Section, file_of, peak_megabytes

GENERATED, PRINTED = (200, 2_000), (20, 500)

METHOD = (
    "The peak on one job. `generate` makes 6x6 Kojuns; `book` prints easy boards of four genres."
)


def section() -> Section:
    rows = [["Command", "Boards", "Memory"]]
    for count in GENERATED:
        peak = peak_megabytes("generate", "kojun", "--size=6", "--seed=1", "--jobs=1", f"-n{count}")
        rows.append(["`generate`", f"{count:,}", f"{peak:.0f} MB"])
    genres = "kojun,snail,stitches,sudoku"
    boards = list(cluesmith.generate(genres, grade="easy", count=max(PRINTED), seed=1))
    for count in PRINTED:
        with file_of([cluesmith.write(boards[:count])]) as path:
            peak = peak_megabytes("book", "--jobs=1", path, "-o", path.with_suffix(".pdf"))
        rows.append(["`book`", f"{count:,}", f"{peak:.0f} MB"])
    return Section("Memory", METHOD, rows)
