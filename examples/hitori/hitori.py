"""Hitori: shade cells until no number repeats in a line, and keep the white cells together."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import cast

from cluesmith import drawing, engine
from cluesmith.engine import Broken, Cell, Constraints, Line, Table, listed

WHITE, SHADED = 0, 1


@dataclass(frozen=True, kw_only=True)
class Hitori(engine.Puzzle):
    genre = "hitori"
    answer_kind = engine.NumberGrid(WHITE, SHADED, blanks=False)

    numbers: Table[int] = engine.declare(engine.NumberGrid(1, blanks=False))

    def repeats(self) -> Iterator[tuple[Line, int, list[Cell]]]:
        """Each number that a line has more than once, with its cells."""
        for line in self.grid.lines:
            holders: dict[int, list[Cell]] = {}
            for cell in line.cells:
                holders.setdefault(self.numbers[cell.row][cell.col], []).append(cell)
            yield from ((line, n, cells) for n, cells in holders.items() if len(cells) > 1)

    def unknowns(self) -> engine.Candidates:
        return dict.fromkeys(self.grid.cells, (WHITE, SHADED))

    def name_of(self, value: int) -> str:
        return "shaded" if value else "white"

    def shapes(self, shown: drawing.Shown) -> Iterator[drawing.Shape]:
        cells = self.grid.cells
        yield from drawing.digits(self.grid.by_cell(self.numbers), {})
        yield from (drawing.Shade(cell) for cell in cells if shown.get(cell) == ("shaded",))
        if any(len(shown.get(cell, ())) != 1 for cell in cells):  # A finished board needs none.
            yield from (drawing.Ring(cell) for cell in cells if shown.get(cell) == ("white",))


# The ladder. A docstring is the rule, as hints will state it.


class Beside(engine.Note, frozen=True):
    def is_trivial(self, deduction: engine.Deduction) -> bool:
        return True

    def say(self, deduction: engine.Deduction) -> str:
        shaded = deduction.certain(cast(engine.AtMost, deduction.constraint).literals)
        if deduction.contradiction:
            return f"{listed(shaded)} are both shaded, and share an edge."
        return f"{shaded[0]} is shaded, so {deduction.effects}."


@engine.rule("easy")
def apart(board: Hitori) -> Constraints:
    """No two shaded cells share an edge."""
    for gap in board.grid.gaps:
        yield engine.AtMost(1, [(cell, SHADED) for cell in gap], about=Beside(listed(gap)))


@engine.rule("easy")
def once(board: Hitori) -> Constraints:
    """A number stays white only once in each row and column."""
    for line, number, cells in board.repeats():
        words = engine.CountWords(line, f"white {number}")
        yield engine.AtMost(1, [(cell, WHITE) for cell in cells], about=words)


class Pattern(engine.Note, frozen=True):
    why: str

    def say(self, deduction: engine.Deduction) -> str:
        if deduction.contradiction:
            return f"{self.why}. The cells there do not allow that."
        return f"{self.why}. So {deduction.effects}."


@engine.rule("easy")
def pattern(board: Hitori) -> Constraints:
    """A cell between two equal numbers is white. Beside an equal pair, the rest are shaded."""
    for line, number, cells in board.repeats():
        for a, middle, b in zip(line.cells, line.cells[1:], line.cells[2:], strict=False):
            if a in cells and b in cells:
                why = f"{middle} lies between two {number}s, and one of those must be shaded"
                yield engine.AtLeast(1, [(middle, WHITE)], about=Pattern(str(line), why))
        for a, b in pairwise(line.cells):
            if a in cells and b in cells and len(cells) > 2:
                why = f"one of the neighbours {a} and {b} is the white {number} of {line}"
                others = [(cell, WHITE) for cell in cells if cell not in (a, b)]
                yield engine.AtMost(0, others, about=Pattern(str(line), why))


@engine.rule("easy")
def connect(board: Hitori) -> Constraints:
    """The white cells make one connected area."""
    white = [(cell, WHITE) for cell in board.grid.cells]
    yield engine.Connected(white, board.grid.gaps, about=engine.ConnectedWords("the white cells"))


probe = engine.probe("hard", apart, once, connect)
split = engine.split("expert", probe)


# The checker and the plain engine, from the laws alone. The test kit holds the ladder to them.


def check(board: Hitori, answer: Table[int]) -> Iterator[Broken]:
    grid = board.grid
    white = [cell for cell, value in grid.each(answer) if value == WHITE]
    is_white = set(white).__contains__
    for gap in grid.gaps:
        if not any(map(is_white, gap)):
            yield Broken.at("apart", gap, f"{listed(gap)} are both shaded.")
    for line, number, cells in board.repeats():
        if len(kept := list(filter(is_white, cells))) > 1:
            yield Broken.at("once", kept, f"The {number} stays white more than once in {line}.")
    if white and (apart := sorted({*white} - {*grid.flood(white[0], white)})):
        yield Broken.at("connect", apart, f"{apart[0]} is cut off from {white[0]}.")


def answers(board: Hitori, budget: engine.Budget) -> Iterator[Table[int]]:
    grid, value = board.grid, dict[Cell, int]()
    twins = {two for _, _, cells in board.repeats() for two in combinations(cells, 2)}

    def decide(level: int) -> Iterator[None]:
        cell, earlier = grid.cells[level], grid.cells[:level]
        if all(value[other] == SHADED for other in earlier if (other, cell) in twins):
            value[cell] = WHITE
            yield
        if all(value[other] == WHITE for other in grid.neighbours[cell] if other < cell):
            value[cell] = SHADED
            yield

    for _ in engine.depth_first(len(grid.cells), decide, budget):
        if not any(check(board, answer := grid.table(value))):
            yield answer


# The numbers are the only clue. `draw` hides a shading in a Latin square, and the generator then
# changes the numbers under the shading until no other shading works.


def draw(attempt: engine.Attempt) -> Iterator[Hitori]:
    grid, random, side = attempt.grid, attempt.random, max(attempt.grid.size)
    white = set(grid.cells)
    for cell in random.sample(grid.cells, len(grid.cells)):
        attempt.budget.check()
        if white.issuperset(grid.neighbours[cell]) and (rest := white - {cell}):
            white = rest if len(list(grid.flood(min(rest), rest))) == len(rest) else white
    rows, cols, digits = (random.sample(range(side), side) for _ in range(3))
    latin = {cell: 1 + digits[(rows[cell.row] + cols[cell.col]) % side] for cell in grid.cells}
    answer = grid.table({cell: int(cell not in white) for cell in grid.cells})
    board = Hitori(numbers=grid.table(latin), answer=answer)
    yield renumbered(board, [cell for cell in grid.cells if cell not in white], attempt)


def renumbered(board: Hitori, cells: list[Cell], attempt: engine.Attempt) -> Hitori:
    """The board with a number in each of these shaded cells that repeats a white one."""
    grid = board.grid
    number, value = grid.by_cell(board.numbers), grid.by_cell(board.answer or ())
    for cell in cells:
        lines = grid.rows[cell.row].cells + grid.cols[cell.col].cells
        if seen := [number[other] for other in lines if value[other] == WHITE]:
            number[cell] = attempt.random.choice(seen)
    return board.replace(numbers=grid.table(number))


def reshape(board: Hitori, attempt: engine.Attempt) -> Hitori | None:
    shaded = [cell for cell, value in board.grid.each(board.answer or ()) if value == SHADED]
    return renumbered(board, [attempt.random.choice(shaded)], attempt) if shaded else None


GENRE = engine.Genre(
    puzzle=Hitori,
    rules=(
        "Shade some cells so that no number stays white twice in a row or a column. Shaded cells "
        "never share an edge, and the white cells make one connected area."
    ),
    ladder=(apart, once, pattern, connect, probe, split),
    laws=(apart, once, connect),
    entries=lambda board: dict.fromkeys(board.grid.cells, (SHADED,)),
    check=check,
    plain=answers,
    sampler=engine.Sampler(
        draw=draw, reshape=reshape, grades=(connect, probe), size=(8, 8), example_size=(4, 4)
    ),
)
