"""The three lines of a band or a stack hold the same cells as its three boxes."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from cluesmith.builtin.sudoku.board import BOXES, COLUMNS, ROWS, SECTORS, Sector
from cluesmith.builtin.sudoku.notation import Sectors

_BANDS = [(ROWS[at : at + 3], BOXES[at : at + 3]) for at in (0, 3, 6)]
_STACKS = [(COLUMNS[3 * at : 3 * at + 3], BOXES[at::3]) for at in range(3)]
_CHUTES = _BANDS + _STACKS
TRADES: Mapping[Sectors, Sectors] = dict(_CHUTES) | {boxes: lines for lines, boxes in _CHUTES}

# Any of the bands trade one way, and any of the stacks the other way.
_STEPS = [
    (*(way * n for n in chosen[:3]), *(-way * n for n in chosen[3:]))
    for way in (1, -1)
    for chosen in product((0, 1), repeat=6)
    if any(chosen)
]


def simplifying(weights: Mapping[Sector, int]) -> Iterator[Sectors]:
    """What the bases should trade away, to leave the fewest bases, then repeats, then boxes.

    A sector's weight is its covers less its bases. Two fish are equivalent exactly when the six
    trades, each made some number of times, turn the weights of one into those of the other. The
    cost is L-natural convex in those numbers (Murota, Discrete Convex Analysis), so a choice that
    none of `_STEPS` improves is the best of all.
    """

    def cost(times: Sequence[int]) -> tuple[int, int, int, int]:
        after = {sector: weights.get(sector, 0) for sector in SECTORS}
        for n, (lines, boxes) in zip(times, _CHUTES, strict=True):
            for line, box in zip(lines, boxes, strict=True):
                after[line] += n
                after[box] -= n
        bases = sum(-weight for weight in after.values() if weight < 0)
        repeats = sum(abs(weight) - 1 for weight in after.values() if weight)
        return bases, repeats, sum(abs(after[box]) for box in BOXES), sum(map(abs, times))

    best = [0] * len(_CHUTES)
    while True:
        around = ([n + change for n, change in zip(best, step, strict=True)] for step in _STEPS)
        better = min(best, *around, key=cost)
        if better is best:
            break
        best = better
    for n, (lines, boxes) in zip(best, _CHUTES, strict=True):
        yield from [lines if n > 0 else boxes] * abs(n)
