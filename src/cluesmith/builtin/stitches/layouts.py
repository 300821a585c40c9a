"""Cutting a grid into blocks, and moving their borders until they can be sewn."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from heapq import heappop, heappush
from itertools import product, repeat
from math import dist, exp
from random import Random

from cluesmith.engine import Budget, Cell, Gap, Grid

Pair = tuple[int, int]
Snapshot = tuple[dict[Cell, int], list[Gap]]

TEMPERATURE = 0.3  # In missing stitches.
SMALLEST_BLOCK = 3
FRAYS_PER_CELL = 10
BORDER_MOVES = 0.7  # The share of the annealer's moves that shift a border.
REACH = 4  # A block grows into one of its so many newest neighbours.
STRAIGHT_ON = 2  # How many times more the cell straight ahead counts among those.
_RING = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))


def cut(grid: Grid, blocks: int, random: Random) -> dict[Cell, int]:
    """The plain cut, which the studies use: seeds grow through edges that are picked uniformly."""
    block_of = {cell: block for block, cell in enumerate(random.sample(grid.cells, blocks), 1)}
    edges = [(block, n) for cell, block in block_of.items() for n in grid.neighbours[cell]]
    while edges:
        at = random.randrange(len(edges))
        edges[at], edges[-1] = edges[-1], edges[at]
        block, cell = edges.pop()
        if cell not in block_of:
            block_of[cell] = block
            edges += [(block, n) for n in grid.neighbours[cell] if n not in block_of]
    return block_of


def winding_cut(grid: Grid, blocks: int, spread: float, random: Random) -> dict[Cell, int]:
    """Blocks that wind, since each grows mostly at its newest end, and often straight on.

    They grow at different speeds, of which the fastest is `spread` times the slowest.
    """
    seeds = [random.choice(grid.cells)]
    while len(seeds) < blocks:  # Of a few tries, the one furthest from the others.
        tries = random.sample(grid.cells, min(len(grid.cells), 4))
        if (seed := max(tries, key=lambda cell: min(dist(cell, s) for s in seeds))) not in seeds:
            seeds.append(seed)
    block_of = {cell: block for block, cell in enumerate(seeds, 1)}
    fronts = {block: [(cell, n) for n in grid.neighbours[cell]] for cell, block in block_of.items()}
    speeds = [1 + (spread - 1) * rank / (blocks - 1) for rank in range(blocks)]
    random.shuffle(speeds)
    turns = [(0.0, block) for block in fronts]  # When each block grows next, as a heap.
    while turns:
        time, block = heappop(turns)
        front = fronts[block]
        while front:
            last, cell = front.pop(-1 - random.randrange(min(len(front), REACH)))
            if cell not in block_of:
                block_of[cell] = block
                front += [(cell, n) for n in grid.neighbours[cell] if n not in block_of]
                ahead = Cell(2 * cell.row - last.row, 2 * cell.col - last.col)
                if ahead in grid and ahead not in block_of:
                    front.extend(repeat((cell, ahead), STRAIGHT_ON))
                heappush(turns, (time + 1 / speeds[block - 1], block))
                break
    return block_of


class LayoutAnnealer:
    """A block map with some of its stitches, annealed until none is missing.

    Say that the seam of B and C has one gap, whose cell x, in B, is already sewn to A:

        A x B      Either a border beside it shifts, which may open another gap; or x is
        A C D      sewn to C instead, and the seam of A and B is the one that is short.

    Every move is made at a seam that is short of stitches, so a large board takes little more work
    for each seam than a small one. Dicts serve as sets, since their order never varies.
    """

    def __init__(self, grid: Grid, block_of: Mapping[Cell, int], k: int, random: Random) -> None:
        self.grid, self.k, self.random = grid, k, random
        self.block_of = dict(block_of)
        self.sizes = Counter(block_of.values())
        self.gaps: dict[Pair, dict[Gap, None]] = defaultdict(dict)
        self.sewn: Counter[Pair] = Counter()
        self.stitch_at: dict[Cell, Gap] = {}
        self.short: dict[Pair, None] = {}
        self.row_holes, self.col_holes = [0] * grid.height, [0] * grid.width
        # A stitch goes to the fullest lines of so many tries: full and empty lines tell most.
        self.line_bias = 1
        for gap in grid.gaps:
            self._open(gap)

    @property
    def stitches(self) -> list[Gap]:
        return sorted(set(self.stitch_at.values()))

    def snapshot(self) -> Snapshot:
        return dict(self.block_of), self.stitches

    def restore(self, snapshot: Snapshot) -> None:
        block_of, stitches = snapshot
        self.unpick(self.stitches)
        for cell, block in block_of.items():
            if self.block_of[cell] != block:
                self._move(cell, block)
        for gap in stitches:
            self._sew(gap)

    def fatten(self) -> None:
        """Let each tiny block take cells from its neighbours, where the board has room for that."""
        for _, cell in product(range(SMALLEST_BLOCK), self.grid.cells):
            if self.sizes[block := self.block_of[cell]] < SMALLEST_BLOCK:
                spare = [n for n in self.grid.neighbours[cell] if self._can_move(n, block)]
                if spare:
                    self._move(self.random.choice(spare), block)

    def fray(self, share: float) -> None:
        """Lengthen the borders toward this share of the inner edges, but make no more blocks touch.

        Nothing may be sewn yet.
        """
        missing = share * len(self.grid.gaps) - sum(map(len, self.gaps.values()))
        for _ in range(FRAYS_PER_CELL * len(self.grid.cells)):
            if missing <= 0:
                break
            cell = self.random.choice(self.grid.cells)
            around = [self.block_of[n] for n in self.grid.neighbours[cell]]
            was, block = self.block_of[cell], self.random.choice(around)
            if around.count(block) <= around.count(was) and self._can_move(cell, block):
                seams = len(self.short)
                self._move(cell, block)
                if len(self.short) > seams:
                    self._move(cell, was)
                else:
                    missing -= around.count(was) - around.count(block)

    def anneal(self, moves: int, budget: Budget) -> bool:
        """Whether every seam has its stitches after at most this many moves."""
        for _ in range(moves):
            if not self.short:
                break
            budget.check()
            pair = self.random.choice(list(self.short))
            if not self._sew_free(pair):
                gap = self.random.choice(list(self.gaps[pair]))
                if self.random.random() < BORDER_MOVES:
                    self._shift_border(gap)
                else:
                    self._sew_over(gap)
        return not self.short

    def unpick(self, gaps: Iterable[Gap]) -> None:
        """Take out those of these that are sewn, to be sewn again by `anneal`."""
        for gap in gaps:
            if self.stitch_at.get(gap.first) == gap:
                self._unsew(gap)

    def _pair(self, gap: Gap) -> Pair:
        one, other = self.block_of[gap[0]], self.block_of[gap[1]]
        return (one, other) if one < other else (other, one)

    def _review(self, pair: Pair) -> None:
        if self.gaps[pair] and self.sewn[pair] < self.k:
            self.short[pair] = None
        else:
            self.short.pop(pair, None)

    def _missing(self) -> int:
        return sum(self.k - self.sewn[pair] for pair in self.short)

    def _open(self, gap: Gap) -> None:
        pair = self._pair(gap)
        if pair[0] != pair[1]:
            self.gaps[pair][gap] = None
            self._review(pair)

    def _close(self, gap: Gap) -> None:
        pair = self._pair(gap)
        if pair[0] != pair[1]:
            del self.gaps[pair][gap]
            self._review(pair)

    def _sew(self, gap: Gap) -> None:
        self.stitch_at[gap[0]] = self.stitch_at[gap[1]] = gap
        self._count_holes(gap, +1)

    def _unsew(self, gap: Gap) -> None:
        del self.stitch_at[gap[0]], self.stitch_at[gap[1]]
        self._count_holes(gap, -1)

    def _count_holes(self, gap: Gap, change: int) -> None:
        for row, col in gap:
            self.row_holes[row] += change
            self.col_holes[col] += change
        self.sewn[pair := self._pair(gap)] += change
        self._review(pair)

    def _sew_free(self, pair: Pair) -> Gap | None:
        taken = self.stitch_at
        free = [gap for gap in self.gaps[pair] if gap[0] not in taken and gap[1] not in taken]
        if not free:
            return None
        self._sew(gap := max(self.random.choices(free, k=self.line_bias), key=self._line_fullness))
        return gap

    def _line_fullness(self, gap: Gap) -> int:
        return sum(self.row_holes[row] + self.col_holes[col] for row, col in gap)

    def _sew_over(self, gap: Gap) -> None:
        """Sew the gap in place of the stitches that hold its cells."""
        before = self._missing()
        ousted = [self.stitch_at[cell] for cell in gap if cell in self.stitch_at]
        if gap not in ousted:
            self.unpick(ousted)
            self._sew(gap)
            self._keep_or_undo(before, [gap], ousted, None)

    def _shift_border(self, gap: Gap) -> None:
        """Give a cell at or beside the gap to a block that it touches."""
        cell = self.random.choice(gap)
        cell = self.random.choice([cell, *self.grid.neighbours[cell]])
        was = self.block_of[cell]
        block = self.block_of[self.random.choice(self.grid.neighbours[cell])]
        if self._can_move(cell, block):
            before = self._missing()
            ousted = [self.stitch_at[cell]] if cell in self.stitch_at else []
            self.unpick(ousted)
            self._move(cell, block)
            self._keep_or_undo(before, [], ousted, (cell, was))

    def _keep_or_undo(
        self, before: int, added: list[Gap], ousted: list[Gap], moved: tuple[Cell, int] | None
    ) -> None:
        """Sew what a change has made room for; then keep the change, or take it all back."""
        added += filter(None, map(self._sew_free, list(self.short)))
        if self.random.random() < exp(min(0, before - self._missing()) / TEMPERATURE):
            return
        self.unpick(added)
        if moved:
            self._move(*moved)
        for gap in ousted:
            self._sew(gap)

    def _move(self, cell: Cell, block: int) -> None:
        gaps = [Gap(n, cell) if n < cell else Gap(cell, n) for n in self.grid.neighbours[cell]]
        for gap in gaps:
            self._close(gap)
        self.sizes[self.block_of[cell]] -= 1
        self.sizes[block] += 1
        self.block_of[cell] = block
        for gap in gaps:
            self._open(gap)

    def _can_move(self, cell: Cell, block: int) -> bool:
        """Whether its own block can spare the cell, and stays joined around it."""
        own = self.block_of[cell]
        if own == block or self.sizes[own] <= SMALLEST_BLOCK:
            return False
        ring = [self.block_of.get(Cell(cell.row + r, cell.col + c)) == own for r, c in _RING]
        sides = sum(ring[0::2])
        links = sum(ring[at - 2] and ring[at - 1] and ring[at] for at in (0, 2, 4, 6))
        return sides - links <= 1
