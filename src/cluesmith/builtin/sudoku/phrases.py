"""The words and the arrows that Sudoku's patterns share."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from cluesmith.builtin.sudoku.board import DIGITS, KINDS, Sector
from cluesmith.drawing import Arrow
from cluesmith.engine import Candidates, Cell, Finding, Literal, Place, either, listed

_PLURALS = {"row": "rows", "column": "columns", "box": "boxes"}


def sectors_in_words(sectors: Sequence[Sector], joint: str = "and") -> str:
    """Such as "rows 3 and 4", or "row 3 (counted twice), row 4 and column 8".

    Args:
        sectors: The sectors, which may repeat.
        joint: The word before the last of them: "and" or "or".
    """
    times = Counter(sectors)
    if len(times) == len(sectors) > 1 and len({sector.kind for sector in sectors}) == 1:
        noun = KINDS[sectors[0].kind]
        if joint == "and":
            noun = _PLURALS[noun]
        return f"{noun} {listed((sector.number for sector in sectors), joint)}"
    return listed((_counted(sector, n) for sector, n in times.items()), joint)


def _counted(sector: Sector, times: int) -> str:
    if times == 1:
        return str(sector)
    return f"{sector} (counted twice)" if times == 2 else f"{sector} (counted {times} times)"


def one_of(holders: Sequence[Cell], digit: int, targets: Sequence[Cell]) -> str:
    """A clause such as "r1c5 or r5c1 is 3, and 3 leaves r5c5, which sees both".

    Args:
        holders: Cells of which one must hold the digit.
        digit: That digit.
        targets: The cells that see all the holders, and so lose it.
    """
    see = "sees" if len(targets) == 1 else "see"
    them = "both" if len(holders) == 2 else "them all"
    leaves = f"{digit} leaves {listed(targets)}"
    return f"{either(holders)} is {digit}, and {leaves}, which {see} {them}"


def chain_arrows(nodes: Iterable[Iterable[Literal]]) -> list[Arrow]:
    """Arrows along a chain, strong and weak in turn, of which each of the `nodes` is one stop."""
    marks = [tuple((cell, str(digit)) for cell, digit in node) for node in nodes]
    links = enumerate(pairwise(marks))
    return [Arrow(tail, head, strong=at % 2 == 0) for at, (tail, head) in links]


def lost(left: Candidates, cells: Iterable[Place], digits: Collection[int]) -> list[Literal]:
    """The candidates that some cells no longer have, for a finding's `needs`.

    Args:
        left: The candidates of the position.
        cells: The cells to look in.
        digits: The digits to look for.
    """
    return [(cell, digit) for cell in cells for digit in digits if digit not in left[cell]]


def with_entries(finding: Finding, left: Candidates) -> Finding:
    """The finding, which also says "Now r1c5 is 3" of each cell that it leaves with one digit.

    Args:
        finding: A move in words.
        left: The candidates before it.
    """
    removed = set(finding.removed)
    entries: dict[Place, int] = {}
    for cell, _ in finding.removed:
        rest = [digit for digit in left[cell] if (cell, digit) not in removed]
        if len(rest) == 1:
            entries[cell] = rest[0]
    if not entries:
        return finding
    told = listed(f"{cell} is {digit}" for cell, digit in entries.items())
    needs = dict.fromkeys([*finding.needs, *lost(left, entries, DIGITS)])
    return replace(finding, text=f"{finding.text} Now {told}.", needs=list(needs))
