"""The three lines of a band or a stack hold the same cells as its three boxes."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from cluesmith.builtin.sudoku.fish.sides import Sectors
from cluesmith.builtin.sudoku.geometry import STANDARD, Sector

_BANDS = [(STANDARD.rows[at : at + 3], STANDARD.boxes[at : at + 3]) for at in (0, 3, 6)]
_STACKS = [(STANDARD.columns[3 * at : 3 * at + 3], STANDARD.boxes[at::3]) for at in range(3)]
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
    r"""What the bases should trade away, to leave the fewest bases, then repeats, then boxes.

    Two fish are equivalent exactly when the six trades, each made some number of times, turn the
    weights of one into those of the other. Trading r123 for b123 in r3348c8\c567b239, for instance,
    adds 1 to the weights of those rows and takes 1 from those boxes, and leaves r348c8b1\r12c567b9.
    The cost is L-natural convex in the six numbers (Murota, Discrete Convex Analysis), so a choice
    that none of `_STEPS` improves is the best of all.

    Args:
        weights: For each sector, its covers less its bases. One that is left out weighs 0.
    """
    of_lines = [[weights.get(line, 0) for line in lines] for lines, _ in _CHUTES]
    of_boxes = [weights.get(box, 0) for box in STANDARD.boxes]

    def cost(times: Sequence[int]) -> tuple[int, int, int, int]:
        lines = [weight + n for n, three in zip(times, of_lines, strict=True) for weight in three]
        traded = product(times[:3], times[3:])  # By each box's band and stack.
        boxes = [weight - sum(both) for weight, both in zip(of_boxes, traded, strict=True)]
        after = [weight for weight in lines + boxes if weight]
        bases = -sum(weight for weight in after if weight < 0)
        repeats = sum(map(abs, after)) - len(after)
        return bases, repeats, sum(map(abs, boxes)), sum(map(abs, times))

    best = [0] * len(_CHUTES)
    while True:
        around = ([n + change for n, change in zip(best, step, strict=True)] for step in _STEPS)
        better = min(best, *around, key=cost)
        if better is best:
            break
        best = better
    for n, (lines, boxes) in zip(best, _CHUTES, strict=True):
        yield from [lines if n > 0 else boxes] * abs(n)
