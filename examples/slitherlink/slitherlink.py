"""Slitherlink: one loop along the edges, with so many lines round each number."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations

from cluesmith import drawing, engine
from cluesmith.engine import Broken, Cell, Constraints, Corner, Gap, Grid, Place, Table, listed

BLANK, LINE = 0, 1
Edges = tuple[str, ...]  # An answer: the names of the loop's edges.


@dataclass(frozen=True, kw_only=True)
class Slitherlink(engine.Puzzle):
    genre = "slitherlink"
    answer_kind = engine.GapList(frame=True)

    numbers: Table[int | None] = engine.declare(engine.NumberGrid(0, 4))

    def clued(self) -> dict[Cell, int]:
        return {cell: n for cell, n in self.grid.each(self.numbers) if n is not None}

    def unknowns(self) -> engine.Candidates:
        return dict.fromkeys(self.grid.edges, (BLANK, LINE))

    def name_of(self, value: int) -> str:
        return "line" if value else "blank"

    def describe(self, place: Place, value: int) -> str:
        return "a line" if value else "blank"

    def clues_for(self, answer: Edges) -> dict[str, int]:
        value = self.values_in(answer)
        return {str(cell): sum(value[e] for e in sides) for cell, sides in self.grid.sides.items()}

    def shapes(self, shown: drawing.Shown) -> Iterator[drawing.Shape]:
        edges = self.grid.edges
        yield drawing.Dots()
        yield from drawing.digits(self.clued(), {})
        yield from (drawing.EdgeLine(edge) for edge in edges if shown.get(edge) == ("line",))
        if any(len(shown.get(edge, ())) != 1 for edge in edges):  # A finished board needs none.
            yield from (drawing.Cross(edge) for edge in edges if shown.get(edge) == ("blank",))


def around(board: Slitherlink, cell: Cell, lines: int) -> engine.Exactly:
    words = engine.CountWords(f"the {lines} in {cell}", "line", routine=True)
    sides = [(edge, LINE) for edge in board.grid.sides[cell]]
    return engine.Exactly(lines, sides, about=words, rests_on=[[str(cell)]])


@engine.rule("easy")
def number(board: Slitherlink) -> Constraints:
    """A number says how many sides of its cell are lines."""
    return (around(board, cell, lines) for cell, lines in board.clued().items())


class Passing(engine.About, frozen=True):
    corner: Corner

    def __str__(self) -> str:
        return f"the corner {self.corner}"

    def is_trivial(self, deduction: engine.Deduction) -> bool:
        return isinstance(deduction.constraint, engine.AtMost)

    def say(self, deduction: engine.Deduction) -> str:
        lines = deduction.certain([(edge, LINE) for edge in deduction.constraint.places()])
        if deduction.contradiction and len(lines) > 2:
            return f"the lines {listed(lines)} make a branch."
        if deduction.contradiction:
            return f"the line {lines[0]} has no way on."
        if len(lines) == 1:
            return f"the line {lines[0]} has just one way on, so {deduction.effects}."
        return f"{deduction.effects}, or it would be a {'branch' if lines else 'dead end'}."


def passing(grid: Grid, corner: Corner) -> Iterator[engine.Constraint]:
    edges, words = grid.corners[corner], Passing(corner)
    yield engine.AtMost(2, [(edge, LINE) for edge in edges], about=words)
    for alone in edges:  # This edge is blank, or another is a line.
        yield engine.AtLeast(1, [(e, BLANK if e == alone else LINE) for e in edges], about=words)


@engine.rule("easy")
def corner(board: Slitherlink) -> Constraints:
    """A corner has two lines or none."""
    return (each for corner in board.grid.corners for each in passing(board.grid, corner))


@engine.rule("easy")
def loop(board: Slitherlink) -> Constraints:
    """The lines make a single loop, so none may close before it has them all."""
    yield engine.Loop([((edge, LINE), *edge.ends) for edge in board.grid.edges])


class Ways(engine.Note, frozen=True):
    def say(self, deduction: engine.Deduction) -> str:
        if deduction.contradiction:
            return f"every way to draw lines round {self} leaves a dead end or a branch."
        ways = f"try each way to draw lines round {self} with no dead end or branch"
        return f"{ways}. In all of them, {deduction.effects}."


def ways(board: Slitherlink, clues: Mapping[Cell, int]) -> engine.Support:
    grid = board.grid
    corners = sorted({end for cell in clues for side in grid.sides[cell] for end in side.ends})
    edges = sorted({edge for corner in corners for edge in grid.corners[corner]})
    parts = [each for corner in corners for each in passing(grid, corner)]
    parts += (around(board, cell, lines) for cell, lines in clues.items())
    words = Ways(listed(f"the {lines} in {cell}" for cell, lines in clues.items()))
    return engine.Support(edges, parts, about=words, rests_on=[list(map(str, clues))])


@engine.rule("medium")
def single(board: Slitherlink) -> Constraints:
    """What holds for every way to draw the lines round one number is true."""
    return (ways(board, {cell: lines}) for cell, lines in board.clued().items() if lines)


@engine.rule("hard")
def pair(board: Slitherlink) -> Constraints:
    """What holds for every way to draw the lines round two numbers that touch is true."""
    for (a, m), (b, n) in combinations(board.clued().items(), 2):
        if m and n and abs(a.row - b.row) <= 1 and abs(a.col - b.col) <= 1:
            yield ways(board, {a: m, b: n})


probe = engine.probe("expert", number, corner, loop)
split = engine.split("expert", probe)


def outline(edges: Iterable[Gap], inside: Collection[Cell]) -> list[Gap]:
    return [edge for edge in edges if (edge.first in inside) != (edge.second in inside)]


def is_one_loop(grid: Grid, edges: list[Gap]) -> bool:
    """Walk from the first edge. There must be one way on at each corner, until all are used."""
    left, at = set(edges[1:]), edges[0].ends[1]
    while len(onward := [edge for edge in grid.corners[at] if edge in left]) == 1:
        left.remove(onward[0])
        at = next(end for end in onward[0].ends if end != at)
    return not left and at == edges[0].ends[0]


def check(board: Slitherlink, answer: Edges) -> Iterator[Broken]:
    drawn, value = board.clues_for(answer), board.values_in(answer)
    for cell, lines in board.clued().items():
        if drawn[str(cell)] != lines:
            has = engine.counted(drawn[str(cell)], "line")
            yield Broken.at("number", [cell], f"The {lines} in {cell} has {has}.")
    if not answer or not is_one_loop(board.grid, [e for e in board.grid.edges if value[e]]):
        yield Broken.at("loop", [], "The lines do not make a single loop.")


def answers(board: Slitherlink, budget: engine.Budget) -> Iterator[Edges]:
    grid, clued, inside = board.grid, board.clued(), set[Cell]()

    def decide(level: int) -> Iterator[None]:
        cell = grid.cells[level]
        above = Cell(cell.row - 1, cell.col)  # This is the last of its neighbours to be decided.
        for put in (inside.add, inside.discard):
            put(cell)
            if above not in clued or len(outline(grid.sides[above], inside)) == clued[above]:
                yield

    for _ in engine.depth_first(len(grid.cells), decide, budget):
        if not any(check(board, answer := tuple(map(str, outline(grid.edges, inside))))):
            yield answer


def draw(attempt: engine.Attempt) -> Iterator[Slitherlink]:
    """Grow the inside of the loop by cells that touch it on one side, so that the loop winds."""
    grid, inside = attempt.grid, {attempt.random.choice(attempt.grid.cells)}
    for cell in attempt.random.choices(grid.cells, k=12 * len(grid.cells)):
        attempt.budget.check()
        is_tip = cell not in inside and len(inside.intersection(grid.neighbours[cell])) == 1
        if is_tip and is_one_loop(grid, outline(grid.edges, {*inside, cell})):
            inside.add(cell)
    blank = Slitherlink(numbers=grid.table(dict.fromkeys(grid.cells)))
    answer = tuple(map(str, outline(grid.edges, inside)))
    yield blank.with_clues(blank.clues_for(answer), answer=answer)


GENRE = engine.Genre(
    puzzle=Slitherlink,
    rules=(
        "Join neighbouring dots to make one loop that never branches or meets itself. "
        "A number says how many sides of its cell are part of the loop."
    ),
    ladder=(number, corner, loop, single, pair, probe, split),
    laws=(number, corner, loop),
    entries=lambda board: dict.fromkeys(board.grid.edges, (LINE,)),
    check=check,
    plain=answers,
    sampler=engine.Sampler(
        draw=draw, grades=(loop, single, pair, probe), size=(7, 7), example_size=(4, 4)
    ),
)
