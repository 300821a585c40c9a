"""What `explain --html` adds to `explain`, as the board grows."""

import cluesmith
from benchmarks.harness import Section, ms, timed
from cluesmith.publish.walkthrough import walkthrough

SIDES = (15, 64)

METHOD = """
What `--html` adds to `explain`, on Kojuns of grade `once`.
"""


def section() -> Section:
    rows = [["Board", "Steps", "Explaining", "Its page", "File"]]
    for side in SIDES:
        [board] = cluesmith.generate("kojun", size=side, grade="once", seed=1)
        explanation = cluesmith.explain(board)
        size = f"{len(walkthrough(explanation)) / 1000:,.0f} kB"
        seconds = *timed(cluesmith.explain, [board]), *timed(walkthrough, [explanation])
        rows.append([str(board.grid), f"{len(explanation.shown):,}", *map(ms, seconds), size])
    return Section("Walkthroughs", METHOD, rows)
