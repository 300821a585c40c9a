"""Kojun's checker and plain engine. They are written from the laws, and ignore the ladder."""

from collections.abc import Iterator, Sequence
from itertools import chain, compress, count
from operator import eq

from cluesmith.builtin.kojun.board import Kojun, up_to
from cluesmith.engine import Broken, Budget, Cell, Gap, Table, depth_first, flat, listed


def check(board: Kojun, answer: Table[int | None]) -> Iterator[Broken]:
    for cell, given in flat.changed_givens(board.grid, board.flat_givens, flat.flattened(answer)):
        yield Broken.at("given", [cell], f"{cell} is given as {given}.")
    digits = list(chain.from_iterable(answer))
    missing = {region.label: set(up_to(len(region.cells))) for region in board.areas}
    for label, digit in zip(chain(*board.regions), digits, strict=True):
        missing[label].discard(digit)
    for region in board.areas:
        if lacked := missing[region.label]:
            text = f"The region at {region.cells[0]} lacks {listed(sorted(lacked))}."
            yield Broken.at("once", region, text)
    for gap in sorted(_clashes(board, digits)):
        first, second = (answer[row][col] for row, col in gap)
        if first == second:
            yield Broken.at("neigh", gap, f"The neighbours {listed(gap)} are both {first}.")
        else:
            text = f"{gap.first} stands above {gap.second} in one region, but is smaller."
            yield Broken.at("order", gap, text)


def _clashes(board: Kojun, digits: Sequence[int | None]) -> Iterator[Gap]:
    """The gaps between equal digits, and those in a region with the smaller digit above."""
    grid, labels = board.grid, list(chain.from_iterable(board.regions))
    for at in compress(count(), map(eq, digits, digits[1:])):
        if digits[at] is not None and (at + 1) % grid.width:
            yield Gap(grid.cells[at], grid.cells[at + 1])
    stacked = map(eq, labels, labels[grid.width :])
    pairs = zip(grid.upright_gaps, digits, digits[grid.width :], stacked, strict=False)
    for gap, upper, lower, is_stacked in pairs:
        if upper is None or lower is None:
            continue
        if upper == lower or (is_stacked and upper < lower):
            yield gap


def answers(board: Kojun, budget: Budget) -> Iterator[Table[int]]:
    """Deal each region a permutation that fits what is already on the board."""
    given = {cell: digit for cell, digit in board.grid.by_cell(board.givens).items() if digit}
    dealt: dict[Cell, int] = {}

    def fits(cell: Cell, digit: int) -> bool:
        for other in board.grid.neighbours[cell]:
            beside = dealt.get(other) or given.get(other)
            stacked = other.col == cell.col and board.region_of[other] is board.region_of[cell]
            if beside == digit or (beside and stacked and (beside > digit) != (other < cell)):
                return False
        return given.get(cell, digit) == digit

    def deal(cells: tuple[Cell, ...], hand: frozenset[int]) -> Iterator[None]:
        budget.check()
        if not cells:
            yield
        for digit in sorted(hand):
            if fits(cells[0], digit):
                dealt[cells[0]] = digit
                yield from deal(cells[1:], hand - {digit})
                del dealt[cells[0]]

    def permutations(level: int) -> Iterator[None]:
        cells = sorted(board.areas[level], key=lambda cell: cell not in given)
        return deal(tuple(cells), frozenset(range(1, len(cells) + 1)))

    for _ in depth_first(len(board.areas), permutations, budget):
        yield board.grid.table(dealt)
