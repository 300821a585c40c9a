"""Kojun's checker and plain engine. They are written from the laws, and ignore the ladder."""

from collections.abc import Iterator

from cluesmith.builtin.kojun.board import Kojun
from cluesmith.engine import Broken, Budget, Cell, Table, depth_first, listed


def check(board: Kojun, answer: Table[int | None]) -> Iterator[Broken]:
    digit_at = board.grid.by_cell(answer)
    for cell, given in board.grid.by_cell(board.givens).items():
        if given is not None and digit_at[cell] != given:
            yield Broken.at("given", [cell], f"{cell} is given as {given}.")
    for region in board.areas:
        if missing := set(range(1, len(region) + 1)) - {digit_at[cell] for cell in region}:
            yield Broken.at(
                "once", region, f"The region at {region.cells[0]} lacks {listed(sorted(missing))}."
            )
    for gap in board.grid.gaps:
        first, second = digit_at[gap.first], digit_at[gap.second]
        if first is None or second is None:
            continue
        if first == second:
            yield Broken.at("neigh", gap, f"The neighbours {listed(gap)} are both {first}.")
        elif first < second and gap.upright and gap.second in board.region_of[gap.first].cells:
            text = f"{gap.first} stands above {gap.second} in one region, but is smaller."
            yield Broken.at("order", gap, text)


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
