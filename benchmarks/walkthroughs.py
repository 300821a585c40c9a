"""What `explain --html` adds to `explain`, as the board grows."""

import cluesmith
from benchmarks.harness import Section, ms, timed
from cluesmith.publish.walkthrough import walkthrough

SIDES = (15, 30, 64)

METHOD = """
Generated Kojuns of grade `once`, in processor time. The page should take about as long as the
explanation that it shows, whatever the size, so its share should not grow down the table.
"""


def sections() -> list[Section]:
    rows = [["Board", "Steps", "Explaining", "Its page", "Page / explaining", "File"]]
    for side in SIDES:
        [board] = cluesmith.generate("kojun", size=side, grade="once", seed=1)
        told = cluesmith.explain(board)
        size = f"{len(walkthrough(told)) / 1000:,.0f} kB"
        [explaining], [drawing] = timed(cluesmith.explain, [board]), timed(walkthrough, [told])
        share = f"{drawing / explaining:.1f}"
        rows.append(
            [str(board.grid), f"{len(told.shown):,}", ms(explaining), ms(drawing), share, size]
        )
    return [Section("Walkthroughs", METHOD, rows)]
