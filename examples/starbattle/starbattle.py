"""Star Battle: so many stars in each row, column and region, and no two that touch."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, product
from typing import cast

from cluesmith import drawing, engine
from cluesmith.engine import Broken, Cell, Constraints, Line, Region, Table, listed

EMPTY, STAR = 0, 1


@dataclass(frozen=True, kw_only=True)
class StarBattle(engine.Puzzle):
    genre = "starbattle"
    answer_kind = engine.NumberGrid(EMPTY, STAR, blanks=False)

    regions: Table[int] = engine.declare(engine.RegionGrid())
    stars: int = engine.declare(engine.Number(default=1, least=1, most=6))

    @cached_property
    def houses(self) -> tuple[Line | Region, ...]:
        return *self.grid.lines, *engine.regions_of(self.grid, self.regions)

    def validate(self) -> None:
        if self.grid.height != self.grid.width:
            raise engine.InputError(f"a Star Battle is square, not {self.grid}")

    def unknowns(self) -> engine.Candidates:
        return dict.fromkeys(self.grid.cells, (EMPTY, STAR))

    def name_of(self, value: int) -> str:
        return "star" if value else "empty"

    def describe(self, place: engine.Place, value: int) -> str:
        return "a star" if value else "empty"

    def shapes(self, shown: drawing.Shown) -> Iterator[drawing.Shape]:
        cells = self.grid.cells
        yield from drawing.walls_between(self.grid, self.grid.by_cell(self.regions))
        yield drawing.Footnote(f"{engine.counted(self.stars, 'star')} each")
        yield from (drawing.Star(cell) for cell in cells if shown.get(cell) == ("star",))
        if any(len(shown.get(cell, ())) != 1 for cell in cells):  # A finished board needs none.
            yield from (drawing.Cross(cell) for cell in cells if shown.get(cell) == ("empty",))


def touching(a: Cell, b: Cell) -> bool:
    return abs(a.row - b.row) <= 1 and abs(a.col - b.col) <= 1


class Apart(engine.Note, frozen=True):
    def is_trivial(self, deduction: engine.Deduction) -> bool:
        return True

    def say(self, deduction: engine.Deduction) -> str:
        stars = deduction.certain(cast(engine.AtMost, deduction.constraint).literals)
        if deduction.contradiction:
            return f"the stars in {listed(stars)} touch."
        return f"nothing may touch the star in {stars[0]}, so {deduction.effects}."


@engine.rule("easy")
def apart(board: StarBattle) -> Iterator[engine.AtMost]:
    """No two stars touch, even at a corner. So a square of four cells has one at most."""
    for row, col in product(range(board.grid.width - 1), repeat=2):
        square = map(Cell, (row, row, row + 1, row + 1), (col, col + 1, col, col + 1))
        words = Apart(f"the cells round {Cell(row, col)}")
        yield engine.AtMost(1, [(cell, STAR) for cell in square], about=words)


def quota(board: StarBattle, house: Line | Region) -> engine.Exactly:
    words = engine.CountWords(house, "star", routine=True)
    return engine.Exactly(board.stars, [(cell, STAR) for cell in house.cells], about=words)


@engine.rule("easy")
def count(board: StarBattle) -> Constraints:
    """Each row, column and region has its number of stars."""
    return (quota(board, house) for house in board.houses)


class Fit(engine.Note, frozen=True):
    cells: tuple[Cell, ...]

    def tell(self, deduction: engine.Deduction) -> engine.Finding:
        return replace(super().tell(deduction), focus=self.cells)

    def say(self, deduction: engine.Deduction) -> str:
        stars = engine.counted(deduction.board.stars, "star")
        if deduction.contradiction:
            return f"{self} has no room for {stars} without two that touch."
        return f"try each way to fit {stars} into {self}. In all of them, {deduction.effects}."


@engine.rule("medium")
def fit(board: StarBattle) -> Constraints:
    """What holds for every way to fit the stars into one row, column or region is true."""
    squares = list(cast(Iterable[engine.AtMost], apart.constraints(board)))
    for house in board.houses:
        own = set(house.cells)
        near = [square for square in squares if any(cell in own for cell, _ in square.literals)]
        cells = sorted(own.union(*(square.places() for square in near)))
        words = Fit(str(house), house.cells)
        yield engine.Support(cells, [quota(board, house), *near], about=words)


class Confined(engine.About, frozen=True):
    def tell(self, deduction: engine.Deduction) -> engine.Finding:
        fish = cast(engine.BaseAndCover, deduction.constraint).fish(deduction.witness)
        inner, outer = (listed(house.about for house in side) for side in fish)
        text = f"the stars of {inner} can only be in {outer}, which can take "
        text += "too few." if deduction.contradiction else f"no more. So {deduction.effects}."
        gone, needs = map(engine.literals_in, (deduction.removed, deduction.reason))
        cells = [cell for house in fish[0] for cell in house.places()]
        return engine.Finding(gone, engine.sentence(text), inner, cells, needs)


@engine.rule("hard")
def confine(board: StarBattle) -> Constraints:
    """If some regions lie within as many lines, they take all the stars there; and vice versa."""
    counts, side = [quota(board, house) for house in board.houses], board.grid.width
    for lines in (counts[:side], counts[side : 2 * side]):
        yield engine.BaseAndCover(counts[2 * side :], lines, range(1, 5), about=Confined())
        yield engine.BaseAndCover(lines, counts[2 * side :], range(1, 5), about=Confined())


probe = engine.probe("expert", apart, count)
split = engine.split("expert", probe)


def check(board: StarBattle, answer: Table[int]) -> Iterator[Broken]:
    stars = [cell for cell, value in board.grid.each(answer) if value]
    for house in board.houses:
        if (held := len({*stars} & {*house.cells})) != board.stars:
            text = f"{house} has {engine.counted(held, 'star')}, not {board.stars}."
            yield Broken.at("count", house.cells, engine.sentence(text))
    for a, b in combinations(stars, 2):
        if touching(a, b):
            yield Broken.at("apart", [a, b], f"The stars in {a} and {b} touch.")


def answers(board: StarBattle, budget: engine.Budget) -> Iterator[Table[int]]:
    grid, stars = board.grid, list[Cell]()

    def fill(row: int) -> Iterator[None]:
        for more in combinations(grid.rows[row].cells, board.stars):
            budget.check()
            stars.extend(more)
            is_over = any(len({*stars} & {*house.cells}) > board.stars for house in board.houses)
            if not is_over and not any(touching(a, b) for a, b in combinations(stars, 2)):
                yield
            del stars[-len(more) :]

    for _ in engine.depth_first(grid.height, fill, budget):
        answer = grid.table({cell: int(cell in stars) for cell in grid.cells})
        if not any(check(board, answer)):
            yield answer


# The layout is the only clue. `draw` grows any regions, and the generator moves their borders.


def draw(attempt: engine.Attempt) -> Iterator[StarBattle]:
    grid, random = attempt.grid, attempt.random
    label = {cell: n for n, cell in enumerate(random.sample(grid.cells, grid.height), 1)}
    while front := [gap for gap in grid.gaps if (gap.first in label) != (gap.second in label)]:
        attempt.budget.check()
        old, new = sorted(random.choice(front), key=lambda cell: cell not in label)
        label[new] = label[old]
    return attempt.answered(StarBattle(regions=grid.table(label), stars=attempt.dials["stars"]))


def reshape(board: StarBattle, attempt: engine.Attempt) -> StarBattle | None:
    regions = attempt.moved_border(board.regions)
    return board.replace(regions=regions) if regions else None


GENRE = engine.Genre(
    puzzle=StarBattle,
    display_name="Star Battle",
    rules=(
        "Place stars so that each row, column and outlined region has the number that is "
        "given with the board. No two stars touch, even at a corner."
    ),
    ladder=(apart, count, fit, confine, probe, split),
    laws=(apart, count),
    entries=lambda board: dict.fromkeys(board.grid.cells, (STAR,)),
    check=check,
    plain=answers,
    sampler=engine.Sampler(
        draw=draw,
        reshape=reshape,
        dials=(engine.dials.Whole("stars", "Stars in each row.", 1, 1, 3, of_layout=True),),
        grades=(count, fit, confine, probe),
        size=(8, 8),
        example_size=(5, 5),
    ),
)
